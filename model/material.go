package model

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A Material is a handle to a surface's factors, textures and shader. The zero
// Material refers to nothing.
type Material struct{ sealedMaterial }

type sealedMaterial = seal.Box[ledger.Handle]

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes. Blended and additive surfaces are sorted from back to front, write no depth and
// cast no shadow.
const (
	Opaque AlphaMode = iota
	Masked           // drawn where alpha reaches the cutoff
	Blended
	Additive
)

// MaterialConfig describes glTF's metallic-roughness material. A zero field takes the default given
// beside it, so the zero value is matte white. Each map multiplies its factor.
type MaterialConfig struct {
	Name string

	BaseColor mgl32.Vec4 // linear; opaque white
	Metallic  float32    // 0, which also cancels the map's metalness
	Roughness float32    // 1; anything up to 0.05 is a mirror
	// Emissive is the light that the surface gives off, where 1 is about white at
	// any exposure. The default is black, which also cancels EmissiveMap.
	Emissive    mgl32.Vec3
	NormalScale float32 // 1

	// The maps use the first UV set, and must not be arrays or cubes. Those that hold numbers must
	// be tex.Linear.
	BaseColorMap         tex.Texture
	MetallicRoughnessMap tex.Texture // roughness in green, metallic in blue
	NormalMap            tex.Texture
	OcclusionMap         tex.Texture // in red
	EmissiveMap          tex.Texture

	// These are glTF's material extensions. Each costs nothing while it is zero, and an unlit material
	// ignores them. A material can have nine different textures in all its maps and Textures, or eight
	// if it masks or blends by a BaseColorMap.
	Clearcoat    Clearcoat
	Sheen        Sheen
	Specular     Specular
	IOR          float32 // the index of refraction, from 1; 1.5
	Transmission Transmission
	Iridescence  Iridescence
	Anisotropy   Anisotropy

	Alpha       AlphaMode
	AlphaCutoff float32 // 0.5
	DoubleSided bool
	// CullFront draws only the back faces, as the inside of a room or a hull around a model needs. The front
	// faces still cast shadows, unless NoShadows is set. A double-sided material cannot have it.
	CullFront bool
	Unlit     bool // shows its base colour at any exposure
	NoShadows bool // casts no shadows
	Order     int  // among opaque surfaces, or among blended ones and billboards (at 0), lower is drawn first

	// ExactColor keeps the tone map and the fog from changing an unlit material, as a marker or a sign
	// needs. A blended one is exact where its alpha is 1. An additive one cannot have it.
	ExactColor bool

	// Terrain blends the first four layers of Arrays[0] by the vertex colour, for stream.NewTerrain.
	Terrain bool

	// The remaining fields are for a game's own shader, which finds them as
	// material.params, texture0 to texture3, and array0. Only version 1 of the
	// shader interface has array1.
	Shader      Shader
	Params      [8]mgl32.Vec4
	Textures    [4]tex.Texture
	Arrays      [2]tex.Texture
	Padding     float32 // how far the shader may move a vertex, in metres, so that culling allows for it
	ReadsBehind bool    // the shader calls colorBehind or distanceBehind; it must be blended or additive
}

// NewMaterial makes a material, which holds its textures and its shader.
func NewMaterial(scope vkmem.Scope, config MaterialConfig) (Material, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		spec, err := config.resolve(s)
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewMaterial(seal.Open(scope), config.Name, &spec)
	})
	if err != nil {
		return Material{}, fmt.Errorf("model: material %q: %w", config.Name, err)
	}
	return Material{seal.Put(h)}, nil
}

