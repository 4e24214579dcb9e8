package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// Bounds are the points within Radius of a box, in world space. They stand for a sphere or a box alike.
type Bounds struct {
	Sphere
	Half mgl32.Vec3 // of the box's size
}

// BoundsOf returns the bounds of a box.
func BoundsOf(b *affine.Box) Bounds {
	return Bounds{Sphere{Centre: b.Centre()}, b.Max.Sub(b.Min).Mul(0.5)}
}

// Reach is how far the bounds extend from their centre along a unit vector.
func (b *Bounds) Reach(x, y, z float64) float64 {
	return float64(b.Radius) + math.Abs(x)*float64(b.Half[0]) + math.Abs(y)*float64(b.Half[1]) + math.Abs(z)*float64(b.Half[2])
}

// Widen moves every side of the frustum outwards.
func (f *Frustum) Widen(metres float32) {
	for i := range f.sides() {
		f.planes[i].offset += float64(metres)
	}
}

func (p *plane) along(v mgl32.Vec3) float64 {
	return p.x*float64(v[0]) + p.y*float64(v[1]) + p.z*float64(v[2])
}

// SetSwept makes f all that a view's frustum passes through as it moves without end in a direction.
// Swept towards a light, that is all that can cast a shadow into the view.
func (f *Frustum) SetSwept(view *Frustum, direction mgl32.Vec3) {
	f.count = 0
	sides := view.sides()
	for i := range sides {
		trailing := &sides[i]
		inwards := trailing.along(direction)
		if inwards < 0 {
			continue
		}
		f.planes[f.count] = *trailing
		f.count++
		// Each edge between a trailing side and a leading one sweeps out a plane. Opposite sides share no edge.
		for k := range sides {
			leading := &sides[k]
			outwards := -leading.along(direction)
			if outwards <= 0 || k/2 == i/2 {
				continue
			}
			x, y, z := outwards*trailing.x+inwards*leading.x, outwards*trailing.y+inwards*leading.y, outwards*trailing.z+inwards*leading.z
			if length := math.Sqrt(x*x + y*y + z*z); length > 1e-9 {
				f.planes[f.count] = plane{x / length, y / length, z / length, (outwards*trailing.offset + inwards*leading.offset) / length}
				f.count++
			}
		}
	}
}

// Crossing returns the distances between which bounds may touch the frustum as they move along a
// unit vector. If they never do, from is greater than to.
func (f *Frustum) Crossing(b *Bounds, direction mgl32.Vec3) (from, to float64) {
	to = math.MaxFloat32
	for i := range f.sides() {
		p := &f.planes[i]
		inside, inwards := p.along(b.Centre)+p.offset+b.Reach(p.x, p.y, p.z), p.along(direction)
		switch {
		case inwards > 0 && inside+from*inwards < 0:
			from = -inside / inwards
		case inwards < 0 && inside+to*inwards < 0:
			to = -inside / inwards
		case inwards == 0 && inside < 0:
			return 1, 0
		}
	}
	return from, to
}
