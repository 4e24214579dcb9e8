package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
)

// leakyLayer builds the layer, and returns the environment that loads it.
func leakyLayer(t *testing.T, defines ...string) []string {
	folder := t.TempDir()
	rendertest.Check(t, os.CopyFS(folder, os.DirFS("testdata")))
	build := exec.Command("cc", append(defines, "-shared", "-fPIC", "-o", filepath.Join(folder, "leaky_layer.so"), "testdata/leaky_layer.c")...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return []string{"VK_LAYER_PATH=" + folder, "VK_INSTANCE_LAYERS=VK_LAYER_PLATEAU_leaky"}
}

func TestALayerThatKeeps64BytesAtEverySubmitIsCaught(t *testing.T) {
	l := steadyWith(t, leakyLayer(t), "-only", "frame", "-rounds", "50", "-json").lines(t, exitGrew)[0]
	if len(l.Findings) != 1 || l.Findings[0].Meter != leaktest.CHeap || l.Findings[0].PerRound < 64 {
		t.Errorf("got %v and %v", l.Findings, l.Notes)
	}
}

func TestALayerThatLeaksThroughTheCallbacksIsOneFindingInEachScenario(t *testing.T) {
	lines := steadyWith(t, leakyLayer(t, "-DCALLBACKS"), "-only", "frame,billboards", "-rounds", "50", "-json").lines(t, exitGrew)
	if len(lines) != 2 {
		t.Fatalf("got %v", lines)
	}
	for _, l := range lines {
		if len(l.Findings) != 1 || l.Findings[0].Meter != leaktest.Callbacks || l.Findings[0].PerRound < 64 ||
			!strings.Contains(l.Findings[0].String(), "left over after the device was closed") {
			t.Errorf("%s: got %v", l.Scenario, l.Findings)
		}
	}
}

func TestMemoryLeftAtTheCloseIsAFindingThoughNothingGrew(t *testing.T) {
	l := steadyWith(t, leakyLayer(t, "-DCALLBACKS", "-DONCE"), "-only", "frame", "-rounds", "20", "-json").lines(t, exitGrew)[0]
	if l.Verdict != leaktest.Grew || len(l.Findings) != 1 || l.Findings[0].Meter != leaktest.Callbacks || !strings.HasPrefix(l.Findings[0].What, "64 B") {
		t.Errorf("%s, with %v", l.Verdict, l.Findings)
	}
}

func TestALeakForEachRendererIsNotExcusedAsTheDrivers(t *testing.T) {
	l := steadyWith(t, leakyLayer(t, "-DONCE", "-DBYTES=65536"), "-only", "renderer", "-rounds", "1", "-json").lines(t, exitGrew)[0]
	if len(l.Findings) != 1 || l.Findings[0].Meter != leaktest.CHeap || l.DriverBytesPerRenderer != nil {
		t.Errorf("%+v", l)
	}
}
