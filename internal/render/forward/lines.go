package forward

import (
	_ "embed"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

var (
	//go:embed line.vert.spv
	lineVertex []byte
	//go:embed line.frag.spv
	lineFragment []byte

	lineProgram = &pipeline.Program{
		Name: "lines", Vertex: lineVertex, Fragment: lineFragment, Sets: shader.MeshSets,
		State: func(key pipeline.Key, state *gpu.PipelineState) {
			state.Topology, state.DepthTest = vk.PrimitiveTopologyLineList, !key.OnTop
			pipeline.SetStream(state, vk.VertexInputRateVertex, 3, 3)
		},
	}
)

type lineEnd struct{ position, color mgl32.Vec3 }

const lineBytes = 2 * 24

// lines are those of a view that are tested against depth, or those on top.
type lines struct {
	pipeline gpu.Pipeline
	ends     gpu.Span
}

func planLines(c *frame.Context, v *frame.View, onTop bool) (planned lines, err error) {
	all, count := c.Frame.Lines, 0
	drawn := func(l *frame.Line) bool { return l.OnTop == onTop && l.Mask&v.Mask != 0 }
	for i := range all {
		if drawn(&all[i]) {
			count++
		}
	}
	if count == 0 && (c.Preparing == nil || len(all) == 0) {
		return planned, nil
	}
	key := v.Key
	key.Features, key.OnTop = key.Features&shader.ToneMap, onTop
	if planned.pipeline, err = c.Pipelines.Get(lineProgram, key); err != nil || count == 0 {
		return planned, err
	}
	var memory []byte
	if memory, planned.ends, err = c.Data.Take(count * lineBytes); err != nil {
		return planned, err
	}
	ends := vk.Slice[lineEnd](memory)[:0]
	for i := range all {
		if l := &all[i]; drawn(l) {
			ends = append(ends, lineEnd{l.From.Sub(v.Eye), l.Color}, lineEnd{l.To.Sub(v.Eye), l.Color})
		}
	}
	return planned, nil
}

func (l *lines) record(c *frame.Context, e *gpu.Encoder, view gpu.Set) {
	if l.ends.Range > 0 {
		e.BindPipeline(l.pipeline)
		e.BindSet(0, view)
		e.BindVertexStreams(l.ends)
		e.Draw(2*uint32(l.ends.Range/lineBytes), 1, 0)
		c.Counts.Draws++
	}
}
