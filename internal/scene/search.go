package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
)

// updateForSearch brings poses, attachments and bounds up to date between frames. It costs what has
// changed since the last frame or search.
func (s *Scene) updateForSearch() {
	a, d := &s.Actors, s.Resources.Device
	if s.Resources.Reshape(); len(a.extras.waiting) > 0 {
		d.VK.EnterPool() // A pose can drive a material.
		d.Defer(s.poseAll())
		d.VK.LeavePool()
	}
	s.catchUpAll()
	for _, word := range a.Rows.Touched {
		if w := &a.words[word]; w.group != 0 {
			a.measure(&a.groups[w.group.Slot()])
		}
		a.indexChanged(word)
	}
	a.Rows.SetAside()
}

// search is cull.Tree.Search over the tree and the moving groups.
func (a *Actors) search(reach func(affine.Box) (float64, bool), visit func(slot uint32, s cull.Sphere)) {
	a.Tree.Search(reach, visit)
	for i := range a.groups {
		g := &a.groups[i]
		if _, ok := reach(g.box.Padded(g.reach)); ok {
			eachBit(g.word, a.words[g.word].grouped, func(slot uint32) { visit(slot, a.Sphere(slot)) })
		}
	}
}

// EachActorNear visits the actors of a mask whose bounds come within a distance of a box.
func (s *Scene) EachActorNear(box affine.Box, distance float32, mask uint32, visit func(slot uint32)) {
	s.updateForSearch()
	near := func(other affine.Box, distance float32) bool {
		var gap mgl32.Vec3
		for i := range gap {
			gap[i] = max(other.Min[i]-box.Max[i], box.Min[i]-other.Max[i], 0)
		}
		return !other.Empty() && gap.Len() <= distance
	}
	s.Actors.search(func(bounds affine.Box) (float64, bool) { return 0, near(bounds, distance) }, func(slot uint32, sphere cull.Sphere) {
		if near(affine.Box{Min: sphere.Centre, Max: sphere.Centre}, distance+sphere.Radius) && s.Actors.Keys[slot].Mask&mask != 0 && near(s.BoxOf(slot), distance) {
			visit(slot)
		}
	})
}
