package stage

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/rows"
)

// A Row is one instance, as the device reads it.
type Row = rows.Row

// RowBytes is the size of a Row.
const RowBytes = 64

// DefaultMask is the mask that everything starts with.
const DefaultMask = 1

// Untinted is the tint that changes nothing.
var Untinted = meshpack.Halves(mgl32.Vec4{1, 1, 1, 1})

// A Key is all that culling reads of an actor.
type Key struct {
	Mask  uint32 // 0 while it is hidden
	Batch Batch
}

// A Batch is a look, and the things that split its actors into separate draws.
type Batch uint32

// The flags of a Batch.
const (
	Mirrored  Batch = 1 << iota
	Posed           // it has a pose of its own
	Tinted          // it has a tint
	Uneven          // its transform is not affine.Matrix.Even
	lookShift = iota
)

// Look is an index into Actors.Looks.
func (b Batch) Look() uint32 { return uint32(b) >> lookShift }

func (b *Batch) setLook(index uint32) { *b = *b&(1<<lookShift-1) | Batch(index)<<lookShift }

// actorState is the rest of what every actor has.
type actorState struct {
	mask     uint32
	extra    uint32    // 0 for none
	alike    link[Ref] // among the actors of its look
	hidden   bool      // by its own SetHidden
	scopeHid bool
	live     bool
}

// Actors is the table of actors, stored by column so that each loop reads only what it needs.
type Actors struct {
	*ledger.Book
	Rows  Mirror[Row]
	Keys  []Key
	Tree  cull.Tree
	Looks []Look

	states    []actorState
	freeLooks []uint32
	buckets   []Ref // of looks
	rings     lookRings
	extras    extras
	words     []rowWord
	herds     []herd
	frame     uint32
}

func (s *Stage) trimActors() {
	a := &s.Actors
	a.Tree.Trim()
	a.trimExtras()
	a.herds = resized(a.herds, len(a.herds))
	s.resizeLooks(max(len(a.Looks)-len(a.freeLooks), leastLooks))
}

// Batches bounds the value of a Batch.
func (a *Actors) Batches() int { return len(a.Looks) << lookShift }

func (s *Stage) openActors() (err error) {
	a, pool := &s.Actors, s.config.Pools[ledger.Actor]
	limit := int(s.Device.Info.Limits.MaxStorageBufferRange / RowBytes)
	if pool.Limit > 0 {
		limit = min(limit, pool.Limit)
	}
	a.extras.items = make([]extra, 1)
	s.openLooks()
	a.Book, err = s.Ledger.Open(ledger.Actor, ledger.Keeper{
		Initial: min(pool.Initial, limit), Limit: limit, FixedBytes: RowBytes, Free: s.freeActor,
		Resize: func(capacity int) error {
			if err := a.Rows.resize(s.Device, capacity); err != nil {
				return err
			}
			a.Keys, a.states = resized(a.Keys, capacity), resized(a.states, capacity)
			words := len(a.Rows.dirty)
			for word := words; word < len(a.words); word++ {
				a.dissolve(uint32(word)) // its actors have all gone
			}
			a.words = resized(a.words, words)
			a.Tree.Reserve(capacity)
			return nil
		},
		Hide: func(slot uint32, hidden bool) {
			a.states[slot].scopeHid = hidden
			a.remask(slot)
		},
	})
	return err
}

// NewActor places a model.
func (s *Stage) NewActor(scope ledger.Handle, model uint32, transform *mgl32.Mat4) (ledger.Handle, error) {
	a := &s.Actors
	h, slot, err := a.CreateLike(scope, s.Models.Book, model)
	if err != nil {
		return ledger.Handle{}, err
	}
	a.states[slot] = actorState{live: true, mask: DefaultMask, scopeHid: a.Hidden(slot)}
	a.joinLook(slot, s.findLook(model, 0))
	a.remask(slot)
	a.setPlain(slot, true)
	a.Rows.Host[slot] = Row{Matrix: affine.FromMat4(transform), Tint: Untinted, Pose: uint32(s.Models.Items[model].Rest.Offset)}
	a.Rows.mark(slot)
	return h, nil
}

func (s *Stage) freeActor(slot uint32) {
	a := &s.Actors
	s.freeExtra(slot)
	a.setPlain(slot, false)
	a.Tree.Remove(slot)
	s.leaveLook(slot)
	a.Keys[slot], a.states[slot] = Key{}, actorState{}
}

