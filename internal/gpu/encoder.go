package gpu

import (
	"image"
	"reflect"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

const (
	// PushBytes is the size of the push constants, which is the least that Vulkan promises.
	PushBytes = 128
	// MaxColorTargets is the most colour attachments of a render pass.
	MaxColorTargets = 3
	// MaxVertexStreams is the most vertex buffers that are bound at once.
	MaxVertexStreams = 8

	pushStages = vk.ShaderStageVertex | vk.ShaderStageFragment | vk.ShaderStageCompute
)

// An Encoder records into one command buffer. Its methods never fail or
// keep their arguments, and allocate only for a frame larger than any before.
type Encoder struct {
	api      *vk.API
	caps     *Caps
	commands vk.CommandBuffer
	pipeline Pipeline // the last that was bound
	timer    *Timer
	pass     string // the name of the open pass

	deferred bool // Its api adds to a list, which the render thread replays.
	barriers pendingBarriers
	kept     arguments
}

// arguments are what the recorded commands point at. They must be on the heap, and for a deferred
// encoder must last until the frame is replayed, so every pointer and slice goes through keep.
type arguments struct {
	renderings     []vk.RenderingInfo
	attachments    []vk.RenderingAttachmentInfo
	viewports      []vk.Viewport
	scissors       []vk.Rect2D
	sets           []vk.DescriptorSet
	buffers        []vk.Buffer
	offsets        []uint64
	bytes          []byte
	labels         []vk.DebugUtilsLabelEXT
	dependencies   []vk.DependencyInfo
	memoryBarriers []vk.MemoryBarrier2
	imageBarriers  []vk.ImageMemoryBarrier2
	bufferCopies   []vk.BufferCopy
	texelCopies    []vk.BufferImageCopy
	imageCopies    []vk.ImageCopy
	blits          []vk.ImageBlit
}

func (a *arguments) rewind() {
	*a = arguments{
		a.renderings[:0], a.attachments[:0], a.viewports[:0], a.scissors[:0], a.sets[:0], a.buffers[:0], a.offsets[:0], a.bytes[:0], a.labels[:0],
		a.dependencies[:0], a.memoryBarriers[:0], a.imageBarriers[:0], a.bufferCopies[:0], a.texelCopies[:0], a.imageCopies[:0], a.blits[:0],
	}
}

// keep returns a copy of values in one of an encoder's arguments. A command may use each of those once.
func keep[T any](e *Encoder, list *[]T, values ...T) []T {
	// A list starts with room for a busy frame and doubles, so that it makes no garbage late in play.
	const usualBytes = 16 << 10
	if !e.deferred {
		*list = (*list)[:0]
	} else if len(*list)+len(values) > cap(*list) {
		*list = slices.Grow(*list, max(cap(*list), usualBytes/int(reflect.TypeFor[T]().Size())))
	}
	*list = append(*list, values...)
	return (*list)[len(*list)-len(values):]
}

// A LoadOp says what an attachment holds when a render pass begins.
type LoadOp = vk.AttachmentLoadOp

// The load operations. Depth is cleared to 0, which is the far plane.
const (
	Load    = vk.AttachmentLoadOpLoad
	Clear   = vk.AttachmentLoadOpClear
	Discard = vk.AttachmentLoadOpDontCare
)

// An Attachment is a view that is drawn into, of an image that is ready for that use.
type Attachment struct {
	View, Resolve vk.ImageView
	Load          LoadOp
	Store         bool
	ClearColor    [4]float32
}

// A RenderPass is an area and its attachments.
type RenderPass struct {
	Area       image.Rectangle
	colors     [MaxColorTargets]Attachment
	colorCount int
	depth      Attachment
}

// Attach adds the next colour attachment, or the depth attachment.
func (p *RenderPass) Attach(a Attachment, depth bool) {
	if depth {
		p.depth = a
	} else {
		p.colors[p.colorCount] = a
		p.colorCount++
	}
}

func rect2D(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}

func (a *Attachment) info(use Use, resolve vk.ResolveModeFlags, value vk.ClearValue) vk.RenderingAttachmentInfo {
	info := vk.RenderingAttachmentInfo{
		SType: vk.StructureTypeRenderingAttachmentInfo, ImageView: a.View, ImageLayout: uses[use].layout,
		LoadOp: a.Load, StoreOp: vk.AttachmentStoreOpDontCare, ClearValue: value,
	}
	if a.Store {
		info.StoreOp = vk.AttachmentStoreOpStore
	}
	if a.Resolve != 0 {
		info.ResolveMode, info.ResolveImageView, info.ResolveImageLayout = resolve, a.Resolve, info.ImageLayout
	}
	return info
}

// BeginRenderPass starts a render pass whose viewport is its area, with no faces culled.
func (e *Encoder) BeginRenderPass(p *RenderPass) {
	var attachments [MaxColorTargets + 1]vk.RenderingAttachmentInfo
	for i := range p.colorCount {
		c := &p.colors[i].ClearColor
		attachments[i] = p.colors[i].info(ColorTarget, vk.ResolveModeAverage, vk.ClearColor(c[0], c[1], c[2], c[3]))
	}
	attachments[p.colorCount] = p.depth.info(DepthTarget, vk.ResolveModeSampleZero, vk.ClearDepth(0))
	kept := keep(e, &e.kept.attachments, attachments[:p.colorCount+1]...)
	rendering := vk.RenderingInfo{
		SType: vk.StructureTypeRenderingInfo, RenderArea: rect2D(p.Area), LayerCount: 1,
		ColorAttachmentCount: uint32(p.colorCount), PColorAttachments: &kept[0],
	}
	if p.depth.View != 0 {
		rendering.PDepthAttachment = &kept[p.colorCount]
	}
	e.api.CmdBeginRendering(e.commands, &keep(e, &e.kept.renderings, rendering)[0])
	e.Viewport(p.Area)
	e.SetFaces(vk.CullModeNone, false)
}

// EndRenderPass ends the render pass.
func (e *Encoder) EndRenderPass() { e.api.CmdEndRendering(e.commands) }

// Viewport maps clip space to an area, and confines drawing to it.
func (e *Encoder) Viewport(area image.Rectangle) {
	viewport := vk.Viewport{X: float32(area.Min.X), Y: float32(area.Min.Y), Width: float32(area.Dx()), Height: float32(area.Dy()), MaxDepth: 1}
	e.api.CmdSetViewport(e.commands, 0, keep(e, &e.kept.viewports, viewport))
	e.Scissor(area)
}

// Scissor confines drawing to an area.
func (e *Encoder) Scissor(area image.Rectangle) {
	e.api.CmdSetScissor(e.commands, 0, keep(e, &e.kept.scissors, rect2D(area)))
}

// SetFaces says which faces are culled. The front of a mirrored triangle winds clockwise.
func (e *Encoder) SetFaces(culled vk.CullModeFlags, mirrored bool) {
	front := vk.FrontFaceCounterClockwise
	if mirrored {
		front = vk.FrontFaceClockwise
	}
	e.api.CmdSetCullMode(e.commands, culled)
	e.api.CmdSetFrontFace(e.commands, front)
}

// BindPipeline binds a pipeline. The sets and push constants that follow are for its layout.
func (e *Encoder) BindPipeline(p Pipeline) {
	e.pipeline = p
	e.api.CmdBindPipeline(e.commands, p.point, p.Handle)
}

// BindSet binds a descriptor set.
func (e *Encoder) BindSet(index uint32, set Set) {
	e.api.CmdBindDescriptorSets(e.commands, e.pipeline.point, e.pipeline.layout, index, keep(e, &e.kept.sets, set.Handle), nil)
}

// Push sets the push constants.
func (e *Encoder) Push(constants []byte) {
	e.api.CmdPushConstants(e.commands, e.pipeline.layout, pushStages, 0, keep(e, &e.kept.bytes, constants...))
}

// BindVertexStreams binds the vertex buffers from the first binding on.
func (e *Encoder) BindVertexStreams(streams ...Span) {
	var (
		buffers [MaxVertexStreams]vk.Buffer
		offsets [MaxVertexStreams]uint64
	)
	for i, s := range streams {
		buffers[i], offsets[i] = s.Buffer, s.Offset
	}
	e.api.CmdBindVertexBuffers(e.commands, 0, keep(e, &e.kept.buffers, buffers[:len(streams)]...), keep(e, &e.kept.offsets, offsets[:len(streams)]...))
}

// BindIndices binds an index buffer, of 32 bits if wide and otherwise of 16.
func (e *Encoder) BindIndices(indices Span, wide bool) {
	indexType := vk.IndexTypeUint16
	if wide {
		indexType = vk.IndexTypeUint32
	}
	e.api.CmdBindIndexBuffer(e.commands, indices.Buffer, indices.Offset, indexType)
}

// Draw draws instances of vertices that have no indices.
func (e *Encoder) Draw(vertices, instances, firstInstance uint32) {
	e.api.CmdDraw(e.commands, vertices, instances, 0, firstInstance)
}

// An IndexedDraw has the layout of VkDrawIndexedIndirectCommand.
type IndexedDraw struct {
	Indices, Instances, FirstIndex uint32
	BaseVertex                     int32
	FirstInstance                  uint32
}

// IndexedDrawBytes is the size of an IndexedDraw.
const IndexedDrawBytes = 20

// DrawIndexed draws instances of indexed vertices.
func (e *Encoder) DrawIndexed(d IndexedDraw) {
	e.api.CmdDrawIndexed(e.commands, d.Indices, d.Instances, d.FirstIndex, d.BaseVertex, d.FirstInstance)
}

// DrawIndirect makes each [IndexedDraw] of a span. It needs Caps.MultiDraw.
func (e *Encoder) DrawIndirect(draws Span) {
	for left := draws.Range / IndexedDrawBytes; left > 0; {
		count := min(left, uint64(e.caps.Limits.MaxDrawIndirectCount))
		e.api.CmdDrawIndexedIndirect(e.commands, draws.Buffer, draws.Offset, uint32(count), IndexedDrawBytes)
		left, draws.Offset = left-count, draws.Offset+count*IndexedDrawBytes
	}
}

// Dispatch runs a grid of work groups.
func (e *Encoder) Dispatch(x, y, z int) {
	e.api.CmdDispatch(e.commands, uint32(x), uint32(y), uint32(z))
}
