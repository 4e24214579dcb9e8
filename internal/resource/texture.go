package resource

import (
	"errors"
	"fmt"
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
	sharing    sharing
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
	t.Ticket, err = s.start(job, spec.Now)
	return err
}

// imageUpload is the job of filling an image with pixels.
func imageUpload(dst *gpu.Image, pixels *texfile.Image) upload {
	job := upload{pixels: pixels, levels: min(len(pixels.Levels), dst.Levels)}
	for level := range job.levels {
		size := dst.Bounds(level).Size()
		job.left += int64(dst.Layers * pixels.Format.LayerBytes(size.X, size.Y))
	}
	return job
}

// uploadTexture is uploadRows for a job of the queue.
func (s *Store) uploadTexture(job *upload, budget int) error {
	t := &s.Textures.Items[job.slot]
	err := s.uploadRows(&t.Image, job, budget)
	if job.left == 0 {
		s.outdateCutouts(t, t.Bounds(0))
		s.OutdateTiles(t)
	}
	return err
}

// uploadRows records the next rows of a job: at least one row, and otherwise at most budget bytes.
// After the last, it makes the mips that the job lacks.
func (s *Store) uploadRows(dst *gpu.Image, job *upload, budget int) error {
	d, format := s.Device, job.pixels.Format
	if job.level == 0 && job.layer == 0 && job.row == 0 {
		if err := d.Uploader.BeginImage(dst); err != nil {
			return err
		}
	}
	whole := dst.Bounds(job.level)
	side, blockBytes := format.Block()
	stride := format.LayerBytes(whole.Dx(), 1)
	area := image.Rect(0, job.row, whole.Dx(), min(whole.Dy(), job.row+side*max(budget/stride, 1)))
	data := job.pixels.Levels[job.level][job.layer*format.LayerBytes(whole.Dx(), whole.Dy())+job.row/side*stride:]
	if err := d.Uploader.WriteImage(dst, job.level, job.layer, area, gpu.Texels{Data: data, StrideBytes: stride, BlockSide: side, BlockBytes: blockBytes}); err != nil {
		return err
	}
	job.left -= int64(format.LayerBytes(area.Dx(), area.Dy()))
	if job.row = area.Max.Y; job.row == whole.Dy() {
		if job.row, job.layer = 0, job.layer+1; job.layer == dst.Layers {
			job.layer, job.level = 0, job.level+1
		}
	}
	if job.left == 0 {
		d.Uploader.FillMips(dst, job.levels)
	}
	return nil
}

// UpdateTexture replaces an area of one layer with tightly packed texels, and remakes that
// part of its mips.
func (s *Store) UpdateTexture(slot uint32, layer int, area image.Rectangle, data []byte) error {
	d, t := s.Device, &s.Textures.Items[slot]
	_, texelBytes := t.Texels.Block()
	switch {
	case t.stream != nil:
		return errors.New("a streamed texture cannot be updated")
	case t.Texels.Compressed():
		return errors.New("a compressed texture cannot be updated")
	case layer < 0 || layer >= t.Layers:
		return fmt.Errorf("there is no layer %d among %d", layer, t.Layers)
	case area.Empty():
		return nil
	case !area.In(t.Bounds(0)):
		return fmt.Errorf("the area %v is not within %v", area, t.Bounds(0))
	case len(data) != area.Dx()*area.Dy()*texelBytes:
		return fmt.Errorf("an area of %d×%d needs %d bytes, not %d", area.Dx(), area.Dy(), area.Dx()*area.Dy()*texelBytes, len(data))
	}
	if err := s.finishUploads(t.Ticket); err != nil {
		return err
	}
	if err := d.Uploader.BeginImage(&t.Image); err != nil {
		return err
	}
	t.updates++
	s.TextureUpdates++
	err := d.Uploader.WriteImage(&t.Image, 0, layer, area, gpu.Texels{Data: data, StrideBytes: area.Dx() * texelBytes, BlockSide: 1, BlockBytes: texelBytes})
	if err != nil {
		// The texture must not be drawn with until a later batch has made it fit to be sampled.
		s.markUnfinished(t)
		return err
	}
	d.Uploader.UpdateMips(&t.Image, layer, area)
	s.outdateCutouts(t, area)
	s.OutdateTiles(t)
	return nil
}

func (s *Store) amongUnfinished(texture table.Ref) *table.Link[table.Ref] {
	return &s.Textures.Items[texture.Slot()].unfinished
}

func (s *Store) markUnfinished(t *Texture) {
	if !t.unfinished.Listed() {
		table.Ring[table.Ref](s.amongUnfinished).Add(&s.unfinished, t.self)
	}
}

// finishTextures makes the textures that a failed update left as copy targets fit to be sampled, and draws outdated cut-out mips and tiles.
func (s *Store) finishTextures() error {
	for s.unfinished != 0 {
		t := &s.Textures.Items[s.unfinished.Slot()]
		if err := s.Device.Uploader.Begin(); err != nil {
			return err
		}
		s.Device.Uploader.Transition(&t.Image, gpu.Sampled)
		if err := s.drawCutouts(t); err != nil {
			return err
		}
		if err := s.drawTiles(t); err != nil {
			return err
		}
		table.Ring[table.Ref](s.amongUnfinished).Remove(&s.unfinished, t.self)
	}
	return nil
}

func (s *Store) freeTexture(t *Texture) {
	if t.unfinished.Listed() {
		table.Ring[table.Ref](s.amongUnfinished).Remove(&s.unfinished, t.self)
	}
	if t.stream != nil {
		s.stopStreaming(t.stream)
	}
	delete(t.sharing.set, t.sharing.key)
	s.keepCoverage(t, nil)
	s.cancel(t.Ticket)
	s.Device.RetireImage(&t.Image)
}

// Describe points a descriptor at a texture, sampled in the given way.
func (s *Store) Describe(t *Texture, how asset.Sampler) (gpu.Descriptor, error) {
	sampler, err := s.sampler(t, how)
	return t.Describe(sampler), err
}

func (s *Store) sampler(t *Texture, how asset.Sampler) (vk.Sampler, error) {
	wraps := [...]vk.SamplerAddressMode{
		asset.Repeat: vk.SamplerAddressModeRepeat, asset.Clamp: vk.SamplerAddressModeClampToEdge, asset.Mirror: vk.SamplerAddressModeMirroredRepeat,
	}
	state := gpu.SamplerState{WrapU: wraps[how.WrapU], WrapV: wraps[how.WrapV], NoMips: how.Mip == asset.MipNone}
	if !how.NearestMag {
		state.Mag = vk.FilterLinear
	}
	if !how.NearestMin {
		state.Min = vk.FilterLinear
	}
	if how.Mip == asset.MipLinear {
		state.Mip = vk.SamplerMipmapModeLinear
		if !how.NearestMag && !how.NearestMin && t.Levels > 1 {
			state.Anisotropy = uint8(s.config.Anisotropy)
		}
	}
	return s.Device.Sampler(state)
}