// Update replaces all of the material but its name. It is cheap enough to call every frame. Frames
// already rendered are not changed. On failure the material stays as it was. [Material.SetValues] changes
// only its numbers.
//
// Zero fields take their defaults here too. To fade a surface right out, lower its alpha alone, or
// its actor's opacity.
func (m Material) Update(config MaterialConfig) error {
	err := stage.Change(seal.Open(m), func(s *stage.Stage, slot uint32) error {
		spec, err := config.resolve(s)
		if err != nil {
			return err
		}
		return s.Resources.SetMaterial(slot, &spec)
	})
	if err != nil {
		return fmt.Errorf("model: updating material %q: %w", seal.Open(m).Name(), err)
	}
	return nil
}

// check refuses traits that are out of range or contradict each other.
func (c *MaterialConfig) check() error {
	switch {
	case c.Alpha > Additive:
		return fmt.Errorf("there is no alpha mode %d", c.Alpha)
	case c.ReadsBehind && c.Alpha < Blended:
		return errors.New("only a blended or additive material can read what is behind it")
	case c.ExactColor && (!c.Unlit || c.Alpha == Additive):
		return errors.New("only an unlit material that is not additive can keep an exact colour")
	case c.CullFront && c.DoubleSided:
		return errors.New("a double-sided material cannot cull its front faces")
	case !(c.Padding >= 0):
		return fmt.Errorf("its padding is %g", c.Padding)
	}
	return nil
}

func (c *MaterialConfig) resolve(s *stage.Stage) (spec resource.MaterialSpec, err error) {
	if err := c.check(); err != nil {
		return spec, err
	}
	textures := [resource.TextureCount]tex.Texture{c.BaseColorMap, c.MetallicRoughnessMap, c.NormalMap, c.OcclusionMap, c.EmissiveMap}
	c.extensionMaps(&textures)
	copy(textures[resource.FirstCustomTexture:], c.Textures[:])
	copy(textures[resource.FirstArrayTexture:], c.Arrays[:])
	for i, t := range textures {
		if spec.Textures[i], err = table.RefOf(s.Resources.Textures.Table, seal.Open(t)); err != nil {
			return spec, err
		}
	}
	if spec.Shader, err = table.RefOf(s.Resources.Shaders.Table, seal.Open(c.Shader)); err != nil {
		return spec, err
	}
	spec.Terrain, spec.Exact, spec.Params = c.Terrain, c.ExactColor, c.Params
	spec.Traits = resource.Traits{Order: c.Order, Padding: c.Padding, ReadsBehind: c.ReadsBehind, NoShadow: c.NoShadows, CullFront: c.CullFront}

	m := asset.DefaultMaterial()
	m.BaseColor, m.Roughness = cmp.Or(c.BaseColor, m.BaseColor), cmp.Or(c.Roughness, m.Roughness)
	m.NormalScale, m.AlphaCutoff = cmp.Or(c.NormalScale, m.NormalScale), cmp.Or(c.AlphaCutoff, m.AlphaCutoff)
	m.Alpha, m.DoubleSided, m.Unlit = asset.AlphaMode(c.Alpha), c.DoubleSided, c.Unlit
	m.Metallic, m.Emissive = c.Metallic, c.Emissive
	m.Extensions, err = c.extensions()
	spec.Material = m
	return spec, err
}

// Valid reports whether the handle has been made and not yet released.
func (m Material) Valid() bool { return seal.Open(m).Valid() }

// String gives the kind and name, as in `material "steel"`. It is safe on any handle and goroutine.
func (m Material) String() string { return seal.Open(m).Describe("material") }

// LogValue makes package slog log the text of String.
func (m Material) LogValue() slog.Value { return slog.StringValue(m.String()) }

// Retain gives scope a handle of its own to the material.
func (m Material) Retain(scope vkmem.Scope) (Material, error) {
	h, err := seal.Open(m).Retain(seal.Open(scope))
	if err != nil {
		return Material{}, fmt.Errorf("model: retaining a material: %w", err)
	}
	return Material{seal.Put(h)}, nil
}

// Release invalidates the handle. The material is freed once no model or actor
// uses it. Releasing a zero or stale Material does nothing.
func (m Material) Release() { seal.Open(m).Release() }
