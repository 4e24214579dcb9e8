package pass

import (
	_ "embed"
	"image"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// ScreenVertex is the vertex shader of one triangle that covers the viewport, at the far plane.
//
//go:embed screen.vert.spv
var ScreenVertex []byte

// MaxInputs is the most images that a Screen reads.
const MaxInputs = 6

var imageSets = func() (sets [MaxInputs + 1]shader.Set) {
	for count := range sets {
		sets[count].Bindings = slices.Repeat([]shader.Binding{{Kind: "sampler2D", Stages: shader.Fragment}}, count)
	}
	return sets
}()

// Images returns the descriptor set shape that has the given number of images,
// of any type, for a fragment shader to sample.
func Images(count int) *shader.Set { return &imageSets[count] }

// ScreenProgram returns the program of a fragment shader that reads the given
// number of images in set 0.
func ScreenProgram(name string, fragment []byte, inputs int) *pipeline.Program {
	return &pipeline.Program{Name: name, Vertex: ScreenVertex, Fragment: fragment, Sets: []*shader.Set{Images(inputs)}}
}

// An Input is an image that a Screen samples.
type Input struct {
	Image    graph.Resource
	Sampler  vk.Sampler
	OneLevel bool // It reads only Level, as a 2D image, so that it can draw into another.
	Level    int
}

// A Screen is a draw of one triangle that covers an area of a target.
type Screen struct {
	Name     string
	Program  *pipeline.Program
	Features shader.Features
	Blend    gpu.Blend
	Area     image.Rectangle
	Target   graph.Target
	Second   graph.Target // for a shader with two outputs
	Inputs   [MaxInputs]Input
}

// screenPass is the pass of every Screen.
type screenPass struct {
	builder *Builder
	draws   []screenDraw
}

type screenDraw struct {
	program   *pipeline.Program
	key       pipeline.Key
	inputs    [MaxInputs]Input
	push      [gpu.PushBytes]byte
	pushBytes int

	pipeline gpu.Pipeline
	set      gpu.Set
}

// DrawScreen adds a Screen to the graph, with its push constants.
func (b *Builder) DrawScreen(s *Screen, push []byte) {
	target := b.Graph.Shape(s.Target.Image)
	d := screenDraw{program: s.Program, key: pipeline.KeyFor(target.Format, target.Samples), inputs: s.Inputs}
	d.key.Features, d.key.Blend, d.pushBytes = s.Features, s.Blend, copy(d.push[:], push)
	if s.Second.Image != 0 {
		d.key.Colors[1] = b.Graph.Shape(s.Second.Image).Format
	}
	n := b.Graph.Add(s.Name, &b.screens, len(b.screens.draws))
	b.screens.builder, b.screens.draws = b, append(b.screens.draws, d)
	n.Draw(s.Area, s.Target, s.Second)
	for _, in := range s.Inputs {
		if in.OneLevel {
			n.UseLevel(in.Image, in.Level, gpu.Sampled)
		} else {
			n.Use(in.Image, gpu.Sampled)
		}
	}
}

// BuildScreens builds the pipeline of each Screen of this run, and nothing else.
func (b *Builder) BuildScreens() error {
	for i := range b.screens.draws {
		if _, err := b.Pipelines.Get(b.screens.draws[i].program, b.screens.draws[i].key); err != nil {
			return err
		}
	}
	return nil
}

func (p *screenPass) Prepare(tag int) (err error) {
	b, d := p.builder, &p.draws[tag]
	if d.pipeline, err = b.Pipelines.Get(d.program, d.key); err != nil {
		return err
	}
	set := d.program.Sets[0]
	var descriptors [MaxInputs]gpu.Descriptor
	for i, in := range d.inputs[:len(set.Bindings)] {
		view := b.Graph.Image(in.Image).View
		if in.OneLevel {
			if view, err = b.Device.PartView(b.Graph.Image(in.Image), in.Level, 0); err != nil {
				return err
			}
		}
		descriptors[i] = gpu.DescribeView(view, gpu.Sampled, in.Sampler)
	}
	d.set, err = b.NewSet(set, descriptors[:len(set.Bindings)])
	return err
}

func (p *screenPass) Record(e *gpu.Encoder, tag int) {
	d := &p.draws[tag]
	e.BindPipeline(d.pipeline)
	e.BindSet(0, d.set)
	if d.pushBytes > 0 {
		e.Push(d.push[:d.pushBytes])
	}
	e.Draw(3, 1, 0)
}
