// Package gather copies the rows of the actors that a view sees into draw order, relative to its camera.
package gather

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

//go:embed gather.comp.spv
var code []byte

var (
	buffers = shader.Set{Bindings: slices.Repeat([]shader.Binding{{Kind: shader.StorageBuffer, Stages: shader.Compute}}, 4)}
	program = &pipeline.Program{Name: "gather", Compute: code, Sets: []*shader.Set{&buffers}}
)

// A work group gathers one run, or as many items.
const groupSize = drawlist.RunLength

// constants is the Range block of gather.comp.
type constants struct {
	eye            mgl32.Vec3
	first, count   uint32
	firstRun, runs uint32
	runsAt         uint32
}

// A Pass gathers the items that the later passes of a view list, so it must come before them.
type Pass struct {
	context  *frame.Context
	views    frame.List[constants]
	pipeline gpu.Pipeline
	set      gpu.Set // One serves the whole frame.
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) (err error) {
	p.context, p.set = c, gpu.Set{}
	tag := p.views.Add(c, constants{eye: v.Eye, first: uint32(len(c.Lists.Items)), firstRun: uint32(len(c.Lists.Runs))})
	c.Graph.Add(program.Name, p, tag).Use(c.RowsUse, gpu.Storage)
	p.pipeline, err = c.Pipelines.Get(program, pipeline.Key{})
	return err
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) error {
	c, view := p.context, &p.views.Items[tag]
	end := constants{first: uint32(len(c.Lists.Items)), firstRun: uint32(len(c.Lists.Runs))}
	if view.runsAt = end.first; tag+1 < len(p.views.Items) {
		end = p.views.Items[tag+1]
	}
	if view.count, view.runs = end.first-view.first, end.firstRun-view.firstRun; view.count+view.runs == 0 || p.set.Handle != 0 {
		return nil
	}
	size := uint64(c.Lists.Rows()) * scene.RowBytes
	if limit := uint64(c.Device.Caps.Limits.MaxStorageBufferRange); size > limit {
		return fmt.Errorf("%d parts of actors are in view, counting each view and shadow cascade, and the device can take %d", size/scene.RowBytes, limit/scene.RowBytes)
	}
	if err := frame.Grow(c.Device, &c.Rows, gpu.Local, size); err != nil {
		return err
	}
	singles, runs := vk.Bytes(c.Lists.Items), vk.Bytes(c.Lists.Runs)
	memory, items, err := c.Data.Take(len(singles) + len(runs))
	if err != nil {
		return err
	}
	copy(memory[copy(memory, singles):], runs)
	rows, poses := &c.Scene.Actors.Rows, &c.Resources.Poses
	descriptors := [...]gpu.Descriptor{rows.Buffer.Describe(0, rows.Bytes()), poses.Buffer.Describe(0, poses.Bytes()), {Buffer: items}, c.Rows.Describe(0, size)}
	p.set, err = c.NewSet(&buffers, descriptors[:])
	return err
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	view := &p.views.Items[tag]
	if view.count+view.runs == 0 {
		return
	}
	e.BindPipeline(p.pipeline)
	e.BindSet(0, p.set)
	e.Push(vk.BytesOf(view))
	// A device need not take more than 65,535 groups along one axis.
	groups := int(view.runs) + (int(view.count)+groupSize-1)/groupSize
	rows := (groups + 65534) / 65535
	e.Dispatch((groups+rows-1)/rows, rows, 1)
}
