package spirv

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/shader"
)

// run pipes input through one of the SPIR-V tools.
func run(t testing.TB, input []byte, tool string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command(tool, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, &stderr)
	}
	return output
}

func compile(t testing.TB, stage Stage, source string, flags ...string) []byte {
	t.Helper()
	return run(t, []byte(source), "glslc", slices.Concat([]string{"-fshader-stage=" + stage.String(), "-I", "../../shaders", "-o", "-"}, flags, []string{"-"})...)
}

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// usual is a shader that includes version 1, with more declarations and one more statement.
func usual(stage Stage, declarations, statement string) string {
	main := "Vertex v = readVertex(); %s; writeVertex(v);"
	if stage == Fragment {
		main = "vec3 c = vec3(1.0); %s; writeColor(c, 1.0);"
	}
	return fmt.Sprintf("#version 460\n#include \"plateau/v1/%s.glsl\"\n%s\nvoid main() { "+main+" }\n", stage, declarations, statement)
}

// bare is a shader that declares constant 0 itself, and so can declare the rest wrongly.
func bare(stage Stage, declarations, value string) string {
	output := "#define result gl_Position"
	if stage == Fragment {
		output = "layout(location = 0) out vec4 result;"
	}
	return fmt.Sprintf("#version 460\n%s\nlayout(constant_id = 0) const uint F = 0u;\n%s\nvoid main() { result = vec4(F) + vec4(%s); }\n", declarations, output, value)
}

func link(stage Stage, data []byte) error {
	var pair [2][]byte
	pair[stage/2] = data
	_, _, err := Link(pair[0], pair[1])
	return err
}

func wantRefusal(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v\nwant %v that says %s", err, kind, words)
	}
}

func TestWhatGlslcWritesIsAccepted(t *testing.T) {
	// These were compiled with -O.
	if _, _, err := Link(read(t, "testdata/busy.vert.spv"), read(t, "testdata/busy.frag.spv")); err != nil {
		t.Error(err)
	}
	for _, flags := range []string{"", "-g --target-env=vulkan1.2", "-O -g --target-env=vulkan1.3"} {
		vertex := compile(t, Vertex, string(read(t, "testdata/busy.vert")), strings.Fields(flags)...)
		fragment := compile(t, Fragment, string(read(t, "testdata/busy.frag")), strings.Fields(flags)...)
		words, _, err := Link(vertex, fragment)
		if err != nil || 4*len(words[0]) != len(vertex) || 4*len(words[1]) != len(fragment) {
			t.Errorf("glslc %s: %d and %d words, %v", flags, len(words[0]), len(words[1]), err)
		}
	}
}

func TestAMissingStageStaysNil(t *testing.T) {
	words, _, err := Link(read(t, "testdata/busy.vert.spv"), nil)
	vertex, fragment := words[0], words[1]
	if err != nil || vertex == nil || fragment != nil {
		t.Errorf("%d and %d words, %v", len(vertex), len(fragment), err)
	}
}

func TestTheTableIsWhatEachIncludeDeclares(t *testing.T) {
	for version := shader.V1; version <= shader.Latest; version++ {
		var declared, offered []string
		for _, stage := range []Stage{Vertex, Fragment} {
			m, err := parse(compile(t, stage, strings.Replace(usual(stage, "", ""), "v1", fmt.Sprint("v", version), 1)))
			if err != nil {
				t.Fatal(err)
			}
			for _, v := range m.variables {
				if d := m.of(v.id); d.has(decBinding) {
					name, bytes := m.names[v.id], uint64(0)
					if m.kind(v) == shader.UniformBlock {
						bytes, _ = m.blockBytes(v.typ.element, true)
					}
					declared = append(declared, fmt.Sprintln(stage, d.value(decSet), d.value(decBinding), m.kind(v), name, (bytes+15)&^15))
				}
			}
			for set := range version.Sets() {
				for number, b := range version.Sets()[set].Bindings {
					bytes := 0
					if b.Block != nil {
						bytes = b.Block.Bytes(version)
					}
					// From version 2, a vertex shader's view is a variable that holds one block and then the other.
					if b.Kind == shader.StorageBuffer || b.Block == &shader.ViewBlock && stage == Vertex && version >= shader.V2 {
						b.Name = "" // The block has no name of its own.
					}
					if b.In(version) && b.Stages&stage != 0 {
						offered = append(offered, fmt.Sprintln(stage, set, number, b.Kind, b.Name, bytes))
					}
				}
			}
		}
		if slices.Sort(declared); !slices.Equal(declared, slices.Sorted(slices.Values(offered))) {
			t.Errorf("version %d declares\n%v\nand the table has\n%v", version, declared, offered)
		}
	}
}

