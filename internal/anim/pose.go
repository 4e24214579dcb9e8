package anim

import (
	"math"

	"github.com/plateau/plateau/internal/affine"
)

// A Track is a clip at one time. One with no clip, or whose weight is not above 0, is skipped.
type Track struct {
	Clip    *Clip
	Seconds float64 // held at the ends of the clip; NaN is 0
	Weight  float32
	Loop    bool  // wraps Seconds, negative too, into the clip's duration; an infinite time is then 0
	Mask    *Mask // if set, the track is laid over the others on these nodes
}

// An Override sets parts of a node's local transform, whatever the tracks say.
// One whose Node is not in the rig is skipped.
type Override struct {
	Node  int
	Paths uint8 // which parts of Local to take: 1<<Translation, 1<<Rotation, 1<<Scale
	Local Transform
}

// A Poser is scratch memory for one goroutine. The zero value is ready. It grows to the largest
// rig that it has posed, allocates at no other time, and keeps no rig or clip alive.
type Poser struct {
	joints []joint
}

// Pose writes each node's model-space matrix into world[:rig.Len()], and the morph weights into
// weights[:rig.WeightCount()].
//
// Tracks without a mask blend by weight. Below a total of 1 the rest pose makes up the remainder,
// and above it the weights are normalised. A track that does not drive a property gives it the rest
// value. Masked tracks are then laid over the result in order, each by its weight up to 1, on the
// properties that they drive. Overrides come last.
func (p *Poser) Pose(rig *Rig, tracks []Track, overrides []Override, world []affine.Matrix, weights []float32) {
	p.joints = append(p.joints[:0], rig.rest...)
	b := blend{rig, p.joints, weights[:rig.WeightCount()]}
	copy(b.weights, rig.restWeights)

	total := 0.0
	for i := range tracks {
		if t := &tracks[i]; t.Mask == nil {
			total += t.weight()
		}
	}
	if total > 0 {
		for i := range tracks {
			if t := &tracks[i]; t.Mask == nil {
				b.play(t, float32(t.weight()/max(total, 1)))
			}
		}
		b.fillWithRest()
	}
	for i := range tracks {
		if t := &tracks[i]; t.Mask != nil {
			b.play(t, float32(min(t.weight(), 1)))
		}
	}
	for i := range overrides {
		if o := &overrides[i]; o.Node >= 0 && o.Node < len(b.joints) {
			b.joints[o.Node].replace(&o.Local, o.Paths)
		}
	}
	b.compose(world[:rig.Len()])
}

// weight is finite, and 0 for a track that is skipped.
func (t *Track) weight() float64 {
	if t.Clip != nil && t.Weight > 0 {
		return min(float64(t.Weight), math.MaxFloat32)
	}
	return 0
}

// A blend is a pose under construction.
type blend struct {
	rig     *Rig
	joints  []joint
	weights []float32
}

// play mixes in one track. Unmasked tracks keep a running weighted mean of each property.
func (b *blend) play(t *Track, weight float32) {
	if weight == 0 {
		return
	}
	seconds := t.Clip.localSeconds(t.Seconds, t.Loop)
	foreign, mask := t.Clip.rigID != b.rig.id, t.Mask
	for i := range t.Clip.timelines {
		l := &t.Clip.timelines[i]
		m := l.locate(seconds)
		for i := range l.channels {
			c := &l.channels[i]
			node := int(c.node)
			if foreign {
				var ok bool
				if node, ok = b.rig.table.find(c.key); !ok {
					continue
				}
			}
			if mask != nil && !mask.covers(b.rig, node) {
				continue
			}
			j := &b.joints[node]
			share := &j.share[c.path%pathCount]
			*share += weight
			fraction := weight
			if mask == nil {
				fraction /= *share
			}
			switch c.path {
			case Translation:
				j.translation.mix(c.vec(m), fraction)
			case Rotation:
				q := c.quat(m)
				if fraction < 1 {
					q = j.rotation.slerp(q, fraction)
				}
				j.rotation = q
			case Scale:
				j.scale.mix(c.vec(m), fraction)
			case Weights:
				if c.fitsWeights(b.rig, node) {
					first, count := b.rig.WeightRange(node)
					c.mixWeights(m, b.weights[first:first+count], fraction)
				} else {
					*share -= weight
				}
			}
		}
	}
}

// fillWithRest gives the rest pose whatever share of each property the tracks have left.
func (b *blend) fillWithRest() {
	for i := range b.joints {
		j, rest := &b.joints[i], &b.rig.rest[i]
		if share := j.share[Translation]; partial(share) {
			j.translation = rest.translation.lerp(j.translation, share)
		}
		if share := j.share[Rotation]; partial(share) {
			j.rotation = rest.rotation.slerp(j.rotation, share)
		}
		if share := j.share[Scale]; partial(share) {
			j.scale = rest.scale.lerp(j.scale, share)
		}
		if share := j.share[Weights]; partial(share) {
			first, count := b.rig.WeightRange(i)
			for k := first; k < first+count; k++ {
				b.weights[k] = lerp(b.rig.restWeights[k], b.weights[k], share)
			}
		}
	}
}

// partial allows for the rounding in a sum of normalised weights.
func partial(share float32) bool { return share < 1-5e-7 && share > 0 }

func (b *blend) compose(world []affine.Matrix) {
	var moved affine.Matrix
	for i, parent := range b.rig.parents {
		local := &b.rig.restLocal[i]
		if j := &b.joints[i]; j.moved() {
			local = &moved
			j.compose(local)
		}
		if parent < 0 {
			world[i] = *local
		} else {
			world[i].SetProduct(&world[parent], local)
		}
	}
}
