// Command gen writes the Go and the GLSL that follow from the table of package shader. It runs in that package's folder.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"strings"

	"github.com/plateau/plateau/internal/shader"
)

const header = "// Code generated from internal/shader/table.go; DO NOT EDIT.\n"

func main() {
	files, err := generate()
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(name, text, 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() (map[string][]byte, error) {
	source, err := format.Source(goSource())
	include := fmt.Sprintf("../../shaders/plateau/v%d/interface.glsl", shader.Latest)
	return map[string][]byte{"generated.go": source, include: glsl()}, err
}

// A text is a file that is being written.
type text struct{ bytes.Buffer }

func (t *text) line(code, doc string) {
	if doc != "" {
		code += " // " + doc
	}
	t.WriteString(code + "\n")
}

func exported(name string) string {
	if strings.HasPrefix(name, "uv") {
		return "UV" + name[2:]
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// eachFeature visits features with the position and the mask of their bits.
func eachFeature(features []shader.Feature, visit func(f shader.Feature, shift int, mask uint64)) {
	shift := 0
	for _, f := range features {
		bits := max(f.Bits, 1)
		if shift/32 != (shift+bits-1)/32 {
			log.Fatalf("the feature %s lies in two constants", f.Go)
		}
		visit(f, shift, (1<<bits-1)<<shift)
		shift += bits
	}
}

var goTypes = map[string]string{
	"float": "float32", "uint": "uint32", "vec2": "mgl32.Vec2", "vec3": "mgl32.Vec3", "vec4": "mgl32.Vec4", "uvec4": "[4]uint32",
	"mat3": "[3]mgl32.Vec4", "mat3x4": "affine.Matrix", "mat4": "mgl32.Mat4",
}

func count(m shader.Member) string {
	if m.Count == 0 {
		return ""
	}
	return fmt.Sprintf("[%d]", m.Count)
}

func goSource() []byte {
	var t text
	t.line(header+"\npackage shader\n", "")
	t.line("import (\n\"github.com/go-gl/mathgl/mgl32\"\n\n\"github.com/plateau/plateau/internal/affine\"\n)", "")
	t.line("// The features.\nconst (", "")
	eachFeature(shader.FeatureTable, func(f shader.Feature, shift int, mask uint64) {
		if t.line(fmt.Sprintf("%s Features = %#x", f.Go, mask), f.Doc); f.Bits > 1 {
			t.line(fmt.Sprintf("%sShift = %d", f.Go, shift), "")
		}
	})
	t.line(")\n// The bits of Material.Flags.\nconst (", "")
	eachFeature(shader.MaterialFlags, func(f shader.Feature, _ int, mask uint64) { t.line(fmt.Sprintf("%s = %#x", f.Go, mask), f.Doc) })
	t.line(")\n// The bindings of ViewSet.\nconst (", "")
	for i, b := range shader.ViewSet.Bindings {
		t.line(fmt.Sprintf("Bind%s = %d", exported(b.Name), i), "")
	}
	t.line(fmt.Sprintf("ViewBindings = %d\n)", len(shader.ViewSet.Bindings)), "")
	t.line("// The bindings of PassSet.\nconst (", "")
	for i, b := range shader.PassSet.Bindings {
		t.line(fmt.Sprintf("PassBind%s = %d", exported(b.Name), i), "")
	}
	t.line(fmt.Sprintf("PassBindings = %d\n)", len(shader.PassSet.Bindings)), "")
	for _, b := range []*shader.Block{&shader.ViewBlock, &shader.MaterialBlock, &shader.DrawBlock, &shader.PassBlock} {
		t.line(fmt.Sprintf("// %sBytes is the size of a %[1]s.\nconst %[1]sBytes = %d", b.Name, b.Bytes(shader.Latest)), "")
		t.line(fmt.Sprintf("// %s has the layout of %[1]sBlock.\ntype %[1]s struct {", b.Name), "")
		offset := 0
		for _, m := range b.Members {
			// Go packs these types without padding, so they must need none in std140 either.
			if align := min(m.Bytes(), 16); offset%16 != 0 && (align > 8 || offset%align != 0) || m.Count > 0 && m.Bytes()/m.Count%16 != 0 {
				log.Fatalf("%s.%s would need padding", b.Name, m.Name)
			}
			offset += m.Bytes()
			t.line(exported(m.Name)+" "+count(m)+goTypes[m.Type], m.Doc)
		}
		t.line("}", "")
	}
	return t.Bytes()
}

func (t *text) block(layout, storage, instance string, b *shader.Block) {
	t.line(fmt.Sprintf("layout(%s) %s %s {", layout, storage, b.Name), "")
	for _, m := range b.Members {
		t.line("    "+m.Type+" "+m.Name+count(m)+";", m.Doc)
	}
	t.line("} "+instance+";", "")
}

// bindings declares a set's bindings that exactly the given stages see.
func (t *text) bindings(number int, stages shader.Stage) {
	t.set(shader.MeshSets[number], number, stages)
}

func (t *text) set(set *shader.Set, number int, stages shader.Stage) {
	for i, b := range set.Bindings {
		layout := fmt.Sprintf("set = %d, binding = %d", number, i)
		switch {
		case b.Stages != stages || !b.In(shader.Latest) || b.Block == &shader.ViewBlock:
		case b.Kind == shader.UniformBlock:
			t.block(layout+", std140", "uniform", b.Name, b.Block)
		case b.Kind == shader.StorageBuffer:
			t.line(fmt.Sprintf("layout(%s, std430) readonly buffer %s { %s %s[]; };", layout, exported(b.Name), b.Element, b.Name), b.Doc)
		default:
			t.line(fmt.Sprintf("layout(%s) uniform %s %s;", layout, b.Kind, b.Name), b.Doc)
		}
	}
}

// views declares the view's block. A vertex shader that runs twice has a variable in its place, which holds each frame's block in turn.
func (t *text) views() {
	t.line("#ifndef PLATEAU_TWICE", "")
	t.block("set = 0, binding = 0, std140", "uniform", "view", &shader.ViewBlock)
	t.line("#else\nstruct PlateauView {", "")
	for _, m := range shader.ViewBlock.Members {
		t.line("    "+m.Type+" "+m.Name+count(m)+";", "")
	}
	t.line("};", "")
	for i, b := range shader.ViewSet.Bindings {
		if b.Block == &shader.ViewBlock {
			t.line(fmt.Sprintf("layout(set = 0, binding = %d, std140) uniform %s { PlateauView plateau%[2]sBlock; };", i, exported(b.Name)), "")
		}
	}
	t.line("PlateauView view = plateauViewBlock;\n#endif", "")
}

// page declares the arrays of a page of the table of materials, and names the draw's own element of each as MaterialSet does.
func (t *text) page() {
	t.line(`// The renderer's own shaders are also compiled to find their material in a page of a table, by a
// row that is the same throughout a draw. A game's shader cannot be.
#ifdef PLATEAU_VERTEX
layout(location = 9) flat out uint outMaterialRow;
#define PLATEAU_MATERIAL_ROW inInstance.w
#else
layout(location = 9) flat in uint inMaterialRow;
#define PLATEAU_MATERIAL_ROW inMaterialRow
#endif`, "")
	for i, b := range shader.PageSet.Bindings {
		layout, array := fmt.Sprintf("set = 1, binding = %d", i), fmt.Sprintf("%sPage[%d]", b.Name, b.Count)
		if b.Block != nil {
			t.block(layout+", std140", "readonly buffer", array, b.Block)
		} else {
			t.line(fmt.Sprintf("layout(%s) uniform %s %s;", layout, b.Kind, array), "")
		}
		t.line(fmt.Sprintf("#define %s %[1]sPage[PLATEAU_MATERIAL_ROW]", b.Name), "")
	}
}

func (t *text) ports(ports []shader.Port, way string) {
	for i, p := range ports {
		t.line(fmt.Sprintf("layout(location = %d) %s %s %[2]s%[4]s;", i, way, p.Type, p.Name), p.Doc)
	}
}

// varyings declares each varying as a plain variable where the mask PLATEAU_VARYINGS leaves it out.
func (t *text) varyings(way string) {
	for i, p := range shader.Varyings {
		sampling := "centroid"
		if p.Flat {
			sampling = "flat"
		}
		t.line(fmt.Sprintf("#if PLATEAU_VARYINGS & %#x\nlayout(location = %d) %s %s\n#endif", 1<<i, i, sampling, way), "")
		t.line(p.Type+" "+way+p.Name+";", p.Doc)
	}
}

func glsl() []byte {
	var t text
	t.line(header+`//
// What the renderer gives a shader. Include vertex.glsl, fragment.glsl or pass.glsl, not this.
#ifndef PLATEAU_INTERFACE
#define PLATEAU_INTERFACE

// The renderer sets these bits for each pipeline, and the driver drops the code that they turn off.`, "")
	t.line(fmt.Sprintf("layout(constant_id = 0) const uint FEATURES0 = %du;", shader.Latest.Mark()), "The default says which version this is.")
	t.line("layout(constant_id = 1) const uint FEATURES1 = 0u;", "")
	eachFeature(shader.FeatureTable, func(f shader.Feature, shift int, mask uint64) {
		if f.Bits > 1 {
			t.line(fmt.Sprintf("const uint %s = (FEATURES%d >> %d) & %du;", f.GLSL, shift/32, shift%32, mask>>shift), f.Doc)
		} else {
			t.line(fmt.Sprintf("const bool %s = (FEATURES%d & %#xu) != 0u;", f.GLSL, shift/32, 1<<(shift%32)), f.Doc)
		}
	})
	t.line("", "")
	t.views()
	t.bindings(0, shader.Vertex|shader.Fragment)

	t.line("\n#ifdef PLATEAU_MATERIAL", "")
	eachFeature(shader.MaterialFlags, func(f shader.Feature, _ int, mask uint64) {
		t.line(fmt.Sprintf("const uint %s = %du;", f.GLSL, mask), f.Doc)
	})
	t.line("#ifndef PLATEAU_INDEXED", "")
	t.bindings(1, shader.Vertex|shader.Fragment)
	t.line("#else", "")
	t.page()
	t.line("#endif", "")
	t.line(`
// Not every driver drops a varying that specialization leaves unused, and every triangle pays for
// each. So the renderer's own shaders are also compiled with fewer of them.
#ifndef PLATEAU_VARYINGS
#define PLATEAU_VARYINGS 0xffff
#endif
#endif

#ifdef PLATEAU_VERTEX`, "")
	for number := range shader.MeshSets {
		t.bindings(number, shader.Vertex)
	}
	t.block("push_constant", "uniform", "draw", &shader.DrawBlock)
	t.ports(shader.VertexInputs, "in")
	t.varyings("out")
	t.line("#elif defined(PLATEAU_PASS)", "")
	t.set(&shader.PassSet, 0, shader.Fragment)
	t.ports(shader.PassVaryings, "in")
	t.ports(shader.PassOutputs, "out")
	t.line("#else", "")
	for number := range shader.MeshSets {
		t.bindings(number, shader.Fragment)
	}
	t.line("#endif\n\n#ifdef PLATEAU_FRAGMENT", "")
	t.varyings("in")
	t.ports(shader.ColorOutputs, "out")
	t.line("#endif\n\n#endif", "")
	return t.Bytes()
}