func TestTheStagesOfAShaderMustBeOfOneVersion(t *testing.T) {
	second := strings.Replace(usual(Fragment, "", ""), "v1", "v2", 1)
	if _, version, err := Link(nil, compile(t, Fragment, second)); err != nil || version != shader.V2 {
		t.Errorf("got version %d and %v", version, err)
	}
	_, _, err := Link(compile(t, Vertex, usual(Vertex, "", "")), compile(t, Fragment, second))
	wantRefusal(t, err, ErrInvalid, "the vertex shader includes plateau/v1, and the fragment shader plateau/v2")
}

func TestAShaderThatDoesNotFitIsRefusedWithTheReason(t *testing.T) {
	own := func(stage Stage, declarations, value string) func() (Stage, string) {
		return func() (Stage, string) { return stage, bare(stage, declarations, value) }
	}
	v1 := func(stage Stage, declarations, statement string) func() (Stage, string) {
		return func() (Stage, string) { return stage, usual(stage, declarations, statement) }
	}
	whole := func(stage Stage, source string) func() (Stage, string) {
		return func() (Stage, string) { return stage, "#version 460\n" + source }
	}
	for _, c := range []struct {
		shader func() (Stage, string)
		kind   error
		words  string
	}{
		{whole(Fragment, "layout(location = 0) out vec4 c; void main() { c = vec4(1.0); }"), ErrInvalid, `does not include "plateau/v1/fragment.glsl"`},
		{whole(Vertex, "layout(constant_id = 0) const float F = 0.0; void main() { gl_Position = vec4(F); }"), ErrInvalid, "number the game's own from 8"},
		{whole(Vertex, "#include \"plateau/v1/vertex.glsl\"\nvoid main() { outPosition = readVertex().position; }"), ErrInvalid, "never sets gl_Position"},
		{whole(Fragment, "#include \"plateau/v1/fragment.glsl\"\nvoid main() { shade(readSurface()); }"), ErrInvalid, "never sets its colour"},

		{v1(Fragment, "", "c.x = float(double(inUV.x) / 3.0lf)"), ErrUnsupported, "Float64 (double)"},
		{v1(Fragment, "", "c.x = float(gl_SampleID)"), ErrUnsupported, "SampleRateShading"},
		{v1(Fragment, "", "c.x = float(gl_PrimitiveID)"), ErrUnsupported, "gl_PrimitiveID"},
		{v1(Vertex, "", "gl_ClipDistance[0] = v.position.y"), ErrUnsupported, "gl_ClipDistance"},
		{v1(Vertex, "", "v.position.x += float(gl_DrawID)"), ErrUnsupported, "gl_DrawID"},
		{own(Fragment, "#extension GL_AMD_shader_trinary_minmax : require", "max3(gl_FragCoord.x, 1.0, 2.0)"), ErrUnsupported, `extension "SPV_AMD_shader_trinary_minmax"`},
		{v1(Fragment, "layout(set = 1, binding = 6, rgba8) uniform image2D i;", "imageStore(i, ivec2(0), vec4(1.0))"), ErrUnsupported, "storage image"},
		{v1(Fragment, "layout(location = 0, index = 1) out vec4 second;", "second = vec4(1.0)"), ErrUnsupported, "second blend source"},

		{v1(Fragment, "layout(set = 3, binding = 0) uniform sampler2D noise;", "c = texture(noise, inUV.xy).rgb"), ErrInvalid, `"noise" at set 3, binding 0, where the renderer has nothing`},
		{v1(Fragment, "layout(set = 1, binding = 12) uniform Mine { vec3 x; };", "c = x"), ErrInvalid, `"Mine" at set 1, binding 12, where`},
		{own(Fragment, "layout(set = 1, binding = 6) uniform samplerCube s;", "texture(s, vec3(1.0))"), ErrInvalid, "as samplerCube, and the renderer's texture0 there is sampler2D"},
		{own(Fragment, "layout(set = 1, binding = 10) uniform sampler2D s;", "texture(s, vec2(1.0))"), ErrInvalid, "array0 there is sampler2DArray"},
		{own(Fragment, "layout(set = 1, binding = 6) uniform usampler2D s;", "texture(s, vec2(1.0))"), ErrInvalid, "as integer sampler2D"},
		{own(Fragment, "layout(set = 0, binding = 7) uniform sampler2DMS s;", "texelFetch(s, ivec2(0), 0)"), ErrInvalid, "as sampler2DMS"},
		{own(Fragment, "layout(set = 0, binding = 5) uniform sampler2DArray s;", "texture(s, vec3(1.0))"), ErrInvalid, "is sampler2DArrayShadow"},
		{own(Fragment, "layout(set = 1, binding = 6) uniform sampler2D s[2];", "texture(s[1], vec2(1.0))"), ErrInvalid, "as an array"},
		{own(Fragment, "layout(set = 1, binding = 6) uniform texture2D i; layout(set = 1, binding = 7) uniform sampler s;", "texture(sampler2D(i, s), vec2(1.0))"), ErrInvalid, "separate image"},
		{own(Fragment, "layout(set = 0, binding = 2) uniform B { vec4 x; };", "x"), ErrInvalid, "as a uniform block, and the renderer's lightData there is a storage buffer"},
		{own(Vertex, "layout(set = 0, binding = 3) uniform samplerCube s;", "texture(s, vec3(1.0))"), ErrInvalid, "only a fragment shader can see"},
		{own(Fragment, "layout(set = 0, binding = 1) readonly buffer B { vec4 x[]; };", "x[0]"), ErrInvalid, "only a vertex shader can see"},
		{own(Vertex, "layout(set = 0, binding = 1) buffer B { vec4 x[]; };", "x[0]"), ErrInvalid, "without readonly"},
		{own(Vertex, "layout(set = 0, binding = 1) buffer B { vec4 x[]; };", "x[0] = vec4(1.0)"), ErrInvalid, "writes to a buffer"},
		{own(Vertex, "layout(set = 0, binding = 1) buffer B { uint x[]; };", "atomicAdd(x[0], 1u)"), ErrUnsupported, "atomic"},
		{own(Vertex, "layout(set = 2, binding = 0) readonly buffer B { vec4 x[64]; };", "x[63]"), ErrInvalid, "members of a fixed size"},
		{own(Fragment, "layout(set = 1, binding = 0) uniform B { vec4 x[100]; };", "x[0]"), ErrInvalid, "takes 1600 bytes, and the renderer's material has"},
		{own(Vertex, "layout(set = 0, binding = 0) uniform B { mat4 x[64]; };", "x[0][0]"), ErrInvalid, "takes 4096 bytes, and the renderer's view has"},
		{own(Vertex, "#extension GL_EXT_scalar_block_layout : require\nlayout(set = 1, binding = 0, scalar) uniform B { float x[4]; };", "x[1]"), ErrInvalid, "not laid out as a uniform block"},
		{own(Fragment, "layout(push_constant) uniform P { mat4 a, b; float c; };", "c"), ErrInvalid, "push constants take 132 bytes, and there are 128"},

		{v1(Vertex, "layout(location = 15) in vec3 mine;", "v.position += mine"), ErrInvalid, `"mine" at location 15, where a mesh has nothing`},
		{own(Vertex, "layout(location = 6) in vec4 joints;", "joints"), ErrInvalid, "as vec4, and a mesh has uvec4 there"},
		{v1(Vertex, "layout(location = 14) out mat4 mine;", "mine = mat4(1.0)"), ErrInvalid, "locations end at 15"},
		{v1(Fragment, "layout(location = 1) out vec4 glow;", "glow = vec4(1.0)"), ErrInvalid, `"glow" at location 1, and the only one is a vec4 at location 0`},
		{whole(Fragment, "layout(constant_id = 0) const uint F = 0u; layout(location = 0) out uvec4 c; void main() { c = uvec4(F); }"), ErrInvalid, "an output of uvec4"},
		{v1(Fragment, "layout(location = 6) in float wet;", "c *= wet"), ErrInvalid, `"wet" at location 6, which the standard vertex shader does not write`},
		{own(Fragment, "layout(location = 0) in vec4 p;", "p"), ErrInvalid, "as vec4, and the standard vertex shader writes it as vec3"},
		{own(Vertex, "", "1.0"), ErrInvalid, "location 0, which the vertex shader does not write"},
	} {
		t.Run(c.words, func(t *testing.T) {
			t.Parallel()
			stage, source := c.shader()
			wantRefusal(t, link(stage, compile(t, stage, source)), c.kind, c.words)
		})
	}
}

