package scene

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/rows"
	"github.com/plateau/plateau/internal/table"
)

// A Row is one instance, as the device reads it.
type Row = rows.Row

// RowBytes is the size of a Row.
const RowBytes = rows.Bytes

// DefaultMask is the mask that everything starts with.
const DefaultMask = 1

// Untinted is the tint that changes nothing.
var Untinted = meshpack.Halves(mgl32.Vec4{1, 1, 1, 1})

// A Key is all that culling reads of an actor.
type Key struct {
	Mask  uint32 // 0 while it is hidden
	Batch Batch
}

// A Batch is a prototype's index, with the flags that split its actors into
// separate draws.
type Batch uint32

// The flags of a Batch.
const (
	Mirrored       Batch = 1 << iota
	Posed                // it has a pose of its own
	Tinted               // it has a tint
	Uneven               // its transform is not affine.Matrix.Even
	Flashing             // its Appearance has a flash
	Faded                // its Appearance has an opacity below 1
	Outlined             // its Appearance has a line or a silhouette
	prototypeShift = iota
)

// Prototype is an index into Actors.Prototypes.
func (b Batch) Prototype() uint32 { return uint32(b) >> prototypeShift }

func (b *Batch) setPrototype(index uint32) {
	*b = *b&(1<<prototypeShift-1) | Batch(index)<<prototypeShift
}

// actorState holds the fields of an actor that neither culling nor the device
// reads.
type actorState struct {
	mask     uint32
	extra    uint32                // 0 for none
	alike    table.Link[table.Ref] // among the actors of its prototype
	hidden   bool                  // by its own SetHidden
	scopeHid bool
	live     bool
}

// Actors is the table of actors, stored by column so that each loop reads only what it needs.
type Actors struct {
	*ledger.Table
	Rows       resource.Mirror[Row]
	Keys       []Key
	Tree       cull.Tree
	Prototypes []Prototype

	states                  []actorState
	freePrototypes          []uint32
	buckets                 []table.Ref // of prototypes
	rings                   prototypeRings
	withParts               table.Ref // the prototypes that have Parts
	spareParts, partScratch []table.Ref
	extras                  extras
	appearances             appearances
	words                   []rowWord
	groups                  []movingGroup
	frame                   uint32
	arrivals                []uint32 // See Arrivals.
	casters                 []caster // It is empty while there are no lamps.
}

func (s *Scene) trimActors() {
	a := &s.Actors
	a.Tree.Trim()
	a.trimExtras()
	a.appearances.trim()
	a.arrivals = nil
	a.groups = table.Resized(a.groups, len(a.groups))
	s.resizePrototypes(max(len(a.Prototypes)-len(a.freePrototypes), leastPrototypes))
	a.spareParts, a.partScratch = nil, nil
	for i := range a.Prototypes {
		p := &a.Prototypes[i]
		p.Parts = table.Resized(p.Parts, len(p.Parts))
	}
}

