package anim

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
)

// A clipBuilder reads each slice once, however many channels share it.
type clipBuilder struct {
	rig        *Rig
	clip       *Clip
	batches    map[batchKey]int
	byIdentity map[identity]int // timelines
	byContent  map[uint64]int
	prepared   map[valuesUse][]float32
}

type batchKey struct {
	timeline int
	kind
}

type identity struct {
	first  *float32
	length int
}

func identify(s []float32) identity { return identity{&s[0], len(s)} }

type valuesUse struct {
	identity
	width    int
	rotation bool
}

// constantSeconds is the timeline of the channels that never change.
var constantSeconds = []float32{0}

func (b *clipBuilder) add(source *Channel, width int) {
	k := kind{path: source.Path, interpolation: source.Interpolation, width: width, first: source.First, total: cmp.Or(source.Of, width)}
	seconds, values := source.Seconds, source.Values
	if end := seconds[len(seconds)-1]; end > b.clip.duration {
		b.clip.duration = end
	}
	if source.Interpolation != Cubic {
		use := valuesUse{identify(values), width, source.Path == Rotation}
		if b.prepared[use] == nil {
			b.prepared[use] = prepare(values, width, use.rotation)
		}
		if values = b.prepared[use]; len(values) == width {
			seconds, k.interpolation = constantSeconds, Step
			k.idle = (k.path == Translation || k.path == Scale) && b.rig.restsAt(source.Node, k.path, vecOf(values))
		}
	}
	key := batchKey{b.timeline(seconds), k}
	l := &b.clip.timelines[key.timeline]
	if _, ok := b.batches[key]; !ok {
		b.batches[key] = len(l.batches)
		l.batches = append(l.batches, batch{kind: k})
	}
	to := &l.batches[b.batches[key]]
	to.nodes = append(to.nodes, int32(source.Node))
	to.keys = append(to.keys, b.rig.keys[source.Node])
	to.values = append(to.values, values)
	if source.Node >= b.rig.Len() {
		if b.clip.properties == nil {
			b.clip.properties = map[nameKey]bool{}
		}
		b.clip.properties[nameKey(source.Node+1)], b.clip.properties[b.rig.keys[source.Node]] = true, true
	}
}

// prepare cuts values that never change down to one, and gives rotations the unit length
// that quantised or rounded ones lack. It copies before it changes anything.
func prepare(values []float32, width int, rotation bool) []float32 {
	if slices.Equal(values[width:], values[:len(values)-width]) {
		values = slices.Clone(values[:width])
	}
	if !rotation || allUnit(values) {
		return values
	}
	values = slices.Clone(values)
	for v := range slices.Chunk(values, 4) {
		q := quatOf(v).unit()
		v[0], v[1], v[2], v[3] = q.x, q.y, q.z, q.w
	}
	return values
}

func allUnit(rotations []float32) bool {
	const tolerance = 1e-6
	for v := range slices.Chunk(rotations, 4) {
		q := quatOf(v)
		if off := float64(q.dot(q) - 1); math.IsNaN(off) || math.Abs(off) > tolerance {
			return false
		}
	}
	return true
}

// timeline finds or makes the timeline with these times. Exporters often repeat them for each channel.
func (b *clipBuilder) timeline(seconds []float32) int {
	c := b.clip
	index, ok := b.byIdentity[identify(seconds)]
	if ok {
		return index
	}
	var hash maphash.Hash
	hash.SetSeed(nameSeed)
	for _, s := range seconds {
		maphash.WriteComparable(&hash, s)
	}
	index, ok = b.byContent[hash.Sum64()]
	if !ok || !slices.Equal(seconds, c.timelines[index].seconds) {
		index = len(c.timelines)
		b.byContent[hash.Sum64()] = index
		l := timeline{seconds: seconds}
		if span := seconds[len(seconds)-1] - seconds[0]; span > 0 {
			l.keysPerSecond = float32(len(seconds)-1) / span
		}
		c.timelines = append(c.timelines, l)
	}
	b.byIdentity[identify(seconds)] = index
	return index
}
