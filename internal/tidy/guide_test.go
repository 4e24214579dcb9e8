package tidy

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileHeading = regexp.MustCompile(`^// (\w+\.go)\n`)
	oneLineDiff = regexp.MustCompile(`^-(.*)\n\+(.*)\n$`)
)

// A guide is what a reader takes from docs/guide.md.
type guide struct {
	files          map[string]string
	right, mistake string // the line that plants a leak, before and after
	finding        string // what the leak test then says
}

// readGuide joins the Go blocks. One that opens with a file's name starts that file, and the rest continue it.
func readGuide(t *testing.T) guide {
	t.Helper()
	page, err := os.ReadFile("../../docs/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	g, file := guide{files: map[string]string{}}, ""
	for _, block := range fencedBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		switch language, text := block[1], block[2]; language {
		case "go":
			if heading := fileHeading.FindStringSubmatch(text); heading != nil {
				file = heading[1]
				g.files[file] = text
			} else if file == "" {
				t.Fatalf("this block is in no file:\n%s", text)
			} else {
				g.files[file] += "\n" + text
			}
		case "diff":
			if lines := oneLineDiff.FindStringSubmatch(text); lines != nil {
				g.right, g.mistake = lines[1], lines[2]
			}
		case "text":
			g.finding = strings.TrimSpace(text)
		}
	}
	if len(g.files) == 0 || g.right == "" || g.finding == "" {
		t.Fatalf("the guide lacks its code, its planted leak or its finding: %+v", g)
	}
	return g
}

func writeFile(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// newGame makes a module outside the checkout. It starts from the checkout's own requirements,
// which are all in the module cache, so it builds offline.
func newGame(t *testing.T) (dir string) {
	t.Helper()
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(checkout, name))
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(dir, name), data)
	}
	plateau := strings.TrimSuffix(module, "/")
	if _, err := goCommand(dir, "mod", "edit", "-module=dungeon", "-require="+plateau+"@v0.0.0", fmt.Sprintf("-replace=%s=%s", plateau, checkout)); err != nil {
		t.Fatal(err)
	}
	// The names are of one length, so the GLB's offsets still hold.
	hero := bytes.Replace(gltfbuild.Character(2, 1), []byte(`"Bend"`), []byte(`"Walk"`), 1)
	writeFile(t, filepath.Join(dir, "assets", "hero.glb"), hero)
	return dir
}

func TestTheGuidesGame(t *testing.T) {
	publicDirs(t) // so that a change to the library drops a cached result
	g, dir := readGuide(t), newGame(t)
	for name, code := range g.files {
		writeFile(t, filepath.Join(dir, name), []byte(code))
	}

	t.Run("compiles and is vetted", func(t *testing.T) {
		for name, code := range g.files {
			if formatted, err := format.Source([]byte(code)); err != nil || string(formatted) != code {
				t.Errorf("%s is not as gofmt leaves it (%v)", name, err)
			}
		}
		if _, err := goCommand(dir, "vet", "."); err != nil {
			t.Error(err)
		}
	})
	t.Run("passes its leak test", func(t *testing.T) {
		if out, err := goCommand(dir, "test", "-vet=off", "-v", "."); err != nil || !bytes.Contains(out, []byte("--- PASS")) {
			t.Errorf("%v\n%s", err, out)
		}
	})
	t.Run("names the planted leak as the guide says", func(t *testing.T) {
		for name, code := range g.files {
			if body, ok := strings.CutSuffix(code, "})\n}\n"); ok && strings.HasSuffix(name, "_test.go") {
				// More windows would only draw ever more leaked floors, which is slow on a software driver.
				code = body + "}, leaktest.ExtraWindows(0))\n}\n"
			}
			writeFile(t, filepath.Join(dir, name), []byte(strings.Replace(code, g.right, g.mistake, 1)))
		}
		if out, err := goCommand(dir, "test", "-vet=off", "."); err == nil || !bytes.Contains(out, []byte(g.finding)) {
			t.Errorf("want a failure with %q, got:\n%s", g.finding, out)
		}
	})
}
