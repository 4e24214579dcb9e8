package gpu

import (
	"image"

	"github.com/plateau/plateau/internal/vk"
)

// What an attachment holds when drawing begins.
const (
	Load    = vk.AttachmentLoadOpLoad
	Clear   = vk.AttachmentLoadOpClear
	Discard = vk.AttachmentLoadOpDontCare
)

// An Attachment is an image being drawn into, already prepared for that use. A null view is none.
type Attachment struct {
	View    vk.ImageView
	Resolve vk.ImageView
	Load    vk.AttachmentLoadOp
	Keep    bool // its contents are needed afterwards
}

// A Drawing is one render pass. Depth is cleared to 0, which is the far plane.
type Drawing struct {
	Area         image.Rectangle
	Color, Depth Attachment
	ClearColor   [4]float32
}

type drawingScratch struct {
	info         vk.RenderingInfo
	color, depth vk.RenderingAttachmentInfo
	viewport     [1]vk.Viewport
	scissor      [1]vk.Rect2D
	set          [1]vk.DescriptorSet
}

func rect2D(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}

func (a *Attachment) info(use Use, resolve vk.ResolveModeFlags, value vk.ClearValue) vk.RenderingAttachmentInfo {
	info := vk.RenderingAttachmentInfo{
		SType: vk.StructureTypeRenderingAttachmentInfo, ImageView: a.View, ImageLayout: uses[use].layout,
		LoadOp: a.Load, StoreOp: vk.AttachmentStoreOpDontCare, ClearValue: value,
	}
	if a.Keep {
		info.StoreOp = vk.AttachmentStoreOpStore
	}
	if a.Resolve != 0 {
		info.ResolveMode, info.ResolveImageView, info.ResolveImageLayout = resolve, a.Resolve, info.ImageLayout
	}
	return info
}

// BeginDrawing starts a render pass whose viewport is its area, with no faces culled.
func (d *Device) BeginDrawing(p *Drawing) {
	s, c := &d.scratch.drawing, &p.ClearColor
	s.info = vk.RenderingInfo{SType: vk.StructureTypeRenderingInfo, RenderArea: rect2D(p.Area), LayerCount: 1}
	if p.Color.View != 0 {
		s.color = p.Color.info(ColorTarget, vk.ResolveModeAverage, vk.ClearColor(c[0], c[1], c[2], c[3]))
		s.info.ColorAttachmentCount, s.info.PColorAttachments = 1, &s.color
	}
	if p.Depth.View != 0 {
		s.depth = p.Depth.info(DepthTarget, vk.ResolveModeSampleZero, vk.ClearDepth(0))
		s.info.PDepthAttachment = &s.depth
	}
	commands := d.Commands()
	d.VK.CmdBeginRendering(commands, &s.info)
	s.viewport[0] = vk.Viewport{X: float32(p.Area.Min.X), Y: float32(p.Area.Min.Y), Width: float32(p.Area.Dx()), Height: float32(p.Area.Dy()), MaxDepth: 1}
	d.VK.CmdSetViewport(commands, 0, s.viewport[:])
	d.Scissor(p.Area)
	d.VK.CmdSetCullMode(commands, vk.CullModeNone)
	d.VK.CmdSetFrontFace(commands, vk.FrontFaceCounterClockwise)
}

// EndDrawing ends the render pass.
func (d *Device) EndDrawing() { d.VK.CmdEndRendering(d.Commands()) }

// Scissor confines drawing to an area.
func (d *Device) Scissor(area image.Rectangle) {
	d.scratch.drawing.scissor[0] = rect2D(area)
	d.VK.CmdSetScissor(d.Commands(), 0, d.scratch.drawing.scissor[:])
}

// BindPipeline binds a graphics pipeline.
func (d *Device) BindPipeline(p vk.Pipeline) {
	d.VK.CmdBindPipeline(d.Commands(), vk.PipelineBindPointGraphics, p)
}

// BindSet binds a descriptor set for drawing.
func (d *Device) BindSet(layout vk.PipelineLayout, index uint32, set Set) {
	d.bindSet(vk.PipelineBindPointGraphics, layout, index, set)
}

// BindCompute binds a compute pipeline and its one set.
func (d *Device) BindCompute(p vk.Pipeline, layout vk.PipelineLayout, set Set) {
	d.VK.CmdBindPipeline(d.Commands(), vk.PipelineBindPointCompute, p)
	d.bindSet(vk.PipelineBindPointCompute, layout, 0, set)
}

func (d *Device) bindSet(point vk.PipelineBindPoint, layout vk.PipelineLayout, index uint32, set Set) {
	d.scratch.drawing.set[0] = set.Handle
	d.VK.CmdBindDescriptorSets(d.Commands(), point, layout, index, d.scratch.drawing.set[:], nil)
}
