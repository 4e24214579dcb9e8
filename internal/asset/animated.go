package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Factor is a value of a material that can change during play.
type Factor uint8

// The factors. Each is one number, unless it says otherwise.
const (
	BaseColorFactor Factor = iota // 4 numbers
	EmissiveFactor                // a colour and its strength
	MetallicFactor
	RoughnessFactor
	NormalScaleFactor
	OcclusionStrengthFactor
	AlphaCutoffFactor
	GlossySpecularFactor // a colour
	GlossinessFactor
	ClearcoatFactor
	ClearcoatRoughnessFactor
	ClearcoatNormalScaleFactor
	SheenColorFactor // a colour
	SheenRoughnessFactor
	SpecularStrengthFactor
	SpecularColorFactor // a colour
	IORFactor
	TransmissionFactor
	ThicknessFactor
	DispersionFactor
	AttenuationColorFactor // a colour
	AttenuationDistanceFactor
	IridescenceFactor
	IridescenceIORFactor
	IridescenceThicknessMinFactor
	IridescenceThicknessMaxFactor
	AnisotropyFactor
	AnisotropyRadiansFactor

	// TransformFactor plus the index of a map is that map's offset, rotation and scale: 5 numbers.
	TransformFactor
)

// A Binding makes one of a material's factors follow one of the document's properties.
type Binding struct {
	Material int
	Factor   Factor
	Property int
}

// A Visibility makes a node, and all beneath it, show only while a property is at least a half.
type Visibility struct{ Node, Property int }

// A Mapping is the material that a part has in one of the document's variants.
type Mapping struct{ Variant, Material int }

const unbounded = math.MaxFloat32

// numbers returns where a factor below TransformFactor is kept, which is one of the two results, and its range.
func (m *Material) numbers(f Factor) (scalar *float32, color []float32, least, most float32) {
	scalars := [TransformFactor]*float32{
		MetallicFactor: &m.Metallic, RoughnessFactor: &m.Roughness, NormalScaleFactor: &m.NormalScale,
		OcclusionStrengthFactor: &m.OcclusionStrength, AlphaCutoffFactor: &m.AlphaCutoff, GlossinessFactor: &m.Glossiness,
		ClearcoatFactor: &m.Clearcoat, ClearcoatRoughnessFactor: &m.ClearcoatRoughness, ClearcoatNormalScaleFactor: &m.ClearcoatNormalScale,
		SheenRoughnessFactor: &m.SheenRoughness, SpecularStrengthFactor: &m.SpecularStrength, IORFactor: &m.IOR,
		TransmissionFactor: &m.Transmission, ThicknessFactor: &m.Thickness, DispersionFactor: &m.Dispersion,
		AttenuationDistanceFactor: &m.AttenuationDistance, IridescenceFactor: &m.Iridescence, IridescenceIORFactor: &m.IridescenceIOR,
		IridescenceThicknessMinFactor: &m.IridescenceThicknessMin, IridescenceThicknessMaxFactor: &m.IridescenceThicknessMax,
		AnisotropyFactor: &m.Anisotropy, AnisotropyRadiansFactor: &m.AnisotropyRadians,
	}
	switch f {
	case BaseColorFactor:
		return nil, m.BaseColor[:], 0, unbounded
	case EmissiveFactor:
		return nil, m.Emissive[:], 0, unbounded
	case GlossySpecularFactor:
		return nil, m.Specular[:], 0, unbounded
	case SheenColorFactor:
		return nil, m.SheenColor[:], 0, unbounded
	case SpecularColorFactor:
		return nil, m.SpecularColor[:], 0, unbounded
	case AttenuationColorFactor:
		return nil, m.AttenuationColor[:], 0, 1
	case NormalScaleFactor, ClearcoatNormalScaleFactor, AnisotropyRadiansFactor:
		return scalars[f], nil, -unbounded, unbounded
	case IORFactor, IridescenceIORFactor:
		return scalars[f], nil, 1, unbounded
	case AlphaCutoffFactor, ThicknessFactor, DispersionFactor, AttenuationDistanceFactor, IridescenceThicknessMinFactor, IridescenceThicknessMaxFactor:
		return scalars[f], nil, 0, unbounded
	default:
		return scalars[f], nil, 0, 1
	}
}

// Get returns the numbers of a factor below TransformFactor. Emission's strength is given as 1.
func (m *Material) Get(f Factor) []float32 {
	scalar, color, _, _ := m.numbers(f)
	if scalar != nil {
		return []float32{*scalar}
	}
	numbers := append([]float32(nil), color...)
	if f == EmissiveFactor {
		return append(numbers, 1)
	}
	return numbers
}

// Set changes a factor, within its range, which a spline or a blend of clips can leave.
func (m *Material) Set(f Factor, v []float32) {
	if f >= TransformFactor {
		transform := &m.Maps[f-TransformFactor].Transform
		*transform = UVTransform(mgl32.Vec2(v), float64(v[2]), mgl32.Vec2(v[3:]))
		for i, number := range transform {
			transform[i] = clamp(number, -unbounded, unbounded)
		}
		return
	}
	scalar, color, least, most := m.numbers(f)
	if f == IORFactor && v[0] == 0 {
		least = 0
	}
	if scalar != nil {
		*scalar = clamp(v[0], least, most)
	}
	strength := float32(1)
	if f == EmissiveFactor {
		strength = max(v[3], 0)
	}
	for i := range color {
		color[i] = clamp(v[i]*strength, least, most)
	}
}

// clamp takes NaN as 0.
func clamp(v, least, most float32) float32 {
	if math.IsNaN(float64(v)) {
		v = 0
	}
	return min(max(v, least), most)
}

// UVTransform is a Map's Transform that scales, then rotates, then offsets.
func UVTransform(offset mgl32.Vec2, radians float64, scale mgl32.Vec2) [6]float32 {
	sin, cos := float32(math.Sin(radians)), float32(math.Cos(radians))
	return [6]float32{cos * scale[0], sin * scale[1], offset[0], -sin * scale[0], cos * scale[1], offset[1]}
}

// Get returns the numbers of the light that can change: its colour, intensity and range, and its inner and outer angles.
func (l *Light) Get() []float32 {
	return []float32{l.Color[0], l.Color[1], l.Color[2], l.Intensity, l.Range, l.InnerRadians, l.OuterRadians}
}

// Set changes the numbers that Get returns, within their ranges.
func (l *Light) Set(v []float32) {
	for i := range l.Color {
		l.Color[i] = clamp(v[i], 0, unbounded)
	}
	if l.Intensity = clamp(v[3], 0, unbounded); l.Kind != Directional {
		l.Range = clamp(v[4], 0, unbounded)
	}
	if l.Kind == Spot {
		l.OuterRadians = clamp(v[6], 0, math.Pi/2)
		l.InnerRadians = clamp(v[5], 0, l.OuterRadians)
	}
}
