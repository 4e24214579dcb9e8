package gpu

import (
	"image"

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

// An Encoder records into one command buffer. Its methods never fail, allocate
// or keep their arguments.
type Encoder struct {
	api      *vk.API
	caps     *Caps
	commands vk.CommandBuffer
	pipeline Pipeline // the last that was bound
	timer    *Timer
	pass     string // the name of the open pass

	// Whatever Vulkan points at must be on the heap, so a local variable would cost an allocation each time.
	barriers    pendingBarriers
	rendering   vk.RenderingInfo
	attachments [MaxColorTargets + 1]vk.RenderingAttachmentInfo
	viewport    [1]vk.Viewport
	scissor     [1]vk.Rect2D
	set         [1]vk.DescriptorSet
	buffers     [MaxVertexStreams]vk.Buffer
	offsets     [MaxVertexStreams]uint64
	push        [PushBytes]byte
	copies      copyScratch
	label       vk.DebugUtilsLabelEXT
	labelText   [64]byte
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
	e.rendering = vk.RenderingInfo{
		SType: vk.StructureTypeRenderingInfo, RenderArea: rect2D(p.Area), LayerCount: 1,
		ColorAttachmentCount: uint32(p.colorCount), PColorAttachments: &e.attachments[0],
	}
	for i := range p.colorCount {
		c := &p.colors[i].ClearColor
		e.attachments[i] = p.colors[i].info(ColorTarget, vk.ResolveModeAverage, vk.ClearColor(c[0], c[1], c[2], c[3]))
	}
	if p.depth.View != 0 {
		e.rendering.PDepthAttachment = &e.attachments[MaxColorTargets]
		*e.rendering.PDepthAttachment = p.depth.info(DepthTarget, vk.ResolveModeSampleZero, vk.ClearDepth(0))
	}
	e.api.CmdBeginRendering(e.commands, &e.rendering)
	e.Viewport(p.Area)
	e.SetFaces(vk.CullModeNone, false)
}

// EndRenderPass ends the render pass.
func (e *Encoder) EndRenderPass() { e.api.CmdEndRendering(e.commands) }

// Viewport maps clip space to an area, and confines drawing to it.
func (e *Encoder) Viewport(area image.Rectangle) {
	e.viewport[0] = vk.Viewport{X: float32(area.Min.X), Y: float32(area.Min.Y), Width: float32(area.Dx()), Height: float32(area.Dy()), MaxDepth: 1}
	e.api.CmdSetViewport(e.commands, 0, e.viewport[:])
	e.Scissor(area)
}

// Scissor confines drawing to an area.
func (e *Encoder) Scissor(area image.Rectangle) {
	e.scissor[0] = rect2D(area)
	e.api.CmdSetScissor(e.commands, 0, e.scissor[:])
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
	e.set[0] = set.Handle
	e.api.CmdBindDescriptorSets(e.commands, e.pipeline.point, e.pipeline.layout, index, e.set[:], nil)
}

// Push sets the push constants.
func (e *Encoder) Push(constants []byte) {
	e.api.CmdPushConstants(e.commands, e.pipeline.layout, pushStages, 0, e.push[:copy(e.push[:], constants)])
}

// BindVertexStreams binds the vertex buffers from the first binding on.
func (e *Encoder) BindVertexStreams(streams ...Span) {
	for i, s := range streams {
		e.buffers[i], e.offsets[i] = s.Buffer, s.Offset
	}
	e.api.CmdBindVertexBuffers(e.commands, 0, e.buffers[:len(streams)], e.offsets[:len(streams)])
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
