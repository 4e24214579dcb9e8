package scene

import (
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/table"
)

// A Prototype is a model, perhaps with other materials in place of its own. Actors that share one are drawn
// together. It holds them all for as long as any actor has it. A free prototype keeps only the storage of Parts.
type Prototype struct {
	Model    uint32
	Material table.Ref   // for every part, whatever Parts says
	Parts    []table.Ref // It is empty, or has a material for each part, which is absent where that is the model's own.
	Changed  uint64      // the version of the resources when the prototype got its index

	sphere  cull.Sphere // around the model at rest
	reach   float32     // the farthest that the model extends from its origin
	padding float32
	actors  table.Ref

	inBucket, ofModel, ofMaterial, withParts table.Link[table.Ref]
}

// Live reports whether any actor has the prototype.
func (p *Prototype) Live() bool { return p.actors != 0 }

// Override returns the material that takes the place of a part's own, if any does.
func (p *Prototype) Override(part int) table.Ref {
	if p.Material != 0 {
		return p.Material
	}
	return p.part(part)
}

func (p *Prototype) part(index int) table.Ref {
	if index < len(p.Parts) {
		return p.Parts[index]
	}
	return 0
}

const leastPrototypes = 64

// prototypeRings are the lists that a prototype is in.
type prototypeRings struct{ inBucket, ofModel, ofMaterial, withParts table.Ring[table.Ref] }

func (s *Scene) openPrototypes() {
	a := &s.Actors
	a.rings = prototypeRings{
		inBucket:   func(prototype table.Ref) *table.Link[table.Ref] { return &a.Prototypes[prototype.Slot()].inBucket },
		ofModel:    func(prototype table.Ref) *table.Link[table.Ref] { return &a.Prototypes[prototype.Slot()].ofModel },
		ofMaterial: func(prototype table.Ref) *table.Link[table.Ref] { return &a.Prototypes[prototype.Slot()].ofMaterial },
		withParts:  func(prototype table.Ref) *table.Link[table.Ref] { return &a.Prototypes[prototype.Slot()].withParts },
	}
	s.resizePrototypes(leastPrototypes)
}

func (a *Actors) alike(actor table.Ref) *table.Link[table.Ref] { return &a.states[actor.Slot()].alike }

// bucket returns the hash bucket that holds the prototype of a model and its
// materials, if it exists. A Go map would allocate now and then as prototypes
// come and go.
func (a *Actors) bucket(model uint32, material table.Ref, parts []table.Ref) *table.Ref {
	hash := uint64(model)<<32 | uint64(material)
	for _, part := range parts {
		hash = mix(hash, uint64(part))
	}
	at, _ := bits.Mul64(hash*0x9e3779b97f4a7c15, uint64(len(a.buckets)))
	return &a.buckets[at]
}

// findPrototype returns the index of a prototype, and makes it if need be. An actor must then join it.
func (s *Scene) findPrototype(model uint32, material table.Ref, parts []table.Ref) uint32 {
	a := &s.Actors
	first := *a.bucket(model, material, parts)
	for at := first; at != 0; at = a.rings.inBucket.After(first, at) {
		if prototype := &a.Prototypes[at.Slot()]; prototype.Model == model && prototype.Material == material && slices.Equal(prototype.Parts, parts) {
			return at.Slot()
		}
	}
	if len(a.freePrototypes) == 0 {
		s.resizePrototypes(table.GrownLength(len(a.Prototypes), s.Resources.Models.Live()*(1+s.Resources.Materials.Live()), len(a.states)+1))
	}
	index := table.Pop(&a.freePrototypes)
	s.Resources.Models.Hold(model)
	if material != 0 {
		s.Resources.Materials.Hold(material.Slot())
	}
	eachPresent(parts, s.Resources.Materials.Hold)
	own := append(withRoom(a.Prototypes[index].Parts, len(parts), &a.spareParts, len(a.Prototypes)), parts...)
	a.Prototypes[index] = Prototype{Model: model, Material: material, Parts: own, Changed: s.Resources.NextVersion()}
	s.listPrototype(index, table.Ring[table.Ref].Add)
	s.fitPrototype(table.RefTo(index))
	return index
}

