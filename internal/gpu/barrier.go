package gpu

import "github.com/plateau/plateau/internal/vk"

// pendingBarriers are the barriers that the next FlushBarriers records as one
// command.
type pendingBarriers struct {
	memory     vk.MemoryBarrier2
	images     [16]vk.ImageMemoryBarrier2
	imageCount int
}

// BufferBarrier orders two uses of buffers, from the next FlushBarriers. Only the graph and the uploader place barriers.
func (e *Encoder) BufferBarrier(from, to Use) {
	m := &e.barriers.memory
	m.SrcStageMask, m.SrcAccessMask = m.SrcStageMask|uses[from].stages, m.SrcAccessMask|uses[from].access
	m.DstStageMask, m.DstAccessMask = m.DstStageMask|uses[to].stages, m.DstAccessMask|uses[to].access
}

// ImageBarrier takes levels of an image from their last use to the next, from the next FlushBarriers.
// With discard their contents are lost.
func (e *Encoder) ImageBarrier(i *Image, levels Levels, to Use, discard bool) {
	b := &e.barriers
	for first, end := 0, 0; first < i.Levels; first = end {
		from, chosen := i.uses[first], levels>>first&1
		for end = first + 1; end < i.Levels && i.uses[end] == from && levels>>end&1 == chosen; {
			end++
		}
		if chosen == 0 || from == to && !to.Writes() {
			continue
		}
		if b.imageCount == len(b.images) {
			e.FlushBarriers()
		}
		b.images[b.imageCount] = vk.ImageMemoryBarrier2{
			SType:        vk.StructureTypeImageMemoryBarrier2,
			SrcStageMask: uses[from].stages, SrcAccessMask: uses[from].access, OldLayout: uses[from].layout,
			DstStageMask: uses[to].stages, DstAccessMask: uses[to].access, NewLayout: uses[to].layout,
			SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
			Image: i.Handle,
			SubresourceRange: vk.ImageSubresourceRange{
				AspectMask: i.aspect(), BaseMipLevel: uint32(first), LevelCount: uint32(end - first), LayerCount: uint32(i.Layers),
			},
		}
		if discard {
			b.images[b.imageCount].OldLayout = vk.ImageLayoutUndefined
		}
		b.imageCount++
		for level := first; level < end; level++ {
			i.uses[level] = to
		}
	}
}

// FlushBarriers records the barriers that are pending.
func (e *Encoder) FlushBarriers() {
	b := &e.barriers
	dependency := vk.DependencyInfo{
		SType: vk.StructureTypeDependencyInfo, ImageMemoryBarrierCount: uint32(b.imageCount),
		PImageMemoryBarriers: first(keep(e, &e.kept.imageBarriers, b.images[:b.imageCount]...)),
	}
	if b.memory.SrcStageMask != 0 {
		b.memory.SType = vk.StructureTypeMemoryBarrier2
		dependency.MemoryBarrierCount, dependency.PMemoryBarriers = 1, &keep(e, &e.kept.memoryBarriers, b.memory)[0]
	} else if b.imageCount == 0 {
		return
	}
	e.api.CmdPipelineBarrier2(e.commands, &keep(e, &e.kept.dependencies, dependency)[0])
	b.memory, b.imageCount = vk.MemoryBarrier2{}, 0
}
