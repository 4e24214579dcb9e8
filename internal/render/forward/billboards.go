package forward

import (
	_ "embed"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

var (
	//go:embed billboard.vert.spv
	billboardVertex []byte
	//go:embed billboard.frag.spv
	billboardFragment []byte

	billboardProgram = &pipeline.Program{
		Name: "billboards", Vertex: billboardVertex, Fragment: billboardFragment, Sets: []*shader.Set{&shader.ViewSet, pass.Images(1)},
		State: func(_ pipeline.Key, state *gpu.PipelineState) {
			state.Topology, state.DepthTest = vk.PrimitiveTopologyTriangleStrip, true
			pipeline.SetStream(state, vk.VertexInputRateInstance, 4, 2, 4, 4, 4, 4, 3, 3)
		},
	}
)

// billboards sorts a frame's billboards among the meshes that blend.
type billboards struct {
	batches frame.List[batch]
	draws   frame.List[billboardDraw]

	// These are of the view being planned.
	keys      []billboardKey
	batchOf   []uint32          // for each of the frame's billboards, its place in batches
	instances []frame.Billboard // It is in the frame's data.
}

type batch struct {
	set       gpu.Set
	constants batchConstants
}

// batchConstants is the Batch block of billboard.frag.
type batchConstants struct {
	softness      float32
	additive, lit uint32
}

// A billboardRange is the billboards of one view.
type billboardRange struct {
	pipeline  gpu.Pipeline
	instances gpu.Span
	draws     drawlist.Range
	soft      bool // Some of them read the opaque scene.
}

// A billboardKey sorts billboards from back to front, and then in the order given. Its low half is
// the billboard's place in the frame.
type billboardKey uint64

const billboardIndex = 1<<32 - 1

// farKey is the least key at a distance.
func farKey(distance float32) billboardKey {
	bits := math.Float32bits(distance + 0) // adding 0 turns -0 into 0
	if bits>>31 == 0 {
		bits ^= math.MaxInt32
	}
	return billboardKey(bits) << 32
}

// A billboardDraw is consecutive billboards of one batch.
type billboardDraw struct {
	batch, first, count uint32
	after               int // it follows the calls before this one
}

func flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

// plan adds the blended calls that were just collected to the lists, and draws the view's billboards
// between them, all from back to front.
func (b *billboards) plan(c *frame.Context, v *frame.View) (planned billboardRange, err error) {
	if err := b.list(c, v, &planned); err != nil {
		return planned, err
	}
	planned.draws.First = b.draws.Len(c)
	drawn := 0
	for i := range c.Lists.Blended {
		next, behind := &c.Lists.Blended[i], drawn
		for behind < len(b.keys) && (next.Order > 0 || next.Order == 0 && b.keys[behind] < farKey(next.Distance)) {
			behind++
		}
		b.add(c, v, drawn, behind)
		c.Lists.AppendBlended(next, i > 0 && behind == drawn)
		drawn = behind
	}
	b.add(c, v, drawn, len(b.keys))
	planned.draws.End, b.instances = b.draws.Len(c), nil
	return planned, nil
}

// list plans the batches that a view draws, and gives their billboards sorted keys.
func (b *billboards) list(c *frame.Context, v *frame.View, planned *billboardRange) (err error) {
	all := c.Frame.Billboards
	if b.keys = b.keys[:0]; len(c.Frame.Batches) == 0 {
		return nil
	}
	if b.keys == nil {
		b.keys, b.batchOf = make([]billboardKey, 0, frame.UsualBillboards), make([]uint32, 0, frame.UsualBillboards)
		b.batches.Items, b.draws.Items = make([]batch, 0, frame.UsualBatches), make([]billboardDraw, 0, frame.UsualBillboards)
	}
	key := v.Key
	key.Features, key.Blend = key.Features&(shader.Fog|shader.ImageLight|shader.ProbeVolumes), gpu.Over
	if planned.pipeline, err = c.Pipelines.Get(billboardProgram, key); err != nil {
		return err
	}
	b.batchOf = slices.Grow(b.batchOf[:0], len(all))[:len(all)]
	covering := len(c.Lists.Blended) > 0
	for _, each := range c.Frame.Batches {
		if each.Count == 0 || each.Mask&v.Mask == 0 {
			continue
		}
		set, err := c.TextureSet(each.Texture)
		if err != nil {
			return err
		} else if set.Handle == 0 {
			continue
		}
		index := b.batches.Add(c, batch{set, batchConstants{each.Softness, flag(each.Additive), flag(each.Lit)}})
		for i := each.First; i < each.First+each.Count; i++ {
			b.keys = append(b.keys, farKey(all[i].Position.Sub(v.Eye).Dot(v.Forward))|billboardKey(i))
			b.batchOf[i] = uint32(index)
		}
		covering, planned.soft = covering || !each.Additive, planned.soft || each.Softness > 0
	}
	if covering {
		slices.Sort(b.keys)
	}
	memory, span, err := c.Data.Take(len(vk.Bytes(all[:len(b.keys)])))
	b.instances, planned.instances = vk.Slice[frame.Billboard](memory), span
	return err
}

// add draws a range of the sorted billboards after the calls so far.
func (b *billboards) add(c *frame.Context, v *frame.View, first, end int) {
	// Light adds up in any order, so additive neighbours go back into their batches, which takes fewer draws.
	for i := first; i < end; i++ {
		start, mixed := i, false
		for ; i < end && b.batches.Items[b.batchOf[uint32(b.keys[i])]].constants.additive != 0; i++ {
			b.keys[i] &= billboardIndex
			mixed = mixed || b.batchOf[b.keys[i]] != b.batchOf[b.keys[start]]
		}
		if mixed {
			slices.Sort(b.keys[start:i])
		}
	}
	for i, last := first, -1; i < end; i++ {
		index := b.keys[i] & billboardIndex
		billboard, batch := c.Frame.Billboards[index], b.batchOf[index]
		billboard.Position = billboard.Position.Sub(v.Eye)
		if b.instances[i] = billboard; last < 0 || b.draws.Items[last].batch != batch {
			last = b.draws.Add(c, billboardDraw{batch: batch, first: uint32(i), after: len(c.Lists.Calls)})
		}
		b.draws.Items[last].count++
	}
}

// record records a node's calls, with its billboards between them.
func (b *billboards) record(c *frame.Context, e *gpu.Encoder, n *node) {
	calls := n.calls
	for i, next := range b.draws.Items[n.billboards.draws.First:n.billboards.draws.End] {
		if i == 0 || next.after > calls.First {
			c.DrawMeshes(e, drawlist.Range{First: calls.First, End: next.after}, n.set)
			calls.First = next.after
			e.BindPipeline(n.billboards.pipeline)
			e.BindSet(0, n.set.Latest)
			e.BindVertexStreams(n.billboards.instances)
		}
		batch := &b.batches.Items[next.batch]
		e.BindSet(1, batch.set)
		e.Push(vk.BytesOf(&batch.constants))
		e.Draw(4, next.count, next.first)
		c.Counts.Draws++
	}
	c.DrawMeshes(e, calls, n.set)
}
