package spirv

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestWhatIsNotSPIRVIsToldApart(t *testing.T) {
	good := read(t, "testdata/busy.vert.spv")
	withWord := func(at int, word uint32) []byte {
		data := slices.Clone(good)
		binary.LittleEndian.PutUint32(data[4*at:], word)
		return data
	}
	for _, c := range []struct {
		data  []byte
		kind  error
		words string
	}{
		{[]byte{}, ErrInvalid, "it is empty"},
		{read(t, "testdata/busy.vert"), ErrInvalid, "it is text, not SPIR-V: compile GLSL with glslc"},
		{[]byte("\x89PNG\r\n\x1a\n\x00\x00"), ErrInvalid, "it starts with 89 50 4e 47"},
		{withWord(0, 0x03022307), ErrUnsupported, "big-endian"},
		{withWord(1, 0x10700), ErrUnsupported, "it is SPIR-V 1.7"},
		{withWord(3, 1<<30), ErrInvalid, "header is damaged"},
		{withWord(3, 20), ErrInvalid, "ids run from 1 to below 20"},
		{withWord(headerWords, opCapability), ErrInvalid, "at byte 20: an instruction has no length"},
		{good[:len(good)-1], ErrInvalid, "cut short"},
		{good[:len(good)-4], ErrInvalid, "cut short"},
	} {
		wantRefusal(t, link(Vertex, c.data), c.kind, c.words)
	}
}

func TestEveryShortenedModuleIsRefused(t *testing.T) {
	// Without -O there are several functions, so some cuts fall between two.
	data := compile(t, Fragment, bare(Fragment, "float f(float x) { return x > 0.0 ? sin(x) : x; }", "f(gl_FragCoord.x)"), "-g")
	for length := range len(data) + 1 {
		if _, err := load(data[:length], Fragment, materialRole); errors.Is(err, ErrInvalid) != (length < len(data)) {
			t.Fatalf("%d of %d bytes: %v", length, len(data), err)
		}
	}
}

const assembly = `
	OpCapability Shader
	OpMemoryModel Logical GLSL450
	OpEntryPoint Vertex %main "main" %position
	OpDecorate %position BuiltIn Position
	OpDecorate %features SpecId 0
	%void = OpTypeVoid
	%bool = OpTypeBool
	%uint = OpTypeInt 32 0
	%float = OpTypeFloat 32
	%vec4 = OpTypeVector %float 4
	%output = OpTypePointer Output %vec4
	%signature = OpTypeFunction %void
	%features = OpSpecConstant %uint 0
	%one = OpConstant %float 1
	%position = OpVariable %output Output
	%main = OpFunction %void None %signature
	%start = OpLabel
	%test = OpIEqual %bool %features %features
	OpSelectionMerge %join None
	OpBranchConditional %test %then %join
	%then = OpLabel
	%two = OpFAdd %float %one %one
	OpBranch %join
	%join = OpLabel
	%x = OpPhi %float %one %start %two %then
	%all = OpCompositeConstruct %vec4 %x %x %x %x
	OpStore %position %all
	OpReturn
	OpFunctionEnd
`

