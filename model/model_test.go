package model_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestPartsAndInstancesStandWhereTheyArePut(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	t.Run("parts from code", func(t *testing.T) {
		scope := r.NewScope("parts")
		defer scope.Release()
		mesh, material := rt.Must(model.NewMesh(scope, "", model.Quad(0.25, 0.25))), rt.Must(model.NewMaterial(scope, model.MaterialConfig{Unlit: true}))
		m := rt.Must(model.New(scope, "pair",
			model.Part{Mesh: mesh, Material: material},
			model.Part{Mesh: mesh, Material: material, Transform: mgl32.Translate3D(0.5, 0, 0).Mul4(mgl32.Scale3D(-1, 2, 1))}))
		if least, most := m.Bounds(); least != (mgl32.Vec3{-0.125, -0.25, 0}) || most != (mgl32.Vec3{0.625, 0.25, 0}) || m.Triangles() != 4 {
			t.Errorf("%d triangles reach from %v to %v", m.Triangles(), least, most)
		}
		rt.Place(scope, m, 0, 0.5, 0)
		rt.Place(scope, rt.Must(model.New(scope, "nothing")), 0, 0, 0)
		p := rt.Capture(t, r, new(rt.Flat()))
		p.Want(32, 16, hue.white)
		if p.Want(48, 9, hue.white); p.Count(hue.white) != 64+128 {
			t.Errorf("they cover %d pixels", p.Count(hue.white))
		}
	})
	t.Run("GPU instances, of which only those in view are drawn", func(t *testing.T) {
		var f gltfbuild.File
		var places, scales []float32
		for i := range 100 {
			places, scales = append(places, 0, float32(i), 0), append(scales, 0.125*float32(1-i%2*2), 0.125, 1)
		}
		node := &fileOf(&f, f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)).Nodes[0]
		node.Translation, node.Rotation = mgl32.Vec3{50.5, 0.5, 0}, gltfbuild.Turn(math.Pi/2, hue.blue)
		node.Extensions.Instances = &gltfbuild.Instances{Attributes: gltfbuild.Attributes{"TRANSLATION": f.AddFloats("VEC3", places...), "SCALE": f.AddFloats("VEC3", scales...)}}
		p := drawFile(t, r, rt.Flat(), &f)
		p.Want(16, 16, hue.white)
		if p.Want(48, 16, hue.white); p.Count(hue.white) != 128 || r.Stats().Instances > 6 {
			t.Errorf("%d instances cover %d pixels", r.Stats().Instances, p.Count(hue.white))
		}
	})
}

func TestEachActorDrawsTheLevelForItsDistance(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	level := func(g model.Geometry, color mgl32.Vec3, upTo float32) model.Level {
		return model.Level{Model: rt.Shape(scope, g, model.MaterialConfig{Unlit: true, BaseColor: color.Vec4(1)}), UpTo: upTo}
	}
	near, middle, far := level(model.Box(0.25, 0.25, 0.25), hue.red, 10), level(model.Quad(0.25, 0.25), hue.green, 20), level(model.Quad(0.25, 0.25), hue.blue, 30)
	for name, levels := range map[string][]model.Level{
		"none": nil, "out of order": {middle, near}, "endless in the middle": {{Model: near.Model}, far}, "negative": {{Model: near.Model, UpTo: -1}},
	} {
		if _, err := model.NewLevels(scope, name, levels...); err == nil {
			t.Errorf("levels that are %s were taken", name)
		}
	}
	// Levels can be made of levels.
	inner := rt.Must(model.NewLevels(scope, "inner", near, model.Level{Model: middle.Model}))
	tree := rt.Must(model.NewLevels(scope, "tree", model.Level{Model: inner, UpTo: middle.UpTo}, far))
	for _, m := range []model.Model{near.Model, middle.Model, far.Model, inner} {
		m.Release()
	}
	for i, metres := range []float32{9.9, 10.1, 29.9, 30.1} {
		rt.Place(scope, tree, 0.5*float32(i)-0.75, 0, 10-metres)
	}
	p := rt.Capture(t, r, new(rt.Flat()))
	for i, want := range []mgl32.Vec3{hue.red, hue.green, hue.blue, hue.black} {
		p.Want(8+16*i, 32, want)
	}
	if r.Stats().Instances != 3 || tree.Triangles() != 12 {
		t.Errorf("%d instances were drawn, and the model counts %d triangles", r.Stats().Instances, tree.Triangles())
	}
}
