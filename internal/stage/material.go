package stage

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A material's textures are glTF's maps, then a game's own, then its arrays.
const (
	FirstCustomTexture = asset.MapCount
	FirstArrayTexture  = FirstCustomTexture + 4
	TextureCount       = FirstArrayTexture + 2
)

// Traits are what a material asks of the passes.
type Traits struct {
	Order       int     // lower is drawn first
	Padding     float32 // how far its shader may move a vertex
	ReadsBehind bool
	NoShadow    bool
}

// A MaterialSpec says what material to make. Its maps' Image fields are not read.
type MaterialSpec struct {
	asset.Material
	Traits
	Textures    [TextureCount]Ref
	MapSamplers bool // the maps say how they are sampled, in place of their textures
	Shader      Ref
	Terrain     bool
	Params      [8]mgl32.Vec4
}

// sampler says how t is sampled as the material's texture i.
func (spec *MaterialSpec) sampler(i int, t *Texture) asset.Sampler {
	if spec.MapSamplers && i < asset.MapCount {
		return spec.Maps[i].Sampler
	}
	return t.Sampler
}

// A Material is a descriptor set, and the features that it asks of a pipeline.
type Material struct {
	Traits
	Set      gpu.Set
	Program  *Program
	Features variant.Features
	Ticket   Ticket
	Additive bool

	constants gpu.Buffer
	textures  [TextureCount]Ref
	shader    Ref
	users     materialUsers
	cutout    *cutoutMips // of its base colour map, or nil
}

// materialConstants is the Material block of shaders/plateau/v1/material.glsl.
type materialConstants struct {
	baseColor                                           mgl32.Vec4
	emissive                                            mgl32.Vec3
	alphaCutoff                                         float32
	metallic, roughness, normalScale, occlusionStrength float32
	specular                                            mgl32.Vec3
	flags                                               uint32
	uvRows                                              [asset.MapCount][2]mgl32.Vec4
	params                                              [8]mgl32.Vec4
}

const materialBytes = 16 * (4 + 2*asset.MapCount + 8)

const (
	flagSpecularGlossiness = 1 << iota
	flagNormalMap
	flagNormalsXY
	flagNormalsSigned
	flagAdditive
	flagSmoothAlpha
	flagPlainMips
	flagCutoutMips
)

// NewMaterial makes a material that scope owns.
func (s *Stage) NewMaterial(scope ledger.Handle, name string, spec *MaterialSpec) (ledger.Handle, error) {
	h, slot, err := s.Materials.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	return kept(h, s.SetMaterial(slot, spec))
}

// SetMaterial gives a material new contents in a new set, so that frames in flight keep the old. On
// failure the material is unchanged.
func (s *Stage) SetMaterial(slot uint32, spec *MaterialSpec) error {
	if err := s.Materials.Afford(slot, s.bufferBytes(materialBytes)); err != nil {
		return err
	}
	m := Material{Traits: spec.Traits, Program: s.Shared.Standard, Features: features(spec), textures: spec.Textures, shader: spec.Shader}
	m.Additive = spec.Alpha == asset.Additive
	if spec.Terrain {
		m.Program = s.Shared.Terrain
	}
	if m.shader != 0 {
		s.Shaders.Hold(m.shader.Slot())
		m.Program = s.Shaders.Items[m.shader.Slot()]
	}
	for _, ref := range m.textures {
		if ref != 0 {
			s.Textures.Hold(ref.Slot())
			m.Ticket = max(m.Ticket, s.Textures.Items[ref.Slot()].Ticket)
		}
	}
	if m.Features&variant.Blended != 0 {
		s.BlendedMaterials++
	}
	err := s.describeMaterial(&m, spec)
	if err == nil {
		err = s.Materials.Charge(slot, int64(m.constants.Size))
	}
	if old := &s.Materials.Items[slot]; err == nil {
		m.users = old.users
		if m, *old = *old, m; old.Padding != m.Padding {
			s.repad(old.users)
		}
	}
	s.freeMaterial(&m)
	return err
}

