// Package overlay draws a frame's triangles over the whole output.
package overlay

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

var (
	//go:embed overlay.vert.spv
	vertexCode []byte
	//go:embed overlay.frag.spv
	fragmentCode []byte

	program = &pipeline.Program{
		Name: "overlay", Vertex: vertexCode, Fragment: fragmentCode, Sets: []*shader.Set{pass.Images(1)},
		State: func(_ pipeline.Key, state *gpu.PipelineState) {
			state.Depth = vk.FormatUndefined
			pipeline.SetStream(state, vk.VertexInputRateVertex, 2, 2, 0)
		},
	}
)

// A Pass is planned once for a frame, after its views.
type Pass struct {
	context           *frame.Context
	area              image.Rectangle
	pipeline          gpu.Pipeline
	vertices, indices gpu.Span
	sets              []gpu.Set // one for each command
}

// Plan adds the overlay's node, if the frame has an overlay.
func (p *Pass) Plan(c *frame.Context) (err error) {
	if len(c.Frame.Overlay.Commands) == 0 {
		return nil
	}
	output := c.Graph.Shape(c.Output)
	p.context, p.area = c, output.Bounds(0)
	c.Graph.Add(program.Name, p, 0).Draw(p.area, graph.Target{Image: c.Output})
	key := pipeline.KeyFor(output.Format, 1)
	key.Blend = gpu.Over
	p.pipeline, err = c.Pipelines.Get(program, key)
	return err
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(int) (err error) {
	c, o := p.context, &p.context.Frame.Overlay
	if p.vertices, err = c.Data.Put(o.Vertices); err != nil {
		return err
	}
	if p.indices, err = c.Data.Put(vk.Bytes(o.Indices)); err != nil {
		return err
	}
	if p.sets = p.sets[:0]; p.sets == nil {
		p.sets = make([]gpu.Set, 0, frame.UsualBatches)
	}
	// A UI switches among a few textures, so one of the last commands usually has the set.
	const lookBack = 16
	for i, command := range o.Commands {
		var set gpu.Set
		for k := i - 1; k >= max(i-lookBack, 0) && set.Handle == 0; k-- {
			if o.Commands[k].Texture == command.Texture {
				set = p.sets[k]
			}
		}
		if set.Handle == 0 {
			if set, err = c.TextureSet(command.Texture); err != nil {
				return err
			}
		}
		p.sets = append(p.sets, set)
	}
	return nil
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, _ int) {
	e.BindPipeline(p.pipeline)
	e.Push(vk.BytesOf(&mgl32.Vec2{float32(p.area.Dx()), float32(p.area.Dy())}))
	e.BindVertexStreams(p.vertices)
	e.BindIndices(p.indices, true)
	for i, command := range p.context.Frame.Overlay.Commands {
		if clip := command.Clip.Intersect(p.area); !clip.Empty() && p.sets[i].Handle != 0 {
			e.Scissor(clip)
			e.BindSet(0, p.sets[i])
			e.DrawIndexed(gpu.IndexedDraw{Indices: uint32(command.Count), Instances: 1, FirstIndex: uint32(command.First), BaseVertex: int32(command.BaseVertex)})
			p.context.Counts.Draws++
		}
	}
	e.Scissor(p.area)
}
