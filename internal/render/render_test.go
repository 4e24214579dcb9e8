package render_test

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
)

func TestTheImagePoolDoesNotFollowWhatIsInSight(t *testing.T) {
	for _, samples := range []int{1, 4} {
		r, frame := rt.Open(t, render3d.Config{Samples: samples}), rt.Flat()
		frame.Effects.Bloom, frame.Sun = 0.1, render3d.Sun{Towards: rt.Blue, Lux: 1, Color: rt.White, Shadows: render3d.Shadows{Distance: 20, Cascades: 2, Resolution: 32}}
		kinds := []model.MaterialConfig{{}, {Alpha: model.Masked}, {Alpha: model.Blended}, {Alpha: model.Blended, ReadsBehind: true}}
		for i, config := range kinds {
			rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(1, 1), config), float32(1000*(i+1)), 0, 0)
		}
		puff := render3d.Billboard{Position: mgl32.Vec3{5000, 0, 0}, Size: mgl32.Vec2{1, 1}, Color: mgl32.Vec4{1, 1, 1, 1}}
		frame.Billboards = []render3d.BillboardBatch{{Billboards: []render3d.Billboard{puff}, Softness: 1}}
		var first [2]int64
		// The camera starts on nothing, and then visits each thing.
		for i := range len(kinds) + 3 {
			frame.Camera.Position[0] = float32(1000 * i)
			if seen := rt.Capture(t, r, &frame).Count(rt.Black) < rt.Side*rt.Side; seen != (i > 0 && i <= len(kinds)+1) {
				t.Errorf("at place %d, something being in sight is %t", i, seen)
			}
			live, created := rt.Objects(t, r, "VkImage")
			if i == 0 {
				first = [2]int64{live, created}
			} else if first != [2]int64{live, created} {
				t.Errorf("with %d samples at place %d, %d images are live of %d made, want %v", samples, i, live, created, first)
			}
		}
	}
}

func TestPassTimesHaveNamesAndFillTheOldFields(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{}), 0, 0, 0)
	var canvas overlay.Canvas
	canvas.Rect(image.Rect(0, 0, 9, 9), color.NRGBA{A: 255})
	frame.Overlay, frame.TimePasses = []*overlay.List{&canvas.List}, true
	frame.Sun = render3d.Sun{Towards: rt.Blue, Lux: 1, Color: rt.White, Shadows: render3d.Shadows{Distance: 20, Resolution: 32}}
	rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Alpha: model.Blended})) // so that there is always a composite
	for _, frame.Effects.Bloom = range []float32{0.1, 0} {
		for range 3 {
			rt.Check(t, r.Render(&frame))
		}
		stats, times := r.Stats(), map[string]time.Duration{}
		var names []string
		for name, took := range stats.EachPass() {
			names, times[name] = append(names, name), took
		}
		// A driver may give work that ends at once no time, so only the passes that draw must have some.
		order := slices.DeleteFunc([]string{"shadows", "scene", "bloom", "composite", "overlay"}, func(name string) bool { return name == "bloom" && frame.Effects.Bloom == 0 })
		if drawn := slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(order, name) || times[name] <= 0 }); !slices.Equal(drawn, order) {
			t.Errorf("the passes are %v, want %v, of %v", drawn, order, times)
		}
		want := render3d.PassTimes{Gather: times["gather"], Shadows: times["shadows"], Scene: times["scene"], Composite: times["composite"], Overlay: times["overlay"]}
		if stats.Passes != want || (times["bloom"] > 0) != (frame.Effects.Bloom > 0) {
			t.Errorf("with a bloom of %g, the fields are %+v and the names give %v", frame.Effects.Bloom, stats.Passes, times)
		}
	}
}
