package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
)

// siteOf is the line of plant.go that has some code.
func siteOf(code string) string {
	if code == "" {
		return ""
	}
	lines := strings.Split(string(rendertest.Must(os.ReadFile("plant.go"))), "\n")
	return "examples/steady/plant.go:" + strconv.Itoa(1+slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, code) }))
}

// skipWithout skips a test where the system cannot give a meter.
func skipWithout(t *testing.T, m leaktest.Meter) {
	read := map[leaktest.Meter]func() (int64, bool){
		leaktest.CHeap: procmem.CHeapBytes, leaktest.Mapped: procmem.MappedBytes, leaktest.Files: procmem.OpenFiles,
	}[m]
	if read == nil {
		return
	}
	if _, ok := read(); !ok {
		t.Skipf("%s is unavailable", m)
	}
}

func TestEachPlantExitsWithOneAndShowsInItsOwnMeter(t *testing.T) {
	const rounds = 100
	for kind, want := range map[string]struct {
		meter    leaktest.Meter
		perRound float64
		code     string
	}{
		"record":    {leaktest.Records, 1, `Name: "planted"`},
		"object":    {leaktest.Objects, 1, ""},
		"device":    {leaktest.Device, 256, ""},
		"go":        {leaktest.GoHeap, 16, "&link{"},
		"c":         {leaktest.CHeap, 64, ""},
		"file":      {leaktest.Files, 1, ""},
		"mapping":   {leaktest.Mapped, float64(os.Getpagesize()), ""},
		"thread":    {leaktest.Threads, 1, ""},
		"goroutine": {leaktest.Goroutines, 1, "go func() {"},
	} {
		t.Run(kind, func(t *testing.T) {
			skipWithout(t, want.meter)
			l := steadyWith(t, []string{"VK_INSTANCE_LAYERS="}, "-only", "actor", "-rounds", strconv.Itoa(rounds), "-plant", kind, "-json").lines(t, exitGrew)[0]
			first := l.Findings[0]
			if l.Pass || l.Verdict != leaktest.Grew || first.Meter != want.meter || first.Site != siteOf(want.code) || first.PerRound < want.perRound || first.PerRound > 1.5*want.perRound {
				t.Errorf("want +%v a round in %s at %q; got %v", want.perRound, want.meter, siteOf(want.code), l.Findings)
			}
			if grew := l.Growth.Of(want.meter).Value; float64(grew) < rounds*want.perRound {
				t.Errorf("%s grew by %d", want.meter, grew)
			}
		})
	}
}

func TestACLeakIsCaughtBesideWhatTheDriverKeepsAndInShortWindows(t *testing.T) {
	skipWithout(t, leaktest.CHeap)
	e := steadyWith(t, []string{"VK_INSTANCE_LAYERS="}, "-only", "renderer,pipeline,buffer", "-rounds", "5", "-plant", "c", "-json")
	for _, l := range e.lines(t, exitGrew) {
		if l.Verdict != leaktest.Grew || l.Findings[0].Meter != leaktest.CHeap {
			t.Errorf("%+v", l)
		}
	}
}

func TestAPlantThatIsNotCaughtExitsWithThree(t *testing.T) {
	// The C heap is not judged under the validation layer.
	environment, args := []string{"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"}, []string{"-only", "actor", "-rounds", "5", "-plant", "c"}
	if l := steadyWith(t, environment, append(args, "-json")...).lines(t, exitInconclusive)[0]; l.Pass || l.Verdict != leaktest.Inconclusive {
		t.Errorf("%+v", l)
	}
	e := steadyWith(t, environment, args...)
	if e.status != exitInconclusive || strings.Contains(e.stdout, "Nothing grew") || !strings.Contains(e.stdout, "c_heap_bytes: the planted leak was not caught") {
		t.Errorf("exit %d:\n%s%s", e.status, e.stdout, e.stderr)
	}
}

func TestAScarcePlantShortensTheWindowsAndIsGivenBack(t *testing.T) {
	skipWithout(t, leaktest.Files)
	_, threadsBefore, _ := procmem.Threads()
	filesBefore := procmem.FilePaths()[os.DevNull]
	for _, kind := range []string{"file", "thread"} {
		if l := steady("-only", "actor", "-plant", kind, "-json").lines(t, exitGrew)[0]; l.Rounds != 100 {
			t.Errorf("%s: windows of %d rounds", kind, l.Rounds)
		}
	}
	// A system may keep a few threads of its own for a while, but not the thousand that were planted.
	if _, threads, _ := procmem.Threads(); threads > threadsBefore+10 || procmem.FilePaths()[os.DevNull] != filesBefore {
		t.Errorf("%d threads stayed, and these files: %v", threads-threadsBefore, procmem.FilePaths())
	}
}
