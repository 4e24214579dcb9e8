package gltfbuild

import "github.com/go-gl/mathgl/mgl32"

// Clearcoat is a layer of varnish.
type Clearcoat struct {
	Factor       float32 `json:"clearcoatFactor,omitempty"`
	Map          *Map    `json:"clearcoatTexture,omitempty"`
	Roughness    float32 `json:"clearcoatRoughnessFactor,omitempty"`
	RoughnessMap *Map    `json:"clearcoatRoughnessTexture,omitempty"`
	NormalMap    *Map    `json:"clearcoatNormalTexture,omitempty"`
}

// Sheen is a layer of fibres.
type Sheen struct {
	Color        *mgl32.Vec3 `json:"sheenColorFactor,omitempty"`
	ColorMap     *Map        `json:"sheenColorTexture,omitempty"`
	Roughness    float32     `json:"sheenRoughnessFactor,omitempty"`
	RoughnessMap *Map        `json:"sheenRoughnessTexture,omitempty"`
}

// Specular weighs and tints the reflection of what is not a metal.
type Specular struct {
	Factor   *float32    `json:"specularFactor,omitempty"`
	Map      *Map        `json:"specularTexture,omitempty"`
	Color    *mgl32.Vec3 `json:"specularColorFactor,omitempty"`
	ColorMap *Map        `json:"specularColorTexture,omitempty"`
}

// IOR is the index of refraction.
type IOR struct {
	IOR *float32 `json:"ior,omitempty"`
}

// Transmission lets light through.
type Transmission struct {
	Factor float32 `json:"transmissionFactor,omitempty"`
	Map    *Map    `json:"transmissionTexture,omitempty"`
}

// Volume gives what transmits a thickness.
type Volume struct {
	Thickness           float32     `json:"thicknessFactor,omitempty"`
	ThicknessMap        *Map        `json:"thicknessTexture,omitempty"`
	AttenuationDistance float32     `json:"attenuationDistance,omitempty"`
	AttenuationColor    *mgl32.Vec3 `json:"attenuationColor,omitempty"`
}

// Dispersion parts the colours in a volume.
type Dispersion struct {
	Dispersion float32 `json:"dispersion,omitempty"`
}

// Iridescence is a thin film.
type Iridescence struct {
	Factor       float32  `json:"iridescenceFactor,omitempty"`
	Map          *Map     `json:"iridescenceTexture,omitempty"`
	IOR          float32  `json:"iridescenceIor,omitempty"`
	ThicknessMin *float32 `json:"iridescenceThicknessMinimum,omitempty"`
	ThicknessMax *float32 `json:"iridescenceThicknessMaximum,omitempty"`
	ThicknessMap *Map     `json:"iridescenceThicknessTexture,omitempty"`
}

// Anisotropy stretches reflections.
type Anisotropy struct {
	Strength float32 `json:"anisotropyStrength,omitempty"`
	Radians  float32 `json:"anisotropyRotation,omitempty"`
	Map      *Map    `json:"anisotropyTexture,omitempty"`
}
