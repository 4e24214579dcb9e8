package vk

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const cPrelude = `#define VK_ENABLE_BETA_EXTENSIONS
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <vulkan/vulkan.h>
#define CHECK(x) if (!(x)) puts(#x);
`

// declarations type-checks the files that declare Vulkan's types and constants.
func declarations(t *testing.T) *types.Scope {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{"types_gen.go", "constants_gen.go", "values.go", "layersettings.go"} {
		files = append(files, must(parser.ParseFile(positions, name, nil, 0))(t))
	}
	config := types.Config{Importer: importer.Default()}
	return must(config.Check("vk", positions, files, nil))(t).Scope()
}

func cc(t *testing.T, source string, args ...string) string {
	command := exec.Command("cc", append(args, "-x", "c", "-")...)
	command.Stdin = strings.NewReader(source)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("cc: %v\n%s", err, output)
	}
	return string(output)
}

// The C names are found in the headers themselves, so that the test shares no mistake with the generator.
func TestTypesAndConstantsMatchTheCHeaders(t *testing.T) {
	headers := cc(t, cPrelude, "-E", "-dD")
	cNames := map[string]string{}
	for _, name := range regexp.MustCompile(`\bVK_\w+`).FindAllString(headers, -1) {
		key := strings.ReplaceAll(strings.Replace(name[2:]+"_", "_BIT_", "", 1), "_", "")
		if key = strings.ToLower(key); cNames[key] == "" {
			cNames[key] = name
		}
	}

	var checks []string
	check := func(format string, args ...any) { checks = append(checks, "CHECK("+fmt.Sprintf(format, args...)+")") }
	sizes := types.SizesFor("gc", runtime.GOARCH)
	scope := declarations(t)
	for _, name := range scope.Names() {
		if name == "Pointer" || strings.Contains(name, "LayerSetting") && !strings.Contains(headers, "VkLayerSettingEXT") {
			continue
		}
		switch object := scope.Lookup(name).(type) {
		case *types.Const:
			cName, value := cNames[strings.ToLower(name)], object.Val().ExactString()
			switch {
			case cName == "":
				t.Errorf("the headers have nothing like %s", name)
			case value[0] == '"':
				check("strcmp(%s, %s) == 0", cName, value)
			case value[0] == '-':
				check("%s == %s", cName, value)
			default:
				check("%s == %sULL", cName, value)
			}
		case *types.TypeName:
			check("sizeof(Vk%s) == %d", name, sizes.Sizeof(object.Type()))
			check("_Alignof(Vk%s) == %d", name, sizes.Alignof(object.Type()))
			layout, ok := object.Type().Underlying().(*types.Struct)
			if !ok {
				continue
			}
			var fields []*types.Var
			for field := range layout.Fields() {
				fields = append(fields, field)
			}
			for i, offset := range sizes.Offsetsof(fields) {
				if field := fields[i].Name(); field != "_" {
					member := strings.ToLower(field[:1]) + field[1:]
					check("offsetof(Vk%s, %s) == %d", name, member, offset)
					check("sizeof(((Vk%s *)0)->%s) == %d", name, member, sizes.Sizeof(fields[i].Type()))
				}
			}
		}
	}
	if len(checks) < 3000 {
		t.Fatalf("only %d checks were made", len(checks))
	}

	program := filepath.Join(t.TempDir(), "layout")
	cc(t, cPrelude+"int main(void) {\n"+strings.Join(checks, "\n")+"\n}\n", "-o", program)
	run := exec.Command(program)
	run.Stderr = os.Stderr
	if failed := must(run.Output())(t); len(failed) > 0 {
		t.Errorf("true in Go but not in C:\n%s", failed)
	}
}
