package pass

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/spv"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

const gatherGroupSize = 64

// The gatherer runs shaders/gather.comp, which turns the frame's items into rows in draw order.
type gatherer struct {
	sets     *gpu.SetLayout
	layout   vk.PipelineLayout
	pipeline vk.Pipeline

	rows      gpu.Buffer
	items     span
	set       gpu.Set
	constants struct {
		eye          mgl32.Vec3
		first, count uint32
	}
}

func (r *Renderer) openGather() (err error) {
	d, g := r.device, &r.gather
	storage := gpu.Binding{Type: vk.DescriptorTypeStorageBuffer, Stages: vk.ShaderStageCompute}
	if g.sets, err = d.NewSetLayout(storage, storage, storage, storage); err != nil {
		return err
	}
	if g.layout, err = d.NewPipelineLayout(vk.ShaderStageCompute, stage.PushBytes, g.sets); err != nil {
		return err
	}
	code, err := spv.Code("gather.comp")
	if err != nil {
		return err
	}
	module, err := d.NewShader(code)
	if err != nil {
		return err
	}
	defer d.VK.DestroyShaderModule(module)
	g.pipeline, err = d.NewComputePipeline(g.layout, module)
	return err
}

func (r *Renderer) closeGather() {
	r.device.RetirePipeline(r.gather.pipeline)
	r.device.VK.DestroyPipelineLayout(r.gather.layout)
}

func (r *Renderer) planGather() (err error) {
	s, g := r.stage, &r.gather
	size := uint64(len(r.collector.items)) * stage.RowBytes
	if size == 0 {
		return nil
	}
	if limit := uint64(r.device.Info.Limits.MaxStorageBufferRange); size > limit {
		return fmt.Errorf("%d parts of actors are in view, counting each view and shadow cascade, and the device can take %d", size/stage.RowBytes, limit/stage.RowBytes)
	}
	if err := r.grow(&g.rows, gpu.Local, size); err != nil {
		return err
	}
	descriptors := [...]gpu.Descriptor{
		s.Actors.Rows.Buffer.Describe(0, s.Actors.Rows.Bytes()), s.Poses.Buffer.Describe(0, s.Poses.Bytes()), r.describe(g.items), g.rows.Describe(0, size),
	}
	g.set, err = r.newSet(g.sets, descriptors[:])
	return err
}

func (r *Renderer) recordGather() {
	if len(r.collector.items) == 0 {
		return
	}
	d, g := r.device, &r.gather
	r.beginPass(Gather)
	d.BindCompute(g.pipeline, g.layout, g.set)
	most := int(d.Info.Limits.MaxComputeWorkGroupCount[0]) * gatherGroupSize
	for i := range r.views {
		v := &r.views[i]
		for first := v.items.first; first < v.items.end; first += most {
			if first > 0 {
				d.Barrier(gpu.Computing, gpu.Computing)
			}
			count := uint32(min(v.items.end-first, most))
			g.constants.eye, g.constants.first, g.constants.count = v.Eye, uint32(first), count
			d.VK.CmdPushConstants(d.Commands(), g.layout, vk.ShaderStageCompute, 0, vk.BytesOf(&g.constants))
			d.VK.CmdDispatch(d.Commands(), (count+gatherGroupSize-1)/gatherGroupSize, 1, 1)
		}
	}
	d.Barrier(gpu.Computing, gpu.Fetching)
	r.endPass(Gather)
}
