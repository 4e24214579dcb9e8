package shaders_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// recorded reads compiled.sum: the compiler's version, and the hash of each source and SPIR-V file.
func recorded(t *testing.T) (compiler string, hashes map[string]string) {
	t.Helper()
	data, err := os.ReadFile("compiled.sum")
	if err != nil {
		t.Fatal(err)
	}
	compiler, rest, _ := strings.Cut(string(data), "\n")
	hashes = map[string]string{}
	for line := range strings.Lines(rest) {
		hash, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		hashes[name] = hash
	}
	return strings.TrimPrefix(compiler, "# "), hashes
}

func TestSPIRVMatchesItsSource(t *testing.T) {
	compiler, hashes := recorded(t)
	// Another compiler writes other bytes, and then the hashes alone must do.
	version, err := exec.Command("glslc", "--version").Output()
	if err != nil {
		t.Fatalf("glslc is needed: %v", err)
	}
	sameCompiler := strings.HasPrefix(strings.ReplaceAll(string(version), "\n", " "), compiler)

	module := os.DirFS("..")
	err = fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (name == "bin" || entry.Name() == "frozen" || name != "." && name[0] == '.') {
			return fs.SkipDir
		}
		stage := slices.Contains([]string{".vert", ".frag", ".comp"}, path.Ext(name))
		if err != nil || !stage && path.Ext(name) != ".glsl" && path.Ext(name) != ".spv" {
			return err
		}
		data, err := fs.ReadFile(module, name)
		if fmt.Sprintf("%x", sha256.Sum256(data)) != hashes[name] {
			t.Errorf("%s changed after the shaders were compiled: run make shaders", name)
		}
		delete(hashes, name)
		if stage && sameCompiler {
			recompile(t, module, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range hashes {
		t.Errorf("%s is gone: run make shaders", name)
	}
}

func recompile(t *testing.T, module fs.FS, source string) {
	t.Helper()
	output := source + ".spv"
	fresh, err := exec.Command("glslc", "-O", "--target-env=vulkan1.1", "-I", ".", path.Join("..", source), "-o", "-").Output()
	if err != nil {
		t.Errorf("compiling %s: %v", source, err)
	}
	if committed, err := fs.ReadFile(module, output); err != nil || !bytes.Equal(fresh, committed) {
		t.Errorf("%s is not what %s compiles to: run make shaders", output, source)
	}
}
