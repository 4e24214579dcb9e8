package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/table"
)

// MostOutlineWidth is the width of the widest outline, in pixels.
const MostOutlineWidth = 15

// An Appearance is how one actor differs from its materials. Its numbers are finite and within their ranges.
type Appearance struct {
	Flash   mgl32.Vec3
	Opacity float32
	Outline Outline
}

// An Outline is drawn over the finished picture.
type Outline struct {
	Color        mgl32.Vec3
	Width        float32
	ThroughWalls bool
	Silhouette   mgl32.Vec4
}

// appearanceFlags are the flags of the actors that have an Appearance.
var appearanceFlags = [...]Batch{Flashing, Faded, Outlined}

func (p *Appearance) flags() (flags Batch) {
	for i, on := range [...]bool{p.Flash != mgl32.Vec3{}, p.Opacity < 1, p.Outline.Width > 0 || p.Outline.Silhouette[3] > 0} {
		if on {
			flags |= appearanceFlags[i]
		}
	}
	return flags
}

// appearances holds a record only for the actors whose appearance changes the picture, and takes no memory until one does.
type appearances struct {
	items  []actorAppearance // They are packed, in no order.
	places []table.Ref       // By actor, it is the place in items. It may be shorter than the table of actors.
	counts [len(appearanceFlags)]int
}

type actorAppearance struct {
	Appearance
	actor uint32
}

// Appearances returns the flags Flashing, Faded and Outlined, each if any actor has it, in sight or not.
func (a *Actors) Appearances() (flags Batch) {
	for i, count := range a.appearances.counts {
		if count > 0 {
			flags |= appearanceFlags[i]
		}
	}
	return flags
}

// Appearance returns an actor's appearance.
func (a *Actors) Appearance(slot uint32) Appearance {
	if all := &a.appearances; a.Keys[slot].Batch&(Flashing|Faded|Outlined) != 0 {
		return all.items[all.places[slot].Slot()].Appearance
	}
	return Appearance{Opacity: 1}
}

// SetAppearance gives an actor an appearance.
func (a *Actors) SetAppearance(slot uint32, next Appearance) {
	all, old := &a.appearances, a.Appearance(slot)
	had, has := old.flags(), next.flags()
	if old.Opacity != next.Opacity {
		a.recast(slot, altered)
	}
	for i, flag := range appearanceFlags {
		all.counts[i] += int(has&flag/flag) - int(had&flag/flag)
	}
	a.Keys[slot].Batch ^= had ^ has
	switch {
	case had != 0 && has != 0:
		all.items[all.places[slot].Slot()].Appearance = next
	case has != 0:
		all.add(actorAppearance{next, slot}, len(a.states))
	case had != 0:
		place, last := all.places[slot], all.items[len(all.items)-1]
		all.items[place.Slot()], all.places[last.actor] = last, place
		all.items = all.items[:len(all.items)-1]
	}
}

func (all *appearances) add(item actorAppearance, actors int) {
	used := len(all.items)
	if used == cap(all.items) {
		all.items = table.Resized(all.items, table.GrownLength(used, actors, actors))[:used]
	}
	if len(all.places) < actors {
		all.places = table.Resized(all.places, actors)
	}
	all.items, all.places[item.actor] = append(all.items, item), table.RefTo(uint32(used))
}

func (all *appearances) trim() {
	end := 0
	for i := range all.items {
		end = max(end, int(all.items[i].actor)+1)
	}
	all.items, all.places = table.Resized(all.items, len(all.items)), table.Resized(all.places, end)
}

// AppendOutlined appends the outlined actors that share a bit with a mask and may be in a frustum.
func (a *Actors) AppendOutlined(f *cull.Frustum, mask uint32, dst []uint32) []uint32 {
	for i := range a.appearances.items {
		slot := a.appearances.items[i].actor
		if key := a.Keys[slot]; key.Batch&Outlined != 0 && key.Mask&mask != 0 && f.Touches(a.Sphere(slot)) {
			dst = append(dst, slot)
		}
	}
	return dst
}
