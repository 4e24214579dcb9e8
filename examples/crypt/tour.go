package main

import (
	"runtime"
)

const (
	tourStepSeconds = 0.15
	// A lap ends with this many still frames, as the driver's memory follows what those in flight drew.
	stillFrames                    = 3
	fewestLapFrames, mostLapFrames = 9, 500
	// The first lap bakes the floors, so it takes a second to fill every pool as later ones do.
	warmUpLaps, fewestLaps = 2, 3
)

// A tour plays the game by itself, in laps. In each the hero fights down through every floor, and then a new game
// starts with a frame that is the same as the first. Only there can the meters of one lap be compared with the next.
type tour struct {
	*game
	firstLapFrames, lapFrames int
	laps                      int // that are measured
	lap, lapFrame, played     int

	// Go allocations are counted after the warm-up, in the frames that load no floor and no texture.
	allocations, countedFrames uint64
	memStats                   runtime.MemStats
}

// newTour shares the frames between the laps that warm up and those that are measured.
func newTour(g *game, frames int) *tour {
	lap := min(max(frames/(warmUpLaps+fewestLaps), fewestLapFrames), mostLapFrames)
	laps := max(frames/lap-warmUpLaps, fewestLaps)
	return &tour{game: g, firstLapFrames: max(frames-(warmUpLaps-1+laps)*lap, lap), lapFrames: lap, laps: laps}
}

// playFrame plays and renders the next frame.
func (t *tour) playFrame() error {
	frames := t.lapFrames
	if t.lap == 0 {
		frames = t.firstLapFrames
	}
	floor, next, loading, before := t.floor, t.next, t.loading(), t.mallocs()
	if err := t.direct(frames - stillFrames); err != nil {
		return err
	}
	if err := t.r.Render(&t.frame); err != nil {
		return err
	}
	switch loaded := loading || floor != t.floor || next != t.next; {
	case t.loading():
	case loaded:
		runtime.GC() // The load's garbage goes now, and not in the middle of play.
	case t.lap >= warmUpLaps && t.lapFrame > 0: // Reading the meters, just before a lap, emptied the runtime's pools.
		t.allocations, t.countedFrames = t.allocations+t.mallocs()-before, t.countedFrames+1
	}
	if t.played, t.lapFrame = t.played+1, t.lapFrame+1; t.lapFrame == frames {
		t.lap, t.lapFrame = t.lap+1, 0
	}
	return nil
}

func (t *tour) mallocs() uint64 {
	runtime.ReadMemStats(&t.memStats)
	return t.memStats.Mallocs
}

// direct makes the next frame of a lap that has so many frames of play.
func (t *tour) direct(frames int) error {
	descended := t.depth - t.first.index
	switch {
	case t.lapFrame > frames:
		return nil
	case t.lapFrame == frames:
		return t.restart()
	case descended < t.lapFrame*len(plans)/frames:
		return t.descend() // Each floor has its share of the lap, whether or not the hero has found its stairs.
	}
	return t.step(t.pilot(), tourStepSeconds)
}
