package vkmem

import "math"

const (
	// watchPeriods is the number of periods in WatchConfig.Sustained.
	watchPeriods = 4
	// leastSteps is the number of rises between the floors of that many periods.
	leastSteps = watchPeriods - 1
)

// A series follows the floor of a meter, or of one part of it: its lowest reading in each period.
// Garbage, and whatever else comes and goes within a period, does not move the floor.
type series struct {
	// These describe the present period. The two floors are those of its halves.
	floors [2]int64
	peak   int64

	started  bool  // a period has ended
	level    int64 // the floor of the period in which the floor last moved
	idle     int   // periods since then
	climbing bool  // the last period's second half lay above its first
	quiet    int   // periods until a warning may be repeated
	run      run
}

// A run is a sequence of steps up that could all come from one leak. The floor has not fallen
// between them, and they have not become much smaller or much rarer, as those of a filling cache do.
type run struct {
	from        int64 // the floor before the first step
	widestRange int64 // between the floor and the peak of one period
	firstStep   int64
	lateGrowth  int64 // in the steps after the first two
	lastStep    int64
	slowing     bool // the last step was less than half of the one before
	steps       int
	periods     int
	longestGap  int // in periods; it is 1 if every period has had a step
}

const noReading = math.MaxInt64

func newSeries() series { return series{floors: [2]int64{noReading, noReading}} }

func (s *series) observe(half int, value int64) {
	s.floors[half], s.peak = min(s.floors[half], value), max(s.peak, value)
}

// endPeriod adds the period's floor to the run. A change no larger than the
// noise is ignored, until such changes add up.
func (s *series) endPeriod(noise int64) {
	floor, peak := min(s.floors[0], s.floors[1]), s.peak
	s.climbing = s.floors[1] > s.floors[0]
	s.floors, s.peak = [2]int64{noReading, noReading}, 0
	s.idle, s.quiet = s.idle+1, max(s.quiet-1, 0)
	switch step, r := floor-s.level, &s.run; {
	case !s.started || step < -noise:
		*r = run{}
	case step <= noise:
		return
	case r.steps == 0 || step < r.firstStep/2 || r.steps > 1 && s.overdue():
		*r = run{from: s.level, firstStep: step, lastStep: step, steps: 1, periods: 1}
	default:
		if r.steps >= 2 {
			r.lateGrowth += step
		}
		r.slowing, r.lastStep = step < r.lastStep/2, step
		r.steps, r.periods, r.longestGap = r.steps+1, r.periods+s.idle, max(r.longestGap, s.idle)
	}
	s.started, s.level, s.idle, s.run.widestRange = true, floor, 0, max(s.run.widestRange, peak-floor)
}

// overdue reports whether even a slice that doubles would have taken its next step by now.
func (s *series) overdue() bool { return s.idle > 3*s.run.longestGap+1 }

func (s *series) growth() int64 { return s.level - s.run.from }

// sustained reports whether the period that just ended adds to growth that has gone on for too long to be a one-time cost.
func (s *series) sustained() bool {
	switch {
	case s.idle > 0 || s.run.slowing:
		return false
	case s.run.longestGap > 1:
		// Growth in separate steps needs one more, since a single load can lift the floors of two periods.
		return s.run.steps > leastSteps
	}
	// A cache that has just filled is no longer climbing.
	return s.run.steps >= leastSteps && s.climbing || s.run.steps > watchPeriods
}

// aboveChance reports whether the run is more than a count that wanders could give. One of the
// hundreds of parts will rise three times by chance, but by little more than it moves within one period.
// The first two steps of a sampled part may be a cache that filled, so the later ones must exceed the sampling error.
func (s *series) aboveChance(variance float64) bool {
	const deviations, certainSteps = 4, 2 * watchPeriods
	return (s.growth() > 2*s.run.widestRange || s.run.steps >= certainSteps) && float64(s.run.lateGrowth) > deviations*math.Sqrt(variance)
}
