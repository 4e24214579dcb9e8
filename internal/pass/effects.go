package pass

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// effects is what a frame gives anew each time: billboards and lines.
type effects struct {
	batches []plannedBatch
	draws   []billboardDraw
	ends    []lineEnd

	// Of the view being planned.
	keys    []billboardKey
	batchOf []uint32 // for each of the frame's billboards, its place in batches
}

type plannedBatch struct {
	pipeline  vk.Pipeline
	set       gpu.Set
	constants batchConstants
}

// batchConstants is the Batch block of shaders/billboard.frag.
type batchConstants struct {
	softness      float32
	additive, lit uint32
}

type lineEnd struct{ position, color mgl32.Vec3 }

// plannedLines has the lines that are tested against depth, and then those on top.
type plannedLines [2]struct {
	pipeline vk.Pipeline
	ends     span
	count    uint32
}

func (e *effects) reset() { e.batches, e.draws = e.batches[:0], e.draws[:0] }

func flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

// listBillboards plans the batches that a view draws, and gives each of their billboards a key. It
// reports whether any of them covers what is behind it.
func (r *Renderer) listBillboards(v *plannedView) (covering bool, err error) {
	e, all := &r.effects, r.frame.Billboards
	e.keys, e.batchOf = e.keys[:0], slices.Grow(e.batchOf[:0], len(all))[:len(all)]
	for _, batch := range r.frame.Batches {
		if batch.Count == 0 || batch.Mask&v.Mask == 0 {
			continue
		}
		planned := plannedBatch{constants: batchConstants{batch.Softness, flag(batch.Additive), flag(batch.Lit)}}
		if planned.set, err = r.textureSet(batch.Texture); planned.set.Handle == 0 {
			if err != nil {
				return false, err
			}
			continue
		}
		if planned.pipeline, err = r.billboardPipeline(v); err != nil {
			return false, err
		}
		for i := batch.First; i < batch.First+batch.Count; i++ {
			e.keys = append(e.keys, farKey(all[i].Position.Sub(v.Eye).Dot(v.Forward))|billboardKey(i))
			e.batchOf[i] = uint32(len(e.batches))
		}
		covering, v.readsBehind = covering || !batch.Additive, v.readsBehind || batch.Softness > 0
		e.batches = append(e.batches, planned)
	}
	return covering, nil
}

func (r *Renderer) billboardPipeline(v *plannedView) (vk.Pipeline, error) {
	key := v.variant
	key.Features, key.Blend = key.Features&(variant.Fog|variant.ImageLight), true
	return r.stage.Pipeline(r.programs.billboard, key, func() gpu.PipelineState {
		state := gpu.PipelineState{Layout: r.programs.billboardLayout, Topology: vk.PrimitiveTopologyTriangleStrip, Depth: r.device.Info.DepthFormat, DepthTest: true}
		return withStream(state, vk.VertexInputRateInstance, 4, 2, 4, 4)
	})
}

func (r *Renderer) linePipeline(v *plannedView, onTop bool) (vk.Pipeline, error) {
	key := v.variant
	key.Features, key.OnTop = key.Features>>variant.ToneMapShift<<variant.ToneMapShift, onTop
	return r.stage.Pipeline(r.programs.line, key, func() gpu.PipelineState {
		state := gpu.PipelineState{Layout: r.stage.Shared.MeshLayout, Topology: vk.PrimitiveTopologyLineList, Depth: r.device.Info.DepthFormat, DepthTest: !onTop}
		return withStream(state, vk.VertexInputRateVertex, 3, 3)
	})
}

func (r *Renderer) planLines(v *plannedView) (err error) {
	e := &r.effects
	for i := range v.lines {
		onTop := i == 1
		e.ends = e.ends[:0]
		for k := range r.frame.Lines {
			if l := &r.frame.Lines[k]; l.OnTop == onTop && l.Mask&v.Mask != 0 {
				e.ends = append(e.ends, lineEnd{l.From.Sub(v.Eye), l.Color}, lineEnd{l.To.Sub(v.Eye), l.Color})
			}
		}
		if len(e.ends) == 0 {
			continue
		}
		planned := &v.lines[i]
		planned.ends, planned.count = r.put(vk.Bytes(e.ends)), uint32(len(e.ends))
		if planned.pipeline, err = r.linePipeline(v, onTop); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) recordLines(v *plannedView) {
	d := r.device
	for _, planned := range v.lines {
		if planned.count > 0 {
			d.BindPipeline(planned.pipeline)
			d.BindSet(r.stage.Shared.MeshLayout, 0, v.behindSet)
			r.bindStream(planned.ends)
			d.VK.CmdDraw(d.Commands(), planned.count, 1, 0, 0)
			r.Stats.Draws++
		}
	}
}
