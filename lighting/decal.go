package lighting

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A Decal is a handle to a box that projects a material onto the surfaces in it. The zero Decal refers to nothing.
//
// The box is a cube of side 1 about the origin, under the decal's transform. Its picture faces +Z and
// stands upright, as on a model.Quad. Lit surfaces that are opaque or masked receive it, unless their
// shader is of version 1.
type Decal struct{ sealedDecal }

type sealedDecal = seal.Box[ledger.Handle]

// DecalChannels is a set of the properties of a surface that a decal changes.
type DecalChannels uint8

// The channels.
const (
	DecalColor  DecalChannels = 1 << iota
	DecalNormal               // It changes only with a NormalMap.
	DecalRoughness
	DecalMetallic
	DecalEmissive

	allDecalChannels = DecalEmissive<<1 - 1
)

// DecalConfig describes a decal as model.MaterialConfig does a material. A zero field takes the default
// given beside it, so the zero value is matte white paint. Each map multiplies its factor.
type DecalConfig struct {
	Name string // in reports

	BaseColor   mgl32.Vec4 // linear; opaque white. Its alpha, times the map's, is the decal's cover in every channel.
	Metallic    float32    // 0, which also cancels the map's metalness
	Roughness   float32    // 1
	Emissive    mgl32.Vec3 // 1 is about white at any exposure; black, which also cancels EmissiveMap
	NormalScale float32    // 1

	// The maps must not be arrays or cubes, and those that hold numbers must be tex.Linear. Each is
	// copied into the renderer's atlas, once for all the decals that use it, with 8 bits a channel
	// from 0 to 1. The decal appears when they have all been uploaded.
	BaseColorMap         tex.Texture
	MetallicRoughnessMap tex.Texture // roughness in green, metallic in blue
	NormalMap            tex.Texture
	EmissiveMap          tex.Texture

	Channels DecalChannels // those that it changes; all
	Mask     uint32        // the actors, layers and terrains whose masks share a bit with this receive it; 1
	Order    int           // a higher one covers a lower one, and within an order a newer decal covers an older

	// The decal fades out on surfaces that turn from its +Z by between these angles.
	FadeFromDegrees float32 // three quarters of FadeToDegrees
	FadeToDegrees   float32 // at most 180; 80
	// DepthFade is the share of the way from the box's middle to its front and back over which the decal fades out.
	DepthFade float32 // at most 1; 0.25
}

// NewDecal makes a decal, which holds its textures until it is released. It fails with
// vkmem.ErrPoolFull if render3d.Config.Decals has no room for it, or the atlas none for its textures.
func NewDecal(scope vkmem.Scope, config DecalConfig, transform mgl32.Mat4) (Decal, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		spec, err := config.spec(s)
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Scene.NewDecal(seal.Open(scope), config.Name, &spec, &transform)
	})
	if err != nil {
		return Decal{}, fmt.Errorf("lighting: decal %q: %w", config.Name, err)
	}
	return Decal{seal.Put(h)}, nil
}

// DecalTransform places a decal of a size, in metres, on a surface that has the given normal at a point.
// The picture's top is towards +Y, or on a floor towards -Z, and is then turned anticlockwise.
func DecalTransform(point, normal, size mgl32.Vec3, turnDegrees float32) mgl32.Mat4 {
	z := affine.UnitOr(normal, mgl32.Vec3{0, 1, 0})
	x := mgl32.Vec3{1, 0, 0}
	if level := (mgl32.Vec3{z[2], 0, -z[0]}); level.Len() > 1e-3 {
		x = level
	}
	y := z.Cross(x).Normalize()
	facing := mgl32.Mat4FromCols(y.Cross(z).Vec4(0), y.Vec4(0), z.Vec4(0), point.Vec4(1))
	return facing.Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(turnDegrees))).Mul4(mgl32.Scale3D(size[0], size[1], size[2]))
}

