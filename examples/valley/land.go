package main

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/stream"
)

const (
	groundCellMetres = 32
	campHeightMetres = 1.7 // above the water, which is at 0
)

// A land is the shape of a level's ground, as a function of the place in the world. It never
// changes, so fills on any goroutine can share it.
type land struct {
	*season
	stepMetres float64 // between the vertices of the nearest ground
}

// fromCamp is the distance to a point that is given relative to the camp.
func (l land) fromCamp(x, z, pointX, pointZ float64) float32 {
	x, z = x-l.site[0]-pointX, z-l.site[2]-pointZ
	return float32(math.Sqrt(x*x + z*z))
}

// height is rolling hills with ponds between them and ranges of mountains beyond. Around the camp it
// is shaped by hand: a clearing above a lake with an island, in a ring of peaks.
func (l land) height(x, z float64) float32 {
	away := l.fromCamp(x, z, 0, 0)
	h := 7 + 13*fractal(x/130, z/130, 3, l.seed)
	if away < 260 {
		h = mix(h, max(h, 2.5), ease(260, 160, away))
		lake := l.fromCamp(x, z, -14, -66) + 11*noise(x/31, z/31, l.seed+1)*ease(10, 45, away)
		h = mix(h, 1.2, ease(105, 52, lake))
		h = mix(h, -4.5, ease(63, 36, lake))
		h = mix(h, 1.6, ease(15, 3, l.fromCamp(x, z, 9, -66)))
		h = mix(h, campHeightMetres, ease(15, 5, l.fromCamp(x, z, 2, 2)))
	}
	if away > 170 {
		ranges := noise(x/1100, z/1100, l.seed+2) + 1.3*ease(1700, 1000, away)
		// The ring has a gap where the sun sets.
		gap := ease(0.08*away, 0.42*away, l.fromCamp(x, z, -0.37*float64(away), -0.93*float64(away)))
		if share := ease(0, 0.8, ranges) * ease(170, 1050, away) * mix(0.22, 1, gap); share > 0 {
			// Where one ridge crosses another there is a peak.
			ridge, spur := 1-abs(noise((x+z)/560, (x-z)/560, l.seed+3)), 1-abs(noise(x/170, z/170, l.seed+11))
			h += share * (30 + ridge*ridge*(120+130*spur) + 45*fractal(x/95, z/95, 2, l.seed+4))
		}
	}
	return h + 0.3*noise(x/3.7, z/3.7, l.seed+5)*ease(5, 14, away)
}

// floor is the height of the nearest ground as it is drawn, which is flat between its vertices.
func (l land) floor(x, z float64) float32 {
	step := l.stepMetres
	u, v := fraction(x/step), fraction(z/step)
	x, z = math.Floor(x/step)*step, math.Floor(z/step)*step
	first, last := l.height(x, z), l.height(x+step, z+step)
	if u > v {
		return first*(1-u) + l.height(x+step, z)*(u-v) + last*v
	}
	return first*(1-v) + l.height(x, z+step)*(v-u) + last*u
}

// wooded runs from 0 in the open to 1 in a forest.
func (l land) wooded(x, z float64) float32 {
	away := l.fromCamp(x, z, 0, 0)
	return ease(-0.2, 0.3, fractal(x/75, z/75, 2, l.seed+6)+0.3*ease(320, 120, away)) * ease(16, 36, away)
}

// cover is the shares of grass, meadow, sand and woodland floor on ground of a given height.
func (l land) cover(x, z float64, height float32) mgl32.Vec4 {
	sand := max(ease(0.85, 0.4, height), ease(3.6, 1.4, l.fromCamp(x, z, float64(firePlace[0]), float64(firePlace[2]))))
	woodland := 0.8 * l.wooded(x, z) * (1 - sand)
	meadow := ease(-0.4, 0.5, fractal(x/17, z/17, 2, l.seed+7)) * (1 - sand - woodland)
	return mgl32.Vec4{1 - meadow - sand - woodland, meadow, sand, woodland}
}

func (l land) fillGround(_ context.Context, _ stream.Cell, out *stream.Samples) error {
	for i := range out.Heights {
		x, z := out.At(i)
		out.Heights[i] = l.height(x, z)
		out.Weights[i] = l.cover(x, z, out.Heights[i])
	}
	return nil
}
