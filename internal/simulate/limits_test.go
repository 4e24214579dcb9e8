package simulate_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

// pipeline builds and destroys a pipeline with one attribute.
func (b *bench) pipeline(topology vk.PrimitiveTopology, format vk.Format, offset, stride uint32) {
	module := must(b.Compiler().NewShader(vk.Slice[uint32](bytes.Clone(pass.ScreenVertex))))
	defer b.VK.DestroyShaderModule(module)
	layout := must(b.NewPipelineLayout(must(b.NewSetLayout(gpu.Binding{Type: vk.DescriptorTypeUniformBuffer}))))
	defer b.VK.DestroyPipelineLayout(layout)
	b.VK.DestroyPipeline(must(b.Compiler().NewPipeline(&gpu.PipelineState{
		Layout: layout, Vertex: module, Topology: topology, Depth: b.Caps.DepthFormat,
		Bindings:   []vk.VertexInputBindingDescription{{Stride: stride}},
		Attributes: []vk.VertexInputAttributeDescription{{Format: format, Offset: offset}},
	})).Handle)
}

func TestWhatPassesTheLeastLimitsIsReported(t *testing.T) {
	b := open(t, simulate.Least)
	if i := &b.Caps; i.BC || i.Anisotropy || i.Timestamps || i.DepthFormat == vk.FormatD32Sfloat || b.Caps.Samples(8) != 4 || b.Caps.Samples(2) != 1 {
		t.Errorf("the device has too much: %+v", *i)
	}
	image := func(format vk.Format, side, layers uint32) func() {
		return func() { b.VK.DestroyImage(b.image(format, side, layers, vk.ImageUsageSampled)) }
	}
	layout := func(kind vk.DescriptorType, count, sets int) func() {
		return func() {
			set := must(b.NewSetLayout(slices.Repeat([]gpu.Binding{{Type: kind, Stages: vk.ShaderStageFragment}}, count)...))
			b.VK.DestroyPipelineLayout(must(b.NewPipelineLayout(slices.Repeat([]*gpu.SetLayout{set}, sets)...)))
		}
	}
	describe := func(offset, size uint64) func() {
		return func() {
			buffer := must(b.NewBuffer(gpu.Local, 32<<10, meter.Meshes))
			set := must(must(b.NewSetLayout(gpu.Binding{Type: vk.DescriptorTypeUniformBuffer})).NewSet([]gpu.Descriptor{buffer.Describe(offset, size)}))
			b.RetireSet(&set)
			b.Retire(&buffer)
		}
	}
	b.catches(map[string]func(){
		"maxImageDimension2D":                 image(vk.FormatR8Unorm, 4097, 1),
		"maxImageArrayLayers":                 image(vk.FormatR8Unorm, 1, 257),
		"does not support the image usage":    image(vk.FormatBc1RgbaUnormBlock, 4, 1),
		"maxPerStageDescriptorSamplers":       layout(vk.DescriptorTypeCombinedImageSampler, 9, 2),
		"maxPerStageDescriptorStorageBuffers": layout(vk.DescriptorTypeStorageBuffer, 5, 1),
		"maxBoundDescriptorSets":              layout(vk.DescriptorTypeUniformBuffer, 1, 5),
		"maxUniformBufferRange":               describe(0, 16<<10+1),
		"minUniformBufferOffsetAlignment":     describe(64, 16),
		"maxVertexInputBindingStride":         func() { b.pipeline(vk.PrimitiveTopologyTriangleList, vk.FormatR32Sfloat, 0, 2052) },
		"anisotropy": func() {
			b.VK.DestroySampler(must(b.VK.CreateSampler(&vk.SamplerCreateInfo{SType: vk.StructureTypeSamplerCreateInfo, AnisotropyEnable: vk.True, MaxAnisotropy: 2})))
		},
		"no timestamps": func() {
			b.VK.DestroyQueryPool(must(b.VK.CreateQueryPool(&vk.QueryPoolCreateInfo{SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: 1})))
		},
		"maxVertexOutputComponents": func() {
			const decorate, location = 4<<16 | 71, 30
			b.VK.DestroyShaderModule(must(b.Compiler().NewShader(append(slices.Clone(vk.Slice[uint32](bytes.Clone(pass.ScreenVertex))), decorate, 1, location, 16))))
		},
	})
}
