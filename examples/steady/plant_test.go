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

func TestEachPlantExitsWithOneAndShowsInItsOwnMeter(t *testing.T) {
	const rounds = 100
	for kind, want := range map[string]struct {
		meter    leaktest.Meter
		perRound float64
		code     string
	}{
		"record": {leaktest.Records, 1, `Name: "planted"`},
		"object": {leaktest.Objects, 1, ""},
		"device": {leaktest.Device, 256, ""},
		"go":     {leaktest.GoHeap, 16, "&link{"},
		"c":      {leaktest.CHeap, 64, ""},
	} {
		t.Run(kind, func(t *testing.T) {
			if _, ok := procmem.CHeapBytes(); kind == "c" && !ok {
				t.Skip("this C library does not tell the size of its heap")
			}
			l := steadyWith(t, []string{"VK_INSTANCE_LAYERS="}, "-only", "actor", "-rounds", strconv.Itoa(rounds), "-plant", kind, "-json").lines(t, exitGrew)[0]
			first := l.Findings[0]
			if l.Pass || first.Meter != want.meter || first.Site != siteOf(want.code) || first.PerRound < want.perRound || first.PerRound > 1.5*want.perRound {
				t.Errorf("want +%v a round in %s at %q; got %v", want.perRound, want.meter, siteOf(want.code), l.Findings)
			}
			if grew := l.Growth.Of(want.meter).Value; float64(grew) < rounds*want.perRound {
				t.Errorf("%s grew by %d", want.meter, grew)
			}
		})
	}
}
