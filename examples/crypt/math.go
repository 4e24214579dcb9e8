package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type (
	vec  = mgl32.Vec3
	vec2 = mgl32.Vec2
)

var up = vec{0, 1, 0}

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
