package stage

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// PushBytes is the size of the push constants, which is the least that Vulkan promises.
const PushBytes = 128

// DrawStages are the stages that see a draw's descriptors and push constants.
const DrawStages = vk.ShaderStageVertex | vk.ShaderStageFragment

// The bindings of a view's descriptor set, as shaders/plateau/v1 declares them.
const (
	ViewConstants = iota
	ViewPoses
	ViewLights
	ViewEnvironment0
	ViewEnvironment1
	ViewShadows
	ViewOpaqueColor
	ViewOpaqueDepth
	ViewBindings
)

// Shared is what all records and passes use: layouts, the standard programs, and stand-ins for
// descriptors that have nothing to point at.
type Shared struct {
	ViewSets, MaterialSets, MorphSets, ImageSets *gpu.SetLayout

	MeshLayout  vk.PipelineLayout // a view, a material and morph targets
	ImageLayout vk.PipelineLayout // one image

	Standard, Terrain, FromPanorama, FromCube *Program
	Lean, Bare                                *Program // Standard with fewer varyings
	Prefilter, Diffuse, Cutout                *Program

	White, WhiteArray, BlackCube, NoShadows gpu.Image
	NoMorphs                                gpu.Set
	Smooth, Exact, Comparing                vk.Sampler // all clamp

	empty gpu.Buffer
}

func (s *Stage) openShared() error {
	for _, step := range []func() error{s.openLayouts, s.openStandIns} {
		if err := step(); err != nil {
			return err
		}
	}
	h := &s.Shared
	h.Standard, h.Terrain = Builtin("standard.vert", "standard.frag"), Builtin("standard.vert", "terrain.frag")
	h.Lean, h.Bare = Builtin("lean.vert", "lean.frag"), Builtin("bare.vert", "bare.frag")
	h.FromPanorama, h.FromCube = Builtin("screen.vert", "equirect.frag"), Builtin("screen.vert", "cube.frag")
	h.Prefilter, h.Diffuse = Builtin("screen.vert", "prefilter.frag"), Builtin("screen.vert", "diffuse.frag")
	h.Cutout = Builtin("screen.vert", "cutout.frag")
	return nil
}

func (s *Stage) openLayouts() (err error) {
	d, h := s.Device, &s.Shared
	constants := gpu.Binding{Type: vk.DescriptorTypeUniformBuffer, Stages: DrawStages}
	vertexData := gpu.Binding{Type: vk.DescriptorTypeStorageBuffer, Stages: vk.ShaderStageVertex}
	lights := gpu.Binding{Type: vk.DescriptorTypeStorageBuffer, Stages: vk.ShaderStageFragment}
	picture := gpu.Binding{Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragment}
	material := []gpu.Binding{constants}
	for range TextureCount {
		material = append(material, gpu.Binding{Type: picture.Type, Stages: DrawStages})
	}
	if h.ViewSets, err = d.NewSetLayout(constants, vertexData, lights, picture, picture, picture, picture, picture); err != nil {
		return err
	}
	if h.MaterialSets, err = d.NewSetLayout(material...); err != nil {
		return err
	}
	if h.MorphSets, err = d.NewSetLayout(vertexData); err != nil {
		return err
	}
	if h.ImageSets, err = d.NewSetLayout(picture); err != nil {
		return err
	}
	if h.MeshLayout, err = d.NewPipelineLayout(DrawStages, PushBytes, h.ViewSets, h.MaterialSets, h.MorphSets); err != nil {
		return err
	}
	h.ImageLayout, err = d.NewPipelineLayout(DrawStages, PushBytes, h.ImageSets)
	return err
}

func (s *Stage) openStandIns() (err error) {
	d, h := s.Device, &s.Shared
	const clamp, linear = vk.SamplerAddressModeClampToEdge, vk.FilterLinear
	if h.Smooth, err = d.Sampler(gpu.SamplerState{Mag: linear, Min: linear, Mip: vk.SamplerMipmapModeLinear, WrapU: clamp, WrapV: clamp}); err != nil {
		return err
	}
	if h.Exact, err = d.Sampler(gpu.SamplerState{WrapU: clamp, WrapV: clamp}); err != nil {
		return err
	}
	comparing := gpu.SamplerState{WrapU: clamp, WrapV: clamp, Shadow: true}
	if d.Supports(d.Info.DepthFormat, vk.FormatFeatureSampledImageFilterLinear) {
		comparing.Mag, comparing.Min = linear, linear
	}
	if h.Comparing, err = d.Sampler(comparing); err != nil {
		return err
	}

	for _, standIn := range []struct {
		image *gpu.Image
		shape gpu.ImageShape
		white bool
	}{
		{&h.White, gpu.ImageShape{Format: vk.FormatR8g8b8a8Unorm}, true},
		{&h.WhiteArray, gpu.ImageShape{Format: vk.FormatR8g8b8a8Unorm, ViewType: vk.ImageViewType2dArray}, true},
		{&h.BlackCube, gpu.ImageShape{Format: vk.FormatR16g16b16a16Sfloat, ViewType: vk.ImageViewTypeCube, Layers: 6}, false},
		{&h.NoShadows, gpu.ImageShape{Format: d.Info.DepthFormat, ViewType: vk.ImageViewType2dArray}, false},
	} {
		shape, i := standIn.shape, standIn.image
		shape.Width, shape.Height, shape.Usage = 1, 1, vk.ImageUsageSampled|vk.ImageUsageTransferDst
		if *i, err = d.NewImage(shape, meter.Textures, "stand-in"); err != nil {
			return err
		}
		if err := d.Begin(); err != nil {
			return err
		}
		if !standIn.white {
			d.Clear(i)
			continue
		}
		d.Prepare(i, gpu.CopyTarget)
		white := gpu.Texels{Data: []byte{255, 255, 255, 255}, StrideBytes: 4, BlockSide: 1, BlockBytes: 4}
		if err := d.WriteImage(i, 0, 0, image.Rect(0, 0, 1, 1), white); err != nil {
			return err
		}
		d.Prepare(i, gpu.Sampled)
	}

	if h.empty, err = d.NewBuffer(gpu.Local, 16, meter.Meshes); err != nil {
		return err
	}
	h.NoMorphs, err = h.MorphSets.NewSet([]gpu.Descriptor{h.empty.Describe(0, h.empty.Size)})
	return err
}

func (s *Stage) closeShared() {
	d, h := s.Device, &s.Shared
	for _, p := range []*Program{h.Standard, h.Lean, h.Bare, h.Terrain, h.FromPanorama, h.FromCube, h.Prefilter, h.Diffuse, h.Cutout} {
		s.FreeProgram(p)
	}
	d.RetireSet(&h.NoMorphs)
	d.Retire(&h.empty)
	for _, i := range []*gpu.Image{&h.White, &h.WhiteArray, &h.BlackCube, &h.NoShadows} {
		d.RetireImage(i)
	}
	d.VK.DestroyPipelineLayout(h.MeshLayout)
	d.VK.DestroyPipelineLayout(h.ImageLayout)
}
