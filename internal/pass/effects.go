package pass

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// effects is what a frame gives anew each time: billboards and lines.
type effects struct {
	batches    []plannedBatch
	billboards []Billboard
	ends       []lineEnd
}

type plannedBatch struct {
	pipeline  vk.Pipeline
	set       gpu.Set
	instances span
	count     uint32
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

func (e *effects) reset() { e.batches = e.batches[:0] }

func flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

func (r *Renderer) planBillboards(v *plannedView) (err error) {
	e := &r.effects
	v.batches = run{len(e.batches), len(e.batches)}
	for _, batch := range r.frame.Batches {
		if batch.Count == 0 || batch.Mask&v.Mask == 0 {
			continue
		}
		planned := plannedBatch{count: uint32(batch.Count), constants: batchConstants{batch.Softness, flag(batch.Additive), flag(batch.Lit)}}
		if planned.set, err = r.textureSet(batch.Texture); planned.set.Handle == 0 {
			if err != nil {
				return err
			}
			continue
		}
		if planned.pipeline, err = r.billboardPipeline(v); err != nil {
			return err
		}
		e.billboards = append(e.billboards[:0], r.frame.Billboards[batch.First:][:batch.Count]...)
		for i := range e.billboards {
			e.billboards[i].Position = e.billboards[i].Position.Sub(v.Eye)
		}
		if forward := v.Forward; !batch.Additive {
			slices.SortFunc(e.billboards, func(a, b Billboard) int { return cmp.Compare(b.Position.Dot(forward), a.Position.Dot(forward)) })
		}
		planned.instances = r.put(vk.Bytes(e.billboards))
		v.readsBehind = v.readsBehind || batch.Softness > 0
		e.batches = append(e.batches, planned)
		v.batches.end++
	}
	return nil
}

func (r *Renderer) billboardPipeline(v *plannedView) (vk.Pipeline, error) {
	key := v.variant
	key.Features, key.Blend = key.Features&(variant.Fog|variant.ImageLight), true
	return r.stage.Pipeline(r.programs.billboard, key, func() gpu.PipelineState {
		state := gpu.PipelineState{Layout: r.programs.billboardLayout, Topology: vk.PrimitiveTopologyTriangleStrip, Depth: r.device.Info.DepthFormat, DepthTest: true}
		return withStream(state, vk.VertexInputRateInstance, 4, 2, 4, 4)
	})
}

func (r *Renderer) recordBillboards(v *plannedView) {
	d, layout := r.device, r.programs.billboardLayout
	for i := v.batches.first; i < v.batches.end; i++ {
		batch := &r.effects.batches[i]
		d.BindPipeline(batch.pipeline)
		d.BindSet(layout, 0, v.behindSet)
		d.BindSet(layout, 1, batch.set)
		r.push(layout, vk.BytesOf(&batch.constants))
		r.bindStream(batch.instances)
		d.VK.CmdDraw(d.Commands(), 4, batch.count, 0, 0)
		r.Stats.Draws++
	}
}

func (r *Renderer) planLines(v *plannedView) (err error) {
	e := &r.effects
	for i := range v.lines {
		key := v.variant
		key.Features, key.OnTop = key.Features>>variant.ToneMapShift<<variant.ToneMapShift, i == 1
		e.ends = e.ends[:0]
		for k := range r.frame.Lines {
			if l := &r.frame.Lines[k]; l.OnTop == key.OnTop && l.Mask&v.Mask != 0 {
				e.ends = append(e.ends, lineEnd{l.From.Sub(v.Eye), l.Color}, lineEnd{l.To.Sub(v.Eye), l.Color})
			}
		}
		if len(e.ends) == 0 {
			continue
		}
		planned := &v.lines[i]
		planned.ends, planned.count = r.put(vk.Bytes(e.ends)), uint32(len(e.ends))
		planned.pipeline, err = r.stage.Pipeline(r.programs.line, key, func() gpu.PipelineState {
			state := gpu.PipelineState{Layout: r.stage.Shared.MeshLayout, Topology: vk.PrimitiveTopologyLineList, Depth: r.device.Info.DepthFormat, DepthTest: !key.OnTop}
			return withStream(state, vk.VertexInputRateVertex, 3, 3)
		})
		if err != nil {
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
