package spirv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	capShader            = 1
	capImageQuery        = 50
	capDerivativeControl = 51
)

// The capabilities and extensions that Vulkan 1.3 gives with no feature turned on, as the device is opened.
var (
	// Matrix, Shader, InputAttachment, Sampled1D, Image1D, SampledBuffer, ImageBuffer, StorageImageExtendedFormats and the last two.
	capabilities = []uint32{0, capShader, 40, 43, 44, 46, 47, 49, capImageQuery, capDerivativeControl}
	extensions   = []string{
		storageExtension, "SPV_KHR_non_semantic_info", "SPV_KHR_no_integer_wrap_decoration", terminateExtension,
	}
)

// refusedCapabilities names the capabilities that GLSL often asks for, with what asks for them.
var refusedCapabilities = map[uint32]string{
	2:    "Geometry (gl_PrimitiveID, or a geometry shader)",
	3:    "Tessellation",
	9:    "Float16",
	10:   "Float64 (double)",
	11:   "Int64",
	22:   "Int16",
	25:   "ImageGatherExtended (textureGatherOffset with a variable, or textureGatherOffsets)",
	32:   "ClipDistance (gl_ClipDistance)",
	33:   "CullDistance (gl_CullDistance)",
	35:   "SampleRateShading (gl_SampleID, gl_SamplePosition or sample)",
	39:   "Int8",
	45:   "SampledCubeArray (samplerCubeArray)",
	52:   "InterpolationFunction (interpolateAtCentroid and the like)",
	61:   "GroupNonUniform (subgroups)",
	4427: "DrawParameters (gl_BaseInstance, gl_BaseVertex or gl_DrawID)",
	4439: "MultiView (gl_ViewIndex)",
	5301: "ShaderNonUniform (nonuniformEXT)",
	5379: "DemoteToHelperInvocation (demote, or discard when compiled for a Vulkan later than 1.2)",
}

const (
	storageExtension   = "SPV_KHR_storage_buffer_storage_class"
	terminateExtension = "SPV_KHR_terminate_invocation"
	glslSet            = "GLSL.std.450"
	nonSemanticSets    = "NonSemantic."
)

// materialStages gives the stage of each execution model that a material has.
var materialStages = map[uint32]Stage{0: Vertex, 4: Fragment}

// notePreamble checks and records an instruction that comes before the decorations.
func (m *module) notePreamble(in *instruction) error {
	switch in.op {
	case opCapability:
		capability := in.words[0]
		if !slices.Contains(capabilities, capability) {
			name := cmp.Or(refusedCapabilities[capability], strconv.FormatUint(uint64(capability), 10))
			return unsupportedf("it needs the capability %s, which the renderer does not enable", name)
		}
		m.capabilities[capability] = true
	case opExtension:
		if !slices.Contains(extensions, in.text) {
			return unsupportedf("it needs the extension %q, which the renderer does not enable", in.text)
		}
		m.extensions[in.text] = true
	case opExtInstImport:
		if in.text != glslSet && !strings.HasPrefix(in.text, nonSemanticSets) {
			return unsupportedf("it needs the instruction set %q, and there is only %s", in.text, glslSet)
		}
	case opMemoryModel:
		const logical, glsl450 = 0, 1
		first := !m.hasModel
		m.hasModel = true
		return in.fits(first && in.words[0] == logical && in.words[1] == glsl450)
	case opEntryPoint:
		const computeModel = 5
		if model := in.words[0]; model == computeModel {
			return invalidf("it is a compute shader")
		} else if materialStages[model] == 0 {
			return invalidf("it is neither a vertex nor a fragment shader: its execution model is %d", model)
		}
		m.entries = append(m.entries, in)
	case opExecutionMode:
		m.modes = append(m.modes, in)
	case opSource:
		const lastLanguage = 5 // HLSL, which comes after ESSL and GLSL
		if in.words[0] > lastLanguage {
			return unsupportedf("its source language is number %d, and the include is GLSL", in.words[0])
		}
	case opName:
		m.names[in.words[0]] = in.text
	}
	return nil
}

// need refuses an instruction whose capability was not declared.
func (m *module) need(in *instruction, capability uint32) error {
	if !m.capabilities[capability] {
		return in.damaged("needs capability %d, which is not declared", capability)
	}
	return nil
}
