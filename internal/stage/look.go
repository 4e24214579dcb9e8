package stage

import (
	"math/bits"

	"github.com/plateau/plateau/internal/cull"
)

// A Look is a model, perhaps with one material in place of its own. Actors that share one are drawn
// together. It holds both for as long as any actor has it. A free look is zero.
type Look struct {
	Model    uint32
	Material Ref

	sphere  cull.Sphere // around the model at rest
	reach   float32     // from its origin
	padding float32
	actors  Ref

	inBucket, ofModel, ofMaterial link[Ref]
}

const leastLooks = 64

// lookRings are the lists that a look is in.
type lookRings struct{ inBucket, ofModel, ofMaterial ring[Ref] }

func (s *Stage) openLooks() {
	a := &s.Actors
	a.rings = lookRings{
		inBucket:   func(look Ref) *link[Ref] { return &a.Looks[look.Slot()].inBucket },
		ofModel:    func(look Ref) *link[Ref] { return &a.Looks[look.Slot()].ofModel },
		ofMaterial: func(look Ref) *link[Ref] { return &a.Looks[look.Slot()].ofMaterial },
	}
	s.resizeLooks(leastLooks)
}

func (a *Actors) alike(actor Ref) *link[Ref] { return &a.states[actor.Slot()].alike }

// bucket is the list that has the look of a model and a material, if there is one. A Go map would
// allocate now and then as looks come and go.
func (a *Actors) bucket(model uint32, material Ref) *Ref {
	at, _ := bits.Mul64((uint64(model)<<32|uint64(material))*0x9e3779b97f4a7c15, uint64(len(a.buckets)))
	return &a.buckets[at]
}

// findLook returns the index of a look, and makes it if need be. An actor must then join it.
func (s *Stage) findLook(model uint32, material Ref) uint32 {
	a := &s.Actors
	first := *a.bucket(model, material)
	for at := first; at != 0; at = a.rings.inBucket.after(first, at) {
		if look := &a.Looks[at.Slot()]; look.Model == model && look.Material == material {
			return at.Slot()
		}
	}
	if len(a.freeLooks) == 0 {
		s.resizeLooks(grownLength(len(a.Looks), s.Models.Live()*(1+s.Materials.Live()), len(a.states)+1))
	}
	index := pop(&a.freeLooks)
	s.Models.Hold(model)
	if material != 0 {
		s.Materials.Hold(material.Slot())
	}
	a.Looks[index] = Look{Model: model, Material: material}
	s.listLook(index, ring[Ref].add)
	s.fitLook(RefTo(index))
	return index
}

// listLook adds a look to each list that it belongs in, or removes it.
func (s *Stage) listLook(index uint32, change func(ring[Ref], *Ref, Ref)) {
	a := &s.Actors
	look := &a.Looks[index]
	change(a.rings.inBucket, a.bucket(look.Model, look.Material), RefTo(index))
	change(a.rings.ofModel, &s.Models.Items[look.Model].looks, RefTo(index))
	if look.Material != 0 {
		change(a.rings.ofMaterial, &s.Materials.Items[look.Material.Slot()].users.looks, RefTo(index))
	}
}

// resizeLooks moves the looks in use to the start of a new table, in their order.
func (s *Stage) resizeLooks(length int) {
	a := &s.Actors
	looks := make([]Look, 0, length)
	for index := range a.Looks {
		if look := &a.Looks[index]; look.actors != 0 {
			s.listLook(uint32(index), ring[Ref].remove)
			if index != len(looks) {
				ring[Ref](a.alike).each(look.actors, func(actor Ref) { a.Keys[actor.Slot()].Batch.setLook(uint32(len(looks))) })
			}
			looks = append(looks, *look)
		}
	}
	a.Looks, a.buckets, a.freeLooks = looks[:length], make([]Ref, length), freeList(len(looks), length)
	for index := range looks {
		s.listLook(uint32(index), ring[Ref].add)
	}
}

func (a *Actors) joinLook(slot, index uint32) {
	ring[Ref](a.alike).add(&a.Looks[index].actors, RefTo(slot))
	a.Keys[slot].Batch.setLook(index)
}

// leaveLook takes an actor out of its look, which ends with its last actor.
func (s *Stage) leaveLook(slot uint32) {
	a := &s.Actors
	index := a.Keys[slot].Batch.Look()
	if ring[Ref](a.alike).remove(&a.Looks[index].actors, RefTo(slot)); a.Looks[index].actors != 0 {
		return
	}
	s.listLook(index, ring[Ref].remove)
	look := a.Looks[index]
	a.Looks[index] = Look{}
	a.freeLooks = append(a.freeLooks, index)
	if look.Material != 0 {
		s.Materials.Drop(look.Material.Slot())
	}
	s.Models.Drop(look.Model)
}

// fitLook finds a look's bounds, and places its actors again if those have changed.
func (s *Stage) fitLook(ref Ref) {
	a := &s.Actors
	look := &a.Looks[ref.Slot()]
	m := &s.Models.Items[look.Model]
	sphere, padding := sphereAround(&m.Box), m.Padding
	if look.Material != 0 {
		padding = s.Materials.Items[look.Material.Slot()].Padding
	}
	if sphere == look.sphere && padding == look.padding {
		return
	}
	look.sphere, look.reach, look.padding = sphere, sphere.Centre.Len()+sphere.Radius, padding
	ring[Ref](a.alike).each(look.actors, func(actor Ref) {
		if s.place(actor.Slot()); a.Keys[actor.Slot()].Batch&Posed != 0 {
			a.awaitPose(actor.Slot())
		}
	})
}
