package anim

import (
	"math"

	"github.com/plateau/plateau/internal/affine"
)

// vec and quat have fields where mgl32 has arrays, so that the compiler keeps them in registers.
type (
	vec  struct{ x, y, z float32 }
	quat struct{ x, y, z, w float32 }
)

// A joint is a node's local transform while a pose is built.
type joint struct {
	translation vec
	rotation    quat // of unit length
	scale       vec
	turnShare   float32 // the total weight of the tracks that have driven the rotation
	moved       bool    // by a track or an override
	inSubtree   bool    // during transformSubtree
}

const transformPaths = 1<<Translation | 1<<Rotation | 1<<Scale

// replace takes the parts of t whose bits are set in paths.
func (j *joint) replace(t *Transform, paths uint8) {
	if paths&(1<<Translation) != 0 {
		j.translation = vecOf(t.Translation[:])
	}
	if paths&(1<<Rotation) != 0 {
		r := &t.Rotation
		j.rotation = quat{r.V[0], r.V[1], r.V[2], r.W}.unit()
	}
	if paths&(1<<Scale) != 0 {
		j.scale = vecOf(t.Scale[:])
	}
}

// vec returns the translation or the scale.
func (j *joint) vec(path Path) *vec {
	if path == Scale {
		return &j.scale
	}
	return &j.translation
}

// compose is [affine.Compose] without the copies through memory.
func (j *joint) compose(m *affine.Matrix) {
	q, s := j.rotation, j.scale
	x, y, z := q.x+q.x, q.y+q.y, q.z+q.z
	xx, yy, zz := x*q.x, y*q.y, z*q.z
	m[0], m[5], m[10] = (1-yy-zz)*s.x, (1-xx-zz)*s.y, (1-xx-yy)*s.z
	m[1], m[4] = (x*q.y-z*q.w)*s.y, (x*q.y+z*q.w)*s.x
	m[2], m[8] = (x*q.z+y*q.w)*s.z, (x*q.z-y*q.w)*s.x
	m[6], m[9] = (y*q.z-x*q.w)*s.z, (y*q.z+x*q.w)*s.y
	m[3], m[7], m[11] = j.translation.x, j.translation.y, j.translation.z
}

func vecOf(v []float32) vec {
	_ = v[2]
	return vec{v[0], v[1], v[2]}
}

func quatOf(v []float32) quat {
	_ = v[3]
	return quat{v[0], v[1], v[2], v[3]}
}

func (a vec) lerp(b vec, t float32) vec {
	return vec{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t, a.z + (b.z-a.z)*t}
}

func (a quat) dot(b quat) float32 { return (a.x*b.x + a.y*b.y) + (a.z*b.z + a.w*b.w) }

// sum returns s × a + t × b.
func (a quat) sum(s float32, b quat, t float32) quat {
	return quat{s*a.x + t*b.x, s*a.y + t*b.y, s*a.z + t*b.z, s*a.w + t*b.w}
}

// unit scales a to unit length. One that is zero or not finite becomes no rotation.
func (a quat) unit() quat {
	x, y, z, w := float64(a.x), float64(a.y), float64(a.z), float64(a.w)
	squared := x*x + y*y + z*z + w*w
	if squared > 0 && squared <= math.MaxFloat64 {
		s := 1 / math.Sqrt(squared)
		return quat{float32(x * s), float32(y * s), float32(z * s), float32(w * s)}
	}
	return quat{w: 1}
}

// slerp turns from a towards b by the shorter way, at an even speed. Both are of unit length.
func (a quat) slerp(b quat, t float32) quat {
	cosine := a.dot(b)
	if cosine < 0 {
		cosine, b = -cosine, quat{-b.x, -b.y, -b.z, -b.w}
	}
	// Halve the arc until the series is accurate enough, which takes at most two
	// rounds.
	for cosine < seriesCosine {
		cosine = float32(math.Sqrt(float64(0.5 + 0.5*cosine)))
		s := 0.5 / cosine
		if middle := a.sum(s, b, s); t < 0.5 {
			b, t = middle, 2*t
		} else {
			a, t = middle, 2*t-1
		}
	}
	return a.sum(seriesFor(1-t).at(cosine-1), b, seriesFor(t).at(cosine-1))
}

// A series gives slerp's factor sin tθ / sin θ for one t, in powers of e = cos θ − 1. It starts with t,
// and each i-th coefficient is the one before × (t² − i²) / (i (2i + 1)).
type series struct{ t, first, second, third float32 }

// seriesCosine is the least cos θ at which a series is good to 4e-7.
const seriesCosine = 0.92

func seriesFor(t float32) series {
	tt := t * t
	first := t * (tt - 1) * (1.0 / 3)
	second := first * (tt - 4) * (1.0 / 10)
	return series{t, first, second, second * (tt - 9) * (1.0 / 21)}
}

func (s series) at(e float32) float32 { return (s.t + s.first*e) + (s.second+s.third*e)*(e*e) }
