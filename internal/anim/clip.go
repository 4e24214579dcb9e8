package anim

import (
	"cmp"
	"math"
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
	timelines []timeline
	// properties has each property that it drives, both by its key and by one more than its number as a Channel's Node.
	properties map[nameKey]bool
}

// NewClip prepares data, whose node numbers are those of rig. The clip may keep data's keyframes,
// but does not keep rig alive. It leaves out a channel that has no node or whose lengths disagree,
// and all but the first of those that drive the same property.
func NewClip(rig *Rig, data ClipData) *Clip {
	b := clipBuilder{
		rig:        rig,
		batches:    make(map[batchKey]int),
		clip:       &Clip{name: strings.Clone(data.Name), rigID: rig.id},
		byIdentity: make(map[identity]int),
		byContent:  make(map[uint64]int),
		prepared:   make(map[valuesUse][]float32),
	}
	type property struct {
		node, first int
		path        Path
	}
	driven := make(map[property]bool)
	for i := range data.Channels {
		source := &data.Channels[i]
		p, width := property{source.Node, source.First, source.Path}, source.width()
		if width > 0 && p.node >= 0 && (p.node < rig.Len() || p.node < len(rig.keys) && p.path == Weights) && !driven[p] {
			driven[p] = true
			b.add(source, width)
		}
	}
	return b.clip
}

// Name is the name that the file gave the clip.
func (c *Clip) Name() string { return c.name }

// Duration is the time of the last keyframe, in seconds.
func (c *Clip) Duration() float32 { return c.duration }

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
	width := [...]int{Translation: 3, Rotation: 4, Scale: 3, Weights: len(c.Values) / groups}[c.Path]
	if len(c.Values) != groups*width || c.First < 0 || c.First+width > cmp.Or(c.Of, width) {
		return 0
	}
	return width
}
