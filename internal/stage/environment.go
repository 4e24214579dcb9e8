package stage

import (
	"cmp"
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

// faceConstants is the Face block of shaders/cubeface.glsl.
type faceConstants struct {
	face, samples   uint32
	side, roughness float32
	weighted        uint32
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
	return kept(h, s.fillEnvironment(slot, pixels, side))
}

func (s *Stage) fillEnvironment(slot uint32, pixels *texfile.Image, side int) (err error) {
	d, e := s.Device, &s.Environments.Items[slot]
	e.Scale = cmp.Or(pixels.Scale, 1)
	shape := gpu.ImageShape{
		Format: vk.FormatR16g16b16a16Sfloat, Width: side, Height: side, Layers: 6, ViewType: vk.ImageViewTypeCube,
		Levels: gpu.FullLevels(side/diffuseSide, 1), Usage: vk.ImageUsageSampled | vk.ImageUsageColorAttachment,
	}
	// The blurred mips are filtered from a cube of light times solid angle, whose plain mips lose none
	// of it. That cube starts at half the side and ends at half the diffuse side.
	half := shape
	half.Width, half.Height, half.Usage = side/2, side/2, shape.Usage|vk.ImageUsageTransferSrc|vk.ImageUsageTransferDst
	source := s.textureShape(TextureSpec{Pixels: pixels.ShapeForCube(side), NoMips: true})
	if err := s.admitImages(s.Environments.Book, slot, shape, half, source); err != nil {
		return err
	}
	if e.Image, err = d.NewImage(shape, meter.Textures, s.Environments.Name(slot)); err != nil {
		return err
	}
	weighted, err := d.NewImage(half, meter.Textures, s.Environments.Name(slot))
	if err != nil {
		return err
	}
	defer d.RetireImage(&weighted)
	if err := s.Environments.Charge(slot, e.Bytes()+weighted.Bytes()); err != nil {
		return err
	}
	if err := s.drawSharpMip(slot, pixels.ForCube(side)); err != nil {
		return err
	}
	if err := s.drawFaces(&weighted, 0, s.Shared.FromCube, &e.Image, faceConstants{samples: 2, weighted: 1}); err != nil {
		return err
	}
	d.Prepare(&weighted, gpu.CopyTarget)
	d.FillMips(&weighted, 1)
	for level := 1; level < e.RoughestMip(); level++ {
		// The inverse of the spacing in reflectedSky. Wide lobes need more samples, and small mips can afford them.
		roughness := 1 - math.Sqrt(1-float64(level)/float64(e.RoughestMip()))
		constants := faceConstants{roughness: float32(roughness), samples: min(max(16<<level, uint32(512*roughness)), 512)}
		if err := s.drawFaces(&e.Image, level, s.Shared.Prefilter, &weighted, constants); err != nil {
			return err
		}
	}
	if err := s.drawDiffuseMips(e, &weighted); err != nil {
		return err
	}
	d.Prepare(&e.Image, gpu.Sampled)
	return s.Environments.Charge(slot, e.Bytes())
}

// drawSharpMip resamples pixels into the first mip of an environment.
func (s *Stage) drawSharpMip(slot uint32, pixels *texfile.Image) error {
	source, err := s.Textures.CreatePart(s.Environments.Book, slot, "")
	if err != nil {
		return err
	}
	defer s.Textures.Drop(source)
	if err := s.fillTexture(source, TextureSpec{Pixels: pixels, NoMips: true, Now: true}); err != nil {
		return err
	}
	// Two samples across each texel of the source find all of its light.
	e := &s.Environments.Items[slot]
	program, texelsAcross := s.Shared.FromPanorama, float64(max(pixels.Width, 2*pixels.Height))/math.Pi
	if pixels.Cube {
		program, texelsAcross = s.Shared.FromCube, float64(pixels.Width)
	}
	samples := uint32(math.Ceil(2 * texelsAcross / float64(e.Width)))
	if pixels.Cube && pixels.Width == e.Width {
		samples = 1
	}
	return s.drawFaces(&e.Image, 0, program, &s.Textures.Items[source].Image, faceConstants{samples: samples})
}

// drawDiffuseMips draws the last two mips. At a roughness of 1, GGX's lobe is the same as Lambert's.
func (s *Stage) drawDiffuseMips(e *Environment, weighted *gpu.Image) error {
	shape := e.ImageShape
	shape.Width, shape.Height, shape.Levels = diffuseSide, diffuseSide, 1
	diffuse, err := s.Device.NewImage(shape, meter.Textures, "diffuse light")
	if err != nil {
		return err
	}
	defer s.Device.RetireImage(&diffuse)
	err = s.drawFaces(&diffuse, 0, s.Shared.Diffuse, weighted, faceConstants{})
	for level := e.RoughestMip(); level < e.Levels && err == nil; level++ {
		err = s.drawFaces(&e.Image, level, s.Shared.FromCube, &diffuse, faceConstants{samples: 1})
	}
	return err
}

// drawFaces draws the six faces of one mip of a cube with a program that reads source.
func (s *Stage) drawFaces(cube *gpu.Image, level int, program *Program, source *gpu.Image, constants faceConstants) error {
	d := s.Device
	pipeline, err := s.ScreenPipeline(program, Variant{Color: cube.Format, Samples: 1})
	if err != nil {
		return err
	}
	state := gpu.SamplerState{Mag: vk.FilterLinear, Min: vk.FilterLinear, WrapV: vk.SamplerAddressModeClampToEdge}
	if program == s.Shared.Prefilter { // the others read one mip, and the next may be undefined
		state.Mip = vk.SamplerMipmapModeLinear
	}
	sampler, err := d.Sampler(state)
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
	d.Prepare(source, gpu.Sampled)
	d.Prepare(cube, gpu.ColorTarget)
	constants.side = float32(cube.Bounds(level).Dx())
	for face := range 6 {
		view, err := d.NewView(cube, level, face)
		if err != nil {
			return err
		}
		constants.face = uint32(face)
		s.drawScreen(gpu.Drawing{Area: cube.Bounds(level), Color: gpu.Attachment{View: view, Load: gpu.Discard, Keep: true}}, pipeline, set, vk.BytesOf(&constants))
		d.RetireView(&view)
	}
	return nil
}
