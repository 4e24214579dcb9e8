package stage_test

import (
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var (
	black, red, green = mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}

	redTexel, greenTexel = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
)

func texel(scope vkmem.Scope, c color.NRGBA) tex.Texture {
	return rt.Must(tex.New(scope, tex.Pixels{Width: 1, Height: 1, Data: []byte{c.R, c.G, c.B, c.A}}, tex.Config{Name: "texel"}))
}

// card is a model that fills a flat frame with a texture.
func card(scope vkmem.Scope, texture tex.Texture) model.Model {
	return rt.Shape(scope, model.Quad(2, 2), model.MaterialConfig{Name: "card", Unlit: true, BaseColorMap: texture})
}

// cardFile is a folder with "card.glb", which fills a flat frame with a texture of one colour.
func cardFile(side int, c color.NRGBA) fstest.MapFS {
	var f gltfbuild.File
	material, quad := gltfbuild.Unlit(1, 1, 1, 1), f.Quad()
	material.PBR.BaseColorMap = f.AddPNG(gltfbuild.Checker(side, 1, c, c))
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	return fstest.MapFS{"card.glb": {Data: f.GLB()}}
}

func wantFilled(t *testing.T, r *render3d.Renderer, want mgl32.Vec3) {
	t.Helper()
	if p := rt.Capture(t, r, new(rt.Flat())); p.Count(want) != rt.Side*rt.Side {
		t.Errorf("%d pixels show %v, and the middle one is %v", p.Count(want), want, p.RGBAAt(32, 32))
	}
}

func read(r *render3d.Renderer) *vkmem.Snapshot {
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	return &s
}

// exactMeters are the meters that must come back exactly.
type exactMeters struct{ records, objects, usedBytes, stagingBytes, queuedBytes int64 }

func settled(t *testing.T, r *render3d.Renderer) exactMeters {
	t.Helper()
	rt.Check(t, r.Settle())
	s := read(r)
	return exactMeters{s.Records.Total.Live, s.LiveObjects(), s.Device.UsedBytes, s.Device.StagingInUseBytes, s.Device.QueuedUploadBytes}
}

func second[T any](_ T, err error) error { return err }

// A handleSet is one handle of each kind, which together fill a flat frame.
type handleSet struct {
	scope    vkmem.Scope
	texture  tex.Texture
	mesh     model.Mesh
	material model.Material
	model    model.Model
	actor    actor.Actor
}

func newHandleSet(r *render3d.Renderer, c color.NRGBA) (k handleSet) {
	k.scope = r.NewScope("handles")
	k.texture = texel(k.scope, c)
	k.mesh = rt.Must(model.NewMesh(k.scope, "quad", model.Quad(2, 2)))
	k.material = rt.Must(model.NewMaterial(k.scope, model.MaterialConfig{Unlit: true, BaseColorMap: k.texture}))
	k.model = rt.Must(model.New(k.scope, "card", model.Part{Mesh: k.mesh, Material: k.material}))
	k.actor = rt.Place(k.scope, k.model, 0, 0, 0)
	return k
}

func (k handleSet) release() {
	for _, release := range []func(){k.actor.Release, k.model.Release, k.material.Release, k.mesh.Release, k.texture.Release, k.scope.Release} {
		release()
	}
}

// silentUses are the calls that have no error to return.
func (k handleSet) silentUses() map[string]func() {
	away := mgl32.Translate3D(9, 0, 0)
	return map[string]func(){
		"SetTransform":   func() { k.actor.SetTransform(away) },
		"SetTransforms":  func() { actor.SetTransforms([]actor.Actor{k.actor}, []mgl32.Mat4{away}) },
		"SetHidden":      func() { k.actor.SetHidden(true) },
		"SetMask":        func() { k.actor.SetMask(2) },
		"SetTint":        func() { k.actor.SetTint(mgl32.Vec4{}) },
		"SetParams":      func() { k.actor.SetParams(mgl32.Vec4{1}) },
		"Pose":           func() { k.actor.Pose() },
		"SetOverride":    func() { k.actor.SetOverride(1, actor.Override{}) },
		"JointTransform": func() { k.actor.JointTransform(0) },
		"Detach":         k.actor.Detach,
		"Actor.Bounds":   func() { k.actor.Bounds() },
		"Model.Bounds":   func() { k.model.Bounds() },
		"Clips":          func() { k.model.Clips() },
		"Size":           func() { k.texture.Size() },
		"Scope.Hidden":   func() { k.scope.SetHidden(true) },
	}
}