func (c *DecalConfig) spec(s *stage.Stage) (spec scene.DecalSpec, err error) {
	fadeTo := cmp.Or(c.FadeToDegrees, 80)
	fadeFrom, depthFade := cmp.Or(c.FadeFromDegrees, 0.75*fadeTo), cmp.Or(c.DepthFade, 0.25)
	switch {
	case !affine.Finite(c.BaseColor.Vec3()) || !affine.Finite(c.Emissive) || !affine.Finite(mgl32.Vec3{c.BaseColor[3], c.Metallic, c.Roughness}) || !affine.Finite(mgl32.Vec3{c.NormalScale}):
		return spec, errors.New("one of its colours or factors is not finite")
	case !(fadeFrom > 0 && fadeFrom <= fadeTo && fadeTo <= 180):
		return spec, fmt.Errorf("it fades from %v° to %v°, and the angles must rise within 0° to 180°", fadeFrom, fadeTo)
	case !(depthFade > 0 && depthFade <= 1):
		return spec, fmt.Errorf("its DepthFade is %v, and must be from 0 to 1", depthFade)
	case c.Channels&^allDecalChannels != 0:
		return spec, fmt.Errorf("there are no channels %#x", c.Channels&^allDecalChannels)
	}
	// A fade of no width would divide by zero.
	const leastFade = 1e-4
	cosine := func(degrees float32) float32 { return float32(math.Cos(float64(mgl32.DegToRad(degrees)))) }
	spec = scene.DecalSpec{
		BaseColor: cmp.Or(c.BaseColor, mgl32.Vec4{1, 1, 1, 1}), NormalScale: cmp.Or(c.NormalScale, 1),
		Roughness: mgl32.Clamp(cmp.Or(c.Roughness, 1), 0, 1), Metallic: mgl32.Clamp(c.Metallic, 0, 1),
		Channels: uint32(cmp.Or(c.Channels, allDecalChannels)), Mask: cmp.Or(c.Mask, scene.DefaultMask), Order: c.Order,
		FadeCosines: mgl32.Vec2{min(cosine(fadeTo), cosine(fadeFrom)-leastFade), cosine(fadeFrom)}, DepthFade: max(depthFade, leastFade),
	}
	for i, level := range spec.BaseColor {
		spec.BaseColor[i] = mgl32.Clamp(level, 0, 1)
	}
	for i, level := range c.Emissive {
		spec.Emissive[i] = max(level, 0)
	}
	for i, texture := range [...]tex.Texture{c.BaseColorMap, c.NormalMap, c.MetallicRoughnessMap, c.EmissiveMap} {
		if spec.Maps[i], err = table.RefOf(s.Resources.Textures.Table, seal.Open(texture)); err != nil {
			return spec, err
		}
	}
	return spec, nil
}

// Update replaces the decal's config. It keeps its name, transform, opacity and age. On failure it is unchanged.
func (d Decal) Update(config DecalConfig) error {
	err := stage.Change(seal.Open(d), func(s *stage.Stage, slot uint32) error {
		spec, err := config.spec(s)
		if err != nil {
			return err
		}
		return s.Scene.SetDecal(slot, &spec)
	})
	if err != nil {
		return fmt.Errorf("lighting: updating %v: %w", d, err)
	}
	return nil
}

// SetTransform moves the decal's box. One that is flat or not finite shows nothing.
func (d Decal) SetTransform(transform mgl32.Mat4) {
	if s, slot := stage.Find(seal.Open(d)); s != nil {
		s.Scene.Decals.Items[slot].Place(&transform)
	}
}

// SetOpacity fades the decal, from 1 as it starts to 0, where no pixel pays for it.
func (d Decal) SetOpacity(opacity float32) {
	if s, slot := stage.Find(seal.Open(d)); s != nil {
		s.Scene.Decals.Items[slot].Opacity = min(opacity, 1)
	}
}

// Valid reports whether the handle has been made and not yet released.
func (d Decal) Valid() bool { return seal.Open(d).Valid() }

// String gives the kind and name, as in `decal "scorch"`. It is safe on any handle and goroutine.
func (d Decal) String() string { return seal.Open(d).Describe("decal") }

// LogValue makes package slog log the text of String.
func (d Decal) LogValue() slog.Value { return slog.StringValue(d.String()) }

// Release removes the decal, and lets go of its textures. Releasing a zero or stale Decal does nothing.
func (d Decal) Release() { seal.Open(d).Release() }
