package trend

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A shape is a series with the features that a verdict rests on.
type shape struct {
	series, floor []int64
	start         int   // the window of the lowest reading
	noise         int64 // a rise of the floor must be larger than this to be a step
	steps         []int // the windows in which the floor had risen by more than the noise since the step before
}

func measure(series []int64, leastNoise int64) shape {
	s := shape{series: series, floor: slices.Clone(series), start: slices.Index(series, slices.Min(series))}
	for i := len(series) - 2; i >= 0; i-- {
		s.floor[i] = min(series[i], s.floor[i+1])
	}
	// A series can gain by chance as much as it loses in a window. Its largest
	// fall is left out, since that may be a one-time saving.
	s.noise = max(leastNoise, -slices.Sorted(slices.Values(deltas(series)))[1])
	level := s.floor[0]
	for i, floor := range s.floor {
		if floor > level+s.noise {
			s.steps, level = append(s.steps, i), floor
		}
	}
	return s
}

func (s shape) windows() int { return len(s.series) - 1 }

func (s shape) growth() int64 { return s.series[s.windows()] - s.floor[0] }

func (s shape) lastStep() int {
	if len(s.steps) == 0 {
		return 0
	}
	return s.steps[len(s.steps)-1]
}

// quiet is the number of windows since the last step.
func (s shape) quiet() int { return s.windows() - s.lastStep() }

// longestGap is the most windows from one step to the next.
func (s shape) longestGap() (windows int) {
	for i := 1; i < len(s.steps); i++ {
		windows = max(windows, s.steps[i]-s.steps[i-1])
	}
	return windows
}

// stepsEnlarge reports whether the steps become larger and rarer, as those of a slice or a map do.
func (s shape) stepsEnlarge() bool {
	size := func(step int) int64 { return s.floor[step] - s.floor[step-1] }
	return s.longestGap() > 1 && 4*size(s.lastStep()) > 5*size(s.steps[0])
}

// lastRise is the latest window that gained more than the given amount, or a window long past.
func (s shape) lastRise(above int64) int {
	for i := s.windows(); i > 0; i-- {
		if s.series[i]-s.series[i-1] > above {
			return i
		}
	}
	return math.MinInt32
}

func (s shape) risesAtTheEnd() bool { return rises(s.series[s.windows()-MinWindows:]) == MinWindows }

// drips reports whether the floor rises in most windows, to the end. That shows a leak whose steps are
// smaller than the noise. Ten readings in a random order do it less than once in 400 tries, and 13 once in 7,000.
func (s shape) drips(leastNoise int64) bool {
	const fewestWindows = 9
	n := s.windows()
	return n >= fewestWindows && 3*rises(s.floor) >= 2*n && s.floor[n] > s.floor[n-1] && rises(s.floor[n-MinWindows:]) >= MinWindows-1 && s.growth() > 2*leastNoise
}

// floorCreeps reports whether the floor rises more often than it tends to for readings in a random order.
func (s shape) floorCreeps() bool { return rises(s.floor) > bits.Len(uint(s.windows())) }

// onlyWobblesLately reports whether the floor has gained little more than the noise in the last two thirds.
func (s shape) onlyWobblesLately() bool {
	n := s.windows()
	return s.floor[n]-s.floor[(n+2)/3] <= MinWindows*s.noise
}

// grewEarly reports whether nearly all the growth came in the first third, and the series has fallen at times.
// The wobble of a cache that is full can pass for a leak in a few windows.
func (s shape) grewEarly() bool {
	n := s.windows()
	return !slices.IsSorted(s.series) && 8*(s.floor[n]-s.floor[n/3]) < s.growth()
}

// slows reports whether the last third grew by much less than the one before, as a cache does that is nearly full.
func (s shape) slows() bool {
	n := s.windows()
	third := n / 3
	return 2*(s.floor[n]-s.floor[n-third]) < s.floor[n-third]-s.floor[n-2*third]
}

// fellAfterRising gives the window of the largest fall, if that is beyond the noise and followed some rises.
func (s shape) fellAfterRising(fewestRises int) (window int, ok bool) {
	d := deltas(s.series)
	window = slices.Index(d, slices.Min(d)) + 1
	return window, -d[window-1] > 2*s.noise && rises(s.series[:window]) >= fewestRises
}

// maybeSawtooth reports whether the series has given back a rise once, and has not yet passed that peak.
func (s shape) maybeSawtooth() bool {
	window, ok := s.fellAfterRising(1)
	return ok && s.floor[s.windows()-1] <= s.series[window-1]
}

// justFell reports whether a steady rise ended in a fall too recently to tell if it goes on.
func (s shape) justFell() bool {
	window, ok := s.fellAfterRising(MinWindows)
	return ok && s.windows()-window < MinWindows && rises(s.series[window-1-MinWindows:window]) == MinWindows
}

// rankTrend is the Mann-Kendall statistic: by how many standard deviations later readings tend to be higher.
func rankTrend(series []int64) float64 {
	score := 0
	for i := range series {
		for _, later := range series[i+1:] {
			score += cmp.Compare(later, series[i])
		}
	}
	n := float64(len(series))
	return float64(score) / math.Sqrt(n*(n-1)*(2*n+5)/18)
}

func deltas(series []int64) []int64 {
	d := make([]int64, len(series)-1)
	for i := range d {
		d[i] = series[i+1] - series[i]
	}
	return d
}

// rises counts the windows that gained something.
func rises(series []int64) int { return risesOfAtLeast(series, 1) }

// risesOfAtLeast counts the windows that gained something, and at least an amount.
func risesOfAtLeast(series []int64, amount int64) (n int) {
	for i := 1; i < len(series); i++ {
		if series[i]-series[i-1] >= max(amount, 1) {
			n++
		}
	}
	return n
}
