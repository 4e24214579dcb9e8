package leaktest

import (
	"math"
	"slices"

	"github.com/plateau/plateau/internal/goheap"
)

// replaces reports whether a gauge grows by just what its peers lose, as the line does that rewrites
// a ring buffer. It looks at the last two thirds of the windows. On the Go heap it looks first at
// objects of the gauge's own sizes, so that a leak of another size cannot spoil the match or hide in it.
func replaces(g *gauge, all []*gauge) bool {
	from := (len(g.series) - 1) / 3
	gain := g.series[len(g.series)-1] - g.series[from]
	if gain <= 0 || !g.hasPeers() {
		return false
	}
	tolerance := g.tolerance(gain)
	matches := func(change int64) bool { return math.Abs(float64(change-gain)) <= tolerance }
	ownSizes := map[int64]bool{}
	for l := range g.byLabel[len(g.byLabel)-1] {
		ownSizes[min(l.sizeBytes, goheap.LargeBytes)] = true
	}
	return slices.ContainsFunc([]map[int64]bool{ownSizes, nil}, func(sizes map[int64]bool) bool {
		var lost, gained int64
		rivals := 0 // gauges that gain the same, of which only one can be replacing
		for _, peer := range all {
			if !peer.peerOf(g) || peer.owner == neighbour {
				continue
			}
			change := peer.change(from, sizes)
			lost, gained = lost+max(-change, 0), gained+max(change, 0)
			if peer != g && matches(change) {
				rivals++
			}
		}
		return matches(lost) && rivals == 0 || matches(gain+lost-gained)
	})
}

// change is a gauge's gain since a reading, in objects of the given sizes or, with nil, of any.
func (g *gauge) change(from int, sizes map[int64]bool) (gain int64) {
	if sizes == nil || g.source != goBytes {
		return g.series[len(g.series)-1] - g.series[from]
	}
	for sign, reading := range map[int64]int{-1: from, 1: len(g.byLabel) - 1} {
		for l, amount := range g.byLabel[reading] {
			if sizes[min(l.sizeBytes, goheap.LargeBytes)] {
				gain += sign * amount
			}
		}
	}
	return gain
}

// tolerance is how far a gain may differ from the loss that it replaces. Objects of mixed sizes
// differ by chance, which is allowed for up to four standard deviations.
func (g *gauge) tolerance(gain int64) float64 {
	if g.source != goBytes {
		return 0
	}
	var objects, bytes, squares float64
	for l, amount := range g.byLabel[len(g.byLabel)-1] {
		objects += float64(amount / l.sizeBytes)
		bytes += float64(amount)
		squares += float64(amount * l.sizeBytes)
	}
	mean := bytes / objects
	variance, added := max(0, squares/objects-mean*mean), float64(gain)/mean
	return min(4*math.Sqrt(2*added*variance)+2*mean+float64(gain)/100, float64(gain)/2)
}
