package gpu

import "github.com/plateau/plateau/internal/vk"

// An Access is a kind of work, for one side of a barrier.
type Access struct {
	stages vk.PipelineStageFlags2
	access vk.AccessFlags2
}

const shaderStages = vk.PipelineStage2VertexShader | vk.PipelineStage2FragmentShader

// The kinds of work.
var (
	AnyWork   = Access{vk.PipelineStage2AllCommands, vk.Access2MemoryRead | vk.Access2MemoryWrite}
	Copies    = Access{vk.PipelineStage2AllTransfer, vk.Access2TransferRead | vk.Access2TransferWrite}
	Computing = Access{vk.PipelineStage2ComputeShader, vk.Access2ShaderRead | vk.Access2ShaderWrite}
	Fetching  = Access{vk.PipelineStage2VertexInput, vk.Access2VertexAttributeRead}
	HostReads = Access{vk.PipelineStage2Host, vk.Access2HostRead}
)

// Barrier orders two kinds of work on buffers. A command buffer must be open.
func (d *Device) Barrier(before, after Access) {
	s := &d.scratch
	s.memoryBarrier = vk.MemoryBarrier2{
		SType:        vk.StructureTypeMemoryBarrier2,
		SrcStageMask: before.stages, SrcAccessMask: before.access, DstStageMask: after.stages, DstAccessMask: after.access,
	}
	s.dependency = vk.DependencyInfo{SType: vk.StructureTypeDependencyInfo, MemoryBarrierCount: 1, PMemoryBarriers: &s.memoryBarrier}
	d.VK.CmdPipelineBarrier2(d.Commands(), &s.dependency)
}

// Use is what an image is about to be used for. Its layout and barriers follow from that.
type Use uint8

// The uses.
const (
	Unused Use = iota // new, or its contents are of no interest
	CopySource
	CopyTarget
	Sampled
	ColorTarget
	DepthTarget
	Presented
)

var uses = [...]struct {
	layout vk.ImageLayout
	Access
	writes bool
}{
	// New memory may have been another resource's, and a swapchain image waits for its semaphore.
	Unused:     {vk.ImageLayoutUndefined, Access{vk.PipelineStage2AllCommands, vk.Access2MemoryWrite}, true},
	CopySource: {vk.ImageLayoutTransferSrcOptimal, Access{vk.PipelineStage2AllTransfer, vk.Access2TransferRead}, false},
	CopyTarget: {vk.ImageLayoutTransferDstOptimal, Access{vk.PipelineStage2AllTransfer, vk.Access2TransferWrite}, true},
	Sampled:    {vk.ImageLayoutShaderReadOnlyOptimal, Access{shaderStages, vk.Access2ShaderRead}, false},
	ColorTarget: {vk.ImageLayoutColorAttachmentOptimal, Access{
		vk.PipelineStage2ColorAttachmentOutput, vk.Access2ColorAttachmentRead | vk.Access2ColorAttachmentWrite,
	}, true},
	// A depth resolve counts as colour output.
	DepthTarget: {vk.ImageLayoutDepthStencilAttachmentOptimal, Access{
		vk.PipelineStage2EarlyFragmentTests | vk.PipelineStage2LateFragmentTests | vk.PipelineStage2ColorAttachmentOutput,
		vk.Access2DepthStencilAttachmentRead | vk.Access2DepthStencilAttachmentWrite | vk.Access2ColorAttachmentWrite,
	}, true},
	Presented: {vk.ImageLayoutPresentSrcKHR, Access{vk.PipelineStage2AllCommands, 0}, false},
}

// Prepare records the barrier that takes an image from its last use to the next, if one is needed.
// A command buffer must be open.
func (d *Device) Prepare(i *Image, next Use) {
	if i.use != next || uses[next].writes {
		d.transition(i, i.use, next, 0, i.Levels)
		i.use = next
	}
}

func (d *Device) transition(i *Image, from, to Use, firstLevel, levels int) {
	s := &d.scratch
	s.imageBarrier = vk.ImageMemoryBarrier2{
		SType:        vk.StructureTypeImageMemoryBarrier2,
		SrcStageMask: uses[from].stages, SrcAccessMask: uses[from].access, OldLayout: uses[from].layout,
		DstStageMask: uses[to].stages, DstAccessMask: uses[to].access, NewLayout: uses[to].layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: i.Handle,
		SubresourceRange: vk.ImageSubresourceRange{
			AspectMask: i.aspect(), BaseMipLevel: uint32(firstLevel), LevelCount: uint32(levels), LayerCount: uint32(i.Layers),
		},
	}
	s.dependency = vk.DependencyInfo{SType: vk.StructureTypeDependencyInfo, ImageMemoryBarrierCount: 1, PImageMemoryBarriers: &s.imageBarrier}
	d.VK.CmdPipelineBarrier2(d.Commands(), &s.dependency)
}