// ModelOf returns an actor's model.
func (s *Stage) ModelOf(slot uint32) *Model {
	return &s.Models.Items[s.Actors.Looks[s.Actors.Keys[slot].Batch.Look()].Model]
}

// Move sets the transforms of the actors in consecutive slots: in the world, or from its joint for
// one that is attached.
func (s *Stage) Move(first uint32, transforms []mgl32.Mat4) {
	a := &s.Actors
	for len(transforms) > 0 {
		run := min(bits.TrailingZeros64(^(a.words[first/64].plain >> (first % 64))), len(transforms))
		if run > 0 {
			rows.SetMatrices(a.Rows.Host[first:], transforms[:run])
			a.Rows.markRange(int(first), run)
		} else if x := a.extraOf(first); x.parent != 0 {
			run, x.offset = 1, affine.FromMat4(&transforms[0])
			s.follow(x)
		} else {
			run, a.Rows.Host[first].Matrix = 1, affine.FromMat4(&transforms[0])
			s.place(first)
		}
		first, transforms = first+uint32(run), transforms[run:]
	}
}

// place notes that an actor's transform or bounds have changed, and that those attached to it lag.
// A plain actor is filed by the next frame, with its neighbours.
func (s *Stage) place(slot uint32) {
	a := &s.Actors
	if a.Rows.mark(slot); a.isPlain(slot) {
		a.words[slot/64].restyled = true
		return
	}
	x := a.extraOf(slot)
	if x.lagging {
		return
	}
	if a.Keys[slot].Batch&Posed != 0 {
		a.file(slot, sphereAround(&x.box))
	} else {
		a.fileAtRest(slot)
	}
	a.lagBelow(x)
}

func (a *Actors) fileAtRest(slot uint32) { a.file(slot, a.Looks[a.Keys[slot].Batch.Look()].sphere) }

// file puts an actor in the tree, given the sphere around its model.
func (a *Actors) file(slot uint32, sphere cull.Sphere) {
	m, batch := &a.Rows.Host[slot].Matrix, &a.Keys[slot].Batch
	if *batch &^= Mirrored | Uneven; m.Mirrors() {
		*batch |= Mirrored
	}
	if !m.Even() {
		*batch |= Uneven
	}
	a.Tree.Set(slot, cull.Sphere{Centre: m.Point(sphere.Centre), Radius: sphere.Radius*m.Stretch() + a.Looks[batch.Look()].padding})
}

func sphereAround(box *affine.Box) cull.Sphere {
	return cull.Sphere{Centre: box.Centre(), Radius: box.Radius()}
}

func (a *Actors) remask(slot uint32) {
	state := &a.states[slot]
	if a.Keys[slot].Mask = state.mask; state.hidden || state.scopeHid {
		a.Keys[slot].Mask = 0
	}
}

// SetMask says which views draw an actor.
func (a *Actors) SetMask(slot, mask uint32) {
	a.states[slot].mask = mask
	a.remask(slot)
}

// SetHidden hides or shows an actor.
func (a *Actors) SetHidden(slot uint32, hidden bool) {
	a.states[slot].hidden = hidden
	a.remask(slot)
}

// SetTint multiplies an actor's colour.
func (a *Actors) SetTint(slot uint32, tint mgl32.Vec4) {
	halves := meshpack.Halves(tint)
	if a.Keys[slot].Batch &^= Tinted; halves != Untinted {
		a.Keys[slot].Batch |= Tinted
	}
	a.Rows.Host[slot].Tint = halves
	a.Rows.mark(slot)
}

// SetActorMaterial draws all of an actor in one material, or in its model's if that is absent.
func (s *Stage) SetActorMaterial(slot uint32, material Ref) {
	a := &s.Actors
	old := a.Looks[a.Keys[slot].Batch.Look()]
	if old.Material == material {
		return
	}
	index := s.findLook(old.Model, material) // first, so that the model is always held
	s.leaveLook(slot)
	a.joinLook(slot, index)
	s.place(slot)
}

// ShiftOrigin makes the point by the new origin.
func (s *Stage) ShiftOrigin(by mgl32.Vec3) {
	a := &s.Actors
	for i, d := range by {
		s.Origin[i] += float64(d)
	}
	for slot := range uint32(len(a.states)) {
		if x := a.extraOf(slot); a.states[slot].live && (x == nil || x.parent == 0) {
			m := &a.Rows.Host[slot].Matrix
			m[3], m[7], m[11] = m[3]-by[0], m[7]-by[1], m[11]-by[2]
			s.place(slot)
		}
	}
}
