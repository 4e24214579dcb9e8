package basis

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/plateau/plateau/internal/bcn"
)

// A fit is a line of BC7 that passes close to those of an endpoint's colours that a block uses.
type fit struct {
	ends      [2][3]uint8
	indices   [4]uint8 // for each colour
	indexBits uint8    // 2 for mode 5, and 4 for mode 6

	// In an opaque block, mode 5 can give one colour channel the indices of alpha.
	rotation       uint8 // one more than that channel, or 0
	rotatedIndices [4]uint8
}

// A fitKind is what a line is for, which decides the modes that can hold it.
type fitKind uint8

const (
	opaqueFit fitKind = iota // mode 5 or 6
	colourFit                // the colours of mode 5
	alphaFit                 // the alpha of mode 5, from green
	fitKinds
)

// A fitCache has a slot for each endpoint and each set of its colours, since many blocks share those.
type fitCache struct {
	once  sync.Once
	slots []atomic.Pointer[fit]
}

func (c *Codebooks) fitOf(kind fitKind, b etc1sBlock) *fit {
	cache, used := &c.fits[kind], c.selectors[b.selector].used
	cache.once.Do(func() { cache.slots = make([]atomic.Pointer[fit], 16*len(c.endpoints)) })
	slot := &cache.slots[16*int(b.endpoint)+int(used)]
	f := slot.Load()
	if f == nil {
		f = new(bestFit(kind, c.endpoints[b.endpoint], used))
		slot.Store(f)
	}
	return f
}

// indices replaces each choice by its colour's index, all at once.
func (s selector) indices(of [4]uint8, indexBits uint8) uint64 {
	choices, ones := uint64(s.choices), uint64(0x55555555)
	if indexBits == 4 { // Each choice moves to four bits of its own.
		choices = (choices | choices<<16) & 0x0000ffff0000ffff
		choices = (choices | choices<<8) & 0x00ff00ff00ff00ff
		choices = (choices | choices<<4) & 0x0f0f0f0f0f0f0f0f
		choices, ones = (choices|choices<<2)&0x3333333333333333, 0x1111111111111111
	}
	low, high := choices&ones, choices>>1&ones
	return (ones&^(low|high))*uint64(of[0]) + (low&^high)*uint64(of[1]) +
		(high&^low)*uint64(of[2]) + (low&high)*uint64(of[3])
}

// A fitter tries lines through the used colours, and keeps the best.
type fitter struct {
	kind    fitKind
	colours endpoint
	used    []uint8
	best    fit
	cost    int32

	keepsZero, keepsFull bool
}

// noticeableCost is the squared error, summed over a block's colours, at which a rotation is worth trying.
const noticeableCost = 24

func bestFit(kind fitKind, colours endpoint, usedBits uint8) fit {
	var list [4]uint8
	used := list[:bits.OnesCount8(usedBits)]
	for i := range used {
		used[i], usedBits = uint8(bits.TrailingZeros8(usedBits)), usedBits&(usedBits-1)
	}
	if kind == alphaFit {
		colours = colours.spread(1)
	}
	best, least := fitLine(kind, colours, used)
	// Clamping bends the line, when one channel reaches its limit before the others.
	for c := 0; c < 3 && kind == opaqueFit && least > noticeableCost; c++ {
		others := colours
		for i := range others {
			others[i][c] = 0
		}
		line, cost := fitLine(colourFit, others, used)
		alone, costThrice := fitLine(alphaFit, colours.spread(c), used)
		if cost += costThrice / 3; cost < least {
			line.rotation, line.rotatedIndices = uint8(c+1), alone.indices
			line.ends[0][c], line.ends[1][c] = alone.ends[0][c], alone.ends[1][c]
			best, least = line, cost
		}
	}
	return best
}

// spread gives the greys of one channel.
func (e endpoint) spread(channel int) endpoint {
	for i, c := range e {
		e[i] = [3]uint8{c[channel], c[channel], c[channel]}
	}
	return e
}

