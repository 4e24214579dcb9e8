package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A blend is a pose under construction. It starts at rest.
type blend struct {
	scratch *Poser
	rig     *Rig
	joints  []joint
	weights []float32
}

// A layer says how one track goes into a blend.
type layer struct {
	weight float32
	masked bool
	// additive tracks are measured from the scratch's reference pose.
	additive bool
}

// play mixes in one track.
func (b *blend) play(t *Track, weight float32) {
	if weight == 0 {
		return
	}
	seconds := t.Clip.localSeconds(t.Seconds, t.Loop)
	byName, as := t.Clip.rigID != b.rig.id, layer{weight, t.Mask != nil, t.Additive}
	for i := range t.Clip.timelines {
		l := &t.Clip.timelines[i]
		m := l.locate(seconds)
		for i := range l.batches {
			batch := &l.batches[i]
			nodes := batch.nodes
			if byName || as.masked || batch.path == Weights {
				nodes = b.targets(batch, byName, t.Mask)
			} else if batch.idle && !as.additive {
				continue
			}
			switch batch.path {
			case Translation, Scale:
				b.scratch.vecs = resized(b.scratch.vecs, len(nodes))
				sampleVecs(b.scratch.vecs, batch.values, batch.interpolation, m)
				b.mixVecs(nodes, b.scratch.vecs, batch.path, as)
			case Rotation:
				b.scratch.quats = resized(b.scratch.quats, len(nodes))
				sampleQuats(b.scratch.quats, batch.values, batch.interpolation, m)
				b.mixRotations(nodes, b.scratch.quats, as)
			case Weights:
				b.mixWeights(nodes, batch, m, as)
			}
		}
	}
}

// resized keeps the storage of s if that is large enough, but not its contents.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length)
	}
	return s[:length]
}

// targets lists the node that each channel of a batch drives, or noNode.
func (b *blend) targets(batch *batch, byName bool, mask *Mask) []int32 {
	b.scratch.targets = resized(b.scratch.targets, len(batch.nodes))
	nodes := b.scratch.targets
	for i := range nodes {
		nodes[i] = batch.target(i, byName, b.rig)
		if mask != nil && nodes[i] != noNode && !mask.covers(b.rig, int(nodes[i])) {
			nodes[i] = noNode
		}
	}
	return nodes
}

// mixVecs adds weight × the way from a base to each sample. The base is the
// rest pose for an unmasked track, so that the rest pose makes up any missing
// weight. For a masked track it is the pose so far.
func (b *blend) mixVecs(nodes []int32, samples []vec, path Path, as layer) {
	if as.additive {
		b.addVecs(nodes, samples, path, as.weight)
		return
	}
	joints, bases := b.joints, b.rig.rest
	if as.masked {
		bases = joints
	}
	samples = samples[:len(nodes)]
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		j, v := &joints[node], samples[i]
		to := j.vec(path)
		if as.weight < 1 {
			base := bases[node].vec(path)
			v = vec{to.x + (v.x-base.x)*as.weight, to.y + (v.y-base.y)*as.weight, to.z + (v.z-base.z)*as.weight}
		}
		*to, j.moved = v, true
	}
}

// mixWeights works as mixVecs does.
func (b *blend) mixWeights(nodes []int32, batch *batch, m moment, as layer) {
	bases := b.rig.restWeights
	if as.additive {
		bases = b.scratch.referenceWeights
	} else if as.masked {
		bases = b.weights
	}
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		first, _ := b.rig.WeightRange(int(node))
		for number := range batch.width {
			at, v := first+batch.first+number, sampleNumber(batch.values[i], number, batch.width, batch.interpolation, m)
			if as.weight < 1 || as.additive {
				v = b.weights[at] + (v-bases[at])*as.weight
			}
			b.weights[at] = v
		}
	}
}

// mixRotations keeps a running weighted mean of the unmasked tracks, which finishRotations completes.
func (b *blend) mixRotations(nodes []int32, samples []quat, as layer) {
	if as.additive {
		b.addRotations(nodes, samples, as.weight)
		return
	}
	samples = samples[:len(nodes)]
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		j, q := &b.joints[node], samples[i]
		earlier := j.turnShare
		j.turnShare, j.moved = earlier+as.weight, true
		if as.masked && as.weight < 1 {
			q = j.rotation.slerp(q, as.weight)
		} else if !as.masked && earlier > 0 {
			q = j.rotation.slerp(q, as.weight/j.turnShare)
		}
		j.rotation = q
	}
}

// finishRotations gives the rest pose the share of each rotation that the
// unmasked tracks did not take.
func (b *blend) finishRotations() {
	const whole = 1 - 5e-7 // allows for the rounding in a sum of normalised weights
	for i := range b.joints {
		if j := &b.joints[i]; j.turnShare < whole && j.turnShare > 0 {
			j.rotation = b.rig.rest[i].rotation.slerp(j.rotation, j.turnShare)
		}
	}
}

// compose writes each node's matrix in the rig's space. The shared ones are in model space, whose origin is given.
func (b *blend) compose(world []affine.Matrix, shared Shared, origin mgl32.Vec3) {
	var moved affine.Matrix
	for i, parent := range b.rig.parents {
		if i < len(shared.From) && shared.From[i] != noNode {
			if world[i] = shared.Matrices[i]; origin != (mgl32.Vec3{}) {
				world[i].SetTranslation(world[i].Translation().Add(origin))
			}
			continue
		}
		local := &b.rig.restLocal[i]
		if j := &b.joints[i]; j.moved {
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
