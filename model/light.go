package model

import (
	"github.com/go-gl/mathgl/mgl32"
)

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

// A Light is punctual, as in glTF. A frame is lit by those that it lists. Those cast no shadows: a lighting.Lamp does.
type Light struct {
	Kind      LightKind
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // in which a spot or directional light shines
	Color     mgl32.Vec3 // linear; black, the zero value, gives no light
	Intensity float32    // candela, or lux for a directional light
	Range     float32    // where it has faded to nothing; 0 for wherever it becomes too faint to see

	// A spot light fades out between these angles from its direction.
	InnerDegrees, OuterDegrees float32

	Mask uint32 // the views that it lights; 0 means 1
}
