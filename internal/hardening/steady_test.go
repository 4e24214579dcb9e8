package hardening

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/vk"
)

func TestSteadyNamesAFaultAndDestroysEverything(t *testing.T) {
	steady := filepath.Join(t.TempDir(), "steady.exe")
	if output, err := exec.Command("go", "build", "-tags", "simulate", "-o", steady, "../../examples/steady").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const lastCall = 200 // past start-up, and some rounds in
	for call := lastCall; call > 0; call -= lastCall / rendertest.Count(lastCall) {
		for fault, cause := range map[string]vk.Result{"memory:%d+": vk.ErrorOutOfDeviceMemory, "lost:%d": vk.ErrorDeviceLost} {
			fault = fmt.Sprintf(fault, call)
			run := exec.CommandContext(t.Context(), steady, "-only", "level", "-rounds", "1")
			run.Env = append(os.Environ(), "PLATEAU_DEVICE=discrete", "PLATEAU_FAULT="+fault)
			output, _ := run.CombinedOutput() // the exit code is judged below
			lines := strings.Split(strings.TrimSpace(string(output)), "\n")
			if last := len(lines) - 1; run.ProcessState.ExitCode() != 2 || last == 0 ||
				!strings.HasPrefix(lines[last], "steady: ") || !strings.Contains(lines[last], cause.Error()) ||
				!strings.HasPrefix(lines[last-1], "simulate: 0 instances exist") {
				t.Errorf("with %s, steady gave %v:\n%s", fault, run.ProcessState, output)
			}
		}
	}
}
