package asset

import "github.com/go-gl/mathgl/mgl32"

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes, with the values of package model's. glTF has the first three.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
	Additive
)

// The maps of a material, as indices into Material.Maps.
const (
	BaseColorMap         = iota // sRGB
	MetallicRoughnessMap        // linear; sRGB when it holds specular and glossiness
	NormalMap                   // linear
	OcclusionMap                // linear
	EmissiveMap                 // sRGB

	// The extensions' maps follow, from the one that a material can least do without.
	TransmissionMap         // in red
	ClearcoatMap            // in red
	SheenColorMap           // sRGB
	AnisotropyMap           // the direction in red and green, and the strength in blue
	IridescenceMap          // in red
	SpecularColorMap        // sRGB
	SpecularMap             // in alpha
	ClearcoatNormalMap      // linear
	IridescenceThicknessMap // in green
	ThicknessMap            // in green
	ClearcoatRoughnessMap   // in green
	SheenRoughnessMap       // in alpha
	MapCount

	// CoreMapCount is the number of maps that need no extension.
	CoreMapCount = TransmissionMap
)

// A Material is glTF's, with every default filled in.
type Material struct {
	Name                string
	Extras              string // JSON, or empty
	BaseColor           mgl32.Vec4
	Metallic, Roughness float32
	Emissive            mgl32.Vec3 // already multiplied by its strength
	NormalScale         float32
	OcclusionStrength   float32
	Alpha               AlphaMode
	AlphaCutoff         float32
	DoubleSided, Unlit  bool
	Maps                [MapCount]Map

	// With SpecularGlossiness, BaseColor and its map hold the diffuse colour, and the
	// MetallicRoughnessMap holds specular and glossiness. The shader converts each pixel.
	SpecularGlossiness bool
	Specular           mgl32.Vec3
	Glossiness         float32

	Extensions
}

// Extensions are the factors of glTF's material extensions.
type Extensions struct {
	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale float32

	SheenColor     mgl32.Vec3
	SheenRoughness float32

	SpecularStrength float32
	SpecularColor    mgl32.Vec3
	IOR              float32 // 0 stands for infinity

	Transmission, Thickness, Dispersion float32
	AttenuationColor                    mgl32.Vec3
	AttenuationDistance                 float32 // 0 stands for infinity

	Iridescence, IridescenceIOR                      float32
	IridescenceThicknessMin, IridescenceThicknessMax float32 // in nanometres

	Anisotropy, AnisotropyRadians float32
}

// DefaultExtensions are the factors that change nothing.
func DefaultExtensions() Extensions {
	white := mgl32.Vec3{1, 1, 1}
	return Extensions{
		ClearcoatNormalScale: 1, SpecularStrength: 1, SpecularColor: white, IOR: 1.5, AttenuationColor: white,
		IridescenceIOR: 1.3, IridescenceThicknessMin: 100, IridescenceThicknessMax: 400,
	}
}

// IsSRGB reports whether a map's image is read as colour. Alpha is linear either way, so a map that
// reads only alpha shares the texture of a colour map that has the same image.
func (m *Material) IsSRGB(i int) bool {
	switch i {
	case BaseColorMap, EmissiveMap, SheenColorMap, SpecularColorMap:
		return true
	case MetallicRoughnessMap:
		return m.SpecularGlossiness
	case SpecularMap, SheenRoughnessMap:
		for _, color := range [...]int{BaseColorMap, EmissiveMap, SheenColorMap, SpecularColorMap} {
			if m.Maps[color].Image == m.Maps[i].Image {
				return true
			}
		}
	}
	return false
}

// DefaultMaterial is what glTF draws a primitive without a material with.
func DefaultMaterial() Material {
	m := Material{
		BaseColor: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1,
		NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5, Extensions: DefaultExtensions(),
	}
	for i := range m.Maps {
		m.Maps[i] = Map{Image: -1, Transform: [6]float32{0: 1, 4: 1}}
	}
	return m
}

// A Map is one use of an image.
type Map struct {
	Image     int
	UVSet     int        // 0 or 1
	Transform [6]float32 // two rows: u' = [0]u + [1]v + [2], v' = [3]u + [4]v + [5]
	Sampler   Sampler
}

// Wrap says what lies outside a texture.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// MipFilter says how mip levels are chosen.
type MipFilter uint8

// The mip filters.
const (
	MipLinear MipFilter = iota
	MipNearest
	MipNone
)

// A Sampler says how a map is read. Its zero value is trilinear and repeats.
type Sampler struct {
	NearestMag, NearestMin bool
	Mip                    MipFilter
	WrapU, WrapV           Wrap
}
