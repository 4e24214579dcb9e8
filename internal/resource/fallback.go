package resource

import (
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// Fallbacks holds the textures and buffers that fill unused descriptors, and
// the samplers that passes share.
type Fallbacks struct {
	White, WhiteArray, BlackCube gpu.Image
	NoShadows                    gpu.Image
	NoMorphs                     gpu.Set
	Linear, Nearest, Comparing   vk.Sampler // All of them clamp.

	empty gpu.Buffer
}

func (f *Fallbacks) open(d *gpu.Device, pipelines *pipeline.Library) (err error) {
	const clamp, linear = vk.SamplerAddressModeClampToEdge, vk.FilterLinear
	if f.Linear, err = d.Sampler(gpu.SamplerState{Mag: linear, Min: linear, Mip: vk.SamplerMipmapModeLinear, WrapU: clamp, WrapV: clamp}); err != nil {
		return err
	}
	if f.Nearest, err = d.Sampler(gpu.SamplerState{WrapU: clamp, WrapV: clamp}); err != nil {
		return err
	}
	comparing := gpu.SamplerState{WrapU: clamp, WrapV: clamp, Shadow: true}
	if d.Caps.Supports(d.Caps.DepthFormat, vk.FormatFeatureSampledImageFilterLinear) {
		comparing.Mag, comparing.Min = linear, linear
	}
	if f.Comparing, err = d.Sampler(comparing); err != nil {
		return err
	}

	for _, each := range []struct {
		image *gpu.Image
		shape gpu.ImageShape
		fill  func(*gpu.Uploader, *gpu.Image) error
	}{
		{&f.White, gpu.ImageShape{Format: vk.FormatR8g8b8a8Unorm}, fillWhite},
		{&f.WhiteArray, gpu.ImageShape{Format: vk.FormatR8g8b8a8Unorm, ViewType: vk.ImageViewType2dArray}, fillWhite},
		{&f.BlackCube, gpu.ImageShape{Format: vk.FormatR16g16b16a16Sfloat, ViewType: vk.ImageViewTypeCube, Layers: 6}, (*gpu.Uploader).Clear},
		{&f.NoShadows, gpu.ImageShape{Format: d.Caps.DepthFormat, ViewType: vk.ImageViewType2dArray}, (*gpu.Uploader).Clear},
	} {
		each.shape.Width, each.shape.Height, each.shape.Usage = 1, 1, vk.ImageUsageSampled|vk.ImageUsageTransferDst
		if *each.image, err = d.NewImage(each.shape, meter.Textures, "fallback"); err != nil {
			return err
		}
		if err := each.fill(&d.Uploader, each.image); err != nil {
			return err
		}
	}

	if f.empty, err = d.NewBuffer(gpu.Local, 16, meter.Meshes); err != nil {
		return err
	}
	f.NoMorphs, err = pipelines.NewSet(&shader.MorphSet, []gpu.Descriptor{{Buffer: f.empty.Whole()}})
	return err
}

func fillWhite(u *gpu.Uploader, i *gpu.Image) error {
	err := u.BeginImage(i)
	if err == nil {
		err = u.WriteImage(i, 0, 0, i.Bounds(0), gpu.Texels{Data: []byte{255, 255, 255, 255}, StrideBytes: 4, BlockSide: 1, BlockBytes: 4})
	}
	if err == nil {
		u.Transition(i, gpu.Sampled)
	}
	return err
}

func (f *Fallbacks) close(d *gpu.Device) {
	d.RetireSet(&f.NoMorphs)
	d.Retire(&f.empty)
	for _, i := range []*gpu.Image{&f.White, &f.WhiteArray, &f.BlackCube, &f.NoShadows} {
		d.RetireImage(i)
	}
}
