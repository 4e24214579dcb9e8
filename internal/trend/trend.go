// Package trend tells a leak from a one-time cost, a bounded cache or noise, in a series of readings.
//
// A series has a reading after warm-up and one after each window of rounds.
package trend

import (
	"cmp"
	"slices"
)

// MinWindows is the fewest windows that can be judged.
const MinWindows = 3

// A Verdict is what a series shows.
type Verdict uint8

// The verdicts.
const (
	Flat     Verdict = iota
	Levelled         // it grew, and has held still for long enough since
	Doubt            // it grew, and more windows would tell why
	Leak             // only given for a final series
)

// A Rule is the bounds for one meter.
type Rule struct {
	// Tolerance is the growth in one window that is not a step. It is 0 for an exact meter.
	Tolerance int64
	// Drip, for a meter with a Tolerance, is the growth that is a leak if nearly every window has it.
	Drip int64
	// WarmUp is the length of the warm-up, in windows.
	WarmUp int
	// Quiet is the fewest windows without growth that end a doubt early.
	Quiet int
}

// Fewer steps than this can be one-time costs.
const stepsOfALeak = 3

// Judge gives the verdict on a series of at least MinWindows windows.
// Final says that no more windows can be run.
func (r Rule) Judge(series []int64, final bool) Verdict {
	n, noisy := len(series)-1, r.Tolerance > 0
	recent := series[n-MinWindows:]
	rising := rises(recent, r.Tolerance) == MinWindows
	dripping := noisy && rises(recent, r.Drip) >= MinWindows-1

	// Growth counts from the lowest point, so that a one-time saving cannot hide it.
	start := slices.Index(series, slices.Min(series))
	v := series[start:]
	growth := v[len(v)-1] - v[0]

	if !rising && !dripping {
		highs := r.highs(v)
		switch {
		case growth <= r.Tolerance || len(highs) == 0:
			return Flat
		case noisy && len(highs) == 1, r.levelled(highs, start, len(v)-1, final):
			return Levelled
		}
	}
	if !final {
		return Doubt
	}
	// Steps no larger than the series' own falls are chance. The largest fall may be a one-time saving.
	changes := slices.Sorted(slices.Values(deltas(series)))
	stepping := r.lastingSteps(v) >= stepsOfALeak && growth > -stepsOfALeak*changes[1]
	if noisy {
		// Single windows jump by tens of kilobytes, so the largest jump proves nothing.
		beyondBound := growth-changes[n-1] > r.Tolerance*int64(n)/2
		drips := 4*rises(series, r.Drip) >= 3*n && growth > 2*r.Tolerance
		if rising || drips || stepping && beyondBound {
			return Leak
		}
	} else if stepping || climbs(series) {
		return Leak
	}
	return Doubt
}

func deltas(v []int64) []int64 {
	d := make([]int64, len(v)-1)
	for i := range d {
		d[i] = v[i+1] - v[i]
	}
	return d
}

func rises(v []int64, above int64) (n int) {
	for _, d := range deltas(v) {
		if d > above {
			n++
		}
	}
	return n
}

// highs lists the windows that ended above all before them.
func (r Rule) highs(v []int64) (windows []int) {
	for i := 1; i < len(v); i++ {
		if v[i] > slices.Max(v[:i])+r.Tolerance {
			windows = append(windows, i)
		}
	}
	return windows
}

// lastingSteps counts the highs that were never given back. Noise makes highs, but rarely these.
func (r Rule) lastingSteps(v []int64) (n int) {
	for _, i := range r.highs(v) {
		if slices.Min(v[i:]) > slices.Max(v[:i])+r.Tolerance {
			n++
		}
	}
	return n
}

// levelled reports whether even something that doubles would have taken its next step by now.
// That comes within twice its last interval, and within the age it had at its last step.
func (r Rule) levelled(highs []int, start, end int, final bool) bool {
	last, interval := 0, 0
	for _, i := range highs {
		last, interval = i, max(interval, i-last)
	}
	wait := max(MinWindows, min(2*(interval+1), r.WarmUp+start+last))
	if !final {
		wait = max(wait, r.Quiet)
	}
	return end-last >= wait
}

// climbs finds a leak beneath wobbles larger than a window's growth, by Kendall's rank correlation.
// Ten readings in a random order pass this bound less than once in 5,000 tries.
func climbs(v []int64) bool {
	const fewestReadings, leastCorrelation = 10, 0.8
	score := 0
	for i := range v {
		for _, later := range v[i+1:] {
			score += cmp.Compare(later, v[i])
		}
	}
	return len(v) >= fewestReadings && float64(score) >= leastCorrelation*float64(len(v)*(len(v)-1)/2)
}

// Least is the least growth in the last MinWindows windows, or 0 if one of them shrank.
func Least(series []int64) int64 {
	return max(0, slices.Min(deltas(series[len(series)-1-MinWindows:])))
}

// PerWindow is the growth in a window: the median if nearly all of them grew, which leaves
// out one-time costs, and otherwise the mean.
func PerWindow(series []int64) float64 {
	d := deltas(series)
	if 4*rises(series, 0) >= 3*len(d) {
		slices.Sort(d)
		return float64(d[len(d)/2])
	}
	return float64(series[len(d)]-slices.Min(series)) / float64(len(d))
}
