// Package trend tells a leak from a one-time cost, a bounded cache or noise, in a series of readings.
//
// A series has a reading after the warm-up and one after each window of rounds. What counts is its
// floor: at each window, the lowest reading from there on. A leak keeps raising the floor, and
// memory that is given back never does.
package trend

import (
	"math"
	"slices"
)

// MinWindows is the fewest windows that can be judged.
const MinWindows = 3

// StepsOfALeak is how often the floor must rise to show a leak. Fewer steps can be one-time costs.
const StepsOfALeak = 4

// A Verdict is what a series shows.
type Verdict uint8

// The verdicts, from the best to the worst.
const (
	Flat     Verdict = iota
	Levelled         // it grew, and has held still for long enough since
	Doubt            // it grew, and more windows would tell why
	Leak
)

// A Rule is the bounds for one meter.
type Rule struct {
	// Noise is the largest rise that is not a step. It is 0 for an exact meter.
	Noise int64
	// Jump is the most that a noisy meter gains for good by chance, in one step or two.
	Jump int64
	// Drift is the most that a noisy meter gains for good in many small and irregular steps.
	Drift int64
	// WarmUp is the length of the warm-up, in windows.
	WarmUp int
	// Due is how many windows a cache has to fill. Growth is not called a leak sooner, unless the series is final.
	Due int
}

// A Trend is what a Rule found in a series.
type Trend struct {
	Verdict Verdict
	// Steps counts the rises of the floor, and LastStep is the window of the latest.
	Steps, LastStep int
	// Noise is the rule's, or the size of the series' own falls where that is more.
	Noise int64
}

// Judge gives the trend of a series of at least MinWindows windows. Final says that no more can be run.
func (r Rule) Judge(series []int64, final bool) Trend {
	s := measure(series, r.Noise)
	t := Trend{Steps: len(s.steps), LastStep: s.lastStep(), Noise: s.noise}
	if final {
		t.Verdict = r.last(s)
	} else {
		t.Verdict = r.soFar(s)
	}
	// Growth within the drift is a leak only if half of the windows raised the floor by a quarter of the mean gain.
	if t.Verdict == Leak && s.growth() <= r.Drift && 2*risesOfAtLeast(s.floor, s.growth()/int64(4*s.windows())) < s.windows() {
		t.Verdict = Doubt
	}
	return t
}

// soFar gives the verdict while more windows can still be run, so it ends a
// doubt only on strong evidence.
func (r Rule) soFar(s shape) Verdict {
	n, steps := s.windows(), len(s.steps)
	// A leak that takes its steps within the due windows leaves no longer gap than this.
	patience := max(MinWindows, (r.Due+StepsOfALeak-2)/(StepsOfALeak-1))
	stepping := steps >= StepsOfALeak && s.quiet() < min(MinWindows, s.longestGap())
	wobbles := s.noise > r.Noise
	// Noise can look like a step or two, so in a noisy series a cache's early
	// steps must not count.
	stepping = stepping && (slices.IsSorted(s.series) || s.steps[steps-StepsOfALeak] > n/3)
	switch {
	case n >= r.Due && (stepping || s.drips(r.Noise)) && !s.slows() && !s.maybeSawtooth() && (n >= 2*r.Due || !s.grewEarly()):
		return Leak
	case s.risesAtTheEnd(), s.justFell():
		return Doubt
	case n < min(r.Due, s.lastRise(r.Noise)+patience):
		return Doubt
	case r.Noise > 0 && n < r.Due && slices.Min(deltas(s.series[n-MinWindows:])) < -r.Noise:
		return Doubt // A noisy meter's fall can hide what a leak added in that window.
	case wobbles && (rankTrend(s.series) > 1 || s.floorCreeps()):
		return Doubt
	case steps == 0:
		return Flat
	case wobbles && steps == 1 && n >= r.Due:
		return Flat
	case s.quiet() >= max(patience, r.doublingWait(s), s.chanceWait()):
		return Levelled
	}
	return Doubt
}

// last gives the likeliest verdict on a series that cannot be made longer.
func (r Rule) last(s shape) Verdict {
	steps, quiet := len(s.steps), s.quiet()
	goesOn := steps > 1 && (quiet <= s.longestGap() || s.stepsEnlarge() && quiet < r.doublingWait(s))
	wobbles := s.noise > r.Noise
	goesOn = goesOn && (!wobbles || !s.onlyWobblesLately())
	// An early rise alone must not pass for a trend.
	rank := min(rankTrend(s.series), rankTrend(s.series[s.windows()/3:])+1)
	switch {
	case goesOn && (steps >= StepsOfALeak || steps == s.windows()), s.drips(r.Noise):
		return Leak
	case wobbles && rank > 4 && steps > 0:
		return Leak
	case wobbles && rank > 3, s.justFell():
		return Doubt
	case steps == 0:
		return Flat
	case steps <= 2 && s.growth() <= StepsOfALeak*s.noise && !s.risesAtTheEnd():
		return Flat // That is less than the steps of a leak could show above the noise.
	case !goesOn && quiet >= MinWindows, wobbles && s.onlyWobblesLately() && s.windows() >= 3*MinWindows:
		return Levelled
	case steps <= 2 && s.growth() <= r.Jump && s.windows() >= 2*MinWindows && !s.risesAtTheEnd():
		return Levelled
	}
	return Doubt
}

// doublingWait is the most windows that a structure which doubles would take to
// its next step. That step comes within twice its last gap, and within the age
// that it had at its last step.
func (r Rule) doublingWait(s shape) int {
	return min(2*(max(s.longestGap(), s.steps[0]-s.start)+1), r.WarmUp+s.lastStep())
}

// chanceWait is a pause so long that a leak which steps at random, as often as
// this series has, would hardly ever make it.
func (s shape) chanceWait() int {
	steps := len(s.steps)
	if steps < 2 {
		return 0
	}
	still := 1 - float64(steps)/float64(s.lastStep()-s.start+1)
	return int(math.Ceil(-float64(min(steps, StepsOfALeak)) / math.Log10(still)))
}

// Dense reports whether the series rose in at least two windows of every three.
func Dense(series []int64) bool { return 3*rises(series) >= 2*(len(series)-1) }

// Least is the least growth in the last MinWindows windows, or 0 if one of them shrank.
func Least(series []int64) int64 {
	return max(0, slices.Min(deltas(series[len(series)-1-MinWindows:])))
}

// PerWindow is the growth in a window: the median if nearly all of them grew, which leaves
// out one-time costs, and otherwise the mean.
func PerWindow(series []int64) float64 {
	d := deltas(series)
	if 4*rises(series) >= 3*len(d) {
		slices.Sort(d)
		return float64(d[len(d)/2])
	}
	return float64(series[len(d)]-slices.Min(series)) / float64(len(d))
}
