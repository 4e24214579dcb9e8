package gpu

import (
	"image"

	"github.com/plateau/plateau/internal/vk"
)

func corners(r image.Rectangle) [2]vk.Offset3D {
	return [2]vk.Offset3D{{X: int32(r.Min.X), Y: int32(r.Min.Y)}, {X: int32(r.Max.X), Y: int32(r.Max.Y), Z: 1}}
}

func extent(r image.Rectangle) vk.Extent3D {
	return vk.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), Depth: 1}
}

// CopyBuffer copies a span to the start of another.
func (e *Encoder) CopyBuffer(dst, src Span) {
	region := vk.BufferCopy{SrcOffset: src.Offset, DstOffset: dst.Offset, Size: src.Range}
	e.api.CmdCopyBuffer(e.commands, src.Buffer, dst.Buffer, keep(e, &e.kept.bufferCopies, region))
}

// CopyImage copies an area of every layer of one level, between two images of one format.
func (e *Encoder) CopyImage(dst, src *Image, level int, area image.Rectangle) {
	e.copyLevel(dst, src, level, level, area)
}

func (e *Encoder) copyLevel(dst, src *Image, dstLevel, srcLevel int, area image.Rectangle) {
	at := corners(area)[0]
	region := vk.ImageCopy{
		SrcSubresource: src.layers(srcLevel, 0, src.Layers), SrcOffset: at,
		DstSubresource: dst.layers(dstLevel, 0, src.Layers), DstOffset: at, Extent: extent(area),
	}
	e.api.CmdCopyImage(e.commands, src.Handle, uses[CopySource].layout, dst.Handle, uses[CopyTarget].layout, keep(e, &e.kept.imageCopies, region))
}

// CopyImageToBuffer copies an image's first level and layer, tightly packed.
func (e *Encoder) CopyImageToBuffer(dst Span, src *Image) {
	region := vk.BufferImageCopy{BufferOffset: dst.Offset, ImageSubresource: src.layers(0, 0, 1), ImageExtent: extent(src.Bounds(0))}
	region.ImageExtent.Depth = uint32(src.Depth)
	e.api.CmdCopyImageToBuffer(e.commands, src.Handle, uses[CopySource].layout, dst.Buffer, keep(e, &e.kept.texelCopies, region))
}

// copyBufferToImage copies tightly packed texels to an area of one layer, or of one slice of a 3D image.
func (e *Encoder) copyBufferToImage(dst *Image, level, layer int, area image.Rectangle, src Span) {
	region := vk.BufferImageCopy{BufferOffset: src.Offset, ImageSubresource: dst.layers(level, layer, 1), ImageOffset: corners(area)[0], ImageExtent: extent(area)}
	if dst.ViewType == vk.ImageViewType3d {
		region.ImageSubresource.BaseArrayLayer, region.ImageOffset.Z = 0, int32(layer)
	}
	e.api.CmdCopyBufferToImage(e.commands, src.Buffer, dst.Handle, uses[CopyTarget].layout, keep(e, &e.kept.texelCopies, region))
}

// blitDown filters an area of the level above into an area of a level.
func (e *Encoder) blitDown(i *Image, level, layer, layers int, dst, src image.Rectangle) {
	region := vk.ImageBlit{
		SrcSubresource: i.layers(level-1, layer, layers), SrcOffsets: corners(src),
		DstSubresource: i.layers(level, layer, layers), DstOffsets: corners(dst),
	}
	e.api.CmdBlitImage(e.commands, i.Handle, uses[CopySource].layout, i.Handle, uses[CopyTarget].layout, keep(e, &e.kept.blits, region), vk.FilterLinear)
}

// clearImage fills a copy target with zeros.
func (e *Encoder) clearImage(i *Image) {
	whole := []vk.ImageSubresourceRange{{AspectMask: i.aspect(), LevelCount: uint32(i.Levels), LayerCount: uint32(i.Layers)}}
	if i.IsDepth() {
		e.api.CmdClearDepthStencilImage(e.commands, i.Handle, uses[CopyTarget].layout, &vk.ClearDepthStencilValue{}, whole)
	} else {
		e.api.CmdClearColorImage(e.commands, i.Handle, uses[CopyTarget].layout, new(vk.ClearColorValue), whole)
	}
}
