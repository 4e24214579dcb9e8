package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Track is a clip at one time. One with no clip, or whose weight is not above 0, is skipped.
type Track struct {
	Clip    *Clip
	Seconds float64 // held at the ends of the clip; NaN is 0
	Weight  float32
	Loop    bool  // wraps Seconds, negative too, into the clip's duration; an infinite time is then 0
	Mask    *Mask // if set, the track is laid over the others on these nodes

	// An additive track adds how its clip differs from Reference at ReferenceSeconds, or from the rest pose.
	Additive         bool
	Reference        *Clip
	ReferenceSeconds float64

	StepSeconds float64 // how far Seconds has just advanced, for root motion
}

// An Override sets parts of a node's local transform, whatever the tracks say.
// One whose Node is not in the rig is skipped.
type Override struct {
	Node  int
	Paths uint8 // which parts of Local to take: 1<<Translation, 1<<Rotation, 1<<Scale
	Local Transform

	Visibility Visibility // The poser leaves it to its caller.
	Root       Root
	IK         IK

	// An override whose Morph is not 0 only gives the node's morph target Morph-1 a Weight.
	Morph  int
	Weight float32
}

// Idle reports whether the override changes nothing.
func (o *Override) Idle() bool {
	return o.Paths == 0 && o.Visibility == AsAnimated && o.Root == 0 && o.IK.Weight == 0 && o.Morph == 0
}

// Visibility says whether an override shows its node. A node is hidden all the same while one above it is.
type Visibility uint8

// The visibilities.
const (
	AsAnimated Visibility = iota
	Shown
	Hidden
)

// A Poser is scratch memory for one goroutine. The zero value is ready. It grows to the largest
// rig and clip that it has met, allocates at no other time, and keeps no rig or clip alive.
type Poser struct {
	// These are read and cleared by the next call of Pose.
	Shared Shared
	Origin mgl32.Vec3 // of model space, in the rig's space

	joints []joint
	// These hold the pose that an additive track is measured from.
	reference        []joint
	referenceWeights []float32
	// These hold the channels of one batch.
	targets []int32
	vecs    []vec
	quats   []quat
}

// Match grows the scratch to the size of another's.
func (p *Poser) Match(other *Poser) {
	p.joints, p.targets = resized(p.joints, cap(other.joints)), resized(p.targets, cap(other.targets))
	p.vecs, p.quats = resized(p.vecs, cap(other.vecs)), resized(p.quats, cap(other.quats))
	p.reference, p.referenceWeights = resized(p.reference, cap(other.reference)), resized(p.referenceWeights, cap(other.referenceWeights))
}

// Pose writes each node's model-space matrix into world[:rig.Len()], and the morph weights into
// weights[:rig.WeightCount()].
//
// Tracks without a mask blend by weight. Below a total of 1 the rest pose makes up the remainder,
// and above it the weights are normalised. A track that does not drive a property gives it the rest
// value. Masked tracks are then laid over the result in order, each by its weight up to 1, on the
// properties that they drive. Additive tracks follow, and then the overrides. Root motion is taken out
// of the result, and inverse kinematics comes last.
func (p *Poser) Pose(rig *Rig, tracks []Track, overrides []Override, world []affine.Matrix, weights []float32) {
	p.joints = append(p.joints[:0], rig.rest...)
	b := blend{p, rig, p.joints, weights[:rig.WeightCount()]}
	copy(b.weights, rig.restWeights)

	total := 0.0
	for i := range tracks {
		if t := &tracks[i]; t.blends() {
			total += t.weight()
		}
	}
	if total > 0 {
		for i := range tracks {
			if t := &tracks[i]; t.blends() {
				b.play(t, float32(t.weight()/max(total, 1)))
			}
		}
		b.finishRotations()
	}
	for i := range tracks {
		if t := &tracks[i]; t.Mask != nil && !t.Additive {
			b.play(t, float32(min(t.weight(), 1)))
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.Additive {
			b.add(t)
		}
	}
	for i := range overrides {
		if o := &overrides[i]; o.Node >= 0 && o.Node < len(b.joints) {
			if first, count := rig.WeightRange(o.Node); o.Morph > 0 && o.Morph <= count {
				b.weights[first+o.Morph-1] = o.Weight
			}
			j := &b.joints[o.Node]
			j.replace(&o.Local, o.Paths)
			j.moved = j.moved || o.Paths&transformPaths != 0
		}
	}
	b.compose(world[:rig.Len()], p.Shared, p.Origin)
	if root := rootOf(rig, overrides); root != nil {
		b.holdInPlace(root, world)
	}
	if p.Origin != (mgl32.Vec3{}) {
		for i := range rig.Len() {
			world[i].SetTranslation(world[i].Translation().Sub(p.Origin))
		}
	}
	p.Shared, p.Origin = Shared{}, mgl32.Vec3{}
	for i := range overrides {
		if o := &overrides[i]; o.IK.Weight > 0 && o.Node >= 0 && o.Node < len(b.joints) {
			b.solve(&o.IK, o.Node, world)
		}
	}
}

// blends reports whether a track shares the pose with others by weight.
func (t *Track) blends() bool { return t.Mask == nil && !t.Additive }

// weight is finite, and 0 for a track that is skipped.
func (t *Track) weight() float64 {
	if t.Clip != nil && t.Weight > 0 {
		return min(float64(t.Weight), math.MaxFloat32)
	}
	return 0
}
