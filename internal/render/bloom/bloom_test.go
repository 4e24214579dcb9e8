package bloom_test

import (
	"cmp"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// lamp places a square of its own light, so many pixels a side in a default picture.
func lamp(scope vkmem.Scope, pixels, light float32) actor.Actor {
	config := model.MaterialConfig{BaseColor: mgl32.Vec4{3: 1}, Emissive: rt.White.Mul(light)}
	return rt.Place(scope, rt.Shape(scope, model.Quad(pixels/rt.Middle, pixels/rt.Middle), config), 0, 0, 0)
}

// lightIn sums the linear light of an area.
func lightIn(p rt.Picture, area image.Rectangle) (sum float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += rt.Decode(p.RGBAAt(x, y).G)
		}
	}
	return sum
}

func TestTheTotalLightIsKept(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	square, target := lamp(r.Root(), 8, 0.8), rt.Must(tex.NewTarget(r.Root(), "screen", rt.Side, rt.Side))
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true}), 0, 0, 0).SetMask(2)
	camera, usual := rt.Flat().Camera, image.Pt(rt.Side, rt.Side)
	for _, c := range []struct {
		name          string
		size          image.Point
		samples       int
		scale         float32
		before, after []render3d.View
		view          render3d.View
	}{
		{name: "plain", size: usual},
		{name: "odd", size: image.Pt(97, 65)},
		{name: "tall and odd", size: image.Pt(43, 111)},
		{name: "small", size: image.Pt(17, 17)},
		{name: "multisampled", size: usual, samples: 4},
		{name: "scaled down", size: image.Pt(90, 70), scale: 0.75},
		{name: "scaled up", size: usual, scale: 1.5},
		{
			name: "a smaller view after a white one", size: image.Pt(96, 96), view: render3d.View{Area: image.Rect(40, 30, 85, 67)},
			before: []render3d.View{{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 10}, OrthoHeight: 0.01}, Mask: 4, Look: &render3d.Look{Effects: render3d.Effects{Bloom: 1}}}},
		},
		{name: "a texture", size: usual, view: render3d.View{Target: target}, after: []render3d.View{{Camera: camera, Mask: 2}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			scope := r.NewScope(c.name)
			defer scope.Release()
			lamp(scope, 8, 1).SetMask(4)
			rt.Check(t, r.Resize(c.size.X, c.size.Y))
			r.SetSamples(max(c.samples, 1))
			r.SetRenderScale(cmp.Or(c.scale, 1))
			area, frame := cmp.Or(c.view.Area, image.Rectangle{Max: c.size}), rt.Flat()
			draw := func(bloom float32) rt.Picture {
				c.view.Camera, c.view.Look = camera, &render3d.Look{ToneMap: render3d.NoToneMap, Effects: render3d.Effects{Bloom: bloom}}
				frame.Views = slices.Concat(c.before, []render3d.View{c.view}, c.after)
				return rt.Capture(t, r, &frame)
			}
			// Half of the square is beyond each edge that it lies on.
			for i := range 9 {
				x, y := float32(i%3-1), float32(i/3-1)
				square.SetTransform(mgl32.Translate3D(x*float32(area.Dx())/float32(area.Dy()), y, 0))
				sharp, spread := draw(0), draw(0.75)
				if ratio := lightIn(spread, area) / lightIn(sharp, area); !(ratio > 0.9 && ratio < 1.1) {
					t.Errorf("at (%g, %g), the light is multiplied by %.3f", x, y, ratio)
				}
				if spread.Count(rt.Black) >= sharp.Count(rt.Black)-10 {
					t.Errorf("at (%g, %g), no light is spread", x, y)
				}
			}
		})
	}
}

func TestTheGlowFollowsLightBeyondWhite(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	frame.Effects.Bloom = 0.05
	glow := func(light float32) float64 {
		defer lamp(r.Root(), 2, light).Release()
		return lightIn(rt.Capture(t, r, &frame), image.Rect(36, 24, 44, 40))
	}
	for _, samples := range []int{1, 4} {
		r.SetSamples(samples)
		if ratio := glow(400) / glow(50); !(ratio > 7.5 && ratio < 8.5) {
			t.Errorf("with %d samples, 8 times the light gives %.2f times the glow", samples, ratio)
		}
	}
}

func TestASmallMovingHighlightDoesNotFlicker(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	dot := lamp(r.Root(), 1, 60)
	frame.Effects.Bloom = 1
	// It meets each phase of the smallest level, along both axes. The glow is read at and around it.
	reaches := [...]int{0, 2, 6, 16}
	var light [len(reaches)][]float64
	for i := range 64 {
		at := image.Pt(28+i%8, 28+i/8)
		dot.SetTransform(mgl32.Translate3D((float32(at.X)+0.5)/rt.Middle-1, 1-(float32(at.Y)+0.5)/rt.Middle, 0))
		picture := rt.Capture(t, r, &frame)
		for k, reach := range reaches {
			light[k] = append(light[k], lightIn(picture, image.Rect(0, 0, 1, 1).Inset(-reach).Add(at)))
		}
	}
	for k, reach := range reaches {
		if least, most := slices.Min(light[k]), slices.Max(light[k]); !(most < 1.1*least) || reach == 0 && most > 0.95 {
			t.Errorf("the light within %d pixels goes from %.3f to %.3f", reach, least, most)
		}
	}
}

func TestBloomCostsNothingWhileItIsOff(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	lamp(r.Root(), 8, 1)
	// A blended material has the view drawn in half floats, so that only bloom's own cost is left.
	rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Alpha: model.Blended}))
	cost := func(bloom float32) (images, pipelines int64) {
		frame.Effects.Bloom = bloom
		rt.Check(t, r.Render(&frame))
		images, _ = rt.Objects(t, r, "VkImage")
		pipelines, _ = rt.Objects(t, r, "VkPipeline")
		return images, pipelines
	}
	images, pipelines := cost(0)
	if on, built := cost(0.1); on != images+1 || built != pipelines+2 {
		t.Errorf("bloom adds %d images and %d pipelines, want its own 1 and 2", on-images, built-pipelines)
	}
	rt.Check(t, r.Trim())
	if off, _ := cost(0); off != images {
		t.Errorf("%d images are left after bloom and a trim, want %d", off, images)
	}
}
