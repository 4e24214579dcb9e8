package stage

import (
	"math"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/rows"
)

// Actors are found through a tree, so that culling costs what is in view. But refiling an actor that
// moves every frame costs more than looking at it does. So when most of 64 neighbouring rows keep
// moving, they leave the tree as a herd, under one box that a vector loop remakes.
const (
	herdFrom = 24 // rows that changed, in each of two frames running
	// A herd that has stood this many frames goes back into the tree, a few herds at a time.
	herdRestFrames    = 30
	dissolvedPerFrame = 8
)

type herd struct {
	word   uint32
	survey rows.Survey
	box    affine.Box // around its members' origins
	reach  float32    // from any member's origin to its farthest point

	// As of the last enrolment.
	radius, padding  float32
	mirrored, uneven uint64
}

// A rowWord is what is known of 64 rows.
type rowWord struct {
	plain    uint64 // a bit for each live actor with no extra; only these join herds
	herded   uint64 // those that are out of the tree
	lastBusy uint32 // the last frame in which most changed
	herd     Ref
	restyled bool // an actor's look, or that look's bounds, have changed
}

func (a *Actors) isPlain(slot uint32) bool { return a.words[slot/64].plain&(1<<(slot%64)) != 0 }

func (a *Actors) setPlain(slot uint32, plain bool) {
	w, bit := &a.words[slot/64], uint64(1)<<(slot%64)
	if w.plain, w.herded = w.plain&^bit, w.herded&^bit; plain {
		w.plain |= bit
	}
}

// eachBit calls visit with the slot of each bit of a word.
func eachBit(word uint32, set uint64, visit func(slot uint32)) {
	for ; set != 0; set &= set - 1 {
		visit(64*word + uint32(bits.TrailingZeros64(set)))
	}
}

// surveying is the job of measuring the herds in which a row changed.
type surveying Actors

const herdsPerLot = 128

func (a *surveying) do(lot, _ int) {
	herds := lotOf(a.herds, lot, herdsPerLot)
	for i := range herds {
		h := &herds[i]
		if plain := a.words[h.word].plain; a.Rows.dirty[h.word]&plain != 0 {
			h.survey.Take(a.Rows.Host[64*h.word:], plain)
		}
	}
}

// fileChanged brings the bounds of the plain actors whose rows changed up to date.
func (a *Actors) fileChanged(c *crew) {
	a.frame++
	for _, word := range a.Rows.touched {
		w := &a.words[word]
		if bits.OnesCount64(a.Rows.dirty[word]&w.plain) < herdFrom {
			continue
		}
		if w.herd == 0 && w.lastBusy == a.frame-1 && a.frame > 1 {
			a.herds = append(a.herds, herd{word: word})
			w.herd = RefTo(uint32(len(a.herds) - 1))
		}
		w.lastBusy = a.frame
	}
	c.run((*surveying)(a), lotsIn(len(a.herds), herdsPerLot))
	for _, word := range a.Rows.touched {
		w := &a.words[word]
		changed := a.Rows.dirty[word] & w.plain
		if w.herd == 0 || changed != 0 && !a.gather(&a.herds[w.herd.Slot()]) {
			a.dissolve(word)
			eachBit(word, changed, a.fileAtRest)
		}
	}
	for i, left := len(a.herds)-1, dissolvedPerFrame; i >= 0 && left > 0; i-- {
		if h := &a.herds[i]; a.frame-a.words[h.word].lastBusy > herdRestFrames {
			a.dissolve(h.word)
			left--
		}
	}
}

// gather makes all of a word's plain actors its herd, as surveyed. It reports false, and changes
// nothing, if one of them is not finite.
func (a *Actors) gather(h *herd) bool {
	w, survey := &a.words[h.word], &h.survey
	if survey.Poison != 0 {
		return false
	}
	if w.herded != w.plain || w.restyled || survey.Mirrored != h.mirrored || survey.Uneven != h.uneven {
		h.mirrored, h.uneven = survey.Mirrored, survey.Uneven
		a.enrol(h)
	}
	h.box = affine.Box{Min: survey.Least, Max: survey.Most}
	h.reach = h.radius*float32(math.Sqrt(float64(survey.Stretch2))) + h.padding
	return true
}

// enrol visits each member of a herd, which most frames can do without.
func (a *Actors) enrol(h *herd) {
	w := &a.words[h.word]
	eachBit(h.word, w.plain&^w.herded, a.Tree.Remove)
	w.herded, w.restyled, h.radius, h.padding = w.plain, false, 0, 0
	eachBit(h.word, w.herded, func(slot uint32) {
		batch, i := &a.Keys[slot].Batch, slot%64
		*batch = *batch&^(Mirrored|Uneven) | Batch(h.mirrored>>i&1)*Mirrored | Batch(h.uneven>>i&1)*Uneven
		look := &a.Looks[batch.Look()]
		h.radius, h.padding = max(h.radius, look.reach), max(h.padding, look.padding)
	})
}

// dissolve puts a word's herd, if it has one, back into the tree.
func (a *Actors) dissolve(word uint32) {
	w := &a.words[word]
	if w.herd == 0 {
		return
	}
	eachBit(word, w.herded, a.fileAtRest)
	last := a.herds[len(a.herds)-1]
	a.herds[w.herd.Slot()], a.words[last.word].herd = last, w.herd
	a.herds, w.herd, w.herded = a.herds[:len(a.herds)-1], 0, 0
}

// Query appends the actors that a frustum may see.
func (a *Actors) Query(f *cull.Frustum, visible []uint32) []uint32 {
	visible = a.Tree.Query(f, visible)
	for i := range a.herds {
		h := &a.herds[i]
		if around := h.box.Padded(h.reach); !f.TouchesBox(&around) {
			continue
		}
		// A member is in view if its origin is within its reach of the frustum.
		whole := f.NearAll(&h.box, h.reach)
		set := a.words[h.word].herded
		if whole && set == math.MaxUint64 {
			visible = slices.Grow(visible, 64)[:len(visible)+64]
			added, first := (*[64]uint32)(visible[len(visible)-64:]), 64*h.word
			for k := range added {
				added[k] = first + uint32(k)
			}
			continue
		}
		for ; set != 0; set &= set - 1 {
			slot := 64*h.word + uint32(bits.TrailingZeros64(set))
			if whole || f.Touches(cull.Sphere{Centre: a.Rows.Host[slot].Matrix.Translation(), Radius: h.reach}) {
				visible = append(visible, slot)
			}
		}
	}
	return visible
}
