package main

import (
	"math"
)

// pilot plays as a player would, with the cursor alone. It takes the armour, fights what wakes, and makes for the stairs.
func (g *game) pilot() controls {
	f, h := g.floor, &g.hero
	goal, least := f.stairs.Add(vec{0, 0, 0.4}), float32(math.MaxFloat32)
	for i := range f.loot {
		if it := &f.loot[i]; it.wanted(h) && apart(it.at, h.at) < min(least, 6) {
			goal, least = it.at, apart(it.at, h.at)
		}
	}
	var prey *monster
	for i := range f.horde {
		m := &f.horde[i]
		// It goes to meet only those of the first room. Later ones come to it.
		if far := apart(m.at, h.at); m.alive() && far < least && (m.awake && far < 5 || apart(m.at, f.start) < 12 && least > 6) {
			goal, least, prey = m.at, far, m
		}
	}
	if prey != nil && least < 5 {
		goal = goal.Add(up.Mul(1.1))
	} else if f.pilot.setGoal(goal); !f.ground.clear(h.at, f.pilot.goal) {
		goal = f.pilot.waypoint(h.at)
	}
	cursor, ok := g.onScreen(goal)
	return controls{cursor, ok}
}

// stageFight plays a new game, without drawing it, until the hero's sword is in mid-swing.
func (g *game) stageFight() error {
	const seconds, mostSteps = 1.0 / 60, 1800
	err, h := g.restart(), &g.hero
	for step, first := 0, h.blows; step < mostSteps && err == nil && (h.blows < first+6 || h.struck < swingEnds); step++ {
		err = g.step(g.pilot(), seconds)
	}
	return err
}
