package gltfbuild

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/go-gl/mathgl/mgl32"
)

// A Material leaves its zero fields at glTF's defaults, which are white, metallic and rough.
type Material struct {
	Name        string             `json:"name,omitempty"`
	PBR         PBR                `json:"pbrMetallicRoughness,omitzero"`
	Normal      *Map               `json:"normalTexture,omitempty"`
	Occlusion   *Map               `json:"occlusionTexture,omitempty"`
	EmissiveMap *Map               `json:"emissiveTexture,omitempty"`
	Emissive    mgl32.Vec3         `json:"emissiveFactor,omitzero"`
	AlphaMode   string             `json:"alphaMode,omitempty"` // "MASK" or "BLEND"
	AlphaCutoff *float32           `json:"alphaCutoff,omitempty"`
	DoubleSided bool               `json:"doubleSided,omitempty"`
	Extensions  MaterialExtensions `json:"extensions,omitzero"`
}

// PBR is the metallic-roughness model.
type PBR struct {
	BaseColor            mgl32.Vec4 `json:"baseColorFactor,omitzero"`
	BaseColorMap         *Map       `json:"baseColorTexture,omitempty"`
	Metallic             *float32   `json:"metallicFactor,omitempty"`
	Roughness            *float32   `json:"roughnessFactor,omitempty"`
	MetallicRoughnessMap *Map       `json:"metallicRoughnessTexture,omitempty"`
}

// MaterialExtensions are a material's.
type MaterialExtensions struct {
	Unlit              *struct{}           `json:"KHR_materials_unlit,omitempty"`
	Emission           *Emission           `json:"KHR_materials_emissive_strength,omitempty"`
	SpecularGlossiness *SpecularGlossiness `json:"KHR_materials_pbrSpecularGlossiness,omitempty"`

	Clearcoat    *Clearcoat    `json:"KHR_materials_clearcoat,omitempty"`
	Sheen        *Sheen        `json:"KHR_materials_sheen,omitempty"`
	Specular     *Specular     `json:"KHR_materials_specular,omitempty"`
	IOR          *IOR          `json:"KHR_materials_ior,omitempty"`
	Transmission *Transmission `json:"KHR_materials_transmission,omitempty"`
	Volume       *Volume       `json:"KHR_materials_volume,omitempty"`
	Dispersion   *Dispersion   `json:"KHR_materials_dispersion,omitempty"`
	Iridescence  *Iridescence  `json:"KHR_materials_iridescence,omitempty"`
	Anisotropy   *Anisotropy   `json:"KHR_materials_anisotropy,omitempty"`
}

// Emission multiplies a material's Emissive.
type Emission struct {
	Strength float32 `json:"emissiveStrength"`
}

// SpecularGlossiness takes the place of [PBR].
type SpecularGlossiness struct {
	Diffuse     mgl32.Vec4  `json:"diffuseFactor,omitzero"`
	DiffuseMap  *Map        `json:"diffuseTexture,omitempty"`
	Specular    *mgl32.Vec3 `json:"specularFactor,omitempty"`
	Glossiness  *float32    `json:"glossinessFactor,omitempty"`
	SpecularMap *Map        `json:"specularGlossinessTexture,omitempty"`
}

// A Map is a material's use of a texture.
type Map struct {
	Texture    int           `json:"index"`
	TexCoord   int           `json:"texCoord,omitempty"`
	Scale      *float32      `json:"scale,omitempty"`    // of a normal map
	Strength   *float32      `json:"strength,omitempty"` // of an occlusion map
	Extensions MapExtensions `json:"extensions,omitzero"`
}

// MapExtensions are a map's.
type MapExtensions struct {
	Transform *UVTransform `json:"KHR_texture_transform,omitempty"`
}

// A UVTransform scales, then rotates, then offsets. A zero Scale is 1.
type UVTransform struct {
	Offset   mgl32.Vec2 `json:"offset,omitzero"`
	Radians  float32    `json:"rotation,omitempty"`
	Scale    mgl32.Vec2 `json:"scale,omitzero"`
	TexCoord *int       `json:"texCoord,omitempty"`
}

// A Texture pairs an image with a sampler.
type Texture struct {
	Source     *int              `json:"source,omitempty"`
	Sampler    *int              `json:"sampler,omitempty"`
	Extensions TextureExtensions `json:"extensions,omitzero"`
}

// TextureExtensions are a texture's.
type TextureExtensions struct {
	DDS   *Source `json:"MSFT_texture_dds,omitempty"`
	WebP  *Source `json:"EXT_texture_webp,omitempty"`
	Basis *Source `json:"KHR_texture_basisu,omitempty"`
}

// A Source is an image in a format that needs an extension.
type Source struct {
	Image int `json:"source"`
}

// An Image has a URI or a BufferView.
type Image struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
}

// A Sampler holds OpenGL's numbers, such as 9728 for nearest and 33071 for clamp.
type Sampler struct {
	MagFilter int `json:"magFilter,omitempty"`
	MinFilter int `json:"minFilter,omitempty"`
	WrapS     int `json:"wrapS,omitempty"`
	WrapT     int `json:"wrapT,omitempty"`
}

// Unlit returns a material that shows a linear colour whatever the light.
func Unlit(r, g, b, a float32) Material {
	return Material{PBR: PBR{BaseColor: mgl32.Vec4{r, g, b, a}}, Extensions: MaterialExtensions{Unlit: &struct{}{}}}
}

// Matte returns a rough material that is not a metal.
func Matte(r, g, b float32) Material {
	return Material{PBR: PBR{BaseColor: mgl32.Vec4{r, g, b, 1}, Metallic: new(float32(0))}}
}

// AddMaterial adds m.
func (f *File) AddMaterial(m Material) int { return add(&f.Materials, m) }

// AddMap adds an image and a texture of it.
func (f *File) AddMap(i Image) *Map {
	return &Map{Texture: add(&f.Textures, Texture{Source: new(add(&f.Images, i))})}
}

// AddPNG is [File.AddMap] for a picture that is embedded as a PNG.
func (f *File) AddPNG(picture image.Image) *Map {
	return f.AddMap(Image{BufferView: new(f.AddView(PNG(picture))), MimeType: "image/png"})
}

// PNG encodes a picture.
func PNG(picture image.Image) []byte {
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, picture)
	return must(b.Bytes(), err)
}

// Checker returns a square picture of squares×squares squares, with a at the top left.
func Checker(side, squares int, a, b color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			picture.SetNRGBA(x, y, [2]color.NRGBA{a, b}[(x*squares/side+y*squares/side)%2])
		}
	}
	return picture
}