func features(spec *MaterialSpec) variant.Features {
	all := spec.SpecularGlossiness
	for _, ref := range spec.Textures[asset.BaseColorMap+1 : asset.MapCount] {
		all = all || ref != 0
	}
	all = all && !spec.Unlit
	return variant.If(all, variant.AllMaps) |
		variant.If(all || spec.Textures[asset.BaseColorMap] != 0, variant.BaseMap) |
		variant.If(spec.Shader != 0 || spec.Terrain, variant.Custom) |
		variant.If(spec.Unlit, variant.Unlit) |
		variant.If(!all && spec.Roughness >= 1 && spec.Metallic == 0, variant.Matte) |
		variant.If(spec.DoubleSided, variant.TwoSided) |
		variant.If(spec.Alpha == asset.Mask, variant.Masked) |
		variant.If(spec.Alpha == asset.Blend || spec.Alpha == asset.Additive, variant.Blended)
}

func (s *Stage) describeMaterial(m *Material, spec *MaterialSpec) (err error) {
	var descriptors [1 + TextureCount]gpu.Descriptor
	for i, ref := range spec.Textures {
		want, standIn, kind := vk.ImageViewType2d, &s.Shared.White, "a plain texture"
		if i >= FirstArrayTexture {
			want, standIn, kind = vk.ImageViewType2dArray, &s.Shared.WhiteArray, "an array"
		}
		if ref == 0 {
			descriptors[1+i] = standIn.Describe(s.Shared.Exact)
			continue
		}
		t := &s.Textures.Items[ref.Slot()]
		if t.ViewType != want {
			return fmt.Errorf("texture %q is used where %s is needed", s.Textures.Name(ref.Slot()), kind)
		}
		if descriptors[1+i], err = s.Describe(t, spec.sampler(i, t)); err != nil {
			return err
		}
	}
	if s.alphaFlags(spec)&flagCutoutMips != 0 {
		slot := spec.Textures[asset.BaseColorMap].Slot()
		if m.cutout, err = s.holdCutoutMips(slot, textureCutoff(spec)); err != nil {
			return err
		}
		sampler, err := s.sampler(&s.Textures.Items[slot], spec.sampler(asset.BaseColorMap, &s.Textures.Items[slot]))
		if err != nil {
			return err
		}
		descriptors[1+cutoutTexture] = m.cutout.Describe(sampler)
	}
	if m.constants, err = s.Device.NewBuffer(gpu.Local, materialBytes, meter.Meshes); err != nil {
		return err
	}
	staged, err := s.Device.Stage(&m.constants, 0, materialBytes)
	if err != nil {
		return err
	}
	vk.Slice[materialConstants](staged)[0] = s.constantsOf(spec)
	descriptors[0] = m.constants.Describe(0, materialBytes)
	m.Set, err = s.Shared.MaterialSets.NewSet(descriptors[:])
	return err
}

func (s *Stage) constantsOf(spec *MaterialSpec) materialConstants {
	c := materialConstants{
		baseColor: spec.BaseColor, emissive: spec.Emissive, alphaCutoff: spec.AlphaCutoff,
		metallic: spec.Metallic, roughness: spec.Roughness, normalScale: spec.NormalScale, occlusionStrength: spec.OcclusionStrength,
		params: spec.Params,
	}
	for i := range spec.Maps {
		t, set := &spec.Maps[i].Transform, float32(spec.Maps[i].UVSet)
		c.uvRows[i] = [2]mgl32.Vec4{{t[0], t[1], t[2], set}, {t[3], t[4], t[5], set}}
	}
	if spec.SpecularGlossiness {
		c.flags, c.specular, c.roughness = flagSpecularGlossiness, spec.Specular, 1-spec.Glossiness
	}
	c.flags |= s.alphaFlags(spec)
	if spec.Alpha == asset.Additive {
		c.flags |= flagAdditive
	}
	if ref := spec.Textures[asset.NormalMap]; ref != 0 {
		c.flags |= flagNormalMap
		switch s.Textures.Items[ref.Slot()].Texels {
		case texfile.RG8, texfile.BC5:
			c.flags |= flagNormalsXY
		case texfile.BC5Signed:
			c.flags |= flagNormalsXY | flagNormalsSigned
		}
	}
	return c
}

func (s *Stage) freeMaterial(m *Material) {
	s.Device.RetireSet(&m.Set)
	s.Device.Retire(&m.constants)
	if m.cutout != nil {
		s.dropCutoutMips(m.textures[asset.BaseColorMap].Slot(), m.cutout)
	}
	if m.Features&variant.Blended != 0 {
		s.BlendedMaterials--
	}
	for _, ref := range m.textures {
		if ref != 0 {
			s.Textures.Drop(ref.Slot())
		}
	}
	if m.shader != 0 {
		s.Shaders.Drop(m.shader.Slot())
	}
}
