// Package custom draws a game's own full-screen passes. Each reads the picture that the one before it wrote.
package custom

import (
	_ "embed"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

const name = "game passes"

//go:embed copy.frag.spv
var copyCode []byte

// copyProgram leaves the picture as it is.
var copyProgram = &pipeline.Program{Name: "copy", Vertex: pass.ScreenVertex, Fragment: copyCode, Sets: shader.PassSets}

// Before draws the passes that come before the tone map, and readies the images for those after it.
type Before struct{ drawer }

// On implements frame.Effect.
func (*Before) On(_ *frame.Context, v *frame.View) bool {
	return len(v.PassesBefore)+len(v.PassesAfter) > 0
}

// Plan implements frame.Pass.
func (p *Before) Plan(c *frame.Context, v *frame.View) error {
	if v.PassesReadDepth && c.Graph.Shape(v.Depth).Samples > 1 {
		single := transientLike(c, v, "resolved depth", v.Depth)
		c.Graph.Resolve(name, single, v.Depth, v.Shaded)
		v.Depth = single
	}
	for i := range v.PassesBefore {
		source := c.Resolved(v, "resolved light", v.Color)
		v.Color = transientLike(c, v, name, source)
		if err := p.draw(c, v, &v.PassesBefore[i], source, destination{Target: graph.Target{Image: v.Color, Load: graph.Overwrite}, area: v.Drawn}); err != nil {
			return err
		}
	}
	if len(v.PassesAfter) > 0 {
		v.Mapped = c.Graph.Transient("mapped colour", c.ShownShape(v, frame.HDRFormat))
	}
	return nil
}

// After draws the passes that follow the tone map. The last of them writes the view's target.
type After struct{ drawer }

// Plan implements frame.Pass.
func (p *After) Plan(c *frame.Context, v *frame.View) error {
	if len(v.PassesAfter) == 0 {
		return nil
	}
	between, last := v.PassesAfter[:len(v.PassesAfter)-1], &v.PassesAfter[len(v.PassesAfter)-1]
	if v.Target != 0 && slices.Contains(last.Textures[:], v.Target) {
		between, last = v.PassesAfter, &frame.GamePass{} // It cannot write the texture that it reads.
	}
	source := v.Mapped
	for i := range between {
		next := transientLike(c, v, name, source)
		to := destination{Target: graph.Target{Image: next, Load: graph.Overwrite}, area: image.Rectangle{Max: v.Area.Size()}, mapped: true}
		if err := p.draw(c, v, &between[i], source, to); err != nil {
			return err
		}
		source = next
	}
	to := destination{Target: graph.Target{Image: c.Output}, area: v.Area, mapped: true}
	if v.Target != 0 {
		to.Image, to.straight = c.Graph.Import(&c.Resources.Textures.Items[v.Target.Slot()].Image), 1
		defer c.Graph.Leave(to.Image, gpu.Sampled)
	} else if v.Background[3] < 1 {
		to.blend = gpu.Over
	}
	return p.draw(c, v, last, source, to)
}

// transientLike declares an image with the format and size of another, and one sample.
func transientLike(c *frame.Context, v *frame.View, name string, other graph.Resource) graph.Resource {
	like := c.Graph.Shape(other)
	shape := v.Shape(like.Format, 1)
	shape.Width, shape.Height = like.Width, like.Height
	return c.Graph.Transient(name, shape)
}

// A destination is where and how a pass writes.
type destination struct {
	graph.Target
	area     image.Rectangle
	blend    gpu.Blend
	mapped   bool // The tone map has been applied.
	straight float32
}

// A drawer has one node for each pass of each view.
type drawer struct {
	context *frame.Context
	nodes   frame.List[node]
}

type node struct {
	pipeline    gpu.Pipeline
	descriptors [shader.PassBindings]gpu.Descriptor
	images      [shader.PassBindings]graph.Resource // These take the place of their descriptors once they exist.
	set         gpu.Set
}

// draw adds the node of one pass. One with no shader, or with a texture that has yet to arrive, copies the picture.
func (p *drawer) draw(c *frame.Context, v *frame.View, own *frame.GamePass, source graph.Resource, to destination) (err error) {
	r, program := c.Resources, copyProgram
	if own.Shader != 0 {
		program = r.Shaders.Items[own.Shader.Slot()]
	}
	key := pipeline.KeyFor(c.Graph.Shape(to.Image).Format, 1)
	key.Features, key.Blend = shader.If(to.mapped, 1<<shader.ToneMapShift), to.blend
	var n node
	if n.pipeline, err = c.Pipelines.Get(program, key); err != nil {
		return err
	}
	if ready, err := n.describeTextures(c, own.Textures[:]); err != nil {
		return err
	} else if !ready {
		if n.pipeline, err = c.Pipelines.Get(copyProgram, key); err != nil {
			return err
		}
	}
	constants := shader.Pass{Params: own.Params, Size: mgl32.Vec2{float32(to.area.Dx()), float32(to.area.Dy())}, Straight: to.straight}
	if n.descriptors[shader.PassBindPass].Buffer, err = c.Data.Put(vk.BytesOf(&constants)); err != nil {
		return err
	}
	n.descriptors[shader.PassBindView].Buffer = v.Inputs.Constants
	n.images = [shader.PassBindings]graph.Resource{
		shader.PassBindColorImage: source, shader.PassBindDepthImage: v.Depth, shader.PassBindNormalImage: v.Normals, shader.PassBindMotionImage: v.Motion,
	}
	for binding := shader.PassBindDepthImage; binding < shader.PassBindings; binding++ {
		if program.Reads&(1<<binding) == 0 {
			n.images[binding] = 0
		}
	}

	p.context = c
	added := c.Graph.Add(name, p, p.nodes.Add(c, n))
	added.Draw(to.area, to.Target)
	for _, read := range n.images {
		added.Use(read, gpu.Sampled)
	}
	return nil
}

// describeTextures points at a pass's textures, and at white for every other image. It reports whether all have been uploaded.
func (n *node) describeTextures(c *frame.Context, textures []table.Ref) (ready bool, err error) {
	r := c.Resources
	for binding := shader.PassBindTexture0; binding < shader.PassBindings; binding++ {
		n.descriptors[binding] = r.Fallbacks.White.Describe(r.Fallbacks.Nearest)
	}
	for i, ref := range textures {
		if ref == 0 {
			continue
		}
		t := &r.Textures.Items[ref.Slot()]
		if !r.Ready(t.Ticket) {
			return false, nil
		}
		if n.descriptors[shader.PassBindTexture0+i], err = r.Describe(t, t.Sampler); err != nil {
			return false, err
		}
	}
	return true, nil
}

// Prepare implements graph.Pass.
func (p *drawer) Prepare(tag int) (err error) {
	c, n := p.context, &p.nodes.Items[tag]
	for binding, read := range n.images {
		sampler := c.Resources.Fallbacks.Nearest // A blend of two surfaces' depths, normals or motions is that of neither.
		if binding == shader.PassBindColorImage {
			sampler = c.Resources.Fallbacks.Linear
		}
		if read != 0 {
			n.descriptors[binding] = c.Graph.Image(read).Describe(sampler)
		}
	}
	n.set, err = c.NewSet(&shader.PassSet, n.descriptors[:])
	return err
}

// Record implements graph.Pass.
func (p *drawer) Record(e *gpu.Encoder, tag int) {
	n := &p.nodes.Items[tag]
	e.BindPipeline(n.pipeline)
	e.BindSet(0, n.set)
	e.Draw(3, 1, 0)
}
