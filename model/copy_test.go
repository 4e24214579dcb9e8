package model_test

import (
	"errors"
	"image"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// banner fills a flat frame. Its map is a white texel and a black one, mirrored, unfiltered and twice across,
// so its quarters are white, black, black and white. "Dim" drives its emission, which does not show.
func banner(scope vkmem.Scope) model.Model {
	var f gltfbuild.File
	texels := image.NewGray(image.Rect(0, 0, 2, 1))
	texels.Pix[0] = 255
	material, quad := gltfbuild.Unlit(1, 1, 1, 1), f.Quad()
	material.PBR.BaseColorMap = f.AddPNG(texels)
	material.PBR.BaseColorMap.Extensions.Transform = &gltfbuild.UVTransform{Scale: mgl32.Vec2{2, 1}}
	f.Samplers, f.Textures[0].Sampler = []gltfbuild.Sampler{{MagFilter: 9728, WrapS: 33648}}, new(0)
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	f.AddClip("Dim", gltfbuild.Track{Path: "/materials/0/emissiveFactor", Seconds: []float32{0, 1}, Values: []float32{1, 1, 1, 0, 0, 0}})
	return rt.Must(model.Load(scope, fstest.MapFS{"banner.glb": {Data: f.GLB()}}, "banner.glb"))
}

func wantBanner(t *testing.T, r *render3d.Renderer, outer, inner mgl32.Vec3) {
	t.Helper()
	p := rt.Capture(t, r, new(rt.Flat()))
	for x, color := range map[int]mgl32.Vec3{15: outer, 16: inner, 47: inner, 48: outer} {
		p.Want(x, 32, color)
	}
}

func TestACopyKeepsWhatItsFileSaidAndOutlivesItsModel(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	level := r.NewScope("level")
	m := banner(level)
	original := rt.Must(m.Material(r.Root(), 0))
	if _, err := m.Material(level, 1); err == nil {
		t.Error("a material that it lacks was given")
	}
	level.Release()
	values := original.Values()
	values.BaseColor = rt.Red.Vec4(1)
	copied := rt.Must(original.Copy(r.Root(), model.MaterialChanges{Values: &values}))
	original.Release()
	if _, err := original.Copy(r.Root(), model.MaterialChanges{}); !errors.Is(err, vkmem.ErrStale) {
		t.Errorf("copying a stale material gave %v", err)
	}
	a := rt.Place(r.Root(), banner(r.Root()), 0, 0, 0)
	rt.Check(t, a.SetPartMaterial(0, copied))
	wantBanner(t, r, rt.Red, rt.Black)

	negative := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 2, Height: 1, Data: []byte{0, 0, 0, 255, 255, 255, 255, 255}}, tex.Config{}))
	rt.Check(t, a.SetPartMaterial(0, rt.Must(copied.Copy(r.Root(), model.MaterialChanges{BaseColorMap: &negative}))))
	wantBanner(t, r, rt.Black, rt.Red)
	rt.Check(t, a.SetPartMaterial(0, rt.Must(copied.Copy(r.Root(), model.MaterialChanges{BaseColorMap: &tex.Texture{}}))))
	wantBanner(t, r, rt.Red, rt.Red)
	if _, err := copied.Copy(r.Root(), model.MaterialChanges{Alpha: new(model.AlphaMode(9))}); err == nil {
		t.Error("an unknown alpha mode was accepted")
	}
}

func TestAnActorWhoseClipDrivesAMaterialFollowsItsChanges(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := banner(r.Root())
	a, material, dim := rt.Place(r.Root(), m, 0, 0, 0), rt.Must(m.Material(r.Root(), 0)), actor.Track{Clip: m.Clips()[0], Weight: 1}
	values := material.Values()
	values.BaseColor = rt.Green.Vec4(1)
	rt.Check(t, material.SetValues(values))
	wantBanner(t, r, rt.Green, rt.Black)
	a.Pose(dim)
	wantBanner(t, r, rt.Green, rt.Black)
	red := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Data: []byte{255, 0, 0, 255}}, tex.Config{}))
	rt.Check(t, material.Update(model.MaterialConfig{Unlit: true, Metallic: 1, BaseColorMap: red}))
	a.Pose(dim)
	wantBanner(t, r, rt.Red, rt.Red)
}

func TestSettingValuesMakesNoGarbageAndNoSet(t *testing.T) {
	r, frame := rt.OpenPlain(t, render3d.Config{}), rt.Flat()
	leaves := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 4, Height: 4}, tex.Config{}))
	a := rt.Place(r.Root(), banner(r.Root()), 0, 0, 0)
	for _, config := range []model.MaterialConfig{{}, {Alpha: model.Masked, BaseColorMap: leaves}} {
		material, n := rt.Must(model.NewMaterial(r.Root(), config)), 0
		rt.Check(t, a.SetMaterial(material))
		change := func() {
			n++
			values, odd := material.Values(), float32(n%2)
			values.Roughness, values.Clearcoat, values.AlphaCutoff = 1-odd, odd, 0.5+odd/4
			rt.Check(t, material.SetValues(values))
		}
		alloctest.None(t, 10, 10, func() {
			change()
			rt.Check(t, r.Render(&frame))
		})
		s, slot := stage.Find(seal.Open(material))
		before := s.Resources.Materials.Items[slot].Changed
		change()
		if change(); s.Resources.Materials.Items[slot].Changed != before {
			t.Error("the material was made again")
		}
		rt.Check(t, material.SetValues(model.MaterialValues{Metallic: 7, Roughness: float32(math.NaN())}))
		if v := material.Values(); v != (model.MaterialValues{Metallic: 1}) {
			t.Errorf("the values are %+v", v)
		}
	}
}
