package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
)

var tiny = []string{"-headless", "-size", "64x36"}

func runCrypt(args ...string) (exitCode int, stdout, stderr string) {
	var out, errs bytes.Buffer
	exitCode = run(slices.Concat(tiny, args), &out, &errs)
	return exitCode, out.String(), errs.String()
}

// share is how much of a picture has colours that are accepted.
func share(picture image.Image, accept func(color vec) bool) float32 {
	size, count := picture.Bounds().Size(), 0
	for i := range size.X * size.Y {
		if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); accept(vec{float32(r), float32(g), float32(b)}.Mul(1.0 / 0xffff)) {
			count++
		}
	}
	return float32(count) / float32(size.X*size.Y)
}

func torchlit(c vec) bool { return c[0] > 0.3 && c[0] > 1.3*c[2] && c[1] > c[2] }

func daylit(c vec) bool { return c[2] > 0.6 && c[2] > 1.05*c[0] }

func TestATourIsFlatAndItsShotHasTorchlightAndDaylight(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "shot.png")
	exitCode, stdout, stderr := runCrypt("-frames", "60", "-shot", shot, "-json")
	if exitCode != exitFlat {
		t.Fatalf("exit %d\n%s%s", exitCode, stdout, stderr)
	}
	var v verdict
	rendertest.Check(t, json.Unmarshal([]byte(stdout), &v))
	if v.Scenario != "crypt" || !v.Pass || v.Verdict != leaktest.Flat || v.Findings == nil || v.Frames < 60 || v.Rounds != 12 {
		t.Errorf("the verdict is %+v", v)
	}
	if v.GoAllocsPerRound >= 0.2 && alloctest.Judged() {
		t.Errorf("a frame makes %g Go allocations", v.GoAllocsPerRound)
	}
	picture := rendertest.Must(png.Decode(bytes.NewReader(rendertest.Must(os.ReadFile(shot)))))
	if size := picture.Bounds().Size(); size != image.Pt(64, 36) {
		t.Fatalf("the picture is %v", size)
	}
	if warm, cool := share(picture, torchlit), share(picture, daylit); warm < 0.1 || cool < 0.01 {
		t.Errorf("%v of the picture is torchlit, and %v daylit", warm, cool)
	}
}

func TestATourSharesOutAnyCountOfFrames(t *testing.T) {
	for frames := 1; frames < 5000; frames++ {
		tour := newTour(nil, frames)
		planned := tour.firstLapFrames + (warmUpLaps-1+tour.laps)*tour.lapFrames
		if planned != max(frames, (warmUpLaps+fewestLaps)*fewestLapFrames) || min(tour.firstLapFrames, tour.lapFrames) < fewestLapFrames {
			t.Fatalf("%d frames are a lap of %d, and %d of %d after the warm-up", frames, tour.firstLapFrames, tour.laps, tour.lapFrames)
		}
	}
}

func TestWhatCannotRunExitsWithItsCause(t *testing.T) {
	for _, bad := range []struct{ flag, value, cause string }{
		{"-size", "640", `-size "640"`},
		{"-frames", "-1", "-frames -1"},
		{"-floor", "4", "-floor 4"},
		{"-plant", "go", "needs -frames"},
		{"-ghosts", "1", "-ghosts"},
		{"-assets", t.TempDir(), "characters/Knight.glb"},
	} {
		exitCode, stdout, stderr := runCrypt(bad.flag, bad.value)
		if exitCode != exitCouldNotRun || stdout != "" || !strings.Contains(stderr, bad.cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s %s: exit %d, with %q and %q", bad.flag, bad.value, exitCode, stdout, stderr)
		}
	}
}
