package anim

// A timeline is a list of key times and the channels that have them, so that one search serves them all.
type timeline struct {
	seconds       []float32
	keysPerSecond float32 // on average
	batches       []batch
}

// A batch is the channels of a timeline that are alike, so that one tight loop samples them.
type batch struct {
	kind
	nodes  []int32 // in the clip's own rig
	keys   []nameKey
	values [][]float32
}

type kind struct {
	path          Path
	interpolation Interpolation
	// idle channels only hold a translation or scale at rest in the clip's own rig, as most
	// of a baked clip does. That changes nothing in an unmasked track.
	idle  bool
	width int // numbers in one value
	// A channel of weights drives those from first, of a target that has total.
	first, total int
}

const noNode = -1

// target returns the node of r that a channel drives, or noNode.
func (b *batch) target(channel int, byName bool, r *Rig) int32 {
	node := int(b.nodes[channel])
	if byName {
		var ok bool
		if node, ok = r.table.find(b.keys[channel]); !ok {
			return noNode
		}
	}
	if b.path == Weights {
		if _, count := r.WeightRange(node); count != b.total {
			return noNode
		}
	}
	return int32(node)
}

// A moment is a place on a timeline.
type moment struct {
	key         int
	fraction    float32 // of the way to the next key; 0 on a key and outside the keys
	spanSeconds float32 // to the next key
}

// locate finds the last key at or before a time, or the first key if there is none.
func (l *timeline) locate(seconds float32) moment {
	keys := l.seconds
	low, high := 0, len(keys)-1
	if seconds >= keys[high] {
		return moment{key: high}
	}
	if seconds < keys[0] || high == 0 {
		return moment{}
	}
	// Exporters mostly space keys evenly, so a guess usually ends the search before it starts.
	if guess := int((seconds - keys[0]) * l.keysPerSecond); guess >= 0 && guess < high &&
		keys[guess] <= seconds && seconds < keys[guess+1] {
		low, high = guess, guess+1
	}
	for high-low > 1 {
		if middle := int(uint(low+high) / 2); keys[middle] <= seconds {
			low = middle
		} else {
			high = middle
		}
	}
	span := keys[high] - keys[low]
	return moment{low, (seconds - keys[low]) / span, span}
}

// A spline holds the cubic Hermite factors for one moment: of the values on either side of it, of
// the earlier key's out-tangent and of the later key's in-tangent.
type spline struct{ from, out, in, to float32 }

func (m moment) spline() spline {
	t, u := m.fraction, 1-m.fraction
	to := t * t * (3 - 2*t)
	return spline{1 - to, m.spanSeconds * t * u * u, -m.spanSeconds * t * t * u, to}
}

// at evaluates one number. v starts at that number in the earlier key's value; groups are width apart.
func (s spline) at(v []float32, width int) float32 {
	return s.from*v[0] + s.out*v[width] + s.in*v[2*width] + s.to*v[3*width]
}
