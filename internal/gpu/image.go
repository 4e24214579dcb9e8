package gpu

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// ImageShape describes an image. Levels, Layers and Samples are at least 1 once it is made.
type ImageShape struct {
	Format                  vk.Format
	Width, Height           int
	Levels, Layers, Samples int
	ViewType                vk.ImageViewType
	Usage                   vk.ImageUsageFlags
}

// An Image is a VkImage with its memory and a view of the whole.
type Image struct {
	ImageShape
	Handle vk.Image
	View   vk.ImageView
	memory allocation
	use    Use // as of the last command recorded
}

// FullLevels is the length of a complete mip chain.
func FullLevels(width, height int) int { return bits.Len(uint(max(width, height))) }

// Bytes is the device memory that the image takes.
func (i *Image) Bytes() int64 { return int64(i.memory.span.Size) }

// Bounds is the rectangle of a mip level.
func (i *Image) Bounds(level int) image.Rectangle {
	return image.Rect(0, 0, max(i.Width>>level, 1), max(i.Height>>level, 1))
}

func (i *Image) aspect() vk.ImageAspectFlags {
	switch i.Format {
	case vk.FormatD16Unorm, vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32:
		return vk.ImageAspectDepth
	}
	return vk.ImageAspectColor
}

func (i *Image) layers(level, first, count int) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: i.aspect(), MipLevel: uint32(level), BaseArrayLayer: uint32(first), LayerCount: uint32(count)}
}

// NewImage makes an image whose contents are undefined.
func (d *Device) NewImage(shape ImageShape, holder meter.Holder, name string) (Image, error) {
	i, err := d.bareImage(shape)
	if err != nil {
		return Image{}, err
	}
	if err := d.back(&i, holder); err != nil {
		d.VK.DestroyImage(i.Handle)
		d.free(i.memory)
		return Image{}, d.Check(err)
	}
	d.Name(vk.ObjectTypeImage, uint64(i.Handle), name)
	return i, nil
}

// ImageBytes is the device memory that NewImage would take. It takes none.
func (d *Device) ImageBytes(shape ImageShape) (int64, error) {
	i, err := d.bareImage(shape)
	if err != nil {
		return 0, err
	}
	needs := vk.MemoryRequirements2{SType: vk.StructureTypeMemoryRequirements2}
	d.VK.GetImageMemoryRequirements2(&vk.ImageMemoryRequirementsInfo2{SType: vk.StructureTypeImageMemoryRequirementsInfo2, Image: i.Handle}, &needs)
	d.VK.DestroyImage(i.Handle)
	return int64(needs.MemoryRequirements.Size), nil
}

// bareImage makes an image that has no memory yet.
func (d *Device) bareImage(shape ImageShape) (Image, error) {
	shape.Levels, shape.Layers, shape.Samples = max(shape.Levels, 1), max(shape.Layers, 1), max(shape.Samples, 1)
	side := int(d.Info.Limits.MaxImageDimension2D)
	var flags vk.ImageCreateFlags
	switch shape.ViewType {
	case vk.ImageViewTypeCube:
		side, flags = int(d.Info.Limits.MaxImageDimensionCube), vk.ImageCreateCubeCompatible
	case vk.ImageViewType2dArray:
	default:
		shape.ViewType = vk.ImageViewType2d
	}
	if shape.Usage&(vk.ImageUsageColorAttachment|vk.ImageUsageDepthStencilAttachment) != 0 {
		side = min(side, int(d.Info.Limits.MaxFramebufferWidth), int(d.Info.Limits.MaxFramebufferHeight))
	}
	if min(shape.Width, shape.Height) < 1 || max(shape.Width, shape.Height) > side {
		return Image{}, fmt.Errorf("a size of %d×%d is outside the device's range of 1 to %d", shape.Width, shape.Height, side)
	}
	if most := int(d.Info.Limits.MaxImageArrayLayers); shape.Layers > most {
		return Image{}, fmt.Errorf("%d layers are more than the device's limit of %d", shape.Layers, most)
	}
	handle, err := d.VK.CreateImage(&vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, Flags: flags, ImageType: vk.ImageType2d, Format: shape.Format,
		Extent:    vk.Extent3D{Width: uint32(shape.Width), Height: uint32(shape.Height), Depth: 1},
		MipLevels: uint32(shape.Levels), ArrayLayers: uint32(shape.Layers), Samples: vk.SampleCountFlags(shape.Samples), Usage: shape.Usage,
	})
	if err != nil {
		return Image{}, d.Check(err)
	}
	return Image{ImageShape: shape, Handle: handle}, nil
}

