package custom_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/render3d"
)

// The card is turned about X and then about Y, which gives it this normal.
var (
	turn   = mgl32.HomogRotate3DY(0.5).Mul4(mgl32.HomogRotate3DX(-0.3))
	normal = turn.Col(2).Vec3()
)

func TestNormalsAndMotionAreAddressedByTheViewsUV(t *testing.T) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			r := rt.Open(t, render3d.Config{})
			card, surface := rt.Place(r.Root(), rt.Card(r.Root(), 0.8, rt.Red), 0, 0, 0), newShader(r.Root(), "surface")
			history := rt.Must(render3d.NewHistory(r.Root(), "view"))
			for _, c := range []struct {
				samples         int
				scale           float32
				temporal, after bool
			}{{1, 1, false, false}, {4, 2, false, true}, {1, 0.5, true, false}, {4, 0.5, true, true}} {
				t.Run(fmt.Sprint(c), func(t *testing.T) {
					passes := []render3d.Pass{{Shader: surface, AfterToneMap: c.after}}
					view := viewOf(image.Rect(16, 24, 48, 56), c.samples, c.scale, passes...)
					view.History, view.Look.Effects.TemporalAA = history, c.temporal
					// The first view makes the images larger than the second needs.
					frame := render3d.Frame{Views: []render3d.View{viewOf(image.Rectangle{}, 1, 3), view}}

					card.SetTransform(mgl32.Translate3D(-0.5, 0.5, 1).Mul4(turn))
					normals := rt.Capture(t, r, &frame)
					normals.Want(16+8, 24+8, normal.Mul(0.5).Add(rt.Grey(0.5)))
					normals.Want(16+24, 24+24, rt.Grey(0.5))

					passes[0].Params[0][0] = 1
					card.SetTransform(mgl32.Translate3D(0.3, -0.1, 1).Mul4(turn))
					motion := rt.Capture(t, r, &frame)
					motion.Want(16+20, 24+17, mgl32.Vec3{0.5 + 0.4, 0.5 + 0.3, 9.0 / 20})
					motion.Want(16+4, 24+4, mgl32.Vec3{0.5, 0.5, 1})
				})
			}
			rt.Check(t, simulation.Mistakes())
		})
	}
}

func TestOnlyMotionNeedsAHistory(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Red), 0, 0, 0).SetTransform(turn)
	frame := rt.Flat()
	frame.Effects.Passes = []render3d.Pass{{Shader: newShader(r.Root(), "normal")}}
	rt.Capture(t, r, &frame).Want(rt.Middle, rt.Middle, normal.Mul(0.5).Add(rt.Grey(0.5)))
	frame.Effects.Passes[0].Shader = newShader(r.Root(), "surface")
	if err := r.Render(&frame); err == nil || !strings.Contains(err.Error(), "reads motion needs a History") {
		t.Errorf("without a history: %v", err)
	}

	frame.History = rt.Must(render3d.NewHistory(r.Root(), "view"))
	rt.Check(t, r.Prepare(&frame))
	prepared := pipelines(t, r)
	alloctest.None(t, 20, 20, func() { rt.Check(t, r.Render(&frame)) })
	if drawn := pipelines(t, r); drawn != prepared {
		t.Errorf("there were %d pipelines after Prepare, and %d after drawing", prepared, drawn)
	}
}