// fitLine compares at most three lines. ETC1S spaces its colours almost as two-bit indices do, so
// they can keep their own numbers unless clamping has moved them.
func fitLine(kind fitKind, colours endpoint, used []uint8) (best fit, cost int32) {
	darkest, lightest := colours[used[0]], colours[used[len(used)-1]]
	if darkest == lightest {
		flat := fit{ends: [2][3]uint8{darkest, darkest}, indices: [4]uint8{1, 1, 1, 1}, indexBits: 2}
		for c := 0; c < 3 && kind != alphaFit; c++ {
			flat.ends[0][c], flat.ends[1][c] = flatEnds(darkest[c])
		}
		return flat, 0
	}
	f := fitter{kind: kind, colours: colours, used: used, cost: math.MaxInt32}
	// An alpha that is wholly transparent or opaque stays so.
	f.keepsZero, f.keepsFull = kind == alphaFit && darkest[0] == 0, kind == alphaFit && lightest[0] == 255
	f.try(f.project(darkest, lightest, 2), 2)
	if len(used) > 2 && !f.keepsZero && !f.keepsFull {
		f.try([4]uint8{0, 1, 2, 3}, 2)
		if kind == opaqueFit {
			f.try(f.project(darkest, lightest, 4), 4)
		}
	}
	return f.best, f.cost
}

// project gives each colour the index that is nearest to it along a line.
func (f *fitter) project(from, to [3]uint8, indexBits uint8) (indices [4]uint8) {
	for _, i := range f.used {
		var along, length int32
		for c := range 3 {
			step := int32(to[c]) - int32(from[c])
			along, length = along+step*(int32(f.colours[i][c])-int32(from[c])), length+step*step
		}
		if length > 0 {
			indices[i] = uint8((2*along*(1<<indexBits-1) + length) / (2 * length))
		}
	}
	return indices
}

// try finds the ends by least squares, given each colour's index. The indices must not all be equal.
func (f *fitter) try(indices [4]uint8, indexBits uint8) {
	weights, count := bcn.BC7Weights(indexBits), int32(len(f.used))
	var sumW, sumWW int32
	for _, i := range f.used {
		w := weights[indices[i]]
		sumW, sumWW = sumW+w, sumWW+w*w
	}
	line, cost, spread := fit{indices: indices, indexBits: indexBits}, int32(0), count*sumWW-sumW*sumW
	for c := range 3 {
		var sumV, sumWV int32
		for _, i := range f.used {
			sumV, sumWV = sumV+int32(f.colours[i][c]), sumWV+weights[indices[i]]*int32(f.colours[i][c])
		}
		start := sumV*sumWW - sumW*sumWV
		from := f.storable((2*start+spread)/(2*spread), indexBits)
		to := f.storable((2*(start+64*(count*sumWV-sumW*sumV))+spread)/(2*spread), indexBits)
		if f.keepsZero {
			from = 0
		}
		if f.keepsFull {
			to = 255
		}
		for _, i := range f.used {
			w := weights[indices[i]]
			miss := (from*(64-w)+to*w+32)>>6 - int32(f.colours[i][c])
			cost += miss * miss
		}
		line.ends[0][c], line.ends[1][c] = uint8(from), uint8(to)
	}
	if cost < f.cost {
		f.best, f.cost = line, cost
	}
}

// storable moves a value to one that an end can have.
func (f *fitter) storable(v int32, indexBits uint8) int32 {
	v = min(max(v, 0), 255)
	switch {
	case f.kind == alphaFit:
		return v
	case indexBits == 4: // The low bit is shared with an alpha of 255.
		return v | 1
	}
	return v&^1 | v>>7
}

// flatEnds returns two ends of seven bits between which the index 1 of two bits gives exactly v.
func flatEnds(v uint8) (from, to uint8) {
	from = v&^1 | v>>7
	switch {
	case from < v:
		to = from + 2
	case from > v:
		to = from - 2
	default:
		to = from
	}
	return from, to&^1 | to>>7
}
