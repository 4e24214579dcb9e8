package gpu

import (
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// A Pipeline is a VkPipeline, with what binding it takes.
type Pipeline struct {
	Handle vk.Pipeline
	layout vk.PipelineLayout
	point  vk.PipelineBindPoint
}

// Blend says how a premultiplied colour joins what is in its target.
type Blend uint8

// The ways to blend.
const (
	Replace   Blend = iota
	Over            // It covers the target by its alpha.
	OverColor       // It is Over, but leaves the target's alpha as it is.
	OverExact       // It is Over, but its alpha also leaves the mark of shaders/plateau/v2/exact.glsl in a float target.
)

// PipelineState describes a pipeline. The viewport, the scissor and the culling of faces are set while recording.
type PipelineState struct {
	Layout           vk.PipelineLayout
	Vertex, Fragment vk.ShaderModule  // Fragment may be null.
	Compute          vk.ShaderModule  // It stands in place of both, and of all from Bindings on.
	Cache            vk.PipelineCache // from [Device.OpenCache]
	Constants        []uint32         // the specialization constants, from number 0

	Bindings       []vk.VertexInputBindingDescription
	Attributes     []vk.VertexInputAttributeDescription
	Topology       vk.PrimitiveTopology
	Colors         []vk.Format
	Depth          vk.Format // It is undefined where there is no such attachment.
	Samples        int
	DepthTest      bool // Nearer is greater.
	DepthWrite     bool
	DepthSlopeBias float32
	Blend          Blend // of every colour attachment
}

// A Compiler makes shaders and pipelines on one goroutine. The goroutine that drives the device must pass its errors to [Device.Check].
type Compiler struct{ api *vk.API }

// Compiler returns the compiler of the goroutine that drives the device.
func (d *Device) Compiler() Compiler { return Compiler{d.VK} }

// ForkCompiler returns a compiler for another goroutine, which may make the call itself.
func (d *Device) ForkCompiler() Compiler { return Compiler{d.VK.Fork()} }

// NewShader makes a module from SPIR-V.
func (c Compiler) NewShader(code []uint32) (vk.ShaderModule, error) {
	return c.api.CreateShaderModule(&vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(code)), PCode: &code[0],
	})
}

// NewPipelineLayout makes a layout of sets and of [PushBytes] of push constants.
func (d *Device) NewPipelineLayout(sets ...*SetLayout) (vk.PipelineLayout, error) {
	handles := make([]vk.DescriptorSetLayout, len(sets))
	for i, set := range sets {
		handles[i] = set.Handle
	}
	layout, err := d.VK.CreatePipelineLayout(&vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(handles)), PSetLayouts: first(handles),
		PushConstantRangeCount: 1, PPushConstantRanges: &vk.PushConstantRange{StageFlags: pushStages, Size: PushBytes},
	})
	return layout, d.Check(err)
}

func (s *PipelineState) stage(stage vk.ShaderStageFlags, module vk.ShaderModule) vk.PipelineShaderStageCreateInfo {
	entries := make([]vk.SpecializationMapEntry, len(s.Constants))
	for i := range uint32(len(entries)) {
		entries[i] = vk.SpecializationMapEntry{ConstantID: i, Offset: 4 * i, Size: 4}
	}
	return vk.PipelineShaderStageCreateInfo{
		SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: stage, Module: module, PName: vk.CString("main"),
		PSpecializationInfo: &vk.SpecializationInfo{
			MapEntryCount: uint32(len(entries)), PMapEntries: first(entries), DataSize: uintptr(4 * len(entries)), PData: vk.Ptr(first(s.Constants)),
		},
	}
}

func first[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return &list[0]
}

func bool32(b bool) vk.Bool32 {
	if b {
		return vk.True
	}
	return vk.False
}

// NewPipeline builds a graphics or a compute pipeline.
func (c Compiler) NewPipeline(s *PipelineState) (_ Pipeline, err error) {
	p := Pipeline{layout: s.Layout, point: vk.PipelineBindPointGraphics}
	if s.Compute != 0 {
		p.point = vk.PipelineBindPointCompute
		p.Handle, err = c.api.CreateComputePipeline(s.Cache, &vk.ComputePipelineCreateInfo{
			SType: vk.StructureTypeComputePipelineCreateInfo, Layout: s.Layout, Stage: s.stage(vk.ShaderStageCompute, s.Compute),
		})
	} else {
		p.Handle, err = c.api.CreateGraphicsPipeline(s.Cache, s.graphics())
	}
	if err != nil {
		return Pipeline{}, err
	}
	return p, nil
}

