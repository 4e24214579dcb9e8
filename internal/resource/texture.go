package resource

import (
	"image"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// A Texture is an image that is always ready to be sampled, once its ticket is done.
type Texture struct {
	gpu.Image
	Texels  texfile.Format
	Sampler asset.Sampler
	Ticket  Ticket
	Domain  texfile.Domain // of a grading table
	Tiles   [tileUses]Tile // in the atlas of decals

	updates    uint64 // of its texels
	storedMips bool   // Some of its mips came from its file.
	cutouts    []*cutoutMips
	stream     *stream      // nil unless it is streamed
	coverage   *image.Alpha // nil unless rays need it
	inSet      setEntry
	self       table.Ref
	unfinished table.Link[table.Ref] // among the textures that need work before they are drawn
	moved      bool                  // Its materials' sets still point at its old image.
}

// IsTarget reports whether a view can be drawn into the texture.
func (t *Texture) IsTarget() bool { return t.Usage&vk.ImageUsageColorAttachment != 0 }

// IsHDRTarget reports whether the texture takes a view's light with no tone map.
func (t *Texture) IsHDRTarget() bool { return t.IsTarget() && t.Texels == texfile.RGBA16F }

// A TextureSpec says what texture to make.
type TextureSpec struct {
	Pixels  *texfile.Image // without Levels, the texture starts transparent black
	SRGB    bool           // where the format has such a form
	NoMips  bool
	Array   bool // even with one layer
	Flat    bool // only the first layer, as a plain 2D texture
	Target  bool
	Sampler asset.Sampler
	Now     bool // upload before returning, and keep no reference to Pixels
}

// formats gives each format's linear and sRGB form.
var formats = [...][2]vk.Format{
	texfile.RGBA8:      {vk.FormatR8g8b8a8Unorm, vk.FormatR8g8b8a8Srgb},
	texfile.R8:         {vk.FormatR8Unorm},
	texfile.RG8:        {vk.FormatR8g8Unorm},
	texfile.RGBA16F:    {vk.FormatR16g16b16a16Sfloat},
	texfile.BC1:        {vk.FormatBc1RgbaUnormBlock, vk.FormatBc1RgbaSrgbBlock},
	texfile.BC1Opaque:  {vk.FormatBc1RgbUnormBlock, vk.FormatBc1RgbSrgbBlock},
	texfile.BC2:        {vk.FormatBc2UnormBlock, vk.FormatBc2SrgbBlock},
	texfile.BC3:        {vk.FormatBc3UnormBlock, vk.FormatBc3SrgbBlock},
	texfile.BC4:        {vk.FormatBc4UnormBlock},
	texfile.BC4Signed:  {vk.FormatBc4SnormBlock},
	texfile.BC5:        {vk.FormatBc5UnormBlock},
	texfile.BC5Signed:  {vk.FormatBc5SnormBlock},
	texfile.BC6H:       {vk.FormatBc6hUfloatBlock},
	texfile.BC6HSigned: {vk.FormatBc6hSfloatBlock},
	texfile.BC7:        {vk.FormatBc7UnormBlock, vk.FormatBc7SrgbBlock},
}

// NewTexture makes a texture that scope owns.
func (s *Store) NewTexture(scope ledger.Handle, name string, spec TextureSpec) (ledger.Handle, error) {
	h, slot, err := s.Textures.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	if err := s.AffordImages(s.Textures.Table, slot, 0, s.textureShape(spec)); err != nil {
		return table.Keep(h, err)
	}
	return table.Keep(h, s.fillTexture(slot, spec))
}

func (s *Store) textureShape(spec TextureSpec) gpu.ImageShape {
	pixels, format := spec.Pixels, spec.Pixels.Format
	if !s.Device.Caps.BC {
		format = format.Expanded()
	}
	shape := gpu.ImageShape{
		Format: formats[format][0], Width: pixels.Width, Height: pixels.Height, Layers: pixels.Layers,
		Levels: gpu.FullLevels(pixels.Width, pixels.Height),
		Usage:  vk.ImageUsageSampled | vk.ImageUsageTransferDst | vk.ImageUsageTransferSrc,
	}
	if srgb := formats[format][1]; spec.SRGB && srgb != vk.FormatUndefined {
		shape.Format = srgb
	}
	switch {
	case spec.NoMips:
		shape.Levels = 1
	case format.Compressed(): // the device cannot make the missing ones
		shape.Levels = len(pixels.Levels)
	}
	switch {
	case spec.Flat:
		shape.Layers = 1
	case pixels.Cube:
		shape.ViewType = vk.ImageViewTypeCube
	case spec.Array || pixels.Layers > 1:
		shape.ViewType = vk.ImageViewType2dArray
	}
	if spec.Target {
		shape.Usage |= vk.ImageUsageColorAttachment
	}
	return shape
}

func (s *Store) fillTexture(slot uint32, spec TextureSpec) (err error) {
	d, t, pixels := s.Device, &s.Textures.Items[slot], spec.Pixels.As(spec.SRGB)
	t.Texels, t.Sampler, t.Domain, t.self = pixels.Format, spec.Sampler, pixels.Domain, table.RefTo(slot)
	s.keepCoverage(t, spec.Pixels.Coverage)
	if !d.Caps.BC {
		pixels = pixels.Decompress()
	}
	shape, holder := s.textureShape(spec), meter.Textures
	if spec.Target {
		holder = meter.Targets
	}
	if t.Image, err = d.NewImage(shape, holder, s.Textures.Name(slot)); err != nil {
		return err
	}
	if err := s.Textures.Charge(slot, t.Bytes()); err != nil {
		return err
	}

	if len(pixels.Levels) == 0 {
		return d.Uploader.Clear(&t.Image)
	}
	if pixels.Source != nil {
		if err := s.startStreaming(t, pixels.Source, spec.SRGB); err != nil {
			return err
		}
	}
	job := imageUpload(&t.Image, pixels)
	job.slot, t.storedMips = slot, job.levels > 1
	t.Ticket, err = s.startUpload(job, spec.Now)
	return err
}

func (s *Store) freeTexture(t *Texture) {
	if t.unfinished.Listed() {
		table.Ring[table.Ref](s.amongUnfinished).Remove(&s.unfinished, t.self)
	}
	if t.stream != nil {
		s.stopStreaming(t.stream)
	}
	delete(t.inSet.set, t.inSet.key)
	s.keepCoverage(t, nil)
	s.cancelUpload(t.Ticket)
	s.Device.RetireImage(&t.Image)
}

// mipBytes is the device memory of a texture's mips and cut-out mips.
func (t *Texture) mipBytes() int64 {
	bytes := t.Bytes()
	for _, c := range t.cutouts {
		bytes += c.Bytes()
	}
	return bytes
}

// allBytes is the device memory of the texture, its cut-out mips and its tiles.
func (t *Texture) allBytes() int64 {
	bytes := t.mipBytes()
	for i := range t.Tiles {
		bytes += t.Tiles[i].bytes()
	}
	return bytes
}
