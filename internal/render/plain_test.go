package render_test

import (
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestAPlainFrameHasNoMoreObjectsThanInTheFirstRelease(t *testing.T) {
	// The limits are the numbers of images and pipelines that the first release makes for each frame.
	for _, c := range []struct {
		samples           int
		shadows           float32
		images, pipelines int64
	}{{1, 0, 6, 3}, {4, 0, 7, 3}, {1, 20, 7, 4}} {
		r, frame := rt.Open(t, render3d.Config{Samples: c.samples}), render3d.Daylight()
		frame.Camera, frame.Sun.Shadows = rt.Flat().Camera, render3d.Shadows{Distance: c.shadows, Resolution: 64}
		rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{}), 0, 0, 0)
		rt.Check(t, r.Render(&frame))
		images, _ := rt.Objects(t, r, "VkImage")
		pipelines, _ := rt.Objects(t, r, "VkPipeline")
		if images > c.images || pipelines > c.pipelines {
			t.Errorf("%+v: there are %d images and %d pipelines", c, images, pipelines)
		}
	}
}
