package gpu

import "github.com/plateau/plateau/internal/vk"

// Use is what an image or a buffer is about to be used for. Layouts and barriers follow from it.
type Use uint8

// The uses.
const (
	Unused Use = iota // An image is new, or its contents are of no interest.
	CopySource
	CopyTarget
	Sampled // Any shader reads it.
	Storage // A compute shader reads and writes it.
	ColorTarget
	DepthTarget
	Presented
	VertexInput // It includes indices, since the validation layer takes an indirect draw to read all of a shared buffer.
	Indirect
	HostRead
	Anything
	Copying // It is the source or the target of copies.
)

const shaderStages = vk.PipelineStage2VertexShader | vk.PipelineStage2FragmentShader | vk.PipelineStage2ComputeShader

var uses = [...]struct {
	layout vk.ImageLayout
	stages vk.PipelineStageFlags2
	access vk.AccessFlags2
	writes bool
}{
	// New memory may have been another resource's, and a swapchain image waits for its semaphore.
	Unused:     {vk.ImageLayoutUndefined, vk.PipelineStage2AllCommands, vk.Access2MemoryWrite, true},
	CopySource: {vk.ImageLayoutTransferSrcOptimal, vk.PipelineStage2AllTransfer, vk.Access2TransferRead, false},
	CopyTarget: {vk.ImageLayoutTransferDstOptimal, vk.PipelineStage2AllTransfer, vk.Access2TransferWrite, true},
	Sampled:    {vk.ImageLayoutShaderReadOnlyOptimal, shaderStages, vk.Access2ShaderRead, false},
	Storage:    {vk.ImageLayoutGeneral, vk.PipelineStage2ComputeShader, vk.Access2ShaderRead | vk.Access2ShaderWrite, true},
	ColorTarget: {
		vk.ImageLayoutColorAttachmentOptimal, vk.PipelineStage2ColorAttachmentOutput,
		vk.Access2ColorAttachmentRead | vk.Access2ColorAttachmentWrite, true,
	},
	// A depth resolve counts as colour output.
	DepthTarget: {
		vk.ImageLayoutDepthStencilAttachmentOptimal,
		vk.PipelineStage2EarlyFragmentTests | vk.PipelineStage2LateFragmentTests | vk.PipelineStage2ColorAttachmentOutput,
		vk.Access2DepthStencilAttachmentRead | vk.Access2DepthStencilAttachmentWrite | vk.Access2ColorAttachmentWrite, true,
	},
	Presented:   {vk.ImageLayoutPresentSrcKHR, vk.PipelineStage2AllCommands, 0, false},
	VertexInput: {0, vk.PipelineStage2VertexInput, vk.Access2VertexAttributeRead | vk.Access2IndexRead, false},
	Indirect:    {0, vk.PipelineStage2DrawIndirect, vk.Access2IndirectCommandRead, false},
	HostRead:    {0, vk.PipelineStage2Host, vk.Access2HostRead, false},
	Anything:    {0, vk.PipelineStage2AllCommands, vk.Access2MemoryRead | vk.Access2MemoryWrite, true},
	Copying:     {0, vk.PipelineStage2AllTransfer, vk.Access2TransferRead | vk.Access2TransferWrite, true},
}

// Writes reports whether the use can change its resource.
func (u Use) Writes() bool { return uses[u].writes }

// MaxLevels is the most mip levels that an image can have.
const MaxLevels = 16

// Levels is a set of mip levels, with a bit for each.
type Levels uint16

// FirstLevels is the set of the levels before end.
func FirstLevels(end int) Levels { return Levels(1<<end - 1) }
