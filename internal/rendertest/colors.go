package rendertest

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Some linear colours.
var (
	Black = mgl32.Vec3{}
	White = mgl32.Vec3{1, 1, 1}
	Red   = mgl32.Vec3{1, 0, 0}
	Green = mgl32.Vec3{0, 1, 0}
	Blue  = mgl32.Vec3{0, 0, 1}
)

// Grey is a share of white.
func Grey(level float64) mgl32.Vec3 { return White.Mul(float32(level)) }

// Encode returns the pixel for a linear colour.
func Encode(linear mgl32.Vec3) color.RGBA {
	channel := func(c float32) uint8 {
		v := min(max(float64(c), 0), 1)
		if v <= 0.0031308 {
			return uint8(12.92*v*255 + 0.5)
		}
		return uint8((1.055*math.Pow(v, 1/2.4)-0.055)*255 + 0.5)
	}
	return color.RGBA{channel(linear[0]), channel(linear[1]), channel(linear[2]), 255}
}

// Decode returns the linear light of a level of sRGB.
func Decode(level uint8) float64 {
	v := float64(level) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}
