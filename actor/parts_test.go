package actor_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// sleeve is worn on a puppet. Its nodes are in another order. A skinned blue tile lies 0.25 left of the joint "right".
// A rigid white one hangs 0.25 below that joint, on a node that only happens to be called "left".
func sleeve() []byte {
	var f gltfbuild.File
	right := f.AddNode(gltfbuild.Node{Name: "right", Translation: red.Mul(0.5)})
	tassel := f.AddChild(right, gltfbuild.Node{Name: "left", Translation: green.Mul(-0.25), Mesh: new(f.AddMesh(tileOf(&f, white)))})
	f.AddNode(gltfbuild.Node{
		Name: "cloth", Mesh: new(f.AddMesh(skinned(&f, tileOf(&f, blue), []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}))),
		Skin: new(f.AddSkin(gltfbuild.Skin{Joints: []int{right}, InverseBindMatrices: new(f.AddMatrices(mgl32.Translate3D(-0.25, 0, 0)))})),
	})
	f.AddClip("Droop", slide(tassel, black, green.Mul(-0.5)), slide(right, black, white))
	return f.GLB()
}

func TestClothesShareASkeleton(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	body, clothes := load(r.Root(), puppet()), load(r.Root(), sleeve())
	run := subtests(t, r)
	dress := func(t *testing.T, scope vkmem.Scope) (leader, worn actor.Actor) {
		worn, leader = rt.Place(scope, clothes, 9, 9, 0), rt.Place(scope, body, -0.25, 0, 0)
		rt.Check(t, worn.ShareSkeleton(leader))
		leader.Pose(at(body, "Up", 1))
		return leader, worn
	}
	run("in each frame, with joints of their own", func(t *testing.T, scope vkmem.Scope) {
		leader, worn := dress(t, scope)
		p := flat(t, r)
		wantTile(t, p, 0, 0.5, blue)
		wantTile(t, p, 0.25, 0.25, white)
		worn.Pose(at(clothes, "Droop", 1))
		rt.Check(t, r.Trim())
		wantTile(t, flat(t, r), 0.25, 0, white)
		leader.Pose(at(body, "Down", 1))
		wantTile(t, flat(t, r), 0, -0.5, blue)
	})
	run("with their bounds and props, before any frame", func(t *testing.T, scope vkmem.Scope) {
		leader, worn := dress(t, scope)
		outer, prop := rt.Place(scope, clothes, 0, 0, 0), rt.Place(scope, body, 0, 0, 0)
		rt.Check(t, errors.Join(outer.ShareSkeleton(worn), prop.AttachByName(outer, "left")))
		for i, y := range []float32{3, 40, -7} {
			if leader.SetOverride(joint(body, "right"), actor.Override{Translation: new(green.Mul(y))}); i == 1 {
				flat(t, r)
			}
			wantNear(t, "the prop", position(prop.Transform()), mgl32.Vec3{-0.25, y - 0.25, 0})
			_, most := worn.Bounds()
			wantNear(t, "the corner", most, mgl32.Vec3{-0.125, y + 0.125, 0})
			wantNear(t, "the leader's joint", position(leader.JointTransform(joint(body, "right"))), mgl32.Vec3{-0.25, y, 0})
			wantNear(t, "the shared joint", position(worn.JointTransform(joint(clothes, "right"))), mgl32.Vec3{-0.25, y, 0})
		}
	})
	run("and cast its shadow", func(t *testing.T, scope vkmem.Scope) {
		leader, _ := dress(t, scope)
		leader.SetHidden(true)
		leader.SetTransform(mgl32.Translate3D(1.75, 0, 2))
		rt.Place(scope, rt.Shape(scope, model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
		frame := rt.Flat()
		frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: white, Lux: math.Pi, Shadows: render3d.Shadows{Distance: 12, Cascades: 1, Resolution: 512}}
		if p := rt.Capture(t, r, &frame); p.RGBAAt(32, 16).G > 50 || p.RGBAAt(32, 32).G < 150 {
			t.Errorf("the wall is %v behind the pose, and %v behind the rest pose", p.RGBAAt(32, 16), p.RGBAAt(32, 32))
		}
	})
	run("until the leader goes", func(t *testing.T, scope vkmem.Scope) {
		leader, _ := dress(t, scope)
		flat(t, r)
		leader.Release()
		wantTile(t, flat(t, r), 0, 0, blue)
	})
	run("or they do", func(t *testing.T, scope vkmem.Scope) {
		_, worn := dress(t, scope)
		worn.Release()
		rt.Place(scope, clothes, 0, -0.5, 0).Pose()
		p := flat(t, r)
		wantTile(t, p, 0.25, 0.5, green)
		wantTile(t, p, 0.25, -0.5, blue)
	})
	run("a refusal changes nothing", func(t *testing.T, scope vkmem.Scope) {
		leader, worn := dress(t, scope)
		stranger, plain := rt.Place(scope, load(scope, face()), 9, 0, 0), rt.Place(scope, tile(scope, red), 9, 0, 0)
		for i, err := range []error{
			leader.ShareSkeleton(worn), worn.ShareSkeleton(worn), worn.ShareSkeleton(stranger), plain.ShareSkeleton(leader), worn.ShareSkeleton(actor.Actor{}),
		} {
			if err == nil {
				t.Errorf("call %d was accepted", i)
			}
		}
		if err := worn.AttachByName(leader, "cloth"); err == nil || !strings.Contains(err.Error(), `no joint "cloth"`) {
			t.Errorf("a joint of another model gave %v", err)
		}
		wantTile(t, flat(t, r), 0, 0.5, blue)
	})
}

func TestPartsAreHiddenAndGivenMaterialsForOneActor(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), sleeve())
	a := rt.Place(r.Root(), m, 0, 0.5, 0)
	rt.Place(r.Root(), m, 0, -0.5, 0)
	want := func(blueTiles, whiteTiles int) {
		t.Helper()
		if p := flat(t, r); p.Count(blue) != 64*blueTiles || p.Count(white) != 64*whiteTiles {
			t.Errorf("%d pixels are blue and %d white", p.Count(blue), p.Count(white))
		}
	}
	a.SetVisibility(joint(m, "cloth"), actor.Hidden)
	want(1, 2)
	a.SetVisibility(joint(m, "cloth"), actor.AsAnimated)
	a.SetVisibility(joint(m, "right"), actor.Hidden)
	a.SetOverride(joint(m, "right"), actor.Override{})
	want(2, 1)

	paint := rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Unlit: true, BaseColor: red.Vec4(1)}))
	rt.Check(t, a.SetPartMaterial(1, paint))
	paint.Release()
	wantTile(t, flat(t, r), 0.25, 0.5, red)
	want(1, 1)
	if !errors.Is(a.SetPartMaterial(0, paint), vkmem.ErrStale) || a.SetPartMaterial(2, model.Material{}) == nil {
		t.Error("a stale material or an unknown part was accepted")
	}
	rt.Check(t, a.SetPartMaterial(1, model.Material{}))
	want(2, 1)
}
