package resource

import (
	"image"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/cutout"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// cutoutMips are a second set of a texture's mips, from half size down, for the materials that mask
// or blend with it. They are premultiplied, and for a mask their alpha is the share of texels that
// pass its cutoff. The texture's own mips stay as opaque materials need them.
//
// They count as the texture's bytes, and last as long as a material uses them.
type cutoutMips struct {
	gpu.Image
	cutoff   float32
	users    int
	exact    bool            // They were made from all of a streamed texture, though it now lacks its largest mips.
	outdated image.Rectangle // the area of the texture that has changed since they were drawn
}

// cutoutSlot is where a material binds its cut-out mips. A fragment shader already has the 16
// samplers that Metal allows, so they take the place of the last of a game's textures.
const cutoutSlot = firstArraySlot - 1

// alphaFlags returns the flags that tell shaders/plateau/v2/cutout.glsl how to read a base colour map.
func (s *Store) alphaFlags(spec *MaterialSpec) uint32 {
	if ref := spec.Textures[asset.BaseColorMap]; ref != 0 {
		return s.alphaFlagsOf(spec, &s.Textures.Items[ref.Slot()])
	}
	return 0
}

func (s *Store) alphaFlagsOf(spec *MaterialSpec, t *Texture) (flags uint32) {
	if spec.Alpha == asset.Opaque || spec.Alpha == asset.Mask && !(spec.AlphaCutoff > 0) {
		return 0
	}
	if !slices.Contains([]texfile.Format{texfile.RGBA8, texfile.RGBA16F, texfile.BC1, texfile.BC2, texfile.BC3, texfile.BC7}, t.Texels) {
		return 0
	}
	sampler := spec.sampler(asset.BaseColorMap, t)
	if !sampler.NearestMag {
		flags = shader.FlagSmoothAlpha
	}
	// A game's fragment shader may read any of its textures, given or not.
	taken := spec.Shader != 0 && s.Shaders.Items[spec.Shader.Slot()].OwnFragment || spec.Textures[FirstArrayTexture-1] != 0
	switch {
	case t.Levels == 1 || sampler.Mip == asset.MipNone:
		return flags
	case t.storedMips || t.IsTarget() || taken || spec.cutoffVaries():
		return flags | shader.FlagPlainMips
	}
	return flags | shader.FlagCutoutMips
}

// textureCutoff is the least alpha in a material's texture that passes its
// mask, or -1 if the material blends. It lies midway between two byte values,
// so that materials whose cutoffs differ by less share mips.
func textureCutoff(spec *MaterialSpec) float32 {
	if spec.Alpha != asset.Mask {
		return -1
	}
	if !(spec.BaseColor[3] >= spec.AlphaCutoff) {
		return 2
	}
	return float32(max(math.Ceil(float64(255*(spec.AlphaCutoff/spec.BaseColor[3])))-0.5, 0.5) / 255)
}

func (t *Texture) cutoutShape() gpu.ImageShape { return t.cutoutShapeFor(t.ImageShape) }

// cutoutShapeFor is the shape of the cut-out mips that the texture would have with an image of another size.
func (t *Texture) cutoutShapeFor(of gpu.ImageShape) gpu.ImageShape {
	shape := gpu.ImageShape{
		Format: vk.FormatR8g8b8a8Srgb, Width: of.Bounds(1).Dx(), Height: of.Bounds(1).Dy(), Levels: of.Levels - 1,
		Usage: t.Usage | vk.ImageUsageColorAttachment,
	}
	if t.Texels == texfile.RGBA16F {
		shape.Format = t.Format
	}
	return shape
}

// holdCutoutMips finds or makes a texture's mips for a cutoff. Even on failure, the caller must give
// the result to dropCutoutMips.
func (s *Store) holdCutoutMips(slot uint32, cutoff float32) (c *cutoutMips, err error) {
	d, t := s.Device, &s.Textures.Items[slot]
	for _, c := range t.cutouts {
		if c.cutoff == cutoff {
			c.users++
			return c, nil
		}
	}
	c = &cutoutMips{cutoff: cutoff, users: 1}
	shape := t.cutoutShape()
	if err := s.AffordImages(s.Textures.Table, slot, t.allBytes(), shape); err != nil {
		return c, err
	}
	if c.Image, err = d.NewImage(shape, meter.Textures, s.Textures.Name(slot)); err != nil {
		return c, err
	}
	if err := s.Textures.Charge(slot, t.allBytes()+c.Bytes()); err != nil {
		return c, err
	}
	if err := cutout.Prepare(&s.passes, &c.Image); err != nil {
		return c, err
	}
	t.cutouts = append(t.cutouts, c)
	if s.Ready(t.Ticket) { // If it is not, the end of its upload outdates the mips.
		c.outdated = t.Bounds(0)
		s.markUnfinished(t)
	}
	return c, nil
}

func (s *Store) dropCutoutMips(slot uint32, c *cutoutMips) {
	if c.users--; c.users > 0 {
		return
	}
	t := &s.Textures.Items[slot]
	t.cutouts = slices.DeleteFunc(t.cutouts, func(other *cutoutMips) bool { return other == c })
	s.Device.RetireImage(&c.Image)
	_ = s.Textures.Charge(slot, t.allBytes()) // a smaller charge is never refused
}

// outdateCutouts marks an area of a texture as changed, so that the next frame
// redraws the cut-out mips that cover it.
func (s *Store) outdateCutouts(t *Texture, area image.Rectangle) {
	for _, c := range t.cutouts {
		c.outdated = c.outdated.Union(area)
		s.markUnfinished(t)
	}
}

func (s *Store) drawCutouts(t *Texture) error {
	for _, c := range t.cutouts {
		if !c.outdated.Empty() {
			if err := cutout.Draw(&s.passes, &c.Image, &t.Image, s.Fallbacks.Nearest, c.cutoff, c.outdated); err != nil {
				return err
			}
			c.outdated = image.Rectangle{}
		}
	}
	return nil
}
