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

var tiny = []string{"-headless", "-size", "96x54", "-density", "0.2"}

func runValley(args ...string) (exitCode int, stdout, stderr string) {
	var out, errs bytes.Buffer
	exitCode = run(slices.Concat(tiny, args), &out, &errs)
	return exitCode, out.String(), errs.String()
}

func runTour(t *testing.T, wantExit int, args ...string) (v verdict) {
	t.Helper()
	exitCode, stdout, stderr := runValley(append(args, "-json")...)
	if exitCode != wantExit {
		t.Fatalf("exit %d, want %d\n%s%s", exitCode, wantExit, stdout, stderr)
	}
	rendertest.Check(t, json.Unmarshal([]byte(stdout), &v))
	return v
}

// mean is the mean colour of a part of a picture, whose corners are given in hundredths.
func mean(picture image.Image, left, top, right, bottom int) (sum vec) {
	size := picture.Bounds().Size()
	area := image.Rect(left*size.X/100, top*size.Y/100, right*size.X/100, bottom*size.Y/100)
	for i := range area.Dx() * area.Dy() {
		r, g, b, _ := picture.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()).RGBA()
		sum = sum.Add(vec{float32(r), float32(g), float32(b)})
	}
	return sum.Mul(1 / float32(0xffff*area.Dx()*area.Dy()))
}

func TestATourIsFlatAndEndsAtCampByDay(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "shot.png")
	// The runtime refills two caches of its own after the collection that ends each lap, so a lap must be long enough for that to count as none.
	v := runTour(t, exitFlat, "-frames", "200", "-shot", shot)
	if v.Scenario != "valley" || !v.Pass || v.Verdict != leaktest.Flat || v.Findings == nil || v.Frames < 200 || v.Rounds != 50 {
		t.Errorf("the verdict is %+v", v)
	}
	if v.GoAllocsPerRound >= 0.2 && alloctest.Judged() {
		t.Errorf("a frame makes %g Go allocations", v.GoAllocsPerRound)
	}
	picture := rendertest.Must(png.Decode(bytes.NewReader(rendertest.Must(os.ReadFile(shot)))))
	if size := picture.Bounds().Size(); size != image.Pt(96, 54) {
		t.Fatalf("the picture is %v", size)
	}
	if lake := mean(picture, 30, 51, 45, 56); lake[2] < 1.3*lake[0] {
		t.Errorf("the lake is %v, and not blue", lake)
	}
	if grass := mean(picture, 10, 80, 35, 95); grass[1] < 0.4 || grass[1] < 1.1*grass[0] || grass[1] < 1.5*grass[2] {
		t.Errorf("the grass is %v, and not a sunlit green", grass)
	}
}

func TestATourSharesOutAnyCountOfFrames(t *testing.T) {
	for frames := 1; frames < 5000; frames++ {
		tour := newTour(nil, frames)
		planned := tour.firstLapFrames + tour.laps*tour.lapFrames
		if planned != max(frames, 4*fewestLapFrames) || tour.firstLapFrames < frames/4 || tour.lapFrames < fewestLapFrames {
			t.Fatalf("%d frames are a lap of %d and %d of %d", frames, tour.firstLapFrames, tour.laps, tour.lapFrames)
		}
	}
}

func TestAPlantedLeakFailsTheTourAndIsNamed(t *testing.T) {
	for kind, meter := range map[string]leaktest.Meter{"record": leaktest.Records, "go": leaktest.GoHeap} {
		v := runTour(t, exitGrew, "-frames", "1", "-plant", kind)
		named := slices.ContainsFunc(v.Findings, func(f leaktest.Finding) bool { return f.Meter == meter && strings.Contains(f.Site, ".go:") })
		if v.Pass || v.Verdict != leaktest.Grew || !named || v.Growth.Of(meter).Value < int64(v.Rounds) {
			t.Errorf("with -plant %s the verdict is %+v", kind, v)
		}
	}
}

func TestWhatCannotRunExitsWithItsCause(t *testing.T) {
	empty := t.TempDir()
	for _, bad := range []struct{ flag, value, cause string }{
		{"-size", "640", `-size "640"`},
		{"-size", "0x10", `-size "0x10"`},
		{"-frames", "-1", "-frames -1"},
		{"-density", "NaN", "-density NaN"},
		{"-hour", "25", "-hour 25"},
		{"-level", "3", "-level 3"},
		{"-plant", "go", "needs -frames"},
		{"-flowers", "1", "-flowers"},
		{"-assets", empty, "nature/" + atlasName},
	} {
		exitCode, stdout, stderr := runValley(bad.flag, bad.value)
		if exitCode != exitCouldNotRun || stdout != "" || !strings.Contains(stderr, bad.cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s %s: exit %d, with %q and %q", bad.flag, bad.value, exitCode, stdout, stderr)
		}
	}
}
