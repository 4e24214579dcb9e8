package stage

import (
	"errors"
	"math"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/internal/vk"
)

// An Environment is a cube of light. Its first mip is sharp, each after it is blurred for a greater
// roughness, and the last holds diffuse light.
type Environment struct {
	gpu.Image
	Scale float32 // from texels to cd/m²
}

// RoughestMip is the mip for a roughness of 1.
func (e *Environment) RoughestMip() int { return e.Levels - 2 }

const diffuseSide = 8

// prefilterConstants is the Prefilter block of shaders/prefilter.glsl.
type prefilterConstants struct {
	face, samples                        uint32
	roughness, texelSolidAngle, leastMip float32
}

// NewEnvironment filters a panorama or a cube into an environment whose faces have the given side,
// a power of two from 32.
func (s *Stage) NewEnvironment(scope ledger.Handle, name string, pixels *texfile.Image, side int) (ledger.Handle, error) {
	if pixels.Layers > 1 && !pixels.Cube {
		return ledger.Handle{}, errors.New("an environment is one panorama or one cube, not an array")
	}
	h, slot, err := s.Environments.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	source, err := s.Textures.CreatePart(s.Environments.Book, slot, "")
	if err != nil {
		return kept(h, err)
	}
	// Filtering needs every mip, and the device can make none of a compressed image.
	spec := TextureSpec{Pixels: pixels, SRGB: pixels.Space != texfile.Linear, Now: true, Expand: len(pixels.Levels) < gpu.FullLevels(pixels.Width, pixels.Height)}
	cube := gpu.ImageShape{
		Format: vk.FormatR16g16b16a16Sfloat, Width: side, Height: side, Layers: 6, ViewType: vk.ImageViewTypeCube,
		Levels: gpu.FullLevels(side/diffuseSide, 1), Usage: vk.ImageUsageSampled | vk.ImageUsageColorAttachment,
	}
	if err = s.admitImages(s.Environments.Book, slot, s.textureShape(spec), cube); err == nil {
		err = s.fillTexture(source, spec)
	}
	e := &s.Environments.Items[slot]
	if e.Scale = pixels.Scale; e.Scale == 0 {
		e.Scale = 1
	}
	if err == nil {
		e.Image, err = s.Device.NewImage(cube, meter.Textures, name)
	}
	if err == nil {
		err = s.Environments.Charge(slot, e.Bytes())
	}
	if err == nil {
		err = s.prefilter(e, &s.Textures.Items[source])
	}
	s.Textures.Drop(source)
	return kept(h, err)
}

func (s *Stage) prefilter(e *Environment, source *Texture) error {
	d, program := s.Device, s.Shared.FromPanorama
	// A panorama's texels are largest at its equator.
	texelSolidAngle := 2 * math.Pi * math.Pi / float64(source.Width*source.Height)
	if source.ViewType == vk.ImageViewTypeCube {
		program, texelSolidAngle = s.Shared.FromCube, 4*math.Pi/float64(6*source.Width*source.Height)
	}
	pipeline, err := s.ScreenPipeline(program, Variant{Color: e.Format, Samples: 1})
	if err != nil {
		return err
	}
	sampler, err := d.Sampler(gpu.SamplerState{
		Mag: vk.FilterLinear, Min: vk.FilterLinear, Mip: vk.SamplerMipmapModeLinear, WrapV: vk.SamplerAddressModeClampToEdge,
	})
	if err != nil {
		return err
	}
	set, err := s.Shared.ImageSets.NewSet([]gpu.Descriptor{source.Describe(sampler)})
	if err != nil {
		return err
	}
	defer d.RetireSet(&set)
	if err := d.Begin(); err != nil {
		return err
	}

	d.Prepare(&e.Image, gpu.ColorTarget)
	constants := &prefilterConstants{samples: 1, texelSolidAngle: float32(texelSolidAngle)}
	constants.leastMip = float32(max(math.Log2(4*math.Pi/float64(6*e.Width*e.Width)/texelSolidAngle)/2, 0))
	for level := range e.Levels {
		if level > 0 {
			// The inverse of the spacing in reflectedSky. Small mips can afford more samples.
			constants.roughness = float32(1 - math.Sqrt(max(1-float64(level)/float64(e.RoughestMip()), 0)))
			constants.samples = min(uint32(16)<<level, 512)
		}
		if level > e.RoughestMip() {
			constants.roughness, constants.samples = -1, 1024
		}
		for face := range 6 {
			view, err := d.NewView(&e.Image, level, face)
			if err != nil {
				return err
			}
			constants.face = uint32(face)
			d.BeginDrawing(&gpu.Drawing{Area: e.Bounds(level), Color: gpu.Attachment{View: view, Load: gpu.Discard, Keep: true}})
			d.BindPipeline(pipeline)
			d.BindSet(s.Shared.ImageLayout, 0, set)
			d.VK.CmdPushConstants(d.Commands(), s.Shared.ImageLayout, DrawStages, 0, vk.BytesOf(constants))
			d.VK.CmdDraw(d.Commands(), 3, 1, 0, 0)
			d.EndDrawing()
			d.RetireView(&view)
		}
	}
	d.Prepare(&e.Image, gpu.Sampled)
	return nil
}