// back gives a new image its memory and its view.
func (d *Device) back(i *Image, holder meter.Holder) (err error) {
	dedicated := vk.MemoryDedicatedRequirements{SType: vk.StructureTypeMemoryDedicatedRequirements}
	needs := vk.MemoryRequirements2{SType: vk.StructureTypeMemoryRequirements2, PNext: vk.Ptr(&dedicated)}
	d.VK.GetImageMemoryRequirements2(&vk.ImageMemoryRequirementsInfo2{SType: vk.StructureTypeImageMemoryRequirementsInfo2, Image: i.Handle}, &needs)
	i.memory, err = d.allocate(request{
		place: images, holder: holder, image: i.Handle,
		size: needs.MemoryRequirements.Size, align: needs.MemoryRequirements.Alignment, typeBits: needs.MemoryRequirements.MemoryTypeBits,
		dedicated: dedicated.RequiresDedicatedAllocation == vk.True || dedicated.PrefersDedicatedAllocation == vk.True && holder == meter.Targets,
	})
	if err != nil {
		return err
	}
	if err := d.VK.BindImageMemory(i.Handle, i.memory.block.memory, i.memory.span.Offset); err != nil {
		return err
	}
	i.View, err = d.newView(i, i.ViewType, 0, i.Levels, 0, i.Layers)
	return err
}

// NewView makes a 2D view of one layer of one level, to draw into.
func (d *Device) NewView(i *Image, level, layer int) (vk.ImageView, error) {
	return d.newView(i, vk.ImageViewType2d, level, 1, layer, 1)
}

func (d *Device) newView(i *Image, viewType vk.ImageViewType, level, levels, layer, layers int) (vk.ImageView, error) {
	view, err := d.VK.CreateImageView(&vk.ImageViewCreateInfo{
		SType: vk.StructureTypeImageViewCreateInfo, Image: i.Handle, ViewType: viewType, Format: i.Format,
		SubresourceRange: vk.ImageSubresourceRange{
			AspectMask: i.aspect(), BaseMipLevel: uint32(level), LevelCount: uint32(levels), BaseArrayLayer: uint32(layer), LayerCount: uint32(layers),
		},
	})
	return view, d.Check(err)
}

func corners(r image.Rectangle) [2]vk.Offset3D {
	return [2]vk.Offset3D{{X: int32(r.Min.X), Y: int32(r.Min.Y)}, {X: int32(r.Max.X), Y: int32(r.Max.Y), Z: 1}}
}

func extent(r image.Rectangle) vk.Extent3D {
	return vk.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), Depth: 1}
}

// CopyImage records a copy of a rectangle between two images of one format.
func (d *Device) CopyImage(dst, src *Image, area image.Rectangle) {
	d.Prepare(src, CopySource)
	d.Prepare(dst, CopyTarget)
	at := corners(area)[0]
	d.scratch.copy[0] = vk.ImageCopy{
		SrcSubresource: src.layers(0, 0, 1), SrcOffset: at, DstSubresource: dst.layers(0, 0, 1), DstOffset: at, Extent: extent(area),
	}
	d.VK.CmdCopyImage(d.Commands(), src.Handle, uses[CopySource].layout, dst.Handle, uses[CopyTarget].layout, d.scratch.copy[:])
}

// Clear records the filling of an image with zeros, and leaves it ready to be sampled.
func (d *Device) Clear(i *Image) {
	d.Prepare(i, CopyTarget)
	whole := []vk.ImageSubresourceRange{{AspectMask: i.aspect(), LevelCount: uint32(i.Levels), LayerCount: uint32(i.Layers)}}
	if i.aspect() == vk.ImageAspectDepth {
		d.VK.CmdClearDepthStencilImage(d.Commands(), i.Handle, uses[CopyTarget].layout, &vk.ClearDepthStencilValue{}, whole)
	} else {
		d.VK.CmdClearColorImage(d.Commands(), i.Handle, uses[CopyTarget].layout, new(vk.ClearColorValue), whole)
	}
	d.Prepare(i, Sampled)
}

// CopyOut records a copy of an image's first level and layer into a ToHost buffer, tightly packed.
func (d *Device) CopyOut(dst *Buffer, src *Image) {
	d.Prepare(src, CopySource)
	d.scratch.imageCopy[0] = vk.BufferImageCopy{BufferOffset: dst.Offset, ImageSubresource: src.layers(0, 0, 1), ImageExtent: extent(src.Bounds(0))}
	d.VK.CmdCopyImageToBuffer(d.Commands(), src.Handle, uses[CopySource].layout, dst.Handle, d.scratch.imageCopy[:])
	d.Barrier(Copies, HostReads)
}
