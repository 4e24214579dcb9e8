package main

import (
	"encoding/json"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/vkmem"
)

const asCommand = "PLATEAU_RUN_STEADY"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

// An ending is what a run printed, and its exit status.
type ending struct {
	status         int
	stdout, stderr string
}

func steady(args ...string) ending {
	var stdout, stderr strings.Builder
	status := run(args, &stdout, &stderr)
	return ending{status, stdout.String(), stderr.String()}
}

// steadyWith runs in a process of its own, in an empty folder, with more in its environment.
func steadyWith(t *testing.T, environment []string, args ...string) ending {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.Command(rendertest.Must(os.Executable()), args...)
	command.Env = append(append(os.Environ(), asCommand+"=1"), environment...)
	command.Dir, command.Stdout, command.Stderr = t.TempDir(), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return ending{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// lines wants a status, and returns the JSON that was printed.
func (e ending) lines(t *testing.T, status int) (lines []line) {
	t.Helper()
	if e.status != status || e.stdout == "" {
		t.Fatalf("exit %d, want %d:\n%s%s", e.status, status, e.stdout, e.stderr)
	}
	for text := range strings.Lines(e.stdout) {
		var l line
		rendertest.Check(t, json.Unmarshal([]byte(text), &l))
		lines = append(lines, l)
	}
	return lines
}

// wantRefusal wants exit 2, with one line that has the cause.
func (e ending) wantRefusal(t *testing.T, cause string) {
	t.Helper()
	if e.status != exitCouldNotRun || e.stdout != "" || strings.Count(e.stderr, "\n") != 1 || !strings.Contains(e.stderr, cause) {
		t.Errorf("want exit 2 and one line with %q; got exit %d:\n%s%s", cause, e.status, e.stdout, e.stderr)
	}
}

func TestWhatCannotRunExitsWithOneLine(t *testing.T) {
	folder := t.TempDir()
	broken := filepath.Join(folder, "broken.glb")
	rendertest.Check(t, os.WriteFile(broken, []byte("glTF\x02"), 0o666))
	for cause, args := range map[string][]string{
		"-speed":                  {"-speed"},
		`no scenario "frames"`:    {"-only", "buffer,frames"},
		`no scenario ""`:          {"-only", ""},
		"whole number":            {"-rounds", "0"},
		"want one of record":      {"-plant", "tree"},
		`unexpected argument "x"`: {"x"},
		"broken.glb":              {"-model", broken},
		"absent.glb":              {"-model", filepath.Join(folder, "absent.glb")},
		"-report":                 {"-report", folder},
	} {
		steady(args...).wantRefusal(t, cause)
	}
	nowhere := filepath.Join(folder, "absent.json")
	steadyWith(t, []string{"VK_ICD_FILENAMES=" + nowhere, "VK_DRIVER_FILES=" + nowhere}).wantRefusal(t, "driver")
}

func TestAFailingDeviceExitsWithItsCauseAndIsClosed(t *testing.T) {
	for cause, result := range map[string]vk.Result{"out of memory": vk.ErrorOutOfDeviceMemory, "device was lost": vk.ErrorDeviceLost} {
		// The first faults strike in the warm-up, and the last in a window.
		for _, goodSubmits := range []int{0, 5, 55} {
			var opened *vk.API
			undo := vk.InterceptAll(func(api *vk.API) {
				opened = api
				api.Intercept(func(next vk.Call) vk.Call {
					return func(cmd vk.Command, args []uintptr) uintptr {
						if cmd == vk.CommandQueueSubmit2 {
							if goodSubmits--; goodSubmits < 0 {
								return result.Raw()
							}
						}
						return next(cmd, args)
					}
				})
			})
			steady("-only", "frame").wantRefusal(t, cause)
			undo()
			var open vkmem.Snapshot
			if vkmem.ReadSnapshot(&open); opened.Instance() != 0 || open.Renderers != 0 {
				t.Errorf("%s left the renderer open", cause)
			}
		}
	}
}

func TestHelpListsEveryFlagAndScenario(t *testing.T) {
	e := steady("-h")
	words := []string{"-only", "-rounds", "-model", "-plant", "-report", "-json", "Exit status", "3 inconclusive"}
	for _, kind := range plantKinds {
		words = append(words, kind.name, kind.about)
	}
	for _, s := range scenarios {
		words = append(words, s.name, s.about)
	}
	for _, word := range words {
		if e.status != exitFlat || !strings.Contains(e.stdout, word) {
			t.Errorf("exit %d, and no %q in:\n%s", e.status, word, e.stdout)
		}
	}
}

func TestADriverThatIgnoresTheCallbacksReadsUnavailableAndPasses(t *testing.T) {
	defer vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				if i := cmd.AllocatorArg(); i >= 0 {
					args[i] = 0
				}
				return next(cmd, args)
			}
		})
	})()
	e := steady("-only", "frame", "-rounds", "30", "-json")
	if l := e.lines(t, exitFlat)[0]; !l.Pass || !strings.Contains(e.stdout, `"callback_bytes":null`) || !strings.Contains(e.stdout, `"findings":[]`) {
		t.Errorf("got %s", e.stdout)
	}
	if e := steady("-only", "actor", "-rounds", "30"); e.status != exitFlat || !strings.Contains(e.stdout, " unavailable ") {
		t.Errorf("exit %d:\n%s%s", e.status, e.stdout, e.stderr)
	}
}

func TestAModelOnDiskIsUsedWithTheFilesBesideIt(t *testing.T) {
	folder := t.TempDir()
	file := pictured("sign.glb", "sign.png")
	glb := rendertest.Must(fs.ReadFile(file.files, file.name))
	rendertest.Check(t, os.WriteFile(filepath.Join(folder, file.name), glb, 0o666))
	args := []string{"-only", "gltf,model,actor", "-rounds", "20", "-json", "-model", filepath.Join(folder, file.name)}
	steady(args...).wantRefusal(t, "sign.png")

	rendertest.Check(t, os.WriteFile(filepath.Join(folder, "sign.png"), gltfbuild.PNG(image.NewGray(image.Rect(0, 0, 4, 4))), 0o666))
	if lines := steady(args...).lines(t, exitFlat); len(lines) != 3 {
		t.Errorf("got %v", lines)
	}
}
