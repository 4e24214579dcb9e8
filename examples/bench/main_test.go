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
			var out bytes.Buffer
			shot := filepath.Join(t.TempDir(), "last.png")
			rendertest.Check(t, run([]string{"-scene", c.scene, "-actors", c.actors, "-frames", "1", "-json", "-o", shot}, &out))
			var got result
			rendertest.Check(t, json.Unmarshal(out.Bytes(), &got))
			if got.Scene != c.scene || got.CPUMS <= 0 || got.FrameMS < got.CPUMS || got.Instances < c.leastInstances || got.Instances > c.mostVisible {
				t.Errorf("got %s", &out)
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
	var out bytes.Buffer
	rendertest.Check(t, run([]string{"-scene", "moving", "-actors", "20", "-frames", "9", "-json", "-calls"}, &out))
	var got result
	// One draw needs a pipeline, sets, vertices and indices, and the gather needs a pipeline and a set.
	if rendertest.Check(t, json.Unmarshal(out.Bytes(), &got)); got.DrawsAndBinds < 7 || got.DrawsAndBinds > 14 {
		t.Errorf("got %s", &out)
	}
}

func TestBadFlagsAreErrors(t *testing.T) {
	for _, args := range [][]string{{"-scene", "nowhere"}, {"-actors", "-1"}, {"stray"}} {
		if run(args, io.Discard) == nil {
			t.Errorf("%v gave no error", args)
		}
	}
}