func TestEachRuleOfFormIsChecked(t *testing.T) {
	assemble := func(text string) error {
		_, err := load(run(t, []byte(text), "spirv-as", "--target-env", "vulkan1.1", "-o", "-", "-"), Vertex, materialRole)
		return err
	}
	if err := assemble(assembly); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ from, to, words string }{
		{"OpMemoryModel Logical GLSL450", "", "memory model"},
		{"%bool = OpTypeBool", "%bool = OpTypeBool OpCapability Matrix", "OpCapability is out of order"},
		{"%bool = OpTypeBool", "%bool = OpTypeBool %again = OpTypeBool", "declares a type a second time"},
		{"%two = OpFAdd", "%test = OpFAdd", "a second time"},
		{"OpFAdd %float %one %one", "OpFAdd %float %one %x", "before it is defined"},
		{"OpFAdd %float %one %one", "OpFAdd %float %one %features", "OpFAdd cannot take"},
		{"OpFAdd %float", "OpFAdd %uint", "OpFAdd cannot give uint"},
		{"OpFAdd %float %one %one", "OpDPdx %float %one", "only a fragment shader"},
		{"OpDecorate %features", "OpDecorate %nothing", "never defined"},
		{"OpDecorate %features", "OpDecorate %main", "puts decoration 1 on an OpFunction"},
		{"%x %x %x %x", "%x %x %x", "OpCompositeConstruct has operands that do not fit"},
		{"%x %x %x %x", "%x %x %x %two", "not made on every path"},
		{"%one %start %two %then", "%two %start %one %then", "OpPhi has operands that do not fit"},
		{"OpStore %position %all", "OpStore %position %x", "OpStore has operands that do not fit"},
		{"OpSelectionMerge %join None", "", "never says where the paths meet"},
		{"OpBranch %join", "", "a block is not open, or not closed"},
		{"OpBranch %join", "OpBranch %then", "against the nesting"},
		{"OpBranch %join", "OpBranch %one", "cannot go to"},
		{"OpReturn", "OpReturnValue %one", "does not fit its block"},
		{"OpReturn", "%call = OpFunctionCall %void %main OpReturn", "is recursive"},
		{`"main" %position`, `"main"`, "does not list"},
	} {
		wantRefusal(t, assemble(strings.Replace(assembly, c.from, c.to, 1)), ErrInvalid, c.words)
	}
}

// varied stands apart from the include, so that the same bits are flipped whatever becomes of that.
var varied = bare(Fragment, `
	layout(location = 2) in vec4 uv;
	layout(location = 6) flat in ivec2 cell;
	layout(set = 1, binding = 0) uniform Material { mat3 turn; vec4 params[4]; };
	layout(set = 0, binding = 2) readonly buffer Lights { uvec4 lights[]; };
	layout(set = 0, binding = 5) uniform sampler2DArrayShadow shadows;
	layout(set = 1, binding = 6) uniform sampler2D map;
	vec3 search(inout float x, uint features) {
		for (int i = 0; i < cell.x && x < 9.0; i++) {
			switch (lights[i].x >> 3) {
			case 1u: x += texture(shadows, uv); break;
			case 2u: continue;
			case 3u: return turn * textureLod(map, uv.xy, x).rgb;
			}
			if ((features & 4u) != 0u && x > params[i].w) discard;
		}
		return mix(uv.zyx, texelFetch(map, cell, 0).rgb, dFdx(x));
	}
	float x = 1.0;`, "search(x, F & 7u), 1.0")

// Many flips leave a sound module that computes something else. Khronos's validator says which.
func TestAFlippedBitIsRefusedOrHarmless(t *testing.T) {
	flips := 200
	if os.Getenv("PLATEAU_SOAK") != "" {
		flips = 5000
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, flag := range []string{"-O", "-O0"} {
		good := compile(t, Fragment, varied, "--target-env=vulkan1.1", flag)
		if err := link(Fragment, good); !strings.Contains(fmt.Sprint(err), "which the standard vertex shader does not write") {
			t.Fatalf("only its varying should be amiss: %v", err)
		}
		for range flips {
			data, bit := slices.Clone(good), random.IntN(8*len(good))
			data[bit/8] ^= 1 << (bit % 8)
			if _, err := load(data, Fragment, materialRole); err != nil {
				continue
			}
			validator := exec.Command("spirv-val", "--target-env", "vulkan1.3", "-")
			validator.Stdin = bytes.NewReader(data)
			if output, err := validator.CombinedOutput(); err != nil {
				t.Errorf("glslc %s passed with bit %d flipped: %v: %.400s", flag, bit, err, output)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(compile(f, Fragment, varied))
	f.Add(compile(f, Fragment, varied, "-O"))
	f.Add(run(f, []byte(assembly), "spirv-as", "--target-env", "vulkan1.1", "-o", "-", "-"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, stage := range []Stage{Vertex, Fragment} {
			if _, err := load(data, stage, materialRole); !errors.Is(cmp.Or(err, ErrInvalid), ErrInvalid) && !errors.Is(err, ErrUnsupported) {
				t.Errorf("%v is of no known kind", err)
			}
		}
	})
}
