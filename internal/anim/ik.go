package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
)

// An IK bends a limb of two bones so that its end reaches a target. All of it is in model space.
type IK struct {
	Weight        float32 // from 0, which is off, to 1
	Upper, Middle int32   // The end is beneath Middle, which is beneath Upper.
	Target        mgl32.Vec3
	Pole          mgl32.Vec3 // what the middle joint points at
	Rotation      mgl32.Quat // of the end, as RotationOf gives it; zero for none
	HasPole       bool
}

// parallelSine is the sine of the angle below which two directions give no plane.
const parallelSine = 1e-4

// solve changes a composed pose in three turns: the middle joint bends until the limb has the right length, the
// upper one swings it onto the target, and then twists it towards the pole.
func (b *blend) solve(ik *IK, end int, world []affine.Matrix) {
	upper, middle, weight := int(ik.Upper), int(ik.Middle), float64(ik.Weight)
	at := func(node int) mgl64.Vec3 { return affine.Wide(world[node].Translation()) }
	root := at(upper)
	first, second := at(middle).Sub(root), at(end).Sub(at(middle))
	a, c := first.Len(), second.Len()
	if !(a*c > 0) || math.IsInf(a*c, 0) {
		return
	}
	reach := first.Add(second).Mul(1 - weight).Add(affine.Wide(ik.Target).Sub(root).Mul(weight))
	pole := affine.Wide(ik.Pole).Sub(root)

	hinge, bent := normalTo(first, second)
	if !bent && ik.HasPole {
		hinge, bent = normalTo(pole, first)
	}
	if !bent {
		hinge = anyNormal(first, &world[middle])
	}
	bend := math.Acos(mgl64.Clamp((reach.Dot(reach)-a*a-c*c)/(2*a*c), -1, 1))
	b.turn(world, middle, mgl64.QuatRotate(bend-angleAbout(hinge, first, second), hinge))

	limb := at(end).Sub(root)
	axis := limb.Cross(reach)
	if length := axis.Len(); length > 1e-9*limb.Len()*reach.Len() {
		axis = axis.Mul(1 / length)
	} else {
		axis = hinge
	}
	swing := mgl64.QuatRotate(angleAbout(axis, limb, reach), axis)
	if wanted, ok := normalTo(reach, pole); ok && ik.HasPole {
		// The hinge says which way the limb bends even while it is straight.
		along := reach.Normalize()
		swing = mgl64.QuatRotate(weight*angleAbout(along, swing.Rotate(hinge).Mul(-1), wanted), along).Mul(swing)
	}
	b.turn(world, upper, swing)

	if now := RotationOf(&world[end]); ik.Rotation != (mgl32.Quat{}) && now != (mgl32.Quat{}) {
		q := ik.Rotation.Mul(now.Conjugate())
		turn := quat{q.V[0], q.V[1], q.V[2], q.W}.scaled(ik.Weight)
		b.turn(world, end, mgl64.Quat{W: float64(turn.w), V: affine.Wide(mgl32.Vec3{turn.x, turn.y, turn.z})}.Normalize())
	}
}

// turn rotates a node and its descendants about the node's origin.
func (b *blend) turn(world []affine.Matrix, node int, q mgl64.Quat) {
	pivot := affine.Wide(world[node].Translation())
	by := affine.Compose(affine.Narrow(pivot.Sub(q.Rotate(pivot))), mgl32.Quat{W: float32(q.W), V: affine.Narrow(q.V)}, mgl32.Vec3{1, 1, 1})
	b.transformSubtree(world, node, &by)
}

// transformSubtree transforms a node and its descendants, in model space.
func (b *blend) transformSubtree(world []affine.Matrix, top int, by *affine.Matrix) {
	for node := top; node < len(b.joints); node++ {
		j, parent := &b.joints[node], b.rig.Parent(node)
		if j.inSubtree = node == top || parent >= top && b.joints[parent].inSubtree; j.inSubtree {
			was := world[node]
			world[node].SetProduct(by, &was)
		}
	}
}

// RotationOf returns a transform's rotation, without its scale or a mirror along X. It is zero if the transform is flat or not finite.
func RotationOf(m *affine.Matrix) mgl32.Quat {
	y, towards := affine.Wide(mgl32.Vec3{m[1], m[5], m[9]}), affine.Wide(mgl32.Vec3{m[2], m[6], m[10]})
	x, ok := normalTo(y, towards)
	if !ok {
		return mgl32.Quat{}
	}
	y = y.Normalize()
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, y, x.Cross(y)).Mat4())
	return mgl32.Quat{W: float32(q.W), V: affine.Narrow(q.V)}
}

// normalTo returns the direction of a × b, unless they are parallel.
func normalTo(a, b mgl64.Vec3) (normal mgl64.Vec3, ok bool) {
	normal = a.Cross(b)
	length := normal.Len()
	return normal.Mul(1 / length), length > parallelSine*a.Len()*b.Len()
}

// anyNormal returns a direction at right angles to v, as near to a joint's X axis as may be.
func anyNormal(v mgl64.Vec3, joint *affine.Matrix) (normal mgl64.Vec3) {
	for _, axis := range [...]mgl64.Vec3{affine.Wide(mgl32.Vec3{joint[0], joint[4], joint[8]}), {0, 0, 1}, {1, 0, 0}} {
		if side, ok := normalTo(v, axis); ok {
			return side.Cross(v).Normalize()
		}
	}
	return normal
}

// angleAbout returns the angle from a to b about an axis at right angles to both.
func angleAbout(axis, a, b mgl64.Vec3) float64 { return math.Atan2(axis.Dot(a.Cross(b)), a.Dot(b)) }
