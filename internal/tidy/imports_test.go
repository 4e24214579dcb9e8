package tidy

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/plateau/plateau/"

// layers lists the packages from the top down. Each may import only those in later rows. Any other
// internal package needs no device, and lies in the last row, whose members may import each other.
var layers = [][]string{
	{"examples", "cmd", "internal/benchtable"},
	{"internal/plant", "internal/rendertest", "internal/hardening", "internal/xtest"},
	{"window", "leaktest", "mempanel"},
	{"render3d"},
	{"lighting"},
	{"actor", "stream", "overlay"},
	{"model"},
	{"tex"},
	{"vkmem/debugmem"},
	{"vkmem"},
	{"internal/stage"},
	{"internal/render"},
	{"internal/render/frame"},
	{"internal/drawlist"},
	{"internal/scene"},
	{"internal/resource"},
	{"internal/render/ibl", "internal/render/cutout", "internal/render/decaltile"},
	{"internal/render/pass"},
	{"internal/pipeline", "internal/graph"},
	{"internal/gpu"},
	{"internal", "shaders"},
}

func within(dir, tree string) bool { return dir == tree || strings.HasPrefix(dir, tree+"/") }

func withinAny(dir string, trees ...string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return within(dir, tree) })
}

// layerOf is the row that names a folder most closely.
func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if i := slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, dir) }); i >= 0 {
			return i
		}
	}
	return -1
}

// eachImport visits the imports of every file that is not a test, whatever its build tags.
func eachImport(t *testing.T, visit func(file, dir, imported string)) {
	t.Helper()
	const root = "../.."
	files := 0
	err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
		file := strings.TrimPrefix(filepath.ToSlash(name), root+"/")
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata/") || within(file, "bin") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			visit(file, path.Dir(file), imported)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportsRunDownwards(t *testing.T) {
	eachImport(t, func(file, dir, imported string) {
		target, ours := strings.CutPrefix(imported, module)
		from, to := layerOf(dir), layerOf(target)
		switch {
		case from < 0:
			t.Errorf("%s is in no layer", file)
		case ours && to <= from && !within(target, dir) && (to != from || to != len(layers)-1):
			t.Errorf("%s imports %s, which is not below it", file, target)
		}
	})
}

func TestProgramsUseThePublicAPI(t *testing.T) {
	eachImport(t, func(file, dir, imported string) {
		target, _ := strings.CutPrefix(imported, module)
		// A user can copy an example. The self-test, the benchmarks and the command may write assets and
		// files, plant leaks and fake devices, none of which draws anything.
		excused := withinAny(dir, "examples/steady", "examples/bench", "cmd") &&
			withinAny(target, "internal/gltfbuild", "internal/plant", "internal/simulate", "internal/wholefile")
		if withinAny(dir, "examples", "cmd") && within(target, "internal") && !excused {
			t.Errorf("%s imports %s", file, target)
		}
	})
}

func TestCgoAndUnsafeStayInTheirPackages(t *testing.T) {
	eachImport(t, func(file, dir, imported string) {
		var allowed []string
		switch {
		case imported == "C", strings.HasPrefix(imported, "github.com/go-gl/glfw"):
			allowed = []string{"window"}
		case imported == "unsafe", strings.HasPrefix(imported, "github.com/ebitengine/purego"):
			allowed = []string{"internal/vk", "internal/ccall", "internal/hostalloc", "internal/procmem", "internal/simulate", "internal/xtest", "window"}
		default:
			return
		}
		if !withinAny(dir, allowed...) {
			t.Errorf("%s imports %s, which belongs in %v", file, imported, allowed)
		}
	})
}

// Barriers belong to the graph and the uploader, and Vulkan's commands to package gpu and the test tools beneath it.
func TestOnlyTheGraphAndTheDeviceRecordBarriersAndCommands(t *testing.T) {
	call, seen := regexp.MustCompile(`\.(Cmd[A-Z]\w+|\w*Barriers?)\(`), map[string]bool{}
	eachImport(t, func(file, dir, _ string) {
		if seen[file] || withinAny(dir, "internal/gpu", "internal/vk", "internal/simulate") {
			return
		}
		seen[file] = true
		source, err := os.ReadFile(path.Join("../..", file))
		if found := call.Find(source); err != nil || found != nil && (dir != "internal/graph" || bytes.Contains(found, []byte("Cmd"))) {
			t.Errorf("%s calls %s (%v)", file, found, err)
		}
	})
}
