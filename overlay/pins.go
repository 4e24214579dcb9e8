package overlay

import (
	"slices"
	"weak"

	"github.com/plateau/plateau/tex"
)

// A pinSet marks the shelves of one atlas that a canvas's text refers to. Only the canvas points to
// it, so the atlas can tell when a canvas was dropped without a Reset.
type pinSet struct {
	atlas  tex.Texture
	pinned []bool // by shelf
	counts []int  // the atlas's, of the sets that pin each shelf
}

func (p *pinSet) pin(shelf uint16) {
	if !p.pinned[shelf] {
		p.pinned[shelf] = true
		p.counts[shelf]++
	}
}

func unpinAll(pinned []bool, counts []int) {
	for shelf := range pinned {
		if pinned[shelf] {
			pinned[shelf] = false
			counts[shelf]--
		}
	}
}

// pins are an atlas's view of the canvases that have drawn with it.
type pins struct {
	counts []int // by shelf
	sets   []weakPinSet
	swept  int // how many sets the last sweep left
}

type weakPinSet struct {
	set    weak.Pointer[pinSet]
	pinned []bool
}

// pinsOf finds or makes the canvas's set for an atlas.
func (c *Canvas) pinsOf(a *atlas) *pinSet {
	for _, set := range c.pins {
		if set.atlas == a.texture {
			return set
		}
	}
	p := &a.pins
	if len(p.sets) > 2*p.swept {
		p.sweep()
	}
	set := &pinSet{a.texture, make([]bool, len(p.counts)), p.counts}
	c.pins, p.sets = append(c.pins, set), append(p.sets, weakPinSet{weak.Make(set), set.pinned})
	return set
}

// sweep takes back the pins of the canvases that have been collected.
func (p *pins) sweep() {
	p.sets = slices.DeleteFunc(p.sets, func(w weakPinSet) bool {
		if w.set.Value() != nil {
			return false
		}
		unpinAll(w.pinned, p.counts)
		return true
	})
	p.swept = len(p.sets)
}
