package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// instanceData is what a fragment shader finds in inInstanceData: the actor's mask, and then either its flash
// and opacity as halves, or its outline. It is written for each frame, and only for instances that read it.
type instanceData [4]uint32

const instanceDataBytes = 16

func (c *Context) instanceDataOf(actor uint32, features shader.Features) instanceData {
	key := c.Scene.Actors.Keys[actor]
	if features&shader.OutlinePass != 0 {
		return outlineData(c.Scene.Actors.Appearance(actor).Outline)
	}
	if key.Batch&(scene.Flashing|scene.Faded) == 0 {
		return instanceData{key.Mask}
	}
	appearance := c.Scene.Actors.Appearance(actor)
	h := meshpack.Halves(appearance.Flash.Vec4(appearance.Opacity))
	return instanceData{key.Mask, uint32(h[0]) | uint32(h[1])<<16, uint32(h[2]) | uint32(h[3])<<16}
}

func outlineData(o scene.Outline) instanceData {
	data := instanceData{1: maskWord(o.Color, 4*o.Width), 2: maskWord(o.Silhouette.Vec3(), 60*o.Silhouette[3])}
	if o.ThroughWalls {
		data[3] = 1
	}
	return data
}

// maskWord packs a colour and a number up to 60, as the outline pass's mask.glsl reads them.
func maskWord(color mgl32.Vec3, number float32) uint32 {
	const bias = 0x2000_0000
	if number < 0.5 {
		return 0
	}
	word := bias + uint32(number+0.5)<<24
	for i, linear := range color {
		encoded := 12.92 * float64(linear)
		if linear > 0.0031308 {
			encoded = 1.055*math.Pow(float64(linear), 1/2.4) - 0.055
		}
		word |= uint32(255*encoded+0.5) << (8 * i)
	}
	return word
}

// An InstanceStart is where a query's instances begin in the frame's lists.
type InstanceStart struct{ item, run, row int }

// BeginInstances notes where the instances that are listed next will begin, there and in the constants that they are drawn with.
func (c *Context) BeginInstances(constants *shader.View) InstanceStart {
	start := InstanceStart{len(c.Lists.Items), len(c.Lists.Runs), c.Lists.Rows()}
	constants.FirstRow = uint32(start.row)
	return start
}

// PutInstanceData sends the data of the instances that have been listed since start, if a query with the given features reads any.
func (c *Context) PutInstanceData(features shader.Features, start InstanceStart) (gpu.Span, error) {
	count, keys := c.Lists.Rows()-start.row, c.Scene.Actors.Keys
	all, some := features&(shader.InstanceData|shader.OutlinePass) != 0, drawlist.Appearances(features)&c.Scene.Actors.Appearances()
	if !all && some == 0 || count == 0 {
		return gpu.Span{}, nil
	}
	memory, span, err := c.Data.Take(count * instanceDataBytes)
	if err != nil {
		return span, err
	}
	data := vk.Slice[instanceData](memory)
	put := func(items []drawlist.Item, length uint32) {
		for _, item := range items {
			for i := uint32(0); i < length && (all || keys[item.Actor].Batch&some != 0); i++ {
				data[int(item.Row+i)-start.row] = c.instanceDataOf(item.Actor+i, features)
			}
		}
	}
	put(c.Lists.Items[start.item:], 1)
	put(c.Lists.Runs[start.run:], drawlist.RunLength)
	return span, nil
}

// CollectFor is Collect for a node that draws only opaque calls. It gives the node's inputs the constants and the instances' data.
func (c *Context) CollectFor(q *drawlist.Query, constants *shader.View, in *ViewInputs) (calls drawlist.Range, err error) {
	start := c.BeginInstances(constants)
	if in.Constants, err = c.Data.Put(vk.BytesOf(constants)); err != nil {
		return calls, err
	}
	if calls, err = c.Collect(q); err == nil {
		in.InstanceData, err = c.PutInstanceData(q.Key.Features, start)
	}
	return calls, err
}
