package drawlist

import (
	"fmt"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

// The cache keeps, from frame to frame, how each prototype is drawn in each kind of pass. A frame then
// reads no model, mesh, material or pipeline for what has not changed.
//
// States and draws are plain values that never change. When a prototype's mesh or material does, its
// recipe is made again from new ones, and the old ones are garbage until the cache is swept.
type cache struct {
	states      interned[State]
	draws       interned[draw]
	entries     []entry
	passes      [cachedPasses]cachedPass
	pass        *cachedPass // of the current query
	appearances scene.Batch // the flags that the current query draws with shader.Appearance
	queries     uint64
	garbage     int // entries that no recipe has any more

	uploaded   resource.Ticket
	generation uint64 // of the pipelines
}

// With more kinds of pass than this, the one that has gone unused longest gives up its place. The last two are
// used only while actors have outlines.
const cachedPasses, outlinePasses = 8, 2

// A cachedPass has the recipes of the queries that share a key.
type cachedPass struct {
	key     pipeline.Key
	used    uint64      // the number of its last query
	since   uint64      // Recipes from before this version are void.
	recipes [3][]recipe // by kindOf, and then by prototype
}

// A recipe says how a prototype is drawn. It has an entry for each instance of the model at rest, and
// before those an entry for each of the model's groups.
type recipe struct {
	checked uint64 // the version of the resources at which it was last known to hold
	first   uint32
	count   uint16
	flags   recipeFlags

	// These repeat the entry of a single recipe, which saves the frame a read from memory.
	bin  bin
	part Part
}

type recipeFlags uint8

const (
	byGroup recipeFlags = 1 << iota // It has no entries for instances, which must be sorted or culled one by one.
	ranged                          // Some of its entries are drawn only at some distances.
	partial                         // Some of it is waiting.
	single                          // It has one entry for an instance, which is drawn at any distance.
	hides                           // It has no entries for some instances, which are hidden at rest.
)

// An entry is a part of a prototype, with the bin that it goes in unless its actor is mirrored.
type entry struct {
	bin       bin
	part      Part
	near, far float32
}

// A recipe has at most this many entries for instances.
const mostInstances = 1024

// begin readies the cache for a query.
func (l *Lists) begin() {
	c, r := &l.cache, l.resources
	if generation := l.pipelines.Generation(); generation != c.generation {
		c.generation, c.garbage = generation, len(c.entries)
		c.voidRecipes(r)
	}
	if len(l.Calls) == 0 {
		c.sweep(r)
	}
	if c.uploaded != r.Uploaded() {
		c.uploaded = r.Uploaded()
		r.NextVersion() // Partial recipes are then made again.
	}

	// The room follows the sizes of the tables, so that turning the camera does not allocate.
	const modest = 8192
	prototypes := len(l.scene.Actors.Prototypes)
	parts := usualDraws + min(prototypes+len(r.Meshes.Items), modest)
	c.states.reserve(usualDraws + min(2*len(r.Materials.Items), modest))
	c.draws.reserve(2 * parts)
	c.entries, l.Commands = withRoom(c.entries, 4*parts), withRoom(l.Commands, 2*parts)
	l.bins.reserve(cap(c.draws.items), cap(c.states.items))

	existing := l.scene.Actors.Appearances()
	passes, kinds := cachedPasses-outlinePasses*oneIf(existing&scene.Outlined == 0), 2+oneIf(existing&(scene.Flashing|scene.Faded) != 0)
	c.pass, c.appearances = &c.passes[0], Appearances(l.query.Key.Features)
	for i := range passes {
		p := &c.passes[i]
		for k, recipes := range p.recipes[:kinds] {
			p.recipes[k] = append(recipes, make([]recipe, max(prototypes-len(recipes), 0))...)
		}
		if c.pass.key != l.query.Key && (p.key == l.query.Key || p.used < c.pass.used) {
			c.pass = p
		}
	}
	if c.pass.key != l.query.Key || c.pass.used == 0 {
		c.pass.key, c.pass.since = l.query.Key, r.NextVersion()
		c.garbage += len(c.entries) / passes * min(int(c.pass.used), 1)
	}
	c.queries++
	c.pass.used = c.queries
}

func (c *cache) voidRecipes(r *resource.Store) {
	since := r.NextVersion()
	for i := range c.passes {
		c.passes[i].since = since
	}
}

// sweep empties the cache once much of it is garbage. Calls point at its states, so there must be none.
func (c *cache) sweep(r *resource.Store) {
	if c.garbage > usualDraws/2+len(c.entries)/8 {
		c.states.clear()
		c.draws.clear()
		c.entries, c.garbage = c.entries[:0], 0
		c.voidRecipes(r)
	}
}

// recipeOf returns the recipe of a batch in the current query.
func (l *Lists) recipeOf(batch scene.Batch) *recipe {
	r := &l.cache.pass.recipes[kindOf(batch, l.cache.appearances)][batch.Prototype()]
	if r.checked != l.resources.Version {
		l.refresh(r, batch)
	}
	return r
}

// varying are the flags of the batches that need the pipelines for varied instances.
const varying = scene.Tinted | scene.Uneven | scene.Posed

// kindFeatures are the features of each kind of instance.
var kindFeatures = [...]shader.Features{0, shader.Varied, shader.Varied | shader.Appearance}

// kindOf is a batch's index in kindFeatures, given the flags that need shader.Appearance.
func kindOf(batch, appearances scene.Batch) int {
	return oneIf(batch&(varying|appearances) != 0) + oneIf(batch&appearances != 0)
}

// Appearances returns the flags of the actors whose flash or opacity matters to a query with the given features.
func Appearances(f shader.Features) scene.Batch {
	switch {
	case f&(shader.MotionPass|shader.ProbeCapture|shader.OutlinePass) != 0:
		return 0
	case f&(shader.ShadowPass|shader.DepthPass) != 0:
		return scene.Faded
	}
	return scene.Flashing | scene.Faded
}

// refresh makes a recipe again, unless nothing that it was made from has changed.
func (l *Lists) refresh(r *recipe, batch scene.Batch) {
	c, prototype := &l.cache, &l.scene.Actors.Prototypes[batch.Prototype()]
	m := &l.resources.Models.Items[prototype.Model]
	made := r.checked >= c.pass.since
	holds := made && r.flags&partial == 0 && prototype.Changed <= r.checked
	for i := 0; holds && i < len(m.Groups); i++ {
		from := l.partSource(m, i, prototype.Override(i))
		holds = max(from.mesh.Changed, from.material.Changed) <= r.checked
	}
	if !holds {
		if made && (r.count > 0 || r.flags != partial) {
			c.garbage += len(m.Groups) + int(r.count)
		}
		*r = l.makeRecipe(m, prototype, kindFeatures[kindOf(batch, c.appearances)]|shader.If(m.Uneven, shader.Varied))
	}
	// After a failure, the next frame tries again.
	if r.checked = l.resources.Version; l.err != nil {
		r.checked--
	}
}

func (l *Lists) makeRecipe(m *resource.Model, prototype *scene.Prototype, features shader.Features) (r recipe) {
	c := &l.cache
	if m.PoseVectors() >= int(NoPlacement) && l.err == nil {
		l.err = fmt.Errorf("a model has %d parts and joints, and at most %d can be drawn", len(m.Slots), NoPlacement/3)
	}
	if !l.resources.Ready(m.Ticket) || l.err != nil {
		return recipe{flags: partial}
	}
	groups, instances := len(c.entries), 0
	for i := range m.Groups {
		from := l.partSource(m, i, prototype.Override(i))
		e := entry{bin: noBin, near: from.group.Near, far: from.group.Far}
		switch state, d, outcome := l.resolve(from, features); outcome {
		case drawn:
			d.state = c.states.number(state)
			e.bin, e.part = binOf(c.draws.number(d)), d.row
			instances += len(from.group.Slots)
			if from.blends() || cullsParts(m, from.group) || instances > mostInstances {
				r.flags |= byGroup
			}
			if from.group.Ranged() {
				r.flags |= ranged
			}
		case waiting:
			r.flags |= partial
		case leftOut:
		}
		c.entries = append(c.entries, e)
	}
	l.bins.reserve(cap(c.draws.items), cap(c.states.items))
	if r.first = uint32(len(c.entries)); r.flags&byGroup != 0 {
		return r
	}

	rest, hidden := m.Matrices(l.resources.Poses.At(m.Rest)), m.Hidden(l.resources.Poses.At(m.Rest))
	for i := range m.Groups {
		for _, slot := range m.Groups[i].Slots {
			e, placement := c.entries[groups+i], Part(m.Offset(slot))
			if e.bin == noBin {
				break
			}
			if hidden.Hides(m.Structure, &m.Groups[i], slot) {
				instances, r.flags = instances-1, r.flags|hides
				continue
			}
			if m.Groups[i].Skinned || rest[slot] == affine.Identity {
				placement = NoPlacement
			}
			e.bin, e.part = e.bin.mirroredIf(rest[slot].Mirrors()), e.part|placement
			c.entries = append(c.entries, e)
		}
	}
	if r.count = uint16(instances); instances == 1 && r.flags&^hides == 0 {
		r.flags, r.bin, r.part = single, c.entries[r.first].bin, c.entries[r.first].part
	}
	return r
}
