package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func TestAChangeOfBoundsReachesItsUsersAndNoOthers(t *testing.T) {
	r, frame := rt.OpenPlain(t, render3d.Config{}), rt.Flat()
	config := model.MaterialConfig{Unlit: true, BaseColor: rt.Red.Vec4(1)}
	trail, paint := rt.Must(model.NewMesh(r.Root(), "trail", model.Quad(1, 1))), rt.Must(model.NewMaterial(r.Root(), config))
	var users [3]model.Model
	for i := range users {
		users[i] = rt.Must(model.New(r.Root(), "trail", model.Part{Mesh: trail, Material: paint}))
	}
	rt.Place(r.Root(), users[1], 10, 0, 0)
	rt.Capture(t, r, &frame).Want(8, 8, rt.Black)
	s, slot := stage.Find(seal.Open(rt.Shape(r.Root(), model.Quad(1, 1), config)))
	const unmeasured = 99
	s.Resources.Models.Items[slot].Padding = unmeasured

	config.Padding = 2
	rt.Check(t, trail.Rewrite(model.Quad(30, 30)))
	rt.Check(t, paint.Update(config))
	users[0].Release()
	rt.Capture(t, r, &frame).Want(8, 8, rt.Red)
	_, user := stage.Find(seal.Open(users[2]))
	if m := &s.Resources.Models.Items[user]; m.Box.Max[0] != 15 || m.Padding != 2 {
		t.Errorf("a user has the box %v and the padding %g", m.Box, m.Padding)
	}
	if s.Resources.Models.Items[slot].Padding != unmeasured {
		t.Error("a model that uses neither was measured again")
	}
}

func TestMovingEveryLinkOfAChainPlacesTheLastOnce(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m, chain := rt.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{}), make([]actor.Actor, 100)
	for i := range chain {
		if chain[i] = rt.Place(r.Root(), m, 0, 0, 0); i > 0 {
			rt.Check(t, chain[i].Attach(chain[i-1], 0))
		}
	}
	s, last := stage.Find(seal.Open(chain[len(chain)-1]))
	x, changes := float32(0), 0
	look := func() {
		if now := s.Scene.Actors.Rows.Host[last].Matrix.Translation()[0]; now != x {
			x, changes = now, changes+1
		}
	}
	for _, link := range chain {
		link.SetTransform(mgl32.Translate3D(1, 0, 0))
		look()
	}
	rt.Check(t, r.Render(&render3d.Frame{}))
	if look(); x != 100 || changes != 1 {
		t.Errorf("the last link came to %g in %d steps, want 100 in 1", x, changes)
	}
}
