package lighting_test

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// BenchmarkDecals draws a wall that fills the view, with a grid of decals over a quarter of it.
func BenchmarkDecals(b *testing.B) {
	for _, c := range []struct {
		name    string
		columns int
	}{{"none", 0}, {"1", 1}, {"64", 8}, {"1024", 32}} {
		b.Run(c.name, func(b *testing.B) {
			r := rt.OpenPlain(b, render3d.Config{Width: 256, Height: 256})
			frame := render3d.Daylight()
			frame.Camera = rt.Flat().Camera
			rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{Roughness: 0.8}), 0, 0, 0)
			texture := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 64, Height: 64, Data: bytes.Repeat([]byte{200}, 64*64*4)}, tex.Config{}))
			for i := range c.columns * c.columns {
				step := 2 / float32(c.columns)
				at := mgl32.Vec3{step*(float32(i%c.columns)+0.5) - 1, step*(float32(i/c.columns)+0.5) - 1, 0}
				rt.Must(lighting.NewDecal(r.Root(), lighting.DecalConfig{BaseColorMap: texture}, lighting.DecalTransform(at, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{step / 2, step / 2, step / 2}, 0)))
			}
			rt.Capture(b, r, &frame)
			before, _ := r.WorkTime()
			for b.Loop() {
				rt.Check(b, r.Render(&frame))
				rt.Check(b, r.Finish())
			}
			if after, ok := r.WorkTime(); ok {
				b.ReportMetric(float64((after-before).Microseconds())/float64(b.N), "work-µs/op")
			}
		})
	}
}
