package render3d_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// eachFloat visits every float that a game can set within v.
func eachFloat(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch kind := v.Kind(); {
	case v.CanFloat() && v.CanSet():
		visit(v, path)
	case kind == reflect.Pointer && v.CanSet():
		eachFloat(v.Elem(), path, visit)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			eachFloat(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case kind == reflect.Array, kind == reflect.Slice:
		for i := range v.Len() {
			eachFloat(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	}
}

func TestAValueThatIsNotFiniteIsRefusedOrLeftOut(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{}), 0, 0, 0)
	frame := rendertest.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rendertest.White, Lux: 1}
	frame.Lights = []render3d.Light{{Position: mgl32.Vec3{0, 0, 1}, Color: rendertest.Red, Intensity: 1}}
	frame.Billboards = []render3d.BillboardBatch{puff(false, rendertest.Green, 1)}
	frame.Lines = []render3d.Line{{From: mgl32.Vec3{-1, 0.7, 0}, To: mgl32.Vec3{1, 0.7, 0}, Color: rendertest.Blue}}
	ink := color.NRGBA{255, 255, 255, 255}
	frame.Overlay = []*overlay.List{{
		Vertices: []overlay.Vertex{{Color: ink}, {X: 9, Color: ink}, {Y: 9, Color: ink}}, Indices: []uint32{0, 1, 2},
		Commands: []overlay.Command{{Clip: image.Rect(0, 0, 9, 9), IndexCount: 3}},
	}}
	whole, without := rendertest.Capture(t, r, &frame), map[string]rendertest.Picture{}
	for _, list := range []string{"Lights", "Billboards", "Lines", "Overlay"} {
		less := frame
		reflect.ValueOf(&less).Elem().FieldByName(list).SetZero()
		without[list] = rendertest.Capture(t, r, &less)
	}
	eachFloat(reflect.ValueOf(&frame).Elem(), "", func(v reflect.Value, path string) {
		defer v.SetFloat(v.Float())
		for _, bad := range []float64{math.NaN(), math.Inf(1)} {
			v.SetFloat(bad)
			got, err := r.Capture(&frame)
			if err != nil {
				if !strings.Contains(err.Error(), "not finite") && !strings.Contains(err.Error(), "field of view") {
					t.Errorf("%s = %g: %v", path, bad, err)
				}
				continue
			}
			list, _, _ := strings.Cut(path[1:], "[")
			want, listed := without[list]
			if path == ".Camera.FovDegrees" || strings.HasSuffix(path, ".Range") && bad > 0 { // unused, and without end
				want, listed = whole, true
			}
			if !listed || want.Differing(rendertest.Picture{RGBA: got}) > 0 {
				t.Errorf("%s = %g gave no error and a wrong picture", path, bad)
			}
		}
	})
}

func TestALayerSwaysAlikeAfterTenDays(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Samples: 4})
	layer := rendertest.Must(stream.NewLayer(r.Root(), stream.Config{
		Models: []model.Model{rendertest.Card(r.Root(), 1, rendertest.White)}, CellSize: 4, Radius: 20, MaxInstances: 1000, Sway: 0.3,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{Scale: 2})
			return nil
		},
	}))
	rendertest.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
	frame := rendertest.Flat()
	frame.Camera.OrthoHeight, frame.Wind = 4, mgl32.Vec3{10, 0, 0}
	at := func(seconds float64) rendertest.Picture {
		frame.Seconds = seconds
		return rendertest.Capture(t, r, &frame)
	}
	const late = 1400 * 200 * math.Pi // whole periods of the gusts
	if at(0).Differing(at(0.02)) == 0 || at(late+0.02).Differing(at(0.02)) > 0 || at(late-0.02).Differing(at(-0.02)) > 0 {
		t.Error("the layer stands still, or sways otherwise after ten days")
	}
}

func TestAPoolThatCannotBeHadIsAnError(t *testing.T) {
	huge := render3d.Pool{Initial: math.MaxInt}
	for _, config := range []render3d.Config{{Actors: huge}, {Textures: huge}, {Meshes: huge}, {Chunks: huge}} {
		if _, err := render3d.New(config); !errors.Is(err, vkmem.ErrOutOfMemory) || !strings.Contains(err.Error(), "Initial") {
			t.Errorf("got %v", err)
		}
	}
}

func snapshot(r *render3d.Renderer) (s vkmem.Snapshot) {
	r.Root().ReadSnapshot(&s)
	return s
}