func (s *Scene) openActors(l *ledger.Ledger, size table.Size) (err error) {
	a := &s.Actors
	limit := int(s.Resources.Device.Caps.Limits.MaxStorageBufferRange / rows.Bytes)
	if size.Limit > 0 {
		limit = min(limit, size.Limit)
	}
	a.extras.items = make([]extra, 1)
	s.openPrototypes()
	a.Table, err = l.Open(ledger.Actor, ledger.TableConfig{
		Initial: min(size.Initial, limit), Limit: limit, FixedBytes: rows.Bytes, Free: s.freeActor,
		Resize: func(capacity int) error {
			if err := a.Rows.Resize(s.Resources.Device, capacity); err != nil {
				return err
			}
			a.Keys, a.states = table.Resized(a.Keys, capacity), table.Resized(a.states, capacity)
			words := len(a.Rows.Dirty)
			for word := words; word < len(a.words); word++ {
				a.ungroup(uint32(word)) // The group's actors have all been released.
			}
			a.words = table.Resized(a.words, words)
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

// NewActor makes an actor that draws a model.
func (s *Scene) NewActor(scope ledger.Handle, model uint32, transform *mgl32.Mat4) (ledger.Handle, error) {
	a := &s.Actors
	h, slot, err := a.CreateLike(scope, s.Resources.Models.Table, model)
	if err != nil {
		return ledger.Handle{}, err
	}
	a.states[slot] = actorState{live: true, mask: DefaultMask, scopeHid: a.Hidden(slot)}
	a.joinPrototype(slot, s.findPrototype(model, 0, nil))
	a.remask(slot)
	a.setPlain(slot, true)
	a.arrive(slot)
	a.Rows.Host[slot] = Row{Matrix: affine.FromMat4(transform), Tint: Untinted, Pose: uint32(s.Resources.Models.Items[model].Rest.Offset)}
	a.Rows.Mark(slot)
	return h, nil
}

func (s *Scene) freeActor(slot uint32) {
	a := &s.Actors
	a.recast(slot, replaced)
	s.freeExtra(slot)
	a.SetAppearance(slot, Appearance{Opacity: 1})
	a.setPlain(slot, false)
	a.Tree.Remove(slot)
	s.leavePrototype(slot)
	a.Keys[slot], a.states[slot] = Key{}, actorState{}
}

// PrototypeOf returns an actor's prototype. The pointer is good until any actor gets another prototype.
func (s *Scene) PrototypeOf(slot uint32) *Prototype {
	return &s.Actors.Prototypes[s.Actors.Keys[slot].Batch.Prototype()]
}

// ModelOf returns an actor's model.
func (s *Scene) ModelOf(slot uint32) *resource.Model {
	return &s.Resources.Models.Items[s.PrototypeOf(slot).Model]
}

// Move sets the transforms of the actors in consecutive slots: in the world, or from its joint for
// one that is attached.
func (s *Scene) Move(first uint32, transforms []mgl32.Mat4) {
	a := &s.Actors
	for len(transforms) > 0 {
		run := min(bits.TrailingZeros64(^(a.words[first/64].plain >> (first % 64))), len(transforms))
		if run > 0 {
			rows.SetMatrices(a.Rows.Host[first:], transforms[:run])
			a.Rows.MarkRange(int(first), run)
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

// place notes that an actor's transform or bounds have changed, and marks the
// actors attached to it as lagging. The next frame updates a plain actor in the
// culling tree, together with its neighbours.
func (s *Scene) place(slot uint32) {
	a := &s.Actors
	if a.Rows.Mark(slot); a.isPlain(slot) {
		a.words[slot/64].resized = true
		return
	}
	x := a.extraOf(slot)
	if x.lagging {
		return
	}
	if a.Keys[slot].Batch&Posed != 0 {
		a.index(slot, sphereAround(&x.box))
	} else {
		a.indexAtRest(slot)
	}
	a.lagBelow(x)
}

func (a *Actors) indexAtRest(slot uint32) {
	a.index(slot, a.Prototypes[a.Keys[slot].Batch.Prototype()].sphere)
}

// index puts an actor in the culling tree, given the sphere around its model.
func (a *Actors) index(slot uint32, sphere cull.Sphere) {
	m, batch := &a.Rows.Host[slot].Matrix, &a.Keys[slot].Batch
	if *batch &^= Mirrored | Uneven; m.Mirrors() {
		*batch |= Mirrored
	}
	if !m.Even() {
		*batch |= Uneven
	}
	a.Tree.Set(slot, cull.Sphere{Centre: m.Point(sphere.Centre), Radius: sphere.Radius*m.Stretch() + a.Prototypes[batch.Prototype()].padding})
}

func sphereAround(box *affine.Box) cull.Sphere {
	return cull.Sphere{Centre: box.Centre(), Radius: box.Radius()}
}

// remask sets the mask that culling reads from the actor's own mask and from whether it is hidden.
func (a *Actors) remask(slot uint32) {
	state := &a.states[slot]
	if a.Keys[slot].Mask = state.mask; state.hidden || state.scopeHid {
		a.Keys[slot].Mask = 0
	}
	if len(a.casters) > 0 {
		a.Rows.Mark(slot) // Lamps look for changes among the marked rows.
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
	a.Rows.Mark(slot)
}

// SetActorMaterial draws all of an actor in one material, or in its model's own
// materials if none is given.
func (s *Scene) SetActorMaterial(slot uint32, material table.Ref) {
	s.changePrototype(slot, material, s.PrototypeOf(slot).Parts)
}

func (s *Scene) shiftActors(by mgl32.Vec3) {
	a := &s.Actors
	for slot := range uint32(len(a.states)) {
		if x := a.extraOf(slot); a.states[slot].live && (x == nil || x.parent == 0) {
			m := &a.Rows.Host[slot].Matrix
			m[3], m[7], m[11] = m[3]-by[0], m[7]-by[1], m[11]-by[2]
			s.place(slot)
		}
	}
}

func boxAround(spheres []cull.Sphere) affine.Box {
	box := affine.NoBox
	for i := range spheres {
		s := &spheres[i]
		for axis := range s.Centre {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], s.Centre[axis]-s.Radius), max(box.Max[axis], s.Centre[axis]+s.Radius)
		}
	}
	return box
}
