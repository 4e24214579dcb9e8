package scene

import (
	"hash/maphash"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

// While lamps exist, the scene remembers how each actor and patch last cast its shadow. A flush visits only
// the actors whose rows are marked, and outdates the faces that they were in and those that they are in now.

// Follows says what a shadow changes with, even while the scene does not.
type Follows uint8

// The things that a shadow can follow.
const (
	FollowsTime      Follows = 1 << iota // through a game's shader
	FollowsWind                          // and the time, while the wind blows
	FollowsCamera                        // through levels of detail and fading
	FollowsTargets                       // which may change in every frame
	FollowsPipelines                     // some of which were still being built
)

// A caster is an actor or a patch as shadows last saw it.
type caster struct {
	digest  uint64
	sphere  cull.Sphere
	mask    uint32 // 0 if it casts nothing
	follows Follows
}

// These digests stand for an actor that has changed in a way that its row does not show.
const (
	replaced = iota // It is new or gone, or has another parent, so it counts even for a lamp that it carries.
	altered
)

// A casting sums up the meshes and materials of a prototype or a patch. It is zero if none of them casts.
type casting struct {
	digest  uint64
	follows Follows
}

// A change is a place where shadows are out of date.
type change struct {
	sphere cull.Sphere
	mask   uint32
	actor  table.Ref // It is absent unless a lamp that the actor carries can ignore the change.
}

// A resourceVersion changes whenever the casting of a prototype or a patch may have changed.
type resourceVersion struct {
	version, textureUpdates uint64
	uploaded                resource.Ticket
}

type casters struct {
	resources  resourceVersion
	prototypes []casting

	layers         uint64   // a digest of them all
	patches, older []caster // by digest

	changes [128]change
	pending int
}

var digestSeed = maphash.MakeSeed()

// mix adds a number to a digest.
func mix(digest, n uint64) uint64 {
	digest = (digest ^ n) * 0x9e3779b97f4a7c15
	return digest ^ digest>>29
}

// forgetCasters has the next flush start afresh, if there are lamps.
func (s *Scene) forgetCasters() { s.Actors.casters = s.Actors.casters[:0] }

// recast notes that an actor's shadow may have changed. It does nothing while there are no lamps.
func (a *Actors) recast(slot uint32, digest uint64) {
	if int(slot) < len(a.casters) {
		a.casters[slot].digest = min(a.casters[slot].digest, digest)
		a.Rows.Mark(slot)
	}
}

// recastBelow notes that an actor and its descendants may have joined or left a lamp's carrier.
func (a *Actors) recastBelow(slot uint32) {
	top := table.RefTo(slot)
	for at := top; at != 0 && len(a.casters) > 0; at = a.nextBelow(top, at, anyActor) {
		a.recast(at.Slot(), replaced)
	}
}

// flushLamps outdates the faces whose casters have changed. The actors' bounds are up to date, and their rows still marked.
func (s *Scene) flushLamps() {
	a, c, r := &s.Actors, &s.Lamps.casters, s.Resources
	if s.Lamps.count == 0 {
		return
	}
	s.Lamps.chargeAtlas()
	known, now := len(a.casters), resourceVersion{r.Version, r.TextureUpdates, r.Uploaded()}
	fresh := known == 0 || known > len(a.states)
	if fresh {
		known = 0
		for i := range s.Lamps.Items {
			s.Lamps.Items[i].Outdate()
		}
	}
	a.casters = slices.Grow(a.casters[:known], len(a.states)-known)[:len(a.states)]
	clear(a.casters[known:])
	if fresh || now != c.resources {
		c.resources = now
		s.recastPrototypes()
	}
	for slot := 0; fresh && slot < len(a.casters); slot++ {
		a.casters[slot] = s.casterOf(uint32(slot))
	}
	for i := 0; !fresh && i < len(a.Rows.Touched); i++ {
		word := a.Rows.Touched[i]
		eachBit(word, a.Rows.Dirty[word], s.recastActor)
	}
	s.recastPatches(fresh)
	s.outdateFaces()
}

func (s *Scene) recastPrototypes() {
	a, c := &s.Actors, &s.Lamps.casters
	if len(c.prototypes) != len(a.Prototypes) {
		c.prototypes = table.Resized(c.prototypes, len(a.Prototypes))
	}
	for i := range a.Prototypes {
		p := &a.Prototypes[i]
		if p.actors == 0 {
			continue
		}
		if now := s.castingOf(p); now != c.prototypes[i] {
			c.prototypes[i] = now
			table.Ring[table.Ref](a.alike).Each(p.actors, func(actor table.Ref) { a.Rows.Mark(actor.Slot()) })
		}
	}
}

// castingOf sums up the shadows of the parts of a prototype.
func (s *Scene) castingOf(p *Prototype) (c casting) {
	r := s.Resources
	m := &r.Models.Items[p.Model]
	for i := 0; r.Ready(m.Ticket) && i < len(m.Groups); i++ {
		part := m.Parts[i]
		if override := p.Override(i); override != 0 {
			part.Material = override.Slot()
		}
		if c.add(r.CasterOf(&r.Meshes.Items[part.Mesh], &r.Materials.Items[part.Material]), i); m.Groups[i].Ranged() {
			c.follows |= FollowsCamera
		}
	}
	return c
}

func (c *casting) add(part resource.Caster, index int) {
	if part.Casts {
		c.digest = mix(mix(mix(c.digest, uint64(index)+1), part.Mesh), part.Material) | 1
	}
	if part.OwnShader {
		c.follows |= FollowsTime
	}
	if part.ReadsTarget {
		c.follows |= FollowsTargets
	}
}

func (s *Scene) casterOf(slot uint32) caster {
	a := &s.Actors
	key := a.Keys[slot]
	if key.Mask == 0 {
		return caster{}
	}
	of := s.Lamps.casters.prototypes[key.Batch.Prototype()]
	if of.digest == 0 {
		return caster{}
	}
	return caster{mix(maphash.Bytes(digestSeed, vk.BytesOf(&a.Rows.Host[slot])), of.digest) | 2, a.Sphere(slot), key.Mask, of.follows}
}

func (s *Scene) recastActor(slot uint32) {
	a := &s.Actors
	old, now := a.casters[slot], s.casterOf(slot)
	if a.casters[slot] = now; old == now {
		return
	}
	var actor table.Ref
	if old.digest != replaced {
		actor = table.RefTo(slot)
	}
	s.noteChange(change{old.sphere, old.mask, actor})
	s.noteChange(change{now.sphere, now.mask, actor})
}

// noteChange queues a change, unless it casts nothing or its bounds are not finite.
func (s *Scene) noteChange(next change) {
	c := &s.Lamps.casters
	if sum := next.sphere.Centre.Dot(mgl32.Vec3{1, 1, 1}) + next.sphere.Radius; next.mask == 0 || sum-sum != 0 {
		return
	}
	c.changes[c.pending] = next
	if c.pending++; c.pending == len(c.changes) {
		s.outdateFaces()
	}
}

// outdateFaces applies the pending changes. Neighbouring rows are often near each other, so a lamp is first tested against them all.
func (s *Scene) outdateFaces() {
	c := &s.Lamps.casters
	changes := c.changes[:c.pending]
	if c.pending = 0; len(changes) == 0 {
		return
	}
	var spheres [len(c.changes)]cull.Sphere
	for i := range changes {
		spheres[i] = changes[i].sphere
	}
	box := boxAround(spheres[:len(changes)])
	around := sphereAround(&box)
	for i := range s.Lamps.Items {
		lamp := &s.Lamps.Items[i]
		valid := lamp.farthestValid()
		if valid == 0 || !comesWithin(around, lamp.Shape.Position, valid) {
			continue
		}
		for _, each := range changes {
			if each.mask&lamp.Light.Mask == 0 || !comesWithin(each.sphere, lamp.Shape.Position, valid) || each.actor != 0 && s.Carried(lamp, each.actor.Slot()) {
				continue
			}
			faces, distance := lamp.Shape.Touched(each.sphere)
			for k := range lamp.Faces {
				if f := &lamp.Faces[k]; faces>>k&1 != 0 {
					f.Valid = min(f.Valid, max(distance, 0))
				}
			}
		}
	}
}

// farthestValid is how far from the lamp a change can still spoil a face.
func (l *Lamp) farthestValid() (valid float32) {
	for i := range l.Share.Held {
		if f := &l.Faces[i]; f.Valid > valid && f.Valid >= l.Shape.Range {
			valid = f.Valid
		}
	}
	return valid
}

func comesWithin(s cull.Sphere, point mgl32.Vec3, distance float32) bool {
	return s.Centre.Sub(point).LenSqr() < (distance+s.Radius)*(distance+s.Radius)
}

// FaceCasters removes from a list the actors that do not show in a lamp's shadow up to a distance. It also says what that face follows.
func (s *Scene) FaceCasters(lamp *Lamp, face int, far float32, actors []uint32) (kept []uint32, follows Follows) {
	shows := func(c *caster) bool {
		return c.mask&lamp.Light.Mask != 0 && comesWithin(c.sphere, lamp.Shape.Position, far)
	}
	kept = actors[:0]
	for _, slot := range actors {
		if c := &s.Actors.casters[slot]; shows(c) && !s.Carried(lamp, slot) {
			kept, follows = append(kept, slot), follows|c.follows
		}
	}
	for i := range s.Lamps.casters.patches {
		if c := &s.Lamps.casters.patches[i]; c.follows&^follows != 0 && shows(c) {
			if faces, _ := lamp.Shape.Touched(c.sphere); faces>>face&1 != 0 {
				follows |= c.follows
			}
		}
	}
	return kept, follows
}
