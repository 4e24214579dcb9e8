package stage

import (
	"image"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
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
	cutoff   float32 // the push constant of shaders/cutout.frag
	users    int
	first    vk.ImageView // of the first level
	source   gpu.Set
	pipeline vk.Pipeline
}

// cutoutTexture is where a material binds its cut-out mips. A fragment shader already has the 16
// samplers that Metal allows, so they take the place of the last of a game's textures.
const cutoutTexture = FirstArrayTexture - 1

// alphaFlags returns the flags that tell shaders/plateau/v1/cutout.glsl how to read a base colour map.
func (s *Stage) alphaFlags(spec *MaterialSpec) uint32 {
	if ref := spec.Textures[asset.BaseColorMap]; ref != 0 {
		return s.alphaFlagsOf(spec, &s.Textures.Items[ref.Slot()])
	}
	return 0
}

func (s *Stage) alphaFlagsOf(spec *MaterialSpec, t *Texture) (flags uint32) {
	if spec.Alpha == asset.Opaque || spec.Alpha == asset.Mask && !(spec.AlphaCutoff > 0) {
		return 0
	}
	if !slices.Contains([]texfile.Format{texfile.RGBA8, texfile.RGBA16F, texfile.BC1, texfile.BC2, texfile.BC3, texfile.BC7}, t.Texels) {
		return 0
	}
	sampler := spec.sampler(asset.BaseColorMap, t)
	if !sampler.NearestMag {
		flags = flagSmoothAlpha
	}
	// A game's fragment shader may read any of its textures, given or not.
	taken := spec.Shader != 0 && s.Shaders.Items[spec.Shader.Slot()].customFragment || spec.Textures[cutoutTexture] != 0
	switch {
	case t.Levels == 1 || sampler.Mip == asset.MipNone:
		return flags
	case t.storedMips || taken:
		return flags | flagPlainMips
	}
	return flags | flagCutoutMips
}

// textureCutoff is the least alpha in a material's texture that passes its mask, or -1 if it blends.
// It lies midway between two byte values, so that materials whose cutoffs differ by less share mips.
func textureCutoff(spec *MaterialSpec) float32 {
	if spec.Alpha != asset.Mask {
		return -1
	}
	if !(spec.BaseColor[3] >= spec.AlphaCutoff) {
		return 2
	}
	return float32(max(math.Ceil(float64(255*(spec.AlphaCutoff/spec.BaseColor[3])))-0.5, 0.5) / 255)
}

func (t *Texture) cutoutShape() gpu.ImageShape {
	shape := gpu.ImageShape{
		Format: vk.FormatR8g8b8a8Srgb, Width: t.Bounds(1).Dx(), Height: t.Bounds(1).Dy(), Levels: t.Levels - 1,
		Usage: t.Usage | vk.ImageUsageColorAttachment,
	}
	if t.Texels == texfile.RGBA16F {
		shape.Format = t.Format
	}
	return shape
}

// cutoutBytes is the device memory of the cut-out mips that a model's own images will get.
func (u *unpacking) cutoutBytes() (total int64, err error) {
	type cutoutUse struct {
		imageUse
		cutoff float32
	}
	counted := map[cutoutUse]bool{}
	for _, m := range u.parcel.Materials {
		spec := MaterialSpec{Material: m, MapSamplers: true}
		use := cutoutUse{useOf(&m, asset.BaseColorMap), textureCutoff(&spec)}
		if use.image < 0 || u.parcel.Images[use.image].Pixels == nil || counted[use] {
			continue
		}
		texture := u.spec(use.imageUse)
		t := Texture{Image: gpu.Image{ImageShape: u.textureShape(texture)}, Texels: texture.Pixels.Format, storedMips: len(texture.Pixels.Levels) > 1}
		if u.alphaFlagsOf(&spec, &t)&flagCutoutMips == 0 {
			continue
		}
		bytes, err := u.Device.ImageBytes(t.cutoutShape())
		if err != nil {
			return 0, err
		}
		counted[use], total = true, total+bytes
	}
	return total, nil
}

// holdCutoutMips finds or makes a texture's mips for a cutoff. Even on failure, the caller must give
// the result to dropCutoutMips.
func (s *Stage) holdCutoutMips(slot uint32, cutoff float32) (c *cutoutMips, err error) {
	d, t := s.Device, &s.Textures.Items[slot]
	for _, c := range t.cutouts {
		if c.cutoff == cutoff {
			c.users++
			return c, nil
		}
	}
	c = &cutoutMips{cutoff: cutoff, users: 1}
	shape := t.cutoutShape()
	bytes, err := d.ImageBytes(shape)
	if err == nil {
		err = s.Textures.Afford(slot, t.allBytes()+bytes)
	}
	if err != nil {
		return c, err
	}
	if c.pipeline, err = s.ScreenPipeline(s.Shared.Cutout, Variant{Color: shape.Format, Samples: 1}); err != nil {
		return c, err
	}
	if c.Image, err = d.NewImage(shape, meter.Textures, s.Textures.Name(slot)); err != nil {
		return c, err
	}
	if err := s.Textures.Charge(slot, t.allBytes()+c.Bytes()); err != nil {
		return c, err
	}
	if c.first, err = d.NewView(&c.Image, 0, 0); err != nil {
		return c, err
	}
	if c.source, err = s.Shared.ImageSets.NewSet([]gpu.Descriptor{t.Describe(s.Shared.Exact)}); err != nil {
		return c, err
	}
	if s.Ready(t.Ticket) { // otherwise the end of the upload draws them
		if err := d.Begin(); err != nil {
			return c, err
		}
		s.drawCutoutMips(t, c, t.Bounds(0))
	}
	t.cutouts = append(t.cutouts, c)
	return c, nil
}

func (s *Stage) dropCutoutMips(slot uint32, c *cutoutMips) {
	if c.users--; c.users > 0 {
		return
	}
	t := &s.Textures.Items[slot]
	t.cutouts = slices.DeleteFunc(t.cutouts, func(other *cutoutMips) bool { return other == c })
	s.Device.RetireSet(&c.source)
	s.Device.RetireView(&c.first)
	s.Device.RetireImage(&c.Image)
	_ = s.Textures.Charge(slot, t.allBytes()) // a smaller charge is never refused
}

// allBytes is the device memory of the texture and its cut-out mips.
func (t *Texture) allBytes() int64 {
	bytes := t.Bytes()
	for _, c := range t.cutouts {
		bytes += c.Bytes()
	}
	return bytes
}

// drawCutoutMips records the making of the texels that an area of the texture bears on.
func (s *Stage) drawCutoutMips(t *Texture, c *cutoutMips, area image.Rectangle) {
	d := s.Device
	area = image.Rect(area.Min.X*c.Width/t.Width, area.Min.Y*c.Height/t.Height,
		(area.Max.X*c.Width+t.Width-1)/t.Width, (area.Max.Y*c.Height+t.Height-1)/t.Height)
	d.Prepare(&t.Image, gpu.Sampled)
	d.Prepare(&c.Image, gpu.ColorTarget)
	s.drawScreen(gpu.Drawing{Area: area, Color: gpu.Attachment{View: c.first, Load: gpu.Load, Keep: true}}, c.pipeline, c.source, vk.BytesOf(&c.cutoff))
	d.Prepare(&c.Image, gpu.CopyTarget)
	d.UpdateMips(&c.Image, 0, area)
}