func TestAVaryingThatIsDeclaredAndNeverWrittenIsRefused(t *testing.T) {
	vertex := compile(t, Vertex, usual(Vertex, "layout(location = 6) out float wet;", ""))
	_, _, err := Link(vertex, compile(t, Fragment, usual(Fragment, "layout(location = 6) in float wet;", "c *= wet")))
	wantRefusal(t, err, ErrInvalid, "which the vertex shader does not write")
}

func TestHelperInvocationIsRefusedInTheFormThatCrashesADriver(t *testing.T) {
	source := bare(Fragment, "", "gl_HelperInvocation")
	if err := link(Fragment, compile(t, Fragment, source, "--target-env=vulkan1.1")); err != nil {
		t.Error(err)
	}
	wantRefusal(t, link(Fragment, compile(t, Fragment, source, "--target-env=vulkan1.3")), ErrUnsupported, "gl_HelperInvocation")
}

func TestWhatVersion2ReservesIsRefused(t *testing.T) {
	second := func(stage Stage, declarations, statement string) error {
		_, err := load(compile(t, stage, strings.Replace(usual(stage, declarations, statement), "v1", "v2", 1)), stage, materialRole)
		return err
	}
	wantRefusal(t, second(Vertex, "layout(location = 9) out float wet;", "wet = 1.0"), ErrInvalid, `"wet" at location 9 is the renderer's: number the game's own from 10`)
	wantRefusal(t, second(Fragment, "layout(location = 9, component = 1) in float wet;", "c *= wet"), ErrInvalid, "from 10")
	wantRefusal(t, second(Fragment, "layout(constant_id = 7) const float WET = 0.5;", "c *= WET"), ErrInvalid, "constant 7 is the renderer's: number the game's own from 8")
	if err := second(Vertex, "layout(constant_id = 8) const float WET = 0.5; layout(location = 10) out float wet;", "wet = WET"); err != nil {
		t.Error(err)
	}
}

func TestTheWrongStageIsNamed(t *testing.T) {
	_, _, err := Link(read(t, "testdata/busy.frag.spv"), read(t, "testdata/busy.vert.spv"))
	wantRefusal(t, err, ErrInvalid, "the vertex shader: it is a fragment shader: are Vertex and Fragment swapped?")
	compute := run(t, []byte("#version 450\nshared uint n; void main() { atomicAdd(n, 1u); }"), "glslc", "-fshader-stage=compute", "-o", "-", "-")
	wantRefusal(t, link(Fragment, compute), ErrInvalid, "the fragment shader: it is a compute shader")
	renamed := bytes.Replace(read(t, "testdata/busy.vert.spv"), []byte("main"), []byte("vert"), 1)
	wantRefusal(t, link(Vertex, renamed), ErrInvalid, `its entry point is "vert"`)
}
