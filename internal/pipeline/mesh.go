package pipeline

import (
	"embed"
	"io/fs"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/rows"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

//go:embed standard/*.spv
var standardFiles embed.FS

// The renderer's own programs for meshes. The lean, the plain and the bare one are the standard one with fewer varyings.
var (
	Standard = meshProgram("standard", "standard")
	Terrain  = meshProgram("standard", "terrain")
	lean     = meshProgram("lean", "lean")
	plain    = meshProgram("plain", "plain")
	bare     = meshProgram("bare", "bare")
	faded    = meshProgram("standard", "faded")
	version1 = meshProgram("v1", "v1")
	motion   = meshProgram("motion", "motion")
)

func meshProgram(vertex, fragment string) *Program {
	p := &Program{Name: fragment, Sets: shader.MeshSets, State: meshState}
	p.Vertex, _ = fs.ReadFile(standardFiles, "standard/"+vertex+".vert.spv") // They are embedded.
	p.Fragment, _ = fs.ReadFile(standardFiles, "standard/"+fragment+".frag.spv")
	return p
}

// NewMeshProgram returns a copy of a version's standard program, for [Library.Own].
func NewMeshProgram(name string, version shader.Version) *Program {
	p := *Standard
	if version == shader.V1 {
		p = *version1
		p.Sets = shader.V1Sets
	}
	p.Name, p.Version = name, version
	return &p
}

// indexed has a twin of each variant of the standard program, which reads its material from a page of the table.
var indexed = map[*Program]*Program{
	Standard: indexedProgram("standard", "standard"), faded: indexedProgram("standard", "faded"),
	lean: indexedProgram("lean", "lean"), plain: indexedProgram("plain", "plain"), bare: indexedProgram("bare", "bare"),
}

func indexedProgram(vertex, fragment string) *Program {
	p := meshProgram(vertex+"_indexed", fragment+"_indexed")
	p.Sets = shader.IndexedSets
	return p
}

// The vertex streams of a mesh's draw.
const (
	meshBinding = iota
	instanceBinding
)

var topologies = [...]vk.PrimitiveTopology{
	asset.Triangles: vk.PrimitiveTopologyTriangleList,
	asset.Lines:     vk.PrimitiveTopologyLineList,
	asset.Points:    vk.PrimitiveTopologyPointList,
}

// needed drops the features that make no difference, so that more draws share a pipeline.
func needed(f shader.Features) shader.Features {
	const (
		shape    = shader.Skin | shader.Skin8 | shader.Morph | shader.Streamed | shader.ShadowPass | shader.Appearance
		lighting = shader.Flat | shader.AllMaps | shader.Lights | shader.ImageLight | shader.Shadows | shader.TwoSided | shader.Matte | shader.IndoorLight | shader.Extensions
	)
	if f&shader.ShadowPass != 0 {
		f &^= shader.Exact | shader.HDRMap
	}
	if f&(shader.Blended|shader.Transmission) != 0 {
		f &^= shader.AmbientOcclusion | shader.Decals | shader.InstanceData
	}
	if f&shader.Appearance == 0 {
		f &^= shader.DepthPass
	}
	if f&shader.Decals != 0 {
		f &^= shader.Matte // A decal can make any surface shine.
	}
	switch {
	case f&shader.Custom != 0:
		return f&^shader.Matte | shader.Varied
	case f&shader.ShadowPass != 0 && f&shader.Masked == 0:
		return f & shape
	case f&shader.ShadowPass != 0 && f&shader.Transmission != 0:
		f &^= lighting &^ (shader.AllMaps | shader.Transmission | shader.ExtensionMaps)
	case f&(shader.ShadowPass|shader.Unlit) != 0:
		f &^= lighting
	}
	// Only the cheapest draws gain enough from plain instances to be worth a second pipeline.
	f |= shader.If(f&(shader.Skin|shader.Morph|shader.AllMaps|shader.Blended|shader.Unlit) != 0, shader.Varied)
	if f&(shader.BaseMap|shader.AllMaps) == 0 {
		f &^= shader.UV
	}
	return f
}

// Mesh returns the pipeline that draws a mesh in a material's program. The key has the features of both, and the view's.
// While it is built in the background, the answer is a plainer one, or null if the draw is to be left out.
func (l *Library) Mesh(p *Program, key Key) (gpu.Pipeline, error) {
	if key.Features&shader.MotionPass != 0 {
		return l.getOrFallback(forMotion(p, key))
	}
	if key.Features = needed(key.Features); key.Features&(shader.Blended|shader.OutlinePass) == shader.Blended {
		if key.Blend = gpu.Over; key.Features&shader.Exact != 0 {
			key.Blend = gpu.OverExact
		}
	}
	const beyondNormal = shader.BaseMap | shader.Flat | shader.Lights | shader.Shadows | shader.Fog | shader.IndoorLight
	switch {
	case p.Version == shader.V1:
		key.Features &= shader.V1Features
	case p == Standard && key.Features&shader.Appearance != 0 && key.Samples > 1:
		p = faded
	case p != Standard || key.Features&(shader.AllMaps|shader.InstanceData|shader.Appearance) != 0:
	case key.Features&(shader.Extras|shader.Varied) != 0:
		p = lean
	case key.Features&beyondNormal != 0:
		p = plain
	default:
		p = bare
	}
	if key.Indexed {
		p = indexed[p]
	}
	return l.getOrFallback(p, key)
}

// forMotion returns the program and the key that draw a mesh's motion. Only a game's own vertex shader of
// version 2 can move a mesh in a way that the renderer does not know, and so has pipelines of its own.
func forMotion(p *Program, key Key) (*Program, Key) {
	const shape = shader.Skin | shader.Skin8 | shader.Morph | shader.Streamed | shader.Points | shader.MotionPass
	if p.OwnVertex && p.Version >= shader.V2 {
		key.Features = needed(key.Features)
		return p, key
	}
	key.Features = key.Features&shape | shader.If(key.Features&shader.WritesNormals != 0, shader.WritesNormals|shader.Varied|key.Features&shader.Flat)
	return motion, key
}

func meshState(key Key, state *gpu.PipelineState) {
	state.Topology, state.DepthTest, state.DepthWrite = topologies[key.Topology], true, key.Blend == gpu.Replace
	state.Bindings, state.Attributes = vertexInput(key.Features, key.Vertex)
	if key.Features&shader.MotionPass != 0 {
		state.Depth, state.DepthTest, state.DepthWrite = vk.FormatUndefined, false, false
	}
	if key.Features&shader.ShadowPass == 0 {
		// A depth prepass needs a fragment shader only where that may discard.
		if key.Colors[0] == vk.FormatUndefined && key.Features&(shader.Masked|shader.Custom|shader.Appearance) == 0 {
			state.Fragment = 0
		}
		return
	}
	// A lamp's texels can be wider than a wall is thick, so a whole texel of bias would let light through at a slant.
	if state.DepthSlopeBias = -1; key.ForLamp {
		state.DepthSlopeBias = -0.5
	}
	if key.Features&(shader.Masked|shader.Appearance) == 0 {
		state.Fragment = 0
	}
}

// vertexInput feeds shader.VertexInputs. Every input needs a source, so one
// that the mesh lacks is pointed at the positions, and the shader never looks at it.
func vertexInput(f shader.Features, vertex meshpack.Format) ([]vk.VertexInputBindingDescription, []vk.VertexInputAttributeDescription) {
	bindings := []vk.VertexInputBindingDescription{
		{Binding: meshBinding, Stride: vertex.Stride()},
		{Binding: instanceBinding, Stride: rows.Bytes, InputRate: vk.VertexInputRateInstance},
	}
	var attributes []vk.VertexInputAttributeDescription
	for location, input := range []struct {
		feature         shader.Features
		binding, offset uint32
		format          vk.Format
	}{
		{0, meshBinding, 0, vk.FormatR32g32b32Sfloat},
		{0, meshBinding, 12, vk.FormatR32g32b32Sfloat},
		{shader.UV, meshBinding, 0, vk.FormatR32g32Sfloat},
		{shader.Extras, meshBinding, 0, vk.FormatR32g32Sfloat},
		{shader.Extras, meshBinding, 8, vk.FormatR16g16b16a16Snorm},
		{shader.Extras, meshBinding, 16, vk.FormatR16g16b16a16Sfloat},
		{shader.Skin, meshBinding, 0, vk.FormatR16g16b16a16Uint},
		{shader.Skin, meshBinding, 8, vk.FormatR16g16b16a16Unorm},
		{shader.Skin8, meshBinding, 0, vk.FormatR16g16b16a16Uint},
		{shader.Skin8, meshBinding, 8, vk.FormatR16g16b16a16Unorm},
		{0, instanceBinding, 0, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 16, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 32, vk.FormatR32g32b32a32Sfloat},
		{0, instanceBinding, 48, vk.FormatR32g32b32a32Uint},
	} {
		if f&input.feature != input.feature {
			input.offset = 0
		} else if input.feature != 0 {
			input.offset += vertex.Offset(input.feature)
		}
		attributes = append(attributes, vk.VertexInputAttributeDescription{
			Location: uint32(location), Binding: input.binding, Offset: input.offset, Format: input.format,
		})
	}
	return bindings, attributes
}

// SetStream gives state a vertex or an instance whose inputs lie end to end, each a number of floats.
// A count of 0 is four normalised bytes.
func SetStream(state *gpu.PipelineState, rate vk.VertexInputRate, floats ...uint32) {
	formats := [...]vk.Format{vk.FormatR8g8b8a8Unorm, vk.FormatR32Sfloat, vk.FormatR32g32Sfloat, vk.FormatR32g32b32Sfloat, vk.FormatR32g32b32a32Sfloat}
	var offset uint32
	for location, count := range floats {
		state.Attributes = append(state.Attributes, vk.VertexInputAttributeDescription{Location: uint32(location), Offset: offset, Format: formats[count]})
		offset += 4 * max(count, 1)
	}
	state.Bindings = []vk.VertexInputBindingDescription{{Stride: offset, InputRate: rate}}
}
