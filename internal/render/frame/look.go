package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/table"
)

// A Look says how a view's light becomes its picture.
type Look struct {
	Gain    float32 // the view's exposure over the frame's
	ToneMap ToneMap
	Scale   float32

	Bloom    float32 // the share of light that is spread
	Vignette float32
	Grades   [2]Grade
	Dither   bool

	AmbientOcclusion AmbientOcclusion

	TemporalAA   bool
	AutoExposure AutoExposure
}

// AmbientOcclusion is off while it is zero.
type AmbientOcclusion struct{ Radius float32 }

// AutoExposure is off while it is zero. Its speeds are in stops a second.
type AutoExposure struct{ MinStops, MaxStops, UpSpeed, DownSpeed float32 }

// ToneMap numbers the tone maps as the shaders do.
type ToneMap uint32

// The tone maps. A material's shader has the first three, and only the composite pass has the rest.
const (
	Neutral ToneMap = iota + 1
	ACES
	Clamp
	AgX
)

// A Grade is a texture that holds a grading table, and its share in the picture. It is zero while it has none.
type Grade struct {
	LUT    table.Ref
	Weight float32
}

// Brightest is what exposed light is cut to. It is far beyond white, and no product of it overflows in a shader.
const Brightest = 1e15

// Capped cuts light to [Brightest].
func Capped(light mgl32.Vec3) mgl32.Vec3 {
	for i, x := range light {
		light[i] = min(max(x, -Brightest), Brightest)
	}
	return light
}

// Expose turns light of the frame into light of the view.
func (l *Look) Expose(light mgl32.Vec3) mgl32.Vec3 {
	if l.Gain == 1 {
		return light
	}
	return Capped(light.Mul(l.Gain))
}
