// Package ambient works out a view's ambient occlusion, from a prepass of its depth.
//
// The prepass draws the calls that the forward pass lists, each with a pipeline that writes only depth,
// so nothing is culled, sorted or gathered twice.
package ambient

import (
	_ "embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const name = "ambient occlusion"

var (
	//go:embed search.frag.spv
	searchCode []byte
	//go:embed denoise.frag.spv
	denoiseCode []byte

	searchProgram  = pass.ScreenProgram("occlusion search", searchCode, 1)
	denoiseProgram = pass.ScreenProgram("occlusion denoise", denoiseCode, 2)
)

// constants is the Occlusion block of depth.glsl.
type constants struct {
	depthToDistance        mgl32.Vec4
	first, last            [2]int32
	centre, pixelSize      mgl32.Vec2
	noise                  mgl32.Vec2
	perspective, depthStep float32
	radius                 float32
	slices                 uint32
}

// A Pass gives a view's opaque surfaces an image of how much indirect light reaches them.
type Pass struct {
	context *frame.Context
	nodes   frame.List[prepass]
}

// A prepass takes its calls and its constants from the view once the forward pass has been planned.
type prepass struct {
	view *frame.View
	sets frame.ViewSets
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	if v.Look.AmbientOcclusion.Radius == 0 || c.Frame.Unlit {
		return nil
	}
	p.context = c
	depth := c.Graph.Transient("depth", v.Shape(c.Device.Caps.DepthFormat, 1))
	n := c.Graph.Add("depth prepass", p, p.nodes.Add(c, prepass{view: v}))
	n.Draw(v.Drawn, graph.Target{Image: depth, Load: graph.Clear})
	n.Use(c.RowsUse, gpu.VertexInput)

	k, nearest := constantsOf(c, v), c.Resources.Fallbacks.Nearest
	noisy := c.Graph.Transient("noisy occlusion", v.Shape(frame.HDRFormat, 1))
	screen := pass.Screen{Name: name, Program: searchProgram, Area: v.Drawn, Target: graph.Target{Image: noisy, Load: graph.Overwrite}}
	screen.Inputs[0] = pass.Input{Image: depth, Sampler: nearest}
	c.DrawScreen(&screen, vk.BytesOf(&k))

	v.Inputs.AmbientOcclusion = c.Graph.Transient(name, v.Shape(vk.FormatR32g32Sfloat, 1))
	screen.Program, screen.Target.Image, screen.Inputs[1] = denoiseProgram, v.Inputs.AmbientOcclusion, pass.Input{Image: noisy, Sampler: nearest}
	c.DrawScreen(&screen, vk.BytesOf(&k))

	v.Key.Features |= shader.AmbientOcclusion
	v.Constants.OcclusionLayout = mgl32.Vec4{k.centre[0], k.centre[1], k.pixelSize[0], k.pixelSize[1]}
	return nil
}

func constantsOf(c *frame.Context, v *frame.View) constants {
	area := v.Constants.Viewport
	k := constants{
		depthToDistance: v.Constants.DepthToDistance, perspective: v.Constants.Perspective, radius: min(v.Look.AmbientOcclusion.Radius, 1e9),
		first:     [2]int32{int32(v.Drawn.Min.X), int32(v.Drawn.Min.Y)},
		last:      [2]int32{int32(v.Drawn.Max.X - 1), int32(v.Drawn.Max.Y - 1)},
		centre:    mgl32.Vec2{area[0] + area[2]/2 - 0.5, area[1] + area[3]/2 - 0.5}.Add(v.Jitter),
		pixelSize: mgl32.Vec2{2 * v.HalfWidth / area[2], 2 * v.HalfHeight / area[3]},
		noise:     mgl32.Vec2{0.5, 0.5},
		slices:    3,
	}
	if v.Look.TemporalAA {
		// The R2 sequence fills the gaps between one frame's samples evenly, so each frame needs fewer.
		k.slices = 2
		const period = 64
		index := float64(c.History(v).Frames % period)
		k.noise = mgl32.Vec2{float32(math.Mod(0.5+0.7548777*index, 1)), float32(math.Mod(0.5+0.5698403*index, 1))}
	}
	if format := c.Device.Caps.DepthFormat; format == vk.FormatD16Unorm {
		k.depthStep = 1.0 / (1 << 16)
	} else if format != vk.FormatD32Sfloat {
		k.depthStep = 1.0 / (1 << 24)
	}
	return k
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) (err error) {
	n := &p.nodes.Items[tag]
	in := &n.view.Inputs
	n.sets, err = p.context.ViewSets(&frame.ViewInputs{Constants: in.Constants, Lights: in.Lights, InstanceData: in.InstanceData})
	return err
}

// Record implements graph.Pass.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	n := &p.nodes.Items[tag]
	p.context.DrawDepth(e, n.view.OpaqueCalls, n.sets)
}
