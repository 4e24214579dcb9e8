package anim

import "math"

// add plays an additive track.
func (b *blend) add(t *Track) {
	weight, p := float32(t.weight()), b.scratch
	if weight == 0 {
		return
	}
	p.reference, p.referenceWeights = append(p.reference[:0], b.rig.rest...), append(p.referenceWeights[:0], b.rig.restWeights...)
	if t.Reference != nil {
		reference := blend{p, b.rig, p.reference, p.referenceWeights}
		reference.play(&Track{Clip: t.Reference, Seconds: t.ReferenceSeconds}, 1)
	}
	b.play(t, weight)
}

// addVecs adds the difference of a translation from its reference, or multiplies by the ratio of a scale to its own.
func (b *blend) addVecs(nodes []int32, samples []vec, path Path, weight float32) {
	add := func(to, sample, reference float32) float32 {
		if path == Scale && reference != 0 {
			return to + (sample-reference)*weight*to/reference
		}
		return to + (sample-reference)*weight
	}
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		j, v := &b.joints[node], samples[i]
		to, from := j.vec(path), b.scratch.reference[node].vec(path)
		*to, j.moved = vec{add(to.x, v.x, from.x), add(to.y, v.y, from.y), add(to.z, v.z, from.z)}, true
	}
}

// addRotations turns each joint, about its own axes, as its sample is turned from its reference.
func (b *blend) addRotations(nodes []int32, samples []quat, weight float32) {
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		j, from := &b.joints[node], b.scratch.reference[node].rotation
		turn := quat{-from.x, -from.y, -from.z, from.w}.times(samples[i])
		j.rotation, j.moved = j.rotation.times(turn.scaled(weight)).unit(), true
	}
}

// times returns the rotation by b and then by a.
func (a quat) times(b quat) quat {
	return quat{
		a.w*b.x + a.x*b.w + a.y*b.z - a.z*b.y,
		a.w*b.y - a.x*b.z + a.y*b.w + a.z*b.x,
		a.w*b.z + a.x*b.y - a.y*b.x + a.z*b.w,
		a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z,
	}
}

// scaled multiplies the angle of a rotation, which is taken the shorter way.
func (a quat) scaled(factor float32) quat {
	sine := math.Sqrt(float64(a.x*a.x + a.y*a.y + a.z*a.z))
	if factor == 1 || sine == 0 {
		return a
	}
	sin, cos := math.Sincos(math.Atan(sine/float64(a.w)) * float64(factor))
	s := float32(sin / sine)
	return quat{a.x * s, a.y * s, a.z * s, float32(cos)}
}
