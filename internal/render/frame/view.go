package frame

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/occluder"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

// HDRFormat is the format of light before the tone map.
const HDRFormat = vk.FormatR16g16b16a16Sfloat

// A View holds a camera, the target of its picture, and the images that the
// passes have made for it so far.
type View struct {
	projection.Projection
	Area       image.Rectangle // within its target
	Target     table.Ref       // a texture; absent for the output
	Mask       uint32
	Background mgl32.Vec4 // premultiplied
	Sky        bool
	Samples    int
	Look       Look
	History    table.Ref

	PassesBefore, PassesAfter []GamePass // the game's own, on each side of the tone map
	PassesReadDepth           bool
	// Mapped takes the tone-mapped picture at its corner, in place of the target, when passes follow.
	Mapped graph.Resource

	// A view that is opaque throughout and has no effect is tone mapped as it is shaded, straight
	// into the output. Any other is HDR: it is drawn in half floats, and the composite pass finishes it.
	HDR       bool
	Drawn     image.Rectangle // the area that is shaded, which for an HDR view is at the corner of its images
	Size      image.Point     // of its transient images, which views of like shape share
	Key       pipeline.Key    // its share of each pipeline's key
	Constants shader.View

	// Shaded is the area of Depth, Motion and Normals. It is Drawn, until temporal anti-aliasing scales that up.
	Shaded image.Rectangle
	Jitter mgl32.Vec2 // how far Constants.ToClip shifts the picture, in pixels

	// Culler is nil unless something hides part of the view, and Occluders unless that is enough to test casters against.
	// They serve until the next view is planned.
	Occluders *occluder.Buffer
	Culler    drawlist.Culler

	Inputs       ViewInputs
	OpaqueCalls  drawlist.Range // what the forward pass shades before all that blends
	Color, Depth graph.Resource
	Opaque       graph.Resource // the light before all that blends, or 0 unless temporal anti-aliasing needs it
	Gain         graph.Resource // one texel that multiplies the light, or 0

	// Motion and Normals have one sample and the view's Size, and are 0 unless they were wanted before the view was
	// planned. Motion is the offset in the view's UV from a pixel's previous place. Normals are in world space.
	WantsMotion, WantsNormals bool
	Motion, Normals           graph.Resource
}

// Scaled reports whether the view is shaded at another size than it is shown.
func (v *View) Scaled() bool { return v.Drawn.Size() != v.Area.Size() }

// Query asks for what the view's camera sees.
func (c *Context) Query(v *View) drawlist.Query {
	return drawlist.Query{Eye: v.Eye, Forward: v.Forward, ToClip: v.Constants.ToClip, Mask: v.Mask, Key: v.Key, WindSpeed: c.Frame.Wind.Len(), Culler: v.Culler}
}

// Shape describes a transient image of the view. Every pass gets the same usage, so that their images can share memory.
func (v *View) Shape(format vk.Format, samples int) gpu.ImageShape {
	shape := gpu.ImageShape{Format: format, Width: v.Size.X, Height: v.Size.Y, Samples: samples, Usage: vk.ImageUsageColorAttachment}
	if shape.IsDepth() {
		shape.Usage = vk.ImageUsageDepthStencilAttachment
	}
	if samples == 1 {
		shape.Usage |= vk.ImageUsageSampled | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst
	} else if format == HDRFormat {
		shape.Usage |= vk.ImageUsageSampled
	}
	return shape
}

// ShownShape describes a transient image, with one sample, that holds the view at the size at which it is shown.
func (c *Context) ShownShape(v *View, format vk.Format) gpu.ImageShape {
	// A scaled view has no images of that size. Its whole target's size holds still as its area changes.
	shape := v.Shape(format, 1)
	if whole := c.Graph.Shape(c.Output); v.Target == 0 && v.Scaled() || shape.Width < v.Area.Dx() || shape.Height < v.Area.Dy() {
		if v.Target != 0 {
			whole = c.Resources.Textures.Items[v.Target.Slot()].ImageShape
		}
		shape.Width, shape.Height = whole.Width, whole.Height
	}
	return shape
}

// Resolved returns an image of the view with one sample: itself if it has one, and otherwise a resolve of it.
func (c *Context) Resolved(v *View, name string, r graph.Resource) graph.Resource {
	shape := c.Graph.Shape(r)
	if shape.Samples == 1 {
		return r
	}
	single := c.Graph.Transient(name, v.Shape(shape.Format, 1))
	c.Graph.Resolve(name, single, r, v.Drawn)
	return single
}
