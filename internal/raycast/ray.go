// Package raycast finds where a ray first meets the triangles of a mesh, at rest or in a pose. It
// needs no device, and a cast allocates nothing.
package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
)

// A Ray is the points Origin + t × Direction for t from Near to Far. A hit lowers Far, so a later
// cast finds only what is nearer.
type Ray struct {
	Origin, Direction mgl64.Vec3
	Near, Far         float64

	inverse mgl64.Vec3
	// A triangle is tested after a shear that turns the direction into the axis z.
	x, y, z        int
	shearX, shearY float64
}

// NewRay takes a direction of any length but 0.
func NewRay(origin, direction mgl64.Vec3, near, far float64) Ray {
	r := Ray{Origin: origin, Direction: direction, Near: near, Far: far}
	for i, d := range direction {
		r.inverse[i] = math.Copysign(1e200, d) // An infinity would give NaN on the face of a box.
		if math.Abs(d) > 1e-200 {
			r.inverse[i] = 1 / d
		}
		if math.Abs(d) > math.Abs(direction[r.z]) {
			r.z = i
		}
	}
	if r.x, r.y = (r.z+1)%3, (r.z+2)%3; direction[r.z] < 0 {
		r.x, r.y = r.y, r.x
	}
	r.shearX, r.shearY = direction[r.x]*r.inverse[r.z], direction[r.y]*r.inverse[r.z]
	return r
}

// At is the point at t.
func (r *Ray) At(t float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

func rowsOf(m *affine.Matrix) (a, b, c mgl64.Vec3) {
	return affine.Wide(mgl32.Vec3(m[0:3])), affine.Wide(mgl32.Vec3(m[4:7])), affine.Wide(mgl32.Vec3(m[8:11]))
}

// Into returns the ray in the space that m transforms from, with the same t at each point. It reports
// false if m flattens that space.
func (r *Ray) Into(m *affine.Matrix) (Ray, bool) {
	if *m == affine.Identity {
		return *r, true
	}
	a, b, c := rowsOf(m)
	bc, ca, ab := b.Cross(c), c.Cross(a), a.Cross(b)
	volume := a.Dot(bc)
	if !(volume*volume > 1e-14*a.Dot(a)*b.Dot(b)*c.Dot(c)) {
		return Ray{}, false
	}
	undo := func(v mgl64.Vec3) mgl64.Vec3 {
		return bc.Mul(v[0]).Add(ca.Mul(v[1])).Add(ab.Mul(v[2])).Mul(1 / volume)
	}
	return NewRay(undo(r.Origin.Sub(affine.Wide(m.Translation()))), undo(r.Direction), r.Near, r.Far), true
}

// Span returns the part of the ray that is in a box. Rounding errs towards a hit.
func (r *Ray) Span(b *affine.Box) (enter, leave float64, ok bool) {
	enter, leave = r.Near, r.Far
	for i, inverse := range &r.inverse {
		from, to := float64(b.Min[i])-r.Origin[i], float64(b.Max[i])-r.Origin[i]
		slack := (math.Abs(from) + math.Abs(to)) * 0x1p-30
		if from, to = (from-slack)*inverse, (to+slack)*inverse; inverse < 0 {
			from, to = to, from
		}
		if from > enter {
			enter = from
		}
		if to < leave {
			leave = to
		}
	}
	return enter, leave, enter <= leave
}

// Touches reports whether the ray may meet a sphere that was worked out in single precision.
func (r *Ray) Touches(centre mgl32.Vec3, radius float32) bool {
	cx, cy, cz := float64(centre[0]), float64(centre[1]), float64(centre[2])
	x, y, z := cx-r.Origin[0], cy-r.Origin[1], cz-r.Origin[2]
	dx, dy, dz := r.Direction[0], r.Direction[1], r.Direction[2]
	t := (x*dx + y*dy + z*dz) / (dx*dx + dy*dy + dz*dz)
	if t < r.Near {
		t = r.Near
	} else if t > r.Far {
		t = r.Far
	}
	x, y, z = x-t*dx, y-t*dy, z-t*dz
	reach := float64(radius)*(1+0x1p-16) + (math.Abs(cx)+math.Abs(cy)+math.Abs(cz))*0x1p-22
	return x*x+y*y+z*z <= reach*reach
}

// Faces are the sides of a triangle that a ray can hit.
type Faces uint8

// The front is the side from which a triangle winds anticlockwise.
const (
	Front Faces = 1 << iota
	Back
)

// MirroredIf swaps the front and the back.
func (f Faces) MirroredIf(mirrored bool) Faces {
	if mirrored {
		return f&Front<<1 | f>>1
	}
	return f
}

// Triangle returns where the ray meets a triangle, and the weights of the corners there. No ray slips
// between two triangles that share an edge, since both work out the same products for it.
func (r *Ray) Triangle(corners *[3]mgl32.Vec3, faces Faces) (t float64, weights mgl32.Vec3, ok bool) {
	var x, y, z [3]float64
	for i := range corners {
		p := &corners[i]
		z[i] = float64(p[r.z]) - r.Origin[r.z]
		x[i] = float64(p[r.x]) - r.Origin[r.x] - r.shearX*z[i]
		y[i] = float64(p[r.y]) - r.Origin[r.y] - r.shearY*z[i]
	}
	// The conversions keep the compiler from fusing one product of a pair with the subtraction.
	u := float64(x[2]*y[1]) - float64(y[2]*x[1])
	v := float64(x[0]*y[2]) - float64(y[0]*x[2])
	w := float64(x[1]*y[0]) - float64(y[1]*x[0])
	front, back := u >= 0 && v >= 0 && w >= 0, u <= 0 && v <= 0 && w <= 0
	if front == back || front && faces&Front == 0 || back && faces&Back == 0 {
		return 0, weights, false
	}
	share := 1 / (u + v + w)
	t = (u*z[0] + v*z[1] + w*z[2]) * share * r.inverse[r.z]
	return t, affine.Narrow(mgl64.Vec3{u, v, w}.Mul(share)), t >= r.Near && t < r.Far
}

// A Hit is the triangle that a ray met at its Far.
type Hit struct {
	Corners [3]mgl32.Vec3
	UV      mgl32.Vec2
}

// Normal returns the unit normal of the triangle once m has transformed it, on the side that a direction comes from.
func (h *Hit) Normal(m *affine.Matrix, direction mgl64.Vec3) mgl32.Vec3 {
	a, b, c := rowsOf(m)
	edge := func(corner int) mgl64.Vec3 {
		e := affine.Wide(h.Corners[corner]).Sub(affine.Wide(h.Corners[0]))
		return mgl64.Vec3{a.Dot(e), b.Dot(e), c.Dot(e)}
	}
	normal := edge(1).Cross(edge(2))
	if !(normal.Len() > 0) {
		normal = direction
	}
	return affine.Narrow(normal.Mul(math.Copysign(1/normal.Len(), -normal.Dot(direction))))
}