// changePrototype gives an actor other materials.
func (s *Scene) changePrototype(slot uint32, material table.Ref, parts []table.Ref) {
	a := &s.Actors
	old := s.PrototypeOf(slot)
	if old.Material == material && slices.Equal(old.Parts, parts) {
		return
	}
	index := s.findPrototype(old.Model, material, parts) // The new prototype is found first, so that the model is always held.
	s.leavePrototype(slot)
	a.joinPrototype(slot, index)
	s.place(slot)
}

// listPrototype adds a prototype to each list that it belongs in, or removes it.
func (s *Scene) listPrototype(index uint32, change func(table.Ring[table.Ref], *table.Ref, table.Ref)) {
	a := &s.Actors
	prototype := &a.Prototypes[index]
	change(a.rings.inBucket, a.bucket(prototype.Model, prototype.Material, prototype.Parts), table.RefTo(index))
	change(a.rings.ofModel, &s.Resources.Models.Items[prototype.Model].Prototypes, table.RefTo(index))
	if prototype.Material != 0 {
		change(a.rings.ofMaterial, &s.Resources.Materials.Items[prototype.Material.Slot()].Prototypes, table.RefTo(index))
	}
	if len(prototype.Parts) > 0 {
		change(a.rings.withParts, &a.withParts, table.RefTo(index))
	}
}

// resizePrototypes moves the prototypes in use to the start of a new table, in their order.
func (s *Scene) resizePrototypes(length int) {
	a := &s.Actors
	prototypes := make([]Prototype, 0, length)
	for index := range a.Prototypes {
		if prototype := &a.Prototypes[index]; prototype.actors != 0 {
			s.listPrototype(uint32(index), table.Ring[table.Ref].Remove)
			if index != len(prototypes) {
				prototype.Changed = s.Resources.NextVersion()
				table.Ring[table.Ref](a.alike).Each(prototype.actors, func(actor table.Ref) { a.Keys[actor.Slot()].Batch.setPrototype(uint32(len(prototypes))) })
			}
			prototypes = append(prototypes, *prototype)
		}
	}
	a.Prototypes, a.buckets, a.freePrototypes = prototypes[:length], make([]table.Ref, length), table.FreeList(len(prototypes), length)
	for index := range prototypes {
		s.listPrototype(uint32(index), table.Ring[table.Ref].Add)
	}
}

func (a *Actors) joinPrototype(slot, index uint32) {
	table.Ring[table.Ref](a.alike).Add(&a.Prototypes[index].actors, table.RefTo(slot))
	a.Keys[slot].Batch.setPrototype(index)
}

// leavePrototype removes an actor from its prototype, and frees the prototype
// if that was its last actor.
func (s *Scene) leavePrototype(slot uint32) {
	a := &s.Actors
	index := a.Keys[slot].Batch.Prototype()
	if table.Ring[table.Ref](a.alike).Remove(&a.Prototypes[index].actors, table.RefTo(slot)); a.Prototypes[index].actors != 0 {
		return
	}
	s.listPrototype(index, table.Ring[table.Ref].Remove)
	prototype := a.Prototypes[index]
	a.Prototypes[index] = Prototype{Parts: prototype.Parts[:0]}
	a.freePrototypes = append(a.freePrototypes, index)
	if prototype.Material != 0 {
		s.Resources.Materials.Drop(prototype.Material.Slot())
	}
	eachPresent(prototype.Parts, s.Resources.Materials.Drop)
	s.Resources.Models.Drop(prototype.Model)
}

// fitPrototype finds a prototype's bounds, and places its actors again if those have changed.
func (s *Scene) fitPrototype(ref table.Ref) {
	a := &s.Actors
	prototype := &a.Prototypes[ref.Slot()]
	m := &s.Resources.Models.Items[prototype.Model]
	sphere, padding := sphereAround(&m.Box), m.Padding
	eachPresent(prototype.Parts, func(material uint32) { padding = max(padding, s.Resources.Materials.Items[material].Padding) })
	if prototype.Material != 0 {
		padding = s.Resources.Materials.Items[prototype.Material.Slot()].Padding
	}
	if sphere == prototype.sphere && padding == prototype.padding {
		return
	}
	prototype.sphere, prototype.reach, prototype.padding = sphere, sphere.Centre.Len()+sphere.Radius, padding
	table.Ring[table.Ref](a.alike).Each(prototype.actors, func(actor table.Ref) {
		if s.place(actor.Slot()); a.Keys[actor.Slot()].Batch&Posed != 0 {
			a.awaitPose(actor.Slot())
		}
	})
}
