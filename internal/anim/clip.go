package anim

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"strings"
)

// A Clip is an animation, ready to play. It never changes, and is safe to share among goroutines.
//
// On a rig other than the one it was made for it plays by node name. Where several nodes share
// a name, the first plays on the first, the second on the second, and so on.
type Clip struct {
	name      string
	rigID     uint64
	duration  float32
	bytes     int64
	timelines []timeline
}

type channel struct {
	values        []float32
	key           nameKey
	node          int32 // in the clip's own rig
	width         int32 // numbers in one value
	path          Path
	interpolation Interpolation
}

// NewClip prepares data, whose node numbers are those of rig. The clip may keep data's keyframes,
// but does not keep rig alive. It leaves out a channel that has no node or whose lengths disagree,
// and all but the first of those that drive the same property.
func NewClip(rig *Rig, data ClipData) *Clip {
	b := clipBuilder{
		clip:       &Clip{name: strings.Clone(data.Name), rigID: rig.id},
		byIdentity: make(map[identity]int),
		byContent:  make(map[uint64]int),
		prepared:   make(map[valuesUse][]float32),
	}
	type property struct {
		node int
		path Path
	}
	driven := make(map[property]bool)
	for i := range data.Channels {
		source := &data.Channels[i]
		p, width := property{source.Node, source.Path}, source.width()
		if width > 0 && p.node >= 0 && p.node < rig.Len() && !driven[p] {
			driven[p] = true
			b.add(source, width, rig.keys[p.node])
		}
	}
	return b.finish()
}

// Name is the name that the file gave the clip.
func (c *Clip) Name() string { return c.name }

// Duration is the time of the last keyframe, in seconds.
func (c *Clip) Duration() float32 { return c.duration }

// Bytes is the memory that the clip holds. Keyframes that its channels share count once.
func (c *Clip) Bytes() int64 { return c.bytes }

// Matches counts the channels that find a node to drive in r.
func (c *Clip) Matches(r *Rig) int {
	count := 0
	for _, l := range c.timelines {
		for i := range l.channels {
			ch := &l.channels[i]
			node, ok := int(ch.node), true
			if c.rigID != r.id {
				node, ok = r.table.find(ch.key)
			}
			if ok && (ch.path != Weights || ch.fitsWeights(r, node)) {
				count++
			}
		}
	}
	return count
}

func (c *channel) fitsWeights(r *Rig, node int) bool {
	_, count := r.WeightRange(node)
	return count == int(c.width)
}

// localSeconds brings a track's time within the clip. It rounds to the precision of the keys,
// so that a time written as a key's own lands on that key.
func (c *Clip) localSeconds(seconds float64, loop bool) float32 {
	duration := float64(c.duration)
	if loop {
		seconds -= math.Floor(seconds/duration) * duration
	}
	switch {
	case math.IsNaN(seconds):
		return 0
	case seconds > duration:
		return c.duration
	case seconds < -math.MaxFloat32:
		return -math.MaxFloat32
	}
	return float32(seconds)
}

// width is the count of numbers in one value, or 0 if the channel is malformed.
func (c *Channel) width() int {
	groups := len(c.Seconds)
	if c.Interpolation == Cubic {
		groups *= 3
	}
	if groups == 0 || c.Path > Weights || c.Interpolation > Cubic {
		return 0
	}
	width := [pathCount]int{Translation: 3, Rotation: 4, Scale: 3, Weights: len(c.Values) / groups}[c.Path]
	if len(c.Values) != groups*width {
		return 0
	}
	return width
}

// A clipBuilder reads each slice once, however many channels share it.
type clipBuilder struct {
	clip       *Clip
	byIdentity map[identity]int // timelines
	byContent  map[uint64]int
	prepared   map[valuesUse][]float32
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

// always is the timeline of the channels that never change.
var always = []float32{0}

func (b *clipBuilder) add(source *Channel, width int, key nameKey) {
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
			seconds = always
		}
	}
	l := b.timeline(seconds)
	l.channels = append(l.channels, channel{values, key, int32(source.Node), int32(width), source.Path, source.Interpolation})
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
func (b *clipBuilder) timeline(seconds []float32) *timeline {
	c := b.clip
	index, ok := b.byIdentity[identify(seconds)]
	if ok {
		return &c.timelines[index]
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
	return &c.timelines[index]
}

func (b *clipBuilder) finish() *Clip {
	c := b.clip
	c.bytes = sizeOf[Clip]() + int64(len(c.name)) + bytesOf(c.timelines)
	counted := make(map[identity]bool)
	count := func(s []float32) {
		if !counted[identify(s)] {
			counted[identify(s)] = true
			c.bytes += 4 * int64(len(s))
		}
	}
	for _, l := range c.timelines {
		// Like channels side by side keep the sampler's branches predictable.
		slices.SortStableFunc(l.channels, func(a, b channel) int {
			return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.interpolation, b.interpolation))
		})
		c.bytes += bytesOf(l.channels)
		count(l.seconds)
		for i := range l.channels {
			count(l.channels[i].values)
		}
	}
	return c
}
