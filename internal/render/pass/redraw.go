package pass

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/vk"
)

// PrepareRedraw gets the pipeline and the view that Redraw needs, so that no frame waits for them.
func (b *Builder) PrepareRedraw(program *pipeline.Program, target *gpu.Image) error {
	_, err := b.Pipelines.Get(program, pipeline.KeyFor(target.Format, 1))
	if err == nil {
		_, err = b.Device.PartView(target, 0, 0)
	}
	return err
}

// Redraw draws an area of target's first mip with a program that reads source, and remakes the mips that
// depend on that area. It is recorded among the uploads.
func (b *Builder) Redraw(program *pipeline.Program, target, source *gpu.Image, sampler vk.Sampler, area image.Rectangle, push []byte) error {
	b.DrawScreen(&Screen{
		Name: program.Name, Program: program, Area: area, Target: graph.Target{Image: b.Graph.Import(target)},
		Inputs: [MaxInputs]Input{{Image: b.Graph.Import(source), Sampler: sampler}},
	}, push)
	if err := b.RunNow(); err != nil {
		return err
	}
	b.Device.Uploader.UpdateMips(target, 0, area)
	return nil
}
