package main

import (
	"fmt"

	"github.com/plateau/plateau/leaktest"
)

// A control is a copy of a round, without the one pipeline or renderer that the
// round builds. The check allows the driver some C heap for each of those, and
// a small leak could hide in that allowance. A control does all the rest of the
// round, so it has no allowance and its C heap must be flat.
type control struct {
	without string // "pipeline" or "renderer"
	play    round
}

// A control runs after its scenario, so its pools and caches are almost full
// already.
const controlWarmUpRounds = 8

// A control's rounds are cheap. With this many in a window, a leak of 64 B a round rises above the C heap's noise in each.
const fewestControlRounds = 20

// addControl adds what a control found. Where the scenario's own C heap stayed within the allowance,
// what it grew beyond the control's is reported as the driver's.
func (o *outcome) addControl(without string, control *leaktest.Result) {
	withinAllowance := !anyIn(leaktest.CHeap, o.Findings)
	for _, finding := range control.Findings {
		if !anyIn(finding.Meter, o.Findings) {
			o.Findings = append(o.Findings, finding)
		}
	}
	o.Doubts = append(o.Doubts, control.Doubts...)
	if least, judged := control.Sensitivity[leaktest.CHeap]; judged {
		o.Sensitivity[leaktest.CHeap] = least
	}
	if !withinAllowance || !o.Growth.CHeap.Available || o.Info.Validation {
		return
	}
	if control.Rounds > o.Rounds {
		control.Growth.CHeap.Value = control.Growth.CHeap.Value * int64(o.Rounds) / int64(control.Rounds)
	}
	kept := float64(max(o.Growth.CHeap.Value-control.Growth.CHeap.Value, 0)) / float64(o.Rounds)
	o.DriverBytes = map[string]*float64{without: &kept}
	o.Growth.CHeap = control.Growth.CHeap
	text := fmt.Sprintf("the driver keeps %.0f B for each %s; the growth shown is that of the same rounds without a new one", kept, without)
	o.Notes = append(o.Notes, leaktest.Note{Meter: leaktest.CHeap, Text: text})
}
