package frame

import (
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// instanceData is what a fragment shader finds in inInstanceData. It is written for the instances in
// view, and only in a view with shader.InstanceData, so an actor keeps no memory for it.
type instanceData struct{ mask, _ uint32 }

const instanceDataBytes = 8

func (c *Context) instanceDataOf(actor uint32) instanceData {
	return instanceData{mask: c.Scene.Actors.Keys[actor].Mask}
}

// An InstanceStart is where a view's instances begin in the frame's lists.
type InstanceStart struct{ item, run, row int }

// BeginInstances notes where the instances that are listed next will begin. It changes the view's constants.
func (c *Context) BeginInstances(v *View) InstanceStart {
	start := InstanceStart{len(c.Lists.Items), len(c.Lists.Runs), c.Lists.Rows()}
	v.Constants.FirstRow = uint32(start.row)
	return start
}

// PutInstanceData sends the data of each instance that has been listed since start, if the view needs it.
func (c *Context) PutInstanceData(v *View, start InstanceStart) (gpu.Span, error) {
	count := c.Lists.Rows() - start.row
	if v.Key.Features&shader.InstanceData == 0 || count == 0 {
		return gpu.Span{}, nil
	}
	memory, span, err := c.Data.Take(count * instanceDataBytes)
	if err != nil {
		return span, err
	}
	data := vk.Slice[instanceData](memory)
	for _, item := range c.Lists.Items[start.item:] {
		data[int(item.Row)-start.row] = c.instanceDataOf(item.Actor)
	}
	for _, run := range c.Lists.Runs[start.run:] {
		for i := range uint32(drawlist.RunLength) {
			data[int(run.Row+i)-start.row] = c.instanceDataOf(run.Actor + i)
		}
	}
	return span, nil
}
