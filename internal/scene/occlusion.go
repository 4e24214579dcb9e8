package scene

import "github.com/plateau/plateau/internal/cull"

// Large appends actors in a frustum that look large, until dst is full.
func (a *Actors) Large(f *cull.Frustum, size *cull.Size, dst []uint32) []uint32 {
	dst = a.Tree.Large(f, size, dst)
	for i := range a.groups {
		g := &a.groups[i]
		if !size.ReachedIn(g.reach, &g.box) || len(dst) == cap(dst) {
			continue
		}
		if around := g.box.Padded(g.reach); !f.TouchesBox(&around) {
			continue
		}
		eachBit(g.word, a.words[g.word].grouped, func(slot uint32) {
			if s := a.Sphere(slot); size.ReachedBy(&s) && len(dst) < cap(dst) && f.Touches(s) {
				dst = append(dst, slot)
			}
		})
	}
	return dst
}

// A Hider says whether something with given bounds can be left out without changing the picture.
type Hider interface {
	HidesBounds(b cull.Bounds) bool
}

const (
	// SampledFrom is the length beyond which a list is sampled first, and left whole if too few of the samples are hidden.
	SampledFrom               = 128
	samples, leastHiddenCount = 48, 8
	// Neighbours in a list are near each other in the world, so this many are first tested as one box.
	runLength = 16
)

// DropHidden removes hidden actors from a list, in place and in order, unless they are too few to repay the search.
func (a *Actors) DropHidden(actors []uint32, h Hider) []uint32 {
	if len(actors) > SampledFrom {
		hidden := 0
		for i := 0; i < samples && hidden < leastHiddenCount; i++ {
			if h.HidesBounds(cull.Bounds{Sphere: a.Sphere(actors[(2*i+1)*len(actors)/(2*samples)])}) {
				hidden++
			}
		}
		if hidden < leastHiddenCount {
			return actors
		}
	}
	kept := actors[:0]
	for rest := actors; len(rest) > 0; {
		run := rest[:min(runLength, len(rest))]
		rest = rest[len(run):]
		var spheres [runLength]cull.Sphere
		for i, slot := range run {
			spheres[i] = a.Sphere(slot)
		}
		if box := boxAround(spheres[:len(run)]); h.HidesBounds(cull.BoundsOf(&box)) {
			continue
		}
		for i, slot := range run {
			if !h.HidesBounds(cull.Bounds{Sphere: spheres[i]}) {
				kept = append(kept, slot)
			}
		}
	}
	return kept
}
