package resource_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// moveAll moves every texture and mesh, and fails unless each is then somewhere else.
func moveAll(t *testing.T, r *render3d.Renderer) {
	t.Helper()
	store, moved := &rt.Must(stage.Of(seal.Open(r.Root()))).Resources, 0
	for slot := range store.Textures.Items {
		if was := store.Textures.Items[slot].Handle; was != 0 {
			rt.Check(t, store.MoveTexture(uint32(slot)))
			if moved++; store.Textures.Items[slot].Handle == was {
				t.Errorf("texture %d has its old image", slot)
			}
		}
	}
	for slot := range store.Meshes.Items {
		if was := store.Meshes.Items[slot].Buffer; was.Size != 0 {
			rt.Check(t, store.MoveMesh(uint32(slot)))
			if moved++; store.Meshes.Items[slot].Buffer.Whole() == was.Whole() {
				t.Errorf("mesh %d has its old buffer", slot)
			}
		}
	}
	if moved < 4 {
		t.Fatalf("only %d resources moved", moved)
	}
}

// furnish shows a texture from near, a cut-out from afar, and a square that a morph target has put in the bottom right.
func furnish(scope vkmem.Scope) tex.Texture {
	bars := gltfbuild.Checker(64, 16, color.NRGBA{G: 255, A: 255}, color.NRGBA{R: 255})
	texture, near, far := rt.Must(tex.Upload(scope, rt.Must(tex.FromImage(bars)), tex.Config{})), model.Quad(1, 1), model.Quad(1, 1)
	for i := range far.UVs {
		near.UVs[i], far.UVs[i] = near.UVs[i].Mul(1.0/16), far.UVs[i].Mul(4)
	}
	rt.Place(scope, rt.Shape(scope, near, model.MaterialConfig{BaseColorMap: texture, Unlit: true}), -0.5, 0.5, 0)
	rt.Place(scope, rt.Shape(scope, far, model.MaterialConfig{BaseColorMap: texture, Unlit: true, Alpha: model.Blended}), 0.5, 0.5, 0)
	var f gltfbuild.File
	quad := f.Quad()
	quad.Material = new(f.AddMaterial(gltfbuild.Unlit(0, 0, 1, 1)))
	quad.Targets = []gltfbuild.Attributes{{"POSITION": f.AddFloats("VEC3", slices.Repeat([]float32{1, -1, 0}, 4)...)}}
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad)), Weights: []float32{1}})
	rt.Place(scope, rt.Must(model.Load(scope, fstest.MapFS{"m.glb": {Data: f.GLB()}}, "m.glb")), 0, 0, 0)
	return texture
}

func TestMovedResourcesDrawAsBefore(t *testing.T) {
	slowMoltenVK := simulate.MoltenVK
	slowMoltenVK.Lag = simulate.Slow.Lag
	for name, device := range map[string]simulate.Device{"plain": {}, "discrete": simulate.Discrete, "slow moltenvk": slowMoltenVK} {
		t.Run(name, func(t *testing.T) {
			simulateFor(t, device)
			r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
			target := rt.Must(tex.NewTarget(r.Root(), "earlier", rt.Side, rt.Side))
			rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{BaseColorMap: target, Unlit: true}), 0, 0, 0).SetMask(2)
			earlier, replay := frame, frame
			earlier.Views, replay.Views = []render3d.View{{Camera: frame.Camera, Target: target}}, []render3d.View{{Camera: frame.Camera, Mask: 2}}

			texture := furnish(r.Root())
			moveAll(t, r) // before their uploads
			rt.Check(t, r.Settle())
			want := rt.Capture(t, r, &frame)
			want.Want(16, 16, rt.Green)
			want.Want(48, 16, rt.Green.Mul(0.5))
			want.Want(48, 48, rt.Blue)
			want.Want(16, 48, rt.Black)
			same := func(when string, f *render3d.Frame) {
				t.Helper()
				if n := rt.Capture(t, r, f).Differing(want); n > 0 {
					t.Errorf("%s, %d pixels differ", when, n)
				}
			}
			held := func() [2]int64 {
				images, _ := rt.Objects(t, r, "VkImage")
				var s vkmem.Snapshot
				r.Root().ReadSnapshot(&s)
				return [2]int64{images, s.Device.Holders.Textures + s.Device.Holders.Meshes}
			}

			rt.Check(t, r.Render(&earlier))
			before := held()
			rt.Check(t, r.Render(&earlier))
			moveAll(t, r)
			moveAll(t, r)
			same("after two moves", &frame)
			same("in the frame that was in flight", &replay)
			if after := held(); after != before {
				t.Errorf("the images and bytes went from %v to %v", before, after)
			}

			// An update reaches the new image and its cut-out mips, whether it comes before the move or after.
			half := bytes.Repeat([]byte{0, 0, 255, 255}, 64*32)
			rt.Check(t, texture.Update(0, image.Rect(0, 0, 64, 32), half))
			moveAll(t, r)
			rt.Check(t, texture.Update(0, image.Rect(0, 32, 64, 64), half))
			if n := rt.Capture(t, r, &frame).Count(rt.Blue); n != 3*32*32 {
				t.Errorf("%d pixels are blue after the updates", n)
			}
			moveAll(t, r) // The renderer must close cleanly with no frame after this.
		})
	}
}

func TestAMoveThatFailsChangesNothing(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	texture, mesh := furnish(r.Root()), rt.Must(model.NewMesh(r.Root(), "square", model.Quad(1, 1)))
	rt.Place(r.Root(), rt.Must(model.New(r.Root(), "square", model.Part{Mesh: mesh, Material: rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Unlit: true}))})), -0.5, -0.5, 0)
	rt.Check(t, r.Settle())
	want := rt.Capture(t, r, &frame)
	s, textureSlot := stage.Find(seal.Open(texture))
	_, meshSlot := stage.Find(seal.Open(mesh))
	for slot, move := range map[*uint32]func(uint32) error{&textureSlot: s.Resources.MoveTexture, &meshSlot: s.Resources.MoveMesh} {
		r.FailAllocation(1)
		if err := move(*slot); !errors.Is(err, vkmem.ErrInjected) {
			t.Errorf("the move gave %v", err)
		}
		if n := rt.Capture(t, r, &frame).Differing(want); n > 0 {
			t.Errorf("%d pixels differ", n)
		}
	}
}
