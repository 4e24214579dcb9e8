package pass

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

const instanceBinding = meshpack.StreamCount

var topologies = [...]vk.PrimitiveTopology{
	asset.Triangles: vk.PrimitiveTopologyTriangleList,
	asset.Lines:     vk.PrimitiveTopologyLineList,
	asset.Points:    vk.PrimitiveTopologyPointList,
}

// needed drops the features that make no difference, so that more draws share a pipeline.
func needed(f variant.Features) variant.Features {
	const (
		shape    = variant.Skin | variant.Skin8 | variant.Morph | variant.Streamed | variant.ShadowPass
		lighting = variant.Flat | variant.AllMaps | variant.Lights | variant.ImageLight | variant.Shadows | variant.TwoSided | variant.Matte
	)
	switch {
	case f&variant.Custom != 0:
		return f&^variant.Matte | variant.Varied
	case f&variant.ShadowPass != 0 && f&variant.Masked == 0:
		return f & shape
	case f&(variant.ShadowPass|variant.Unlit) != 0:
		f &^= lighting
	}
	// Only the cheapest draws gain enough from plain instances to be worth a second pipeline.
	f |= variant.If(f&(variant.Skin|variant.Morph|variant.AllMaps|variant.Blended|variant.Unlit) != 0, variant.Varied)
	if f&variant.BaseMap == 0 {
		f &^= variant.UV
	}
	return f
}

// meshPipeline returns the pipeline that draws a mesh and material with the given features in a view.
func meshPipeline(s *stage.Stage, p *stage.Program, v stage.Variant, features variant.Features, topology asset.Topology) (vk.Pipeline, error) {
	v.Features = needed(v.Features | features)
	v.Topology, v.Blend = topology, v.Features&variant.Blended != 0
	const beyondNormal = variant.BaseMap | variant.Extras | variant.Varied | variant.Flat | variant.Lights | variant.Shadows | variant.Fog
	switch {
	case p != s.Shared.Standard || v.Features&variant.AllMaps != 0:
	case v.Features&beyondNormal != 0:
		p = s.Shared.Lean
	default:
		p = s.Shared.Bare
	}
	return s.Pipeline(p, v, func() gpu.PipelineState {
		state := gpu.PipelineState{
			Layout: s.Shared.MeshLayout, Topology: topologies[topology], Depth: s.Device.Info.DepthFormat, DepthTest: true, DepthWrite: !v.Blend,
		}
		state.Bindings, state.Attributes = vertexInput(v.Features)
		if v.Features&variant.ShadowPass != 0 {
			state.DepthSlopeBias = -1
		}
		return state
	})
}

// vertexInput feeds the inputs of shaders/plateau/v1/vertex.glsl. Every input needs a source, so one
// that the mesh lacks is pointed at the positions, and the shader never looks at it.
func vertexInput(f variant.Features) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
	bindings := []vk.VertexInputBindingDescription{
		{Binding: meshpack.BaseStream, Stride: meshpack.BaseBytes},
		{Binding: instanceBinding, Stride: stage.RowBytes, InputRate: vk.VertexInputRateInstance},
	}
	skinBytes := uint32(meshpack.InfluencesBytes)
	if f&variant.Skin8 != 0 {
		skinBytes *= 2
	}
	for _, stream := range []struct {
		feature         variant.Features
		binding, stride uint32
	}{
		{variant.UV, meshpack.UVStream, meshpack.UVBytes},
		{variant.Extras, meshpack.ExtraStream, meshpack.ExtraBytes},
		{variant.Skin, meshpack.SkinStream, skinBytes},
	} {
		if f&stream.feature != 0 {
			bindings = append(bindings, vk.VertexInputBindingDescription{Binding: stream.binding, Stride: stream.stride})
		}
	}

	var attributes []vk.VertexInputAttributeDescription
	for location, input := range []struct {
		feature         variant.Features
		binding, offset uint32
		format          vk.Format
	}{
		{0, meshpack.BaseStream, 0, vk.FormatR32g32b32Sfloat},
		{0, meshpack.BaseStream, 12, vk.FormatR32g32b32Sfloat},
		{variant.UV, meshpack.UVStream, 0, vk.FormatR32g32Sfloat},
		{variant.Extras, meshpack.ExtraStream, 0, vk.FormatR32g32Sfloat},
		{variant.Extras, meshpack.ExtraStream, 8, vk.FormatR16g16b16a16Snorm},
		{variant.Extras, meshpack.ExtraStream, 16, vk.FormatR16g16b16a16Sfloat},
		{variant.Skin, meshpack.SkinStream, 0, vk.FormatR16g16b16a16Uint},
		{variant.Skin, meshpack.SkinStream, 8, vk.FormatR16g16b16a16Unorm},
		{variant.Skin8, meshpack.SkinStream, 16, vk.FormatR16g16b16a16Uint},
		{variant.Skin8, meshpack.SkinStream, 24, vk.FormatR16g16b16a16Unorm},
		{0, instanceBinding, 0, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 16, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 32, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 48, vk.FormatR32g32b32a32Uint},
	} {
		if f&input.feature != input.feature {
			input.binding, input.offset = meshpack.BaseStream, 0
		}
		attributes = append(attributes, vk.VertexInputAttributeDescription{
			Location: uint32(location), Binding: input.binding, Offset: input.offset, Format: input.format,
		})
	}
	return bindings, attributes
}

// withStream gives state a vertex or an instance whose inputs lie end to end, each a number of floats.
// A count of 0 is four normalised bytes.
func withStream(state gpu.PipelineState, rate vk.VertexInputRate, floats ...uint32) gpu.PipelineState {
	formats := [...]vk.Format{vk.FormatR8g8b8a8Unorm, vk.FormatR32Sfloat, vk.FormatR32g32Sfloat, vk.FormatR32g32b32Sfloat, vk.FormatR32g32b32a32Sfloat}
	var offset uint32
	for location, count := range floats {
		state.Attributes = append(state.Attributes, vk.VertexInputAttributeDescription{Location: uint32(location), Offset: offset, Format: formats[count]})
		offset += 4 * max(count, 1)
	}
	state.Bindings = []vk.VertexInputBindingDescription{{Stride: offset, InputRate: rate}}
	return state
}
