package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
)

// Root says which parts of a node's motion move the whole model instead, in model space.
type Root uint8

// The parts of root motion.
const (
	Horizontal Root = 1 << iota // along X and Z
	Vertical
	Turning // about Y
)

// A motion turns about Y and then shifts.
type motion struct {
	shift   mgl64.Vec3
	radians float64
}

func (m motion) times(n motion) motion {
	return motion{m.shift.Add(mgl64.Rotate3DY(m.radians).Mul3x1(n.shift)), m.radians + n.radians}
}

func (m motion) inverse() motion {
	return motion{radians: -m.radians}.times(motion{shift: m.shift.Mul(-1)})
}

// power repeats a motion a whole number of times, which may be negative.
func (m motion) power(count float64) (result motion) {
	if count < 0 {
		m, count = m.inverse(), -count
	}
	for n := uint64(min(count, 1<<52)); n > 0; n, m = n/2, m.times(m) {
		if n%2 == 1 {
			result = result.times(m)
		}
	}
	return result
}

func (m motion) matrix() affine.Matrix {
	return affine.Compose(affine.Narrow(m.shift), mgl32.QuatRotate(float32(m.radians), mgl32.Vec3{0, 1, 0}), mgl32.Vec3{1, 1, 1})
}

// rootOf returns the override that has root motion, or nil.
func rootOf(rig *Rig, overrides []Override) *Override {
	for i := range overrides {
		if o := &overrides[i]; o.Root != 0 && o.Node >= 0 && o.Node < rig.Len() {
			return o
		}
	}
	return nil
}

// rootMotion returns the motion that takes a root from rest to where it is posed, in the parts that it asks for.
func (r *Rig) rootMotion(root *Override, posed *affine.Matrix) (m motion) {
	rest := affine.Identity
	for node := root.Node; node >= 0; node = r.Parent(node) {
		below := rest
		rest.SetProduct(&r.restLocal[node], &below)
	}
	if root.Root&Turning != 0 {
		// This is the twist about Y of the turn from rest, whatever swing goes with it.
		q := RotationOf(posed).Mul(RotationOf(&rest).Conjugate())
		m.radians = math.Remainder(2*math.Atan2(float64(q.V[1]), float64(q.W)), 2*math.Pi)
	}
	from, to := affine.Wide(rest.Translation()), affine.Wide(posed.Translation())
	if root.Root&Horizontal == 0 {
		to[0], to[2] = from[0], from[2]
	}
	if root.Root&Vertical == 0 {
		to[1] = from[1]
	}
	m.shift = to.Sub(mgl64.Rotate3DY(m.radians).Mul3x1(from))
	return m
}

// holdInPlace takes root motion out of a composed pose.
func (b *blend) holdInPlace(root *Override, world []affine.Matrix) {
	back := b.rig.rootMotion(root, &world[root.Node]).inverse().matrix()
	b.transformSubtree(world, root.Node, &back)
}

// RootMotion returns how far the tracks have carried the model in their latest steps, as seen from where it was before
// them. Their motions blend as their poses do. world and weights are scratch, of the sizes that Pose needs.
func (p *Poser) RootMotion(rig *Rig, tracks []Track, overrides []Override, world []affine.Matrix, weights []float32) affine.Matrix {
	root := rootOf(rig, overrides)
	if root == nil {
		return affine.Identity
	}
	var sum motion
	total := 0.0
	add := func(t *Track, weight float64) {
		if weight > 0 && (t.Mask == nil || t.Mask.covers(rig, root.Node)) {
			step := p.step(rig, t, root, world, weights)
			if t.Mask != nil && !t.Additive { // It takes the place of what is beneath, in the paths that it drives.
				if t.Clip.drivesPath(rig, root.Node, Translation) {
					sum.shift = sum.shift.Mul(1 - weight)
				}
				if t.Clip.drivesPath(rig, root.Node, Rotation) {
					sum.radians *= 1 - weight
				}
			}
			sum = motion{sum.shift.Add(step.shift.Mul(weight)), sum.radians + step.radians*weight}
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.blends() {
			total += t.weight()
			add(t, t.weight())
		}
	}
	sum = motion{sum.shift.Mul(1 / max(total, 1)), sum.radians / max(total, 1)}
	for i := range tracks {
		if t := &tracks[i]; t.Mask != nil && !t.Additive {
			add(t, min(t.weight(), 1))
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.Additive {
			add(t, t.weight())
		}
	}
	return sum.matrix()
}

// step returns the root motion of one track, alone and at full weight, in its latest step.
func (p *Poser) step(rig *Rig, t *Track, root *Override, world []affine.Matrix, weights []float32) motion {
	at := func(seconds float64) motion {
		p.Pose(rig, []Track{{Clip: t.Clip, Seconds: seconds, Weight: 1}}, nil, world, weights)
		return rig.rootMotion(root, &world[root.Node])
	}
	from, to, duration := t.Seconds-t.StepSeconds, t.Seconds, float64(t.Clip.duration)
	if t.StepSeconds == 0 || math.IsNaN(from) || math.IsInf(from, 0) {
		return motion{}
	}
	var laps motion
	if t.Loop && duration > 0 {
		first, last := math.Floor(from/duration), math.Floor(to/duration)
		if from, to = from-first*duration, to-last*duration; first != last {
			laps = at(duration).times(at(0).inverse()).power(last - first)
		}
	}
	step := at(from).inverse().times(laps).times(at(to))
	step.radians = math.Remainder(step.radians, 2*math.Pi)
	return step
}

// drivesPath reports whether a clip has a channel for one path of one of r's nodes.
func (c *Clip) drivesPath(r *Rig, node int, path Path) bool {
	for _, l := range c.timelines {
		for i := range l.batches {
			for channel := range l.batches[i].nodes {
				if b := &l.batches[i]; b.path == path && int(b.target(channel, c.rigID != r.id, r)) == node {
					return true
				}
			}
		}
	}
	return false
}