func TestFailingFramesPileNothingUp(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{})
	mover := rendertest.Place(r.Root(), rendertest.Card(r.Root(), 1, rendertest.Red), 0, 0, 0)
	frame := rendertest.Flat()
	rendertest.Check(t, r.Render(&frame))
	frame.Sun.Shadows = render3d.Shadows{Distance: 1, Resolution: 32} // its map is what fails, after the flush
	fail := func(frames int) int64 {
		for range frames {
			mover.SetTransform(mgl32.Ident4())
			if r.FailAllocation(1); !errors.Is(r.Render(&frame), vkmem.ErrInjected) {
				t.Fatal("the frame did not fail")
			}
		}
		return snapshot(r).Callbacks.LiveBytes
	}
	if before, after := fail(100), fail(1000); after > before+64<<10 {
		t.Errorf("the driver's memory went from %d to %d bytes", before, after)
	}
	rendertest.Capture(t, r, &frame).Want(rendertest.Middle, rendertest.Middle, rendertest.Red)
}

func TestAWideAndATallTargetDoNotCostTheSquareAroundThem(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	frame := rendertest.Flat()
	for _, size := range []image.Point{{4096, 8}, {8, 4096}} {
		frame.Views = append(frame.Views, render3d.View{Target: rendertest.Must(tex.NewTarget(r.Root(), "strip", size.X, size.Y))})
	}
	before := snapshot(r).Device.ReservedBytes
	if rendertest.Check(t, r.Render(&frame)); snapshot(r).Device.ReservedBytes-before > 64<<20 {
		t.Errorf("the frame took %d MiB", (snapshot(r).Device.ReservedBytes-before)>>20)
	}
}

func TestTrimGivesBackTheListsOfALargeFrame(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{})
	heap := func(f *render3d.Frame) int64 {
		rendertest.Check(t, errors.Join(r.Render(f), r.Trim()))
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const many = 50_000
	large := render3d.Frame{Lines: make([]render3d.Line, many), Billboards: []render3d.BillboardBatch{{Billboards: make([]render3d.Billboard, many)}}}
	if before, after := heap(&render3d.Frame{}), heap(&large); after > before+512<<10 {
		t.Errorf("the heap went from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(&large)
}

func TestPrepareCoversAllThatAFrameCanUse(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	material := func(c model.MaterialConfig) model.Material { return rendertest.Must(model.NewMaterial(r.Root(), c)) }
	crate := rendertest.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{})
	early, late := rendertest.Place(r.Root(), crate, 0, 0, 0), rendertest.Place(r.Root(), crate, 0, 0, 0)
	borrowed, spare := material(model.MaterialConfig{Unlit: true}), material(model.MaterialConfig{Unlit: true, Alpha: model.Blended})
	rendertest.Must(model.New(r.Root(), "other", model.Part{Mesh: rendertest.Must(model.NewMesh(r.Root(), "", model.Quad(1, 1))), Material: borrowed}))
	rendertest.Check(t, early.SetMaterial(borrowed))
	terrain := rendertest.Must(stream.NewTerrain(r.Root(), stream.TerrainConfig{
		Material: borrowed, Radius: 20, Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
	}))
	frame := render3d.Frame{Camera: render3d.Camera{Position: mgl32.Vec3{0, 1, 4}}}
	frame.Billboards, frame.Lines = []render3d.BillboardBatch{{}}, []render3d.Line{{}}
	rendertest.Check(t, r.Prepare(&frame, crate))
	prepared := pipelines(r)

	rendertest.Check(t, errors.Join(late.SetMaterial(spare), terrain.Update(mgl32.Vec3{}), terrain.Wait(t.Context())))
	frame.Billboards[0], frame.Lines[0].OnTop = puff(false, rendertest.Red, 1), true
	if rendertest.Check(t, r.Render(&frame)); pipelines(r) != prepared || r.Stats().Draws < 5 {
		t.Errorf("%d pipelines once prepared, and %d after %d draws", prepared, pipelines(r), r.Stats().Draws)
	}
}

// puff is a batch of one half-transparent billboard on the axis of the view.
func puff(additive bool, color mgl32.Vec3, z float32) render3d.BillboardBatch {
	return render3d.BillboardBatch{Additive: additive, Billboards: []render3d.Billboard{{Position: mgl32.Vec3{0, 0, z}, Size: mgl32.Vec2{1, 1}, Color: color.Vec4(0.5)}}}
}
