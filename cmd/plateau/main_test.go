package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
)

// With this variable set the test binary is the command, for tests that need a process of their own.
const asCommand = "PLATEAU_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// wantExit runs the command.
func wantExit(t *testing.T, want int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	if code := run(args, &out, &errs); code != want {
		t.Fatalf("%q exits with %d, want %d: %s", args, code, want, &errs)
	}
	return out.String(), errs.String()
}

func write(t *testing.T, file string, data []byte) {
	t.Helper()
	rt.Check(t, os.MkdirAll(filepath.Dir(file), 0o777))
	rt.Check(t, os.WriteFile(file, data, 0o666))
}

func TestHelpExitsWith0AndMisuseWith2(t *testing.T) {
	for args, want := range map[string]string{"-h": "plateau render", "render -h": "-tonemap", "info -h": "-json", "diff -h": "mapped_bytes", "version": "plateau "} {
		if stdout, stderr := wantExit(t, 0, strings.Fields(args)...); !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s says %q", args, stdout+stderr)
		}
	}
	for args, want := range map[string]string{"": "Usage", "paint": `"paint"`, "render": "FILE", "render a b": "FILE", "info a": "usage", "info -device nosuch": "nosuch"} {
		if stdout, stderr := wantExit(t, 2, strings.Fields(args)...); stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s prints %q, and says %q", args, stdout, stderr)
		}
	}
	for flag := range strings.FieldsSeq(`-nosuch -size=64 -size=0x9 -size=99999999999999999999x1 -samples=x -samples=-1 -anisotropy=0 -eye=1,2 -target=1,2,NaN
		-fov=0 -fov=180 -time=Inf -background=fff -shade=flat -sun=0,0,0,1 -sun=0,1,0,-1 -tonemap=reinhard -scene=-1 -camera=x -exposure=`) {
		name, _, _ := strings.Cut(flag, "=")
		if stdout, stderr := wantExit(t, 2, "render", flag, "a.glb"); stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, name) {
			t.Errorf("%s prints %q, and says %q", flag, stdout, stderr)
		}
	}
}

func TestInfoNamesTheDeviceAndTheMeters(t *testing.T) {
	stdout, _ := wantExit(t, 0, "info", "-json")
	var report deviceReport
	rt.Check(t, json.Unmarshal([]byte(stdout), &report))
	if report.Device == "" || report.Driver == "" || !report.Meters["objects"] || len(report.Meters) != 12 || strings.Count(stdout, "\n") != 1 {
		t.Errorf("it prints %q", stdout)
	}
	if table, _ := wantExit(t, 0, "info", "-device", report.Device); !strings.Contains(table, report.Driver) || !strings.Contains(table, "c_heap_bytes") {
		t.Errorf("it prints %q", table)
	}
}

func TestWithoutADriverOnlyTexturesAreWritten(t *testing.T) {
	self := rt.Must(os.Executable())
	t.Chdir(t.TempDir())
	write(t, "card.glb", card(unlitRed).GLB())
	write(t, "sky.hdr", greyPanorama)
	missing := rt.Must(filepath.Abs("missing.json"))
	for args, want := range map[string]int{"info -json": 2, "render -json card.glb": 2, "render sky.hdr": 0} {
		command := exec.Command(self, strings.Fields(args)...)
		command.Env = append(os.Environ(), asCommand+"=1", "VK_ICD_FILENAMES="+missing, "VK_DRIVER_FILES="+missing)
		var stderr strings.Builder
		command.Stderr = &stderr
		stdout, _ := command.Output()
		if code := command.ProcessState.ExitCode(); code != want {
			t.Errorf("%s exits with %d: %s", args, code, &stderr)
		}
		if want == 2 && (len(stdout) > 0 || !strings.Contains(stderr.String(), "driver") || strings.Contains(stderr.String(), "goroutine")) {
			t.Errorf("%s prints %q, and says %q", args, stdout, &stderr)
		}
	}
}