// mixedUses passes each of k's handles to a call that is otherwise about other's.
func (k handleSet) mixedUses(other handleSet) map[string]error {
	return map[string]error{
		"NewMaterial":       second(model.NewMaterial(other.scope, model.MaterialConfig{EmissiveMap: k.texture})),
		"Update's texture":  other.material.Update(model.MaterialConfig{BaseColorMap: k.texture}),
		"a part's mesh":     second(model.New(other.scope, "", model.Part{Mesh: k.mesh, Material: other.material})),
		"a part's material": second(model.New(other.scope, "", model.Part{Mesh: other.mesh, Material: k.material})),
		"NewLevels":         second(model.NewLevels(other.scope, "", model.Level{Model: k.model})),
		"actor.New":         second(actor.New(other.scope, k.model, mgl32.Ident4())),
		"SetMaterial":       other.actor.SetMaterial(k.material),
		"Attach":            other.actor.Attach(k.actor, 0),
		"Retain":            second(k.model.Retain(other.scope)),
	}
}

func TestStaleHandlesNeverReachTheirSuccessors(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	old := newHandleSet(r, redTexel)
	wantFilled(t, r, red)
	old.release()
	successor := newHandleSet(r, greenTexel)

	failures := old.mixedUses(successor)
	failures["Texture.Update"] = old.texture.Update(0, image.Rect(0, 0, 1, 1), make([]byte, 4))
	failures["Rewrite"] = old.mesh.Rewrite(model.Geometry{})
	failures["Material.Update"] = old.material.Update(model.MaterialConfig{})
	failures["the actor of SetMaterial"] = old.actor.SetMaterial(successor.material)
	failures["the scope of NewMesh"] = second(model.NewMesh(old.scope, "", model.Quad(1, 1)))
	failures["the scope of Load"] = second(model.Load(old.scope, cardFile(1, redTexel), "card.glb"))
	for name, err := range failures {
		if !errors.Is(err, vkmem.ErrStale) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	for name, use := range old.silentUses() {
		before := read(r).StaleUses
		if use(); read(r).StaleUses != before+1 {
			t.Errorf("%s was counted %d times", name, read(r).StaleUses-before)
		}
	}
	for _, use := range (handleSet{}).silentUses() {
		use()
	}
	old.release()
	handleSet{}.release()
	if old.actor.Valid() || old.model.Valid() || old.material.Valid() || old.mesh.Valid() || old.texture.Valid() {
		t.Error("a released handle is valid")
	}
	if !successor.actor.Valid() || !successor.model.Valid() || !successor.material.Valid() || !successor.mesh.Valid() || !successor.texture.Valid() {
		t.Error("a successor is not valid")
	}
	wantFilled(t, r, green)
}

func TestUnderDebugAStaleUsePanicsAndASecondReleaseDoesNot(t *testing.T) {
	old := newHandleSet(rt.Open(t, render3d.Config{Debug: true}), redTexel)
	old.release()
	old.release()
	for name, use := range old.silentUses() {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s did not panic", name)
				}
			}()
			use()
		}()
	}
}

func TestHandlesOfAnotherOrAClosedRendererAreRefused(t *testing.T) {
	r, other := rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{})
	ours, theirs := newHandleSet(r, greenTexel), newHandleSet(other, redTexel)
	for name, err := range theirs.mixedUses(ours) {
		if !errors.Is(err, vkmem.ErrForeign) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	if err := other.Close(); !errors.Is(err, vkmem.ErrLeaked) || !strings.Contains(err.Error(), "texel") {
		t.Errorf("closing with a live texture gives %v", err)
	}
	if err := theirs.mesh.Rewrite(model.Geometry{}); !errors.Is(err, vkmem.ErrClosed) {
		t.Errorf("after Close, Rewrite gives %v", err)
	}
	for _, use := range theirs.silentUses() {
		use()
	}
	theirs.release()
	wantFilled(t, r, green)
}
