package main

import (
	"math"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	tourStepSeconds = 0.2
	// A lap ends with this many still frames, as the driver's memory follows what those in flight drew.
	stillFrames     = 2
	fewestLapFrames = 8
	// A tour measures three laps, or twelve if each can have fewestLongLapFrames.
	shortTourLaps, longTourLaps = 3, 12
	fewestLongLapFrames         = 20
)

// A tour plays the game by itself, in laps. In each the hiker sets off from camp in a new direction
// while a day passes, travels to another level and walks there, and comes home to a frame that is
// the same as the first. Only there can the meters of one lap be compared with the next.
type tour struct {
	*game
	firstLapFrames, lapFrames int
	laps                      int // after the first
	lap, lapFrame, played     int

	// Go allocations are counted after the first lap, in the frames that load no level.
	allocations, countedFrames uint64
	memStats                   runtime.MemStats
}

// newTour gives a quarter of the frames to a lap that warms up, and the rest to the laps that are measured.
func newTour(g *game, frames int) *tour {
	measured, laps := frames/4*3, shortTourLaps
	if measured >= longTourLaps*fewestLongLapFrames {
		laps = longTourLaps
	}
	lap := max(measured/laps, fewestLapFrames)
	return &tour{game: g, firstLapFrames: max(frames-laps*lap, lap), lapFrames: lap, laps: laps}
}

// playFrame plays and renders the next frame.
func (t *tour) playFrame() error {
	frames := t.lapFrames
	if t.lap == 0 {
		frames = t.firstLapFrames
	}
	c, seconds := t.direct(frames)
	// The meters were read just before a lap's first frame, and their collections emptied the runtime's pools.
	loading := t.next != nil
	counted := t.lap > 0 && t.lapFrame > 0 && !loading
	before := t.mallocs()
	if err := t.step(c, seconds); err != nil {
		return err
	}
	if loading && t.next == nil {
		runtime.GC() // the load's garbage goes now, and not in the middle of play
	}
	if err := t.r.Render(&t.frame); err != nil {
		return err
	}
	if counted {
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

// direct starts any journey that is due, and returns what to do in this frame of a lap.
func (t *tour) direct(frames int) (c controls, seconds float32) {
	loadFrames := min(max(frames/40, 1), 3)
	c.loadSteps = len(buildSteps) / loadFrames
	walkFrames := frames - loadFrames - 1 - stillFrames
	leave, comeHome := walkFrames*2/3, walkFrames+loadFrames

	t.hud.showPanel = t.options.panel && t.lapFrame < comeHome || t.lapFrame > leave/2 && t.lapFrame < leave || t.lapFrame == leave+loadFrames
	switch t.lapFrame {
	case leave:
		t.travel(&seasons[(t.options.level+1+t.lap%2)%len(seasons)])
	case comeHome:
		t.travel(t.home.season)
	}
	if t.lapFrame >= comeHome {
		return c, 0
	}

	// The golden angle never repeats a direction. The hiker weaves, and looks about, on the way.
	sinceArrival := float32(t.seconds)
	heading := 2.4*float32(t.lap) + 0.6*sin(sinceArrival/3) + 1
	c.turn = 0.25 * float32(math.Remainder(float64(heading-t.hiker.yaw), 2*math.Pi))
	c.move, c.run = mgl32.Vec2{0, 1}, fraction(t.seconds/30) > 0.06
	if t.lapFrame < leave {
		c.skipHours = max(24/float32(leave)-tourStepSeconds/secondsPerHour, 0)
	}
	return c, tourStepSeconds
}