func (b Blend) state() vk.PipelineColorBlendAttachmentState {
	state := vk.PipelineColorBlendAttachmentState{
		BlendEnable:         bool32(b != Replace),
		SrcColorBlendFactor: vk.BlendFactorOne, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
		SrcAlphaBlendFactor: vk.BlendFactorOne, DstAlphaBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
		ColorWriteMask: vk.ColorComponentR | vk.ColorComponentG | vk.ColorComponentB | vk.ColorComponentA,
	}
	if b == OverColor {
		state.SrcAlphaBlendFactor, state.DstAlphaBlendFactor = vk.BlendFactorZero, vk.BlendFactorOne
	}
	if b == OverExact {
		state.SrcAlphaBlendFactor = vk.BlendFactorConstantAlpha
	}
	return state
}

func (s *PipelineState) graphics() *vk.GraphicsPipelineCreateInfo {
	stages := []vk.PipelineShaderStageCreateInfo{s.stage(vk.ShaderStageVertex, s.Vertex)}
	if s.Fragment != 0 {
		stages = append(stages, s.stage(vk.ShaderStageFragment, s.Fragment))
	}
	rendering := vk.PipelineRenderingCreateInfo{
		SType: vk.StructureTypePipelineRenderingCreateInfo, DepthAttachmentFormat: s.Depth,
		ColorAttachmentCount: uint32(len(s.Colors)), PColorAttachmentFormats: first(s.Colors),
	}
	blend := vk.PipelineColorBlendStateCreateInfo{
		SType: vk.StructureTypePipelineColorBlendStateCreateInfo, AttachmentCount: uint32(len(s.Colors)),
		PAttachments:   first(slices.Repeat([]vk.PipelineColorBlendAttachmentState{s.Blend.state()}, len(s.Colors))),
		BlendConstants: [4]float32{3: 1 + 1.0/32}, // for OverExact
	}
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor, vk.DynamicStateCullMode, vk.DynamicStateFrontFace}
	return &vk.GraphicsPipelineCreateInfo{
		SType: vk.StructureTypeGraphicsPipelineCreateInfo, PNext: vk.Ptr(&rendering), Layout: s.Layout,
		StageCount: uint32(len(stages)), PStages: &stages[0], PColorBlendState: &blend,
		PVertexInputState: &vk.PipelineVertexInputStateCreateInfo{
			SType:                         vk.StructureTypePipelineVertexInputStateCreateInfo,
			VertexBindingDescriptionCount: uint32(len(s.Bindings)), PVertexBindingDescriptions: first(s.Bindings),
			VertexAttributeDescriptionCount: uint32(len(s.Attributes)), PVertexAttributeDescriptions: first(s.Attributes),
		},
		PInputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{SType: vk.StructureTypePipelineInputAssemblyStateCreateInfo, Topology: s.Topology},
		PViewportState:      &vk.PipelineViewportStateCreateInfo{SType: vk.StructureTypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1},
		PRasterizationState: &vk.PipelineRasterizationStateCreateInfo{
			SType: vk.StructureTypePipelineRasterizationStateCreateInfo, LineWidth: 1,
			DepthBiasEnable: bool32(s.DepthSlopeBias != 0), DepthBiasSlopeFactor: s.DepthSlopeBias,
		},
		PMultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType: vk.StructureTypePipelineMultisampleStateCreateInfo, RasterizationSamples: vk.SampleCountFlags(max(s.Samples, 1)),
		},
		PDepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			SType:           vk.StructureTypePipelineDepthStencilStateCreateInfo,
			DepthTestEnable: bool32(s.DepthTest), DepthWriteEnable: bool32(s.DepthWrite), DepthCompareOp: vk.CompareOpGreaterOrEqual,
		},
		PDynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType: vk.StructureTypePipelineDynamicStateCreateInfo, DynamicStateCount: uint32(len(dynamic)), PDynamicStates: &dynamic[0],
		},
	}
}
