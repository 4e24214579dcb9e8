package main

import (
	"strings"
	"testing"
)

func TestOnlyAChangeBeyondNoiseIsFlagged(t *testing.T) {
	before := []float64{10, 10.1, 10.2}
	for want, after := range map[string][]float64{"SLOWER": {11, 12, 13}, "faster": {8, 9, 9.5}, "within noise": {10.1, 13, 14}} {
		if got := change(before, after); got != want {
			t.Errorf("%v after %v is %q, want %q", after, before, got, want)
		}
	}
}

func TestTheTableJudgesRatiosOfMediansAndSaysWhatItLacks(t *testing.T) {
	table := results{}
	for _, c := range cases {
		table.add(plateau, c, nil).lines = []line{{FrameMS: 12, CPUMS: 1}, {FrameMS: 99, CPUMS: 1}, {FrameMS: 11, CPUMS: 1}}
	}
	table.add(floor, moving10k, nil).lines = []line{{FrameMS: 10}}
	table.add(floor, moving100k, nil).lines = []line{{FrameMS: 8}}
	for i, mode := range ogreNextModes {
		table.add(ogreNextAlone(mode), town20k, nil).lines = []line{{CPUMS: []float64{7, 5, 6, 8}[i]}}
	}
	table.add(plateau, effects[1], nil).lines = []line{{FrameMS: 18, CPUMS: 2, DeviceBytes: 3 << 20}}
	delete(table, key{plateau, cases[0]})
	var out strings.Builder
	if err := table.print(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| 10,000 moving, frame ÷ the floor's | 1.2 | 1.3 | met |",
		"| 100,000 moving, frame ÷ the floor's | 1.5 | 1.3 | missed |",
		"| agx | 18 | 1.5 | 2 | 3 |",
		"| 100,000 still, frame ÷ OGRE's | – | 1.25 | not run |",
		"| Town of 20,000, game thread ÷ OGRE-Next's | 0.2 | 0.25 | met |",
		"| Town of 20,000, engine ÷ OGRE-Next's | – | 0.75 | not run |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no row %q in:\n%s", want, &out)
		}
	}
}
