package gpu

import "github.com/plateau/plateau/internal/vk"

// PipelineState describes a graphics pipeline. The viewport, the scissor and the culling of faces
// are set while recording.
type PipelineState struct {
	Name             string
	Layout           vk.PipelineLayout
	Vertex, Fragment vk.ShaderModule // Fragment may be null
	Cache            *ShaderCache    // nil for the renderer's own shaders
	Features         uint32          // specialization constant 0 of both
	Bindings         []vk.VertexInputBindingDescription
	Attributes       []vk.VertexInputAttributeDescription
	Topology         vk.PrimitiveTopology
	Color, Depth     vk.Format // undefined where there is no such attachment
	Samples          int
	DepthTest        bool // nearer is greater
	DepthWrite       bool
	DepthSlopeBias   float32
	Blend            bool // of premultiplied colour
}

// NewShader makes a module from SPIR-V.
func (d *Device) NewShader(code []uint32) (vk.ShaderModule, error) {
	module, err := d.VK.CreateShaderModule(&vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(code)), PCode: &code[0],
	})
	return module, d.Check(err)
}

// NewPipelineLayout makes a layout with pushBytes of push constants for the given stages.
func (d *Device) NewPipelineLayout(stages vk.ShaderStageFlags, pushBytes uint32, sets ...*SetLayout) (vk.PipelineLayout, error) {
	handles := make([]vk.DescriptorSetLayout, len(sets))
	for i, set := range sets {
		handles[i] = set.Handle
	}
	layout, err := d.VK.CreatePipelineLayout(&vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(handles)), PSetLayouts: &handles[0],
		PushConstantRangeCount: 1, PPushConstantRanges: &vk.PushConstantRange{StageFlags: stages, Size: pushBytes},
	})
	return layout, d.Check(err)
}

func shaderStage(stage vk.ShaderStageFlags, module vk.ShaderModule, features uint32) vk.PipelineShaderStageCreateInfo {
	return vk.PipelineShaderStageCreateInfo{
		SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: stage, Module: module, PName: vk.CString("main"),
		PSpecializationInfo: &vk.SpecializationInfo{
			MapEntryCount: 1, PMapEntries: &vk.SpecializationMapEntry{Size: 4}, DataSize: 4, PData: vk.Ptr(&features),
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

// NewPipeline builds a graphics pipeline.
func (d *Device) NewPipeline(s *PipelineState) (vk.Pipeline, error) {
	cache, err := d.cacheOf(s.Cache)
	if err != nil {
		return 0, err
	}
	stages := []vk.PipelineShaderStageCreateInfo{shaderStage(vk.ShaderStageVertex, s.Vertex, s.Features)}
	if s.Fragment != 0 {
		stages = append(stages, shaderStage(vk.ShaderStageFragment, s.Fragment, s.Features))
	}
	color := s.Color
	rendering := vk.PipelineRenderingCreateInfo{SType: vk.StructureTypePipelineRenderingCreateInfo, DepthAttachmentFormat: s.Depth}
	blend := vk.PipelineColorBlendStateCreateInfo{SType: vk.StructureTypePipelineColorBlendStateCreateInfo}
	if color != vk.FormatUndefined {
		rendering.ColorAttachmentCount, rendering.PColorAttachmentFormats = 1, &color
		blend.AttachmentCount, blend.PAttachments = 1, &vk.PipelineColorBlendAttachmentState{
			BlendEnable:         bool32(s.Blend),
			SrcColorBlendFactor: vk.BlendFactorOne, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
			SrcAlphaBlendFactor: vk.BlendFactorOne, DstAlphaBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
			ColorWriteMask: vk.ColorComponentR | vk.ColorComponentG | vk.ColorComponentB | vk.ColorComponentA,
		}
	}
	dynamic := []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor, vk.DynamicStateCullMode, vk.DynamicStateFrontFace}
	pipeline, err := d.VK.CreateGraphicsPipeline(cache, &vk.GraphicsPipelineCreateInfo{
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
	})
	if err == nil {
		d.Name(vk.ObjectTypePipeline, uint64(pipeline), s.Name)
	}
	return pipeline, d.Check(err)
}

// NewComputePipeline builds a compute pipeline.
func (d *Device) NewComputePipeline(layout vk.PipelineLayout, module vk.ShaderModule) (vk.Pipeline, error) {
	pipeline, err := d.VK.CreateComputePipeline(d.cache, &vk.ComputePipelineCreateInfo{
		SType: vk.StructureTypeComputePipelineCreateInfo, Layout: layout, Stage: shaderStage(vk.ShaderStageCompute, module, 0),
	})
	return pipeline, d.Check(err)
}
