package main

import "math"

// hash turns a point of a grid into 64 bits that look random.
func hash(i, j int64, seed uint64) uint64 {
	h := uint64(i)*0x9e3779b97f4a7c15 ^ uint64(j)*0xc2b2ae3d27d4eb4f ^ seed*0x165667b19e3779f9
	h = (h ^ h>>31) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return h ^ h>>32
}

// A random gives the same numbers whenever it starts from the same value, so a cell always fills alike.
type random uint64

// between returns a number from least up to most.
func (d *random) between(least, most float32) float32 {
	*d++
	return least + (most-least)*float32(hash(int64(*d), 0, 1)>>40)/(1<<24)
}

func (d *random) chance(share float32) bool { return d.between(0, 1) < share }

func (d *random) angle() float32 { return d.between(0, 2*math.Pi) }

// noise wanders smoothly between -1 and 1, about once for each unit of x or z.
func noise(x, z float64, seed uint64) float32 {
	left, near := math.Floor(x), math.Floor(z)
	i, j := int64(left), int64(near)
	corner := func(i, j int64) float32 { return float32(hash(i, j, seed)>>40)/(1<<23) - 1 }
	u, v := ease(0, 1, float32(x-left)), ease(0, 1, float32(z-near))
	return mix(mix(corner(i, j), corner(i+1, j), u), mix(corner(i, j+1), corner(i+1, j+1), u), v)
}

// fractal adds ever finer noise, each turned so that their grids do not line up.
func fractal(x, z float64, octaves int, seed uint64) (sum float32) {
	strength := float32(0.6)
	for range octaves {
		sum += strength * noise(x, z, seed)
		x, z, strength = 1.6*x+1.2*z+7.3, 1.6*z-1.2*x+3.1, strength/2
	}
	return sum
}
