package scene_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// A cellState is what one cell of a 16×16 grid should show.
type cellState struct {
	offCentre, away, lost, mirrored, hidden, painted bool
}

// offCentreMetres is how far one model's geometry is from its origin.
const offCentreMetres = 30

func (n cellState) transform(cell int) mgl32.Mat4 {
	x, y, flip := float32(cell%16)/8-15.0/16, 15.0/16-float32(cell/16)/8, float32(1)
	if n.offCentre {
		x -= offCentreMetres
	}
	if n.away {
		y += 500
	}
	if n.lost {
		y = float32(math.NaN())
	}
	if n.mirrored {
		flip = -1
	}
	return mgl32.Translate3D(x, y, 0).Mul4(mgl32.Scale3D(1, flip, 1))
}

// Actors are kept one way while most of them move and another while they stand, so play has spells of both.
func TestEveryActorIsDrawnAsLastSetThroughRandomPlay(t *testing.T) {
	const cells, spellFrames = 256, 45
	r := rt.Open(t, render3d.Config{Actors: render3d.Pool{Initial: 16}})
	scope, random := r.NewScope("play"), rand.New(rand.NewPCG(1, 2))
	plain := model.MaterialConfig{Unlit: true, BaseColor: rt.Red.Vec4(1)}
	paint, shifted := rt.Must(model.NewMaterial(scope, model.MaterialConfig{Unlit: true, BaseColor: rt.Green.Vec4(1)})), model.Quad(0.125, 0.125)
	for i := range shifted.Positions {
		shifted.Positions[i][0] += offCentreMetres
	}
	models := map[bool]model.Model{false: rt.Shape(scope, model.Quad(0.125, 0.125), plain), true: rt.Shape(scope, shifted, plain)}
	states, actors, transforms := make([]cellState, cells), make([]actor.Actor, cells), make([]mgl32.Mat4, cells)
	spawn := func(cell int, offCentre bool) {
		actors[cell].Release()
		states[cell] = cellState{offCentre: offCentre}
		actors[cell] = rt.Must(actor.New(scope, models[offCentre], states[cell].transform(cell)))
	}
	for cell := range cells {
		spawn(cell, false)
	}

	for frame := range spellFrames * (3 + rt.Count(100)) {
		for range 4 {
			cell := random.IntN(cells)
			n, a := &states[cell], actors[cell]
			switch random.IntN(12) {
			case 0, 1, 2:
				spawn(cell, random.IntN(8) == 0)
				continue
			case 3, 4:
				n.hidden = !n.hidden
				a.SetHidden(n.hidden)
				continue
			case 5, 6:
				n.painted = !n.painted
				rt.Check(t, a.SetMaterial(map[bool]model.Material{true: paint}[n.painted]))
				continue
			case 7:
				a.Pose()
				continue
			case 8, 9:
				n.mirrored = !n.mirrored
			case 10:
				n.away = !n.away
			case 11:
				n.lost = cell < 64 && !n.lost
			}
			a.SetTransform(n.transform(cell))
		}
		if frame/spellFrames%2 == 0 {
			for cell := range states {
				if frame%15 == 14 {
					states[cell].away = cell/64 == frame%4
				}
				transforms[cell] = states[cell].transform(cell)
			}
			actor.SetTransforms(actors, transforms)
		}
		if frame%31 == 30 {
			rt.Check(t, r.Trim())
		}
		p := rt.Capture(t, r, new(rt.Flat()))
		for cell, n := range states {
			want := map[bool]mgl32.Vec3{false: rt.Red, true: rt.Green}[n.painted]
			if n.away || n.lost || n.hidden {
				want = rt.Black
			}
			if p.Want(cell%16*4+1, cell/16*4+2, want); t.Failed() {
				t.Fatalf("in frame %d, cell %d has %+v", frame, cell, n)
			}
		}
	}
}
