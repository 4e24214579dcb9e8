package draco

import (
	"math"
	"math/bits"
)

// An octahedron is unfolded into a square, whose points stand for directions. The half towards +X is
// the diamond in the middle. Stored coordinates run from 0 to twice the radius.
type octahedron struct{ radius int32 }

func newOctahedron(quantizationBits int) octahedron { return octahedron{1<<(quantizationBits-1) - 1} }

func abs[T int32 | int64](v T) T { return max(v, -v) }

// direction returns the unit vector for stored coordinates.
func (o octahedron) direction(s, t int32) [3]float32 {
	scale := 1 / float32(o.radius)
	y, z := float32(float32(s)*scale)-1, float32(float32(t)*scale)-1
	x := 1 - float32(math.Abs(float64(y))) - float32(math.Abs(float64(z)))
	if x < 0 {
		y += float32(math.Copysign(1, float64(y))) * x
		z += float32(math.Copysign(1, float64(z))) * x
	}
	scale = 1 / float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))
	return [3]float32{x * scale, y * scale, z * scale}
}

// project returns the point for a vector, or for its reverse, measured from the square's centre.
func (o octahedron) project(v vector, reverse bool) (s, t int32) {
	const longest = 1 << 29
	if length := abs(v.x) + abs(v.y) + abs(v.z); length > longest {
		v = vector{v.x / (length / longest), v.y / (length / longest), v.z / (length / longest)}
	}
	r := o.radius
	x, y, z := r, int32(0), int32(0)
	if length := abs(v.x) + abs(v.y) + abs(v.z); length != 0 {
		x, y = int32(v.x*int64(r)/length), int32(v.y*int64(r)/length)
		if z = r - abs(x) - abs(y); v.z < 0 {
			z = -z
		}
	}
	if reverse {
		x, y, z = -x, -y, -z
	}
	if x >= 0 {
		s, t = y, z
	} else {
		if s = r - abs(z); y < 0 {
			s = -s
		}
		if t = r - abs(y); z < 0 {
			t = -t
		}
	}
	// The two halves of each side of the square are the same directions, and the format picks one.
	switch {
	case abs(s) == r && abs(t) == r:
		return r, r
	case s == -r && t > 0, s == r && t < 0:
		return s, -t
	case t == r && s < 0, t == -r && s > 0:
		return -s, t
	}
	return s, t
}

// mirror reflects a point in the nearest side of the diamond.
func (o octahedron) mirror(s, t int32) (int32, int32) {
	switch r := o.radius; {
	case s >= 0 && t >= 0:
		return r - t, r - s
	case s <= 0 && t <= 0:
		return -r - t, -r - s
	case s > 0:
		return t + r, s - r
	default:
		return t - r, s + r
	}
}

// rotate turns a point clockwise by quarter turns.
func rotate(s, t int32, turns int) (int32, int32) {
	switch turns & 3 {
	case 1:
		return t, -s
	case 2:
		return -s, -t
	case 3:
		return -t, s
	}
	return s, t
}

func (o octahedron) wrap(v int32) int32 {
	if v > o.radius {
		return v - 2*o.radius - 1
	}
	if v < -o.radius {
		return v + 2*o.radius + 1
	}
	return v
}

// correct turns a correction into stored coordinates. It applies where the guess, which is measured
// from the centre, has been moved into the diamond's bottom left quarter.
func (o octahedron) correct(value []int32, s, t int32) {
	outside := abs(s)+abs(t) > o.radius
	if outside {
		s, t = o.mirror(s, t)
	}
	turns := 0
	switch {
	case s >= 0 && t < 0:
		turns = 1
	case s > 0:
		turns = 2
	case t > 0:
		turns = 3
	}
	s, t = rotate(s, t, turns)
	if s, t = rotate(o.wrap(s+value[0]), o.wrap(t+value[1]), -turns); outside {
		s, t = o.mirror(s, t)
	}
	value[0], value[1] = s+o.radius, t+o.radius
}

func (d *decoder) predictNormals(a *attribute, method scheme) {
	steps := d.fixed(4)
	d.fixed(4) // the centre, which follows from steps
	if steps < 3 || steps >= 1<<30 || steps%2 == 0 {
		d.invalid("normals cannot have %d steps", steps)
	}
	o := newOctahedron(bits.Len32(steps))
	if method == fromPrevious {
		var last [2]int32
		for i := range a.count {
			d.poll(i)
			o.correct(a.value(i), last[0]-o.radius, last[1]-o.radius)
			last = [2]int32(a.value(i))
		}
		return
	}
	const byArea = 1
	if d.minor < 2 && d.byte() != byArea {
		d.unsupported("predicting a normal from one triangle")
	}
	reversed := d.flags()
	for i, corner := range a.order.corners {
		d.poll(i)
		var sum vector // of the normals of the triangles round the vertex, each as long as twice its area
		centre := d.positions.at(corner)
		for f := (fan{start: corner, corner: corner}); f.corner != none; f.advance(a.order.opposites) {
			p, q := d.positions.at(next(f.corner)).minus(centre), d.positions.at(previous(f.corner)).minus(centre)
			sum = vector{sum.x + p.y*q.z - p.z*q.y, sum.y + p.z*q.x - p.x*q.z, sum.z + p.x*q.y - p.y*q.x}
		}
		s, t := o.project(sum, reversed.next())
		o.correct(a.value(i), s, t)
	}
}
