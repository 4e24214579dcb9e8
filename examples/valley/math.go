package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl32.Vec3

var up = vec{0, 1, 0}

func mix(a, b, share float32) float32 { return a + (b-a)*share }

// ease is 0 at from and 1 at to, whichever is greater, and level at both.
func ease(from, to, x float32) float32 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

func sin(radians float32) float32 { return float32(math.Sin(float64(radians))) }

func cos(radians float32) float32 { return float32(math.Cos(float64(radians))) }

func fraction(x float64) float32 { return float32(x - math.Floor(x)) }

func abs(x float32) float32 { return max(x, -x) }

func blend(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(share)) }

// rgb makes an sRGB colour linear.
func rgb(hex uint32) (linear mgl32.Vec3) {
	for i := range linear {
		c := float64(hex>>(16-8*i)&0xff) / 255
		linear[i] = float32(c / 12.92)
		if c > 0.04045 {
			linear[i] = float32(math.Pow((c+0.055)/1.055, 2.4))
		}
	}
	return linear
}

// ahead is the level direction of a heading.
func ahead(heading float32) vec { return vec{sin(heading), 0, -cos(heading)} }

func headingOf(x, z float64) float32 { return float32(math.Atan2(x, -z)) }

// placement stands a model that faces +Z at a position, facing along a heading.
func placement(at vec, heading, size float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(mgl32.HomogRotate3DY(math.Pi - heading)).Mul4(mgl32.Scale3D(size, size, size))
}

func toFloat64(v vec) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func toFloat32(v mgl64.Vec3) vec { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }
