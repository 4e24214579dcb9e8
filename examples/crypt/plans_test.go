package main

import (
	"slices"
	"testing"
)

func TestEverythingOnEachFloorCanBeWalkedTo(t *testing.T) {
	for index, p := range plans {
		if slices.ContainsFunc(p.rows, func(row string) bool { return len(row) != p.size().X }) {
			t.Fatalf("%s has rows of different lengths", p.name)
		}
		d := newFloorData(index, 1)
		if len(d.windows) == 0 || len(d.monsters) == 0 || len(d.items) == 0 {
			t.Errorf("%s has %d windows, %d monsters and %d items", p.name, len(d.windows), len(d.monsters), len(d.items))
		}
		r := newRoute(&d.ground)
		for _, goal := range slices.Concat(d.monsters, d.items, []spot{{mark: '>', at: d.stairs}}) {
			r.setGoal(goal.at)
			walker := body{at: d.start}
			for steps := 0; steps < 2000 && walker.follow(&r, heroSpeed, 1.0/60); steps++ {
				if !d.ground.free[d.ground.square(walker.at)] {
					t.Fatalf("in %s the way to %c leads through something at %v", p.name, goal.mark, walker.at)
				}
			}
			if apart(walker.at, goal.at) > 0.1 {
				t.Errorf("in %s the way to %c at %v ends at %v", p.name, goal.mark, goal.at, walker.at)
			}
		}
	}
}
