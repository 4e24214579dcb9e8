package gpu

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// ImageShape describes an image. Depth is that of a 3D image.
type ImageShape struct {
	Format                  vk.Format
	Width, Height, Depth    int
	Levels, Layers, Samples int
	ViewType                vk.ImageViewType
	Usage                   vk.ImageUsageFlags
}

// WithDefaults returns the shape as an image has it: with counts of at least 1, and a 2D view unless it has another.
func (s ImageShape) WithDefaults() ImageShape {
	s.Depth, s.Levels, s.Layers, s.Samples = max(s.Depth, 1), max(s.Levels, 1), max(s.Layers, 1), max(s.Samples, 1)
	s.ViewType = max(s.ViewType, vk.ImageViewType2d)
	return s
}

// An Image is a VkImage with its memory and a view of the whole.
type Image struct {
	ImageShape
	Handle vk.Image
	View   vk.ImageView
	parts  []vk.ImageView // of single levels and layers, made as they are needed
	memory allocation
	uses   [MaxLevels]Use // of each level, as of the last command recorded
}

// FullLevels is the length of a complete mip chain.
func FullLevels(width, height int) int { return bits.Len(uint(max(width, height))) }

// Bytes is the device memory that the image takes.
func (i *Image) Bytes() int64 { return int64(i.memory.span.Size) }

// Holder is what the image's memory counts as.
func (i *Image) Holder() meter.Holder { return i.memory.holder }

// Bounds is the rectangle of a mip level.
func (s ImageShape) Bounds(level int) image.Rectangle {
	return image.Rect(0, 0, max(s.Width>>level, 1), max(s.Height>>level, 1))
}

// IsDepth reports whether the format holds depth.
func (s ImageShape) IsDepth() bool {
	return s.Format == vk.FormatD16Unorm || s.Format == vk.FormatD32Sfloat || s.Format == vk.FormatX8D24UnormPack32
}

func (i *Image) aspect() vk.ImageAspectFlags {
	if i.IsDepth() {
		return vk.ImageAspectDepth
	}
	return vk.ImageAspectColor
}

func (i *Image) layers(level, first, count int) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: i.aspect(), MipLevel: uint32(level), BaseArrayLayer: uint32(first), LayerCount: uint32(count)}
}

// NewImage makes an image whose contents are undefined. It may record into the uploader.
func (d *Device) NewImage(shape ImageShape, holder meter.Holder, name string) (Image, error) {
	// A view may fill only part of a target, and a filter at its edge reads the next texel with a weight
	// of 0. Memory that was used before can hold a NaN there, so targets of floats start cleared.
	floats := shape.Format == vk.FormatR16g16b16a16Sfloat || shape.Format == vk.FormatR16g16Sfloat || shape.Format == vk.FormatR32g32Sfloat
	cleared := holder == meter.Targets && floats && shape.Samples <= 1 && shape.Usage&vk.ImageUsageSampled != 0
	usage := shape.Usage
	if cleared {
		shape.Usage |= vk.ImageUsageTransferDst
	}
	i, err := d.bareImage(shape)
	if err != nil {
		return Image{}, err
	}
	i.Usage = usage
	if err := d.bindMemory(&i, holder); err != nil {
		d.VK.DestroyImage(i.Handle)
		d.memory.free(i.memory)
		return Image{}, d.Check(err)
	}
	d.Name(vk.ObjectTypeImage, uint64(i.Handle), name)
	d.nameMemory(i.memory, name)
	if cleared {
		if err := d.Uploader.Clear(&i); err != nil {
			d.RetireImage(&i)
			return Image{}, err
		}
	}
	return i, nil
}

// ImageBytes is the device memory that NewImage would take. It allocates none.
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
	shape = shape.WithDefaults()
	side, imageType := int(d.Caps.Limits.MaxImageDimension2D), vk.ImageType2d
	var flags vk.ImageCreateFlags
	switch shape.ViewType {
	case vk.ImageViewTypeCube:
		side, flags = int(d.Caps.Limits.MaxImageDimensionCube), vk.ImageCreateCubeCompatible
	case vk.ImageViewType3d:
		side, imageType = int(d.Caps.Limits.MaxImageDimension3D), vk.ImageType3d
	}
	if shape.Usage&(vk.ImageUsageColorAttachment|vk.ImageUsageDepthStencilAttachment) != 0 {
		side = min(side, int(d.Caps.Limits.MaxFramebufferWidth), int(d.Caps.Limits.MaxFramebufferHeight))
	}
	if min(shape.Width, shape.Height) < 1 || max(shape.Width, shape.Height, shape.Depth) > side {
		return Image{}, fmt.Errorf("a size of %d×%d is outside the device's range of 1 to %d", shape.Width, shape.Height, side)
	}
	if most := int(d.Caps.Limits.MaxImageArrayLayers); shape.Layers > most {
		return Image{}, fmt.Errorf("%d layers are more than the device's limit of %d", shape.Layers, most)
	}
	handle, err := d.VK.CreateImage(&vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, Flags: flags, ImageType: imageType, Format: shape.Format,
		Extent:    vk.Extent3D{Width: uint32(shape.Width), Height: uint32(shape.Height), Depth: uint32(shape.Depth)},
		MipLevels: uint32(shape.Levels), ArrayLayers: uint32(shape.Layers), Samples: vk.SampleCountFlags(shape.Samples), Usage: shape.Usage,
	})
	if err != nil {
		return Image{}, d.Check(err)
	}
	return Image{ImageShape: shape, Handle: handle}, nil
}

// bindMemory gives a new image its memory and its view.
func (d *Device) bindMemory(i *Image, holder meter.Holder) (err error) {
	dedicated := vk.MemoryDedicatedRequirements{SType: vk.StructureTypeMemoryDedicatedRequirements}
	needs := vk.MemoryRequirements2{SType: vk.StructureTypeMemoryRequirements2, PNext: vk.Ptr(&dedicated)}
	d.VK.GetImageMemoryRequirements2(&vk.ImageMemoryRequirementsInfo2{SType: vk.StructureTypeImageMemoryRequirementsInfo2, Image: i.Handle}, &needs)
	i.memory, err = d.memory.allocate(request{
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

// isOnePart reports whether the view of the whole serves for any part.
func (i *Image) isOnePart() bool {
	return i.Levels*i.Layers <= 1 && i.ViewType != vk.ImageViewType2dArray
}

// PartView returns a 2D view of one layer of one level, and makes it the first time. It is retired with the image.
func (d *Device) PartView(i *Image, level, layer int) (_ vk.ImageView, err error) {
	if i.isOnePart() {
		return i.View, nil
	}
	if i.parts == nil {
		i.parts = make([]vk.ImageView, i.Levels*i.Layers)
	}
	part := &i.parts[level*i.Layers+layer]
	if *part == 0 {
		*part, err = d.newView(i, vk.ImageViewType2d, level, 1, layer, 1)
	}
	return *part, err
}

// Part is a view that [Device.PartView] has made.
func (i *Image) Part(level, layer int) vk.ImageView {
	if i.isOnePart() {
		return i.View
	}
	return i.parts[level*i.Layers+layer]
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
