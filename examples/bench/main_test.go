package main

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
)

// runBench runs the command with -json, and returns its line both decoded and as text.
func runBench(t *testing.T, args ...string) (got result, line string) {
	t.Helper()
	var out bytes.Buffer
	rendertest.Check(t, run(append(args, "-json"), &out))
	rendertest.Check(t, json.Unmarshal(out.Bytes(), &got))
	return got, out.String()
}

func TestEachSceneDrawsItsActorsAndReports(t *testing.T) {
	for _, c := range []struct {
		scene, actors               string
		leastInstances, mostVisible int
	}{
		{"moving", "520", 520, 520},
		{"static", "20000", 1100, 1400},
		{"town", "900", 100, 3600},
		{"crowd", "40", 40, 40},
		{"foliage", "20000", 2000, 10_000},
		{"effect-all", "520", 3 * 520, 3 * 520}, // for depth, light and motion
		{"load", "2", 0, 0},
	} {
		t.Run(c.scene, func(t *testing.T) {
			shot := filepath.Join(t.TempDir(), "last.png")
			got, line := runBench(t, "-scene", c.scene, "-actors", c.actors, "-frames", "1", "-o", shot)
			if got.Scene != c.scene || got.CPUMS <= 0 || got.FrameMS < got.CPUMS || got.Instances < c.leastInstances || got.Instances > c.mostVisible {
				t.Errorf("got %s", line)
			}
			picture, lit := rendertest.Must(png.Decode(bytes.NewReader(rendertest.Must(os.ReadFile(shot))))), 0
			for i := range 640 * 360 {
				if _, green, _, _ := picture.At(i%640, i/640).RGBA(); green > 0 {
					lit++
				}
			}
			if lit < 1000 {
				t.Errorf("only %d pixels show anything", lit)
			}
		})
	}
}

func TestCallsAreCountedForOneFrame(t *testing.T) {
	got, line := runBench(t, "-scene", "moving", "-actors", "20", "-frames", "9", "-calls")
	// One draw needs a pipeline, sets, vertices and indices, and the gather needs a pipeline and a set.
	if got.DrawsAndBinds < 7 || got.DrawsAndBinds > 14 {
		t.Errorf("got %s", line)
	}
}

func TestBadFlagsAreErrors(t *testing.T) {
	for _, args := range [][]string{{"-scene", "nowhere"}, {"-actors", "-1"}, {"stray"}} {
		if run(args, io.Discard) == nil {
			t.Errorf("%v gave no error", args)
		}
	}
}
