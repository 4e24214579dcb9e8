package ambient_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

// placeSkinnedWall places a wall that only its pose brings to where placeWall puts one.
func placeSkinnedWall(scope vkmem.Scope) {
	var f gltfbuild.File
	box := model.Box(4, 20, 4)
	var corners []float32
	for _, p := range box.Positions {
		corners = append(corners, p[:]...)
	}
	p := gltfbuild.Primitive{Indices: new(f.AddIndices(box.Indices...)), Attributes: gltfbuild.Attributes{
		"POSITION":  f.AddFloats("VEC3", corners...),
		"JOINTS_0":  gltfbuild.AddNumbers(&f, "VEC4", make([]uint16, 4*len(box.Positions))...),
		"WEIGHTS_0": f.AddFloats("VEC4", slices.Repeat([]float32{1, 0, 0, 0}, len(box.Positions))...),
	}}
	skin := f.AddSkin(gltfbuild.Skin{Joints: []int{f.AddNode(gltfbuild.Node{Name: "joint"})}})
	f.AddNode(gltfbuild.Node{Skin: &skin, Mesh: new(f.AddMesh(p))})
	f.AddClip("slide", gltfbuild.Track{Path: "translation", Seconds: []float32{0, 1}, Values: []float32{0, 0, 0, 4, 0, 0}})
	m := rt.Must(model.Load(scope, fstest.MapFS{"wall.glb": {Data: f.GLB()}}, "wall.glb"))
	rt.Place(scope, m, -6, 0, 2).Pose(actor.Track{Clip: m.Clips()[0], Seconds: 1, Weight: 1})
}

func placeStreamedWall(t *testing.T, scope vkmem.Scope) {
	t.Helper()
	layer := rt.Must(stream.NewLayer(scope, stream.Config{
		Models: []model.Model{rt.Shape(scope, model.Box(4, 20, 4), matte)}, CellSize: 32, Radius: 64,
		Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
			if cell.X == -1 && cell.Z == 0 {
				out.Add(stream.Instance{Position: mgl32.Vec3{30, 0, 2}, Scale: 1})
			}
			return nil
		},
	}))
	rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())))
}

// The views have temporal anti-aliasing, so each kind of wall is in the motion pass too.
func TestThePrepassHasEveryKindOfMesh(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	placeFloor(r.Root())
	shaded := func(path string) func(vkmem.Scope) {
		return func(scope vkmem.Scope) {
			code := rt.Must(os.ReadFile("../../../model/testdata/" + path))
			placeWall(scope, model.MaterialConfig{Shader: rt.Must(model.NewShader(scope, model.ShaderConfig{Fragment: code}))})
		}
	}
	for name, place := range map[string]func(vkmem.Scope){
		"skinned":   placeSkinnedWall,
		"streamed":  func(scope vkmem.Scope) { placeStreamedWall(t, scope) },
		"version 1": shaded("frozen/v1/lit.frag.spv"),
		"version 2": shaded("shaders/lit.frag.spv"),
	} {
		scope := r.NewScope(name)
		place(scope)
		f := underSky(1.5)
		f.Camera, f.Effects.TemporalAA, f.History = intoCorner, true, rt.Must(render3d.NewHistory(scope, "view"))
		with := rt.Capture(t, r, &f)
		f.History.Cut()
		f.Effects.AmbientOcclusion.Radius = 0
		if foot := openShare(with, rt.Capture(t, r, &f), rt.Middle+2, rt.Middle); foot > 0.75 {
			t.Errorf("%s: the floor keeps %.2f of its light at the wall's foot", name, foot)
		}
		scope.Release()
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{Width: 16, Height: 16})
	placeFloor(r.Root())
	placeWall(r.Root(), matte)
	f := underSky(1.5)
	f.Camera = intoCorner
	alloctest.None(t, 20, 200, func() { rt.Check(t, r.Render(&f)) })
}
