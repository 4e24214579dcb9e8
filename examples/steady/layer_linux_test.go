package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
)

func TestALayerThatKeeps64BytesAtEverySubmitIsCaught(t *testing.T) {
	folder := t.TempDir()
	rendertest.Check(t, os.CopyFS(folder, os.DirFS("testdata")))
	build := exec.Command("cc", "-shared", "-fPIC", "-o", filepath.Join(folder, "leaky_layer.so"), "testdata/leaky_layer.c")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	environment := []string{"VK_LAYER_PATH=" + folder, "VK_INSTANCE_LAYERS=VK_LAYER_PLATEAU_leaky"}
	l := steadyWith(t, environment, "-only", "frame", "-rounds", "50", "-json").lines(t, exitGrew)[0]
	if len(l.Findings) != 1 || l.Findings[0].Meter != leaktest.CHeap || l.Findings[0].PerRound < 64 {
		t.Errorf("got %v and %v", l.Findings, l.Notes)
	}
}
