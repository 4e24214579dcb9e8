// Package outline draws actors' outlines and silhouettes over a view's finished picture.
//
// The outlined actors are drawn into a mask, against a depth image of all else that is near them on the screen.
// Both have the size at which the view is shown, one sample and no jitter, so that the result holds still and
// is the same however the view was shaded. Two steps then widen the mask into lines.
package outline

import (
	_ "embed"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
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

// find lists the outlined actors in view. It returns the pixels that they and their lines can touch, and how far the widest line reaches.
func (p *Pass) find(actors *scene.Actors, v *frame.View, toClip *mgl32.Mat4, whole image.Rectangle) (area image.Rectangle, reach int) {
	p.frustum.Set(toClip, v.Eye)
	p.outlined = actors.AppendOutlined(&p.frustum, v.Mask, slices.Grow(p.outlined[:0], usualActors))
	for _, actor := range p.outlined {
		sphere := actors.Sphere(actor)
		area = area.Union(pixelsAround(toClip, sphere.Centre.Sub(v.Eye), sphere.Radius, whole))
		reach = max(reach, int(math.Ceil(float64(actors.Appearance(actor).Outline.Width))))
	}
	if area.Empty() {
		return area, 0
	}
	return area.Inset(-reach).Intersect(whole), reach
}

// pixelsAround returns a rectangle around a sphere's picture. The centre is relative to the camera.
func pixelsAround(toClip *mgl32.Mat4, centre mgl32.Vec3, radius float32, whole image.Rectangle) (area image.Rectangle) {
	for i := range 8 {
		corner := mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)}
		clip := toClip.Mul4x1(centre.Add(corner.Mul(radius)).Vec4(1))
		if sum := clip[0] + clip[1] + clip[3]; clip[3] <= 0 || sum-sum != 0 {
			return whole
		}
		along := func(axis, pixels int) int {
			return int((mgl32.Clamp(clip[axis]/clip[3], -1, 1) + 1) / 2 * float32(pixels))
		}
		x, y := along(0, whole.Dx()), along(1, whole.Dy())
		area = area.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	return area
}

// crop maps the clip space of a whole picture to that of an area of it.
func crop(area, whole image.Rectangle) mgl32.Mat4 {
	scale := mgl32.Scale3D(float32(whole.Dx())/float32(area.Dx()), float32(whole.Dy())/float32(area.Dy()), 1)
	sum := area.Min.Add(area.Max)
	return scale.Mul4(mgl32.Translate3D(1-float32(sum.X)/float32(whole.Dx()), 1-float32(sum.Y)/float32(whole.Dy()), 0))
}

// outlined narrows a query to a list of actors.
type outlined []uint32

// Actors implements drawlist.Culler.
func (o *outlined) Actors(_ *cull.Frustum, dst []uint32) []uint32 { return append(dst, *o...) }

// Hides implements drawlist.Culler.
func (*outlined) Hides(affine.Box) bool { return false }

// others narrows a query to what has no outline.
type others struct{ actors *scene.Actors }

// Actors implements drawlist.Culler.
func (o *others) Actors(f *cull.Frustum, dst []uint32) []uint32 {
	return slices.DeleteFunc(o.actors.Query(f, dst), func(actor uint32) bool { return o.actors.Keys[actor].Batch&scene.Outlined != 0 })
}

// Hides implements drawlist.Culler.
func (*others) Hides(affine.Box) bool { return false }
