// Package outline draws actors' outlines and silhouettes over a view's finished picture.
//
// The outlined actors are drawn into a mask, against a depth image of all else that is near them on the screen.
// Both have the size at which the view is shown, one sample and no jitter, so that the result holds still and
// is the same however the view was shaded. Two steps then widen the mask into lines.
package outline

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	name       = "outlines"
	maskFormat = vk.FormatR32g32Sfloat
	// The list of outlined actors starts with this much room, so that it makes no garbage late in play.
	usualActors = 1024
)

var (
	//go:embed across.frag.spv
	acrossCode []byte
	//go:embed down.frag.spv
	downCode []byte

	acrossProgram = pass.ScreenProgram("outline across", acrossCode, 1)
	downProgram   = pass.ScreenProgram("outline down", downCode, 2)

	depthKey = pipeline.Key{Features: shader.DepthPass | shader.Unlit, Samples: 1}
	maskKey  = pipeline.Key{
		Features: shader.OutlinePass | shader.Appearance | shader.Unlit, Colors: [gpu.MaxColorTargets]vk.Format{maskFormat}, Samples: 1,
	}
)

// constants is the Outline block of mask.glsl.
type constants struct {
	first, last, corner [2]int32
	reach               uint32
}

// A Pass is on while any actor has an outline.
type Pass struct {
	meshes   frame.MeshNodes
	frustum  cull.Frustum
	outlined outlined
	others   others
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	actors := &c.Scene.Actors
	if actors.Appearances()&scene.Outlined == 0 {
		return nil
	}
	p.others.actors = actors
	target, blend := c.Output, gpu.Over
	if v.Target != 0 {
		texture := &c.Resources.Textures.Items[v.Target.Slot()]
		if target = c.Graph.Import(&texture.Image); texture.IsHDRTarget() {
			blend = gpu.OverExact
		}
		defer c.Graph.Leave(target, gpu.Sampled)
	}
	var images [4]graph.Resource
	for i, format := range [...]vk.Format{c.Device.Caps.DepthFormat, c.Device.Caps.DepthFormat, maskFormat, maskFormat} {
		images[i] = c.Graph.Transient(name, c.ShownShape(v, format))
	}
	// The images stay in the pool whether or not an outline is in sight.
	defer func() {
		for _, each := range images {
			c.Graph.Reserve(each)
		}
	}()
	sceneDepth, depth, mask, rows := images[0], images[1], images[2], images[3]

	whole, view := image.Rectangle{Max: v.Area.Size()}, v.Constants
	view.ToClip, view.Viewport = v.ToClip(), mgl32.Vec4{0, 0, float32(whole.Dx()), float32(whole.Dy())}
	if c.Device.Caps.DepthFormat != vk.FormatD32Sfloat {
		view.DepthSlack[1] = 1.0 / (1 << 15)
	}
	area, reach := p.find(actors, v, &view.ToClip, whole)
	if c.Preparing != nil {
		area = whole
	} else if area.Empty() {
		return nil
	}

	query := c.Query(v)
	query.ToClip, query.Key, query.Culler = crop(area, whole).Mul4(view.ToClip), depthKey, &p.others
	if err := p.meshes.Add(c, name, &query, &view, frame.ViewInputs{}, whole, graph.Target{Image: sceneDepth, Load: graph.Clear}); err != nil {
		return err
	}
	query.Key, query.Culler = maskKey, &p.outlined
	if err := p.meshes.Add(c, name, &query, &view, frame.ViewInputs{OpaqueDepth: sceneDepth}, whole,
		graph.Target{Image: mask, Load: graph.Clear}, graph.Target{Image: depth, Load: graph.Clear}); err != nil {
		return err
	}

	nearest := c.Resources.Fallbacks.Nearest
	k := constants{first: pair(area.Min), last: pair(area.Max.Sub(image.Pt(1, 1))), corner: pair(v.Area.Min), reach: uint32(reach)}
	s := pass.Screen{Name: name, Program: acrossProgram, Area: area, Target: graph.Target{Image: rows, Load: graph.Overwrite}}
	s.Inputs[0] = pass.Input{Image: mask, Sampler: nearest}
	c.DrawScreen(&s, vk.BytesOf(&k))
	s.Program, s.Blend, s.Area, s.Target = downProgram, blend, area.Add(v.Area.Min), graph.Target{Image: target}
	s.Inputs[1] = pass.Input{Image: rows, Sampler: nearest}
	c.DrawScreen(&s, vk.BytesOf(&k))
	return nil
}

func pair(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }
