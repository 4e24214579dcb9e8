package custom_test

import (
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestClothesHaveTheMotionOfTheSkeletonThatTheyShare(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := rt.Must(model.Load(r.Root(), fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(2, 1)}}, "reed.glb"))
	body, coat := rt.Place(r.Root(), m, 0, -1, 0), rt.Place(r.Root(), m, 0, 0, 0)
	rt.Check(t, coat.ShareSkeleton(body))
	root, _ := m.Joint("joint0")
	frame := rt.Flat()
	frame.Effects.Passes = []render3d.Pass{{Shader: newShader(r.Root(), "surface"), Params: [len(render3d.Pass{}.Params)]mgl32.Vec4{{1}}}}
	frame.History = rt.Must(render3d.NewHistory(r.Root(), "view"))
	stepFrom := func(x float32) (p rt.Picture) {
		for _, at := range []mgl32.Vec3{{x, 0, 0}, {}} {
			body.SetOverride(root, actor.Override{Translation: &at})
			p = rt.Capture(t, r, &frame)
		}
		return p
	}
	coat.SetHidden(true)
	bare := stepFrom(-0.5)
	coat.SetHidden(false)
	body.SetHidden(true)
	if dressed, still := stepFrom(-0.5), stepFrom(0); dressed.Differing(bare) != 0 || dressed.Differing(still) == 0 {
		t.Errorf("%d pixels move otherwise than the body's, and %d move at all", dressed.Differing(bare), dressed.Differing(still))
	}
}
