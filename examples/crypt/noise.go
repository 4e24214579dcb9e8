package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

type (
	vec  = mgl32.Vec3
	vec2 = mgl32.Vec2
)

var up = vec{0, 1, 0}

// dice give the same numbers whenever they start from the same seeds.
type dice struct{ rand.PCG }

func newDice(a, b int) (d dice) {
	d.Seed(uint64(a)*0x9e3779b97f4a7c15+1, uint64(b)*0xc2b2ae3d27d4eb4f+1)
	return d
}

// roll returns a number from least up to most.
func (d *dice) roll(least, most float32) float32 {
	return mix(least, most, float32(d.Uint64()>>40)/(1<<24))
}

func (d *dice) chance(share float32) bool { return d.roll(0, 1) < share }

func (d *dice) angle() float32 { return d.roll(0, 2*math.Pi) }

// hash gives each point of a grid a number from -1 to 1.
func hash(i, j, seed int) float32 {
	h := uint32(i)*0x27d4eb2d ^ uint32(j)*0x165667b1 ^ uint32(seed)*0x9e3779b9
	h = (h ^ h>>15) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return float32((h^h>>16)>>8)/(1<<23) - 1
}

// noise wanders smoothly between -1 and 1, a number of times in each unit of u and of v, and then repeats.
func noise(u, v float32, waves, seed int) float32 {
	x, y := fraction(u)*float32(waves), fraction(v)*float32(waves)
	i, j := int(x), int(y)
	across, down := ease(0, 1, x-float32(i)), ease(0, 1, y-float32(j))
	row := func(j int) float32 { return mix(hash(i%waves, j, seed), hash((i+1)%waves, j, seed), across) }
	return mix(row(j%waves), row((j+1)%waves), down)
}

// fractal adds ever finer noise.
func fractal(u, v float32, waves, octaves, seed int) (sum float32) {
	for octave := range octaves {
		sum += noise(u, v, waves<<octave, seed+octave) * 0.6 / float32(octave+1)
	}
	return sum
}

func mix(a, b, share float32) float32 { return a + (b-a)*share }

func blend(a, b vec, share float32) vec { return a.Add(b.Sub(a).Mul(share)) }

// ease is 0 at from and 1 at to, whichever is greater, and level at both.
func ease(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// approach moves a number towards a goal by at most a step.
func approach(x, goal, step float32) float32 { return x + mgl32.Clamp(goal-x, -step, step) }

func sin(radians float32) float32 { return float32(math.Sin(float64(radians))) }

func cos(radians float32) float32 { return float32(math.Cos(float64(radians))) }

func abs(x float32) float32 { return max(x, -x) }

func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func floorOf(x float32) int { return int(math.Floor(float64(x))) }

func fraction(x float32) float32 { return x - float32(floorOf(x)) }

// ahead is the level direction of a heading, which is 0 towards +Z.
func ahead(heading float32) vec { return vec{sin(heading), 0, cos(heading)} }

func headingOf(way vec) float32 { return float32(math.Atan2(float64(way[0]), float64(way[2]))) }

// apart is the distance between two places on the ground.
func apart(a, b vec) float32 { return hypot(a[0]-b[0], a[2]-b[2]) }

// placed is the transform of what stands at a place and faces a heading.
func placed(at vec, heading float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(mgl32.HomogRotate3DY(heading))
}

func scaled(by float32) mgl32.Mat4 { return mgl32.Scale3D(by, by, by) }
