// Package ibl filters a panorama or a cube into a cube for image-based light. Its first mip is sharp,
// each after it is blurred for a greater roughness, and the last holds diffuse light.
package ibl

import (
	_ "embed"
	"math"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/vk"
)

var (
	//go:embed equirect.frag.spv
	panoramaCode []byte
	//go:embed cube.frag.spv
	cubeCode []byte
	//go:embed prefilter.frag.spv
	prefilterCode []byte
	//go:embed diffuse.frag.spv
	diffuseCode []byte

	fromPanorama = pass.ScreenProgram("from a panorama", panoramaCode, 1)
	fromCube     = pass.ScreenProgram("from a cube", cubeCode, 1)
	prefilter    = pass.ScreenProgram("prefilter", prefilterCode, 1)
	diffuse      = pass.ScreenProgram("diffuse light", diffuseCode, 1)
)

const diffuseSide = 8

// faceConstants is the Face block of cubeface.glsl.
type faceConstants struct {
	face, samples   uint32
	side, roughness float32
	weighted        uint32
}

// Shapes gives the shapes of a cube whose side is a power of two from 32, and of the scratch image that filtering it takes.
//
// The blurred mips are filtered from a cube of light times solid angle, whose plain mips lose none
// of it. That cube starts at half the side and ends at half the diffuse side.
func Shapes(side int) (cube, scratch gpu.ImageShape) {
	cube = gpu.ImageShape{
		Format: vk.FormatR16g16b16a16Sfloat, Width: side, Height: side, Layers: 6, ViewType: vk.ImageViewTypeCube,
		Levels: gpu.FullLevels(side/diffuseSide, 1),
		Usage:  vk.ImageUsageSampled | vk.ImageUsageColorAttachment | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst,
	}
	scratch = cube
	scratch.Width, scratch.Height = side/2, side/2
	return cube, scratch
}

// RoughestMip is a cube's mip for a roughness of 1.
func RoughestMip(cube *gpu.Image) int { return cube.Levels - 2 }

// A filter adds the draws that fill cubes to a graph.
type filter struct {
	*pass.Builder
	oneMip, anyMip vk.Sampler
}

// Filter fills cube from source, which is a panorama or a cube, and leaves it ready to be sampled.
func Filter(b *pass.Builder, cube, scratch, source *gpu.Image) (err error) {
	d, f := b.Device, filter{Builder: b}
	defer d.RetireParts(cube)
	state := gpu.SamplerState{Mag: vk.FilterLinear, Min: vk.FilterLinear, WrapV: vk.SamplerAddressModeClampToEdge}
	if f.oneMip, err = d.Sampler(state); err != nil {
		return err
	}
	state.Mip = vk.SamplerMipmapModeLinear
	if f.anyMip, err = d.Sampler(state); err != nil {
		return err
	}
	shape := cube.ImageShape
	shape.Width, shape.Height, shape.Levels = diffuseSide, diffuseSide, 1
	irradiance, err := d.NewImage(shape, meter.Textures, diffuse.Name)
	if err != nil {
		return err
	}
	defer d.RetireImage(&irradiance)

	f.resample(cube, source)
	f.drawFaces(scratch, 0, fromCube, cube, faceConstants{samples: 2, weighted: 1})
	if err := b.RunNow(); err != nil {
		return err
	}
	d.Uploader.FillMips(scratch, 1)

	for level := 1; level < RoughestMip(cube); level++ {
		// This is the inverse of the spacing in reflectedSky. Wide lobes need more samples, and small mips can afford them.
		roughness := 1 - math.Sqrt(1-float64(level)/float64(RoughestMip(cube)))
		f.drawFaces(cube, level, prefilter, scratch, faceConstants{roughness: float32(roughness), samples: min(max(16<<level, uint32(512*roughness)), 512)})
	}
	// At a roughness of 1, GGX's lobe is the same as Lambert's.
	f.drawFaces(&irradiance, 0, diffuse, scratch, faceConstants{})
	for level := RoughestMip(cube); level < cube.Levels; level++ {
		f.drawFaces(cube, level, fromCube, &irradiance, faceConstants{samples: 1})
	}
	b.Graph.Leave(b.Graph.Import(cube), gpu.Sampled)
	return b.RunNow()
}

// resample draws the first mip. Two samples across each texel of the source find all of its light.
func (f filter) resample(cube, source *gpu.Image) {
	program, texelsAcross := fromPanorama, float64(max(source.Width, 2*source.Height))/math.Pi
	if source.ViewType == vk.ImageViewTypeCube {
		program, texelsAcross = fromCube, float64(source.Width)
	}
	samples := uint32(math.Ceil(2 * texelsAcross / float64(cube.Width)))
	if program == fromCube && source.Width == cube.Width {
		samples = 1
	}
	f.drawFaces(cube, 0, program, source, faceConstants{samples: samples})
}

// drawFaces draws the six faces of one mip of a cube with a program that reads source.
func (f filter) drawFaces(cube *gpu.Image, level int, program *pipeline.Program, source *gpu.Image, constants faceConstants) {
	s := pass.Screen{Name: "environment", Program: program, Area: cube.Bounds(level)}
	if s.Inputs[0] = (pass.Input{Image: f.Graph.Import(source), Sampler: f.oneMip}); program == prefilter {
		s.Inputs[0].Sampler = f.anyMip // The others read one mip, and the next may be undefined.
	}
	constants.side = float32(s.Area.Dx())
	for face := range 6 {
		s.Target, constants.face = graph.Target{Image: f.Graph.Import(cube), Level: level, Layer: face, Load: graph.Overwrite}, uint32(face)
		f.DrawScreen(&s, vk.BytesOf(&constants))
	}
}
