package main

import (
	"math"
	"math/rand/v2"
)

// A random gives the same numbers whenever it starts from the same seeds.
type random struct{ rand.PCG }

func newRandom(a, b int) (d random) {
	d.Seed(uint64(a)*0x9e3779b97f4a7c15+1, uint64(b)*0xc2b2ae3d27d4eb4f+1)
	return d
}

// between returns a number from least up to most.
func (d *random) between(least, most float32) float32 {
	return mix(least, most, float32(d.Uint64()>>40)/(1<<24))
}

func (d *random) chance(share float32) bool { return d.between(0, 1) < share }

func (d *random) angle() float32 { return d.between(0, 2*math.Pi) }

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
