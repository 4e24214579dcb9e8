package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// An outcome is what one scenario showed.
type outcome struct {
	*leaktest.Result
	Name, About string
	Info        render3d.Info
	// DriverBytes is the C heap that the driver keeps for each thing that a
	// control leaves out.
	DriverBytes map[string]*float64
	blocks      []vkmem.Block // after the scenario's last round
}

func namesWith(verdict leaktest.Verdict, outcomes []*outcome) (names []string) {
	for _, o := range outcomes {
		if o.Verdict == verdict {
			names = append(names, o.Name)
		}
	}
	return names
}

// anyIn reports whether a finding, or a consequence of one, is in a meter.
func anyIn(m leaktest.Meter, findings []leaktest.Finding) bool {
	return slices.ContainsFunc(findings, func(f leaktest.Finding) bool { return f.Meter == m || anyIn(m, f.Consequences) })
}

// measure plays a scenario on a renderer of its own, which it always closes.
func measure(s scenario, o *options) (*outcome, error) {
	f, err := openFixture(o.model)
	if err != nil {
		return nil, err
	}
	out, played, err := playScenario(s, f, o)
	if err := cmp.Or(err, f.close(&f.leftOver)); err != nil {
		return nil, err
	}
	if other := cmp.Or(out.Before.Device.Holders.Other, out.After.Device.Holders.Other); other != 0 {
		what := fmt.Sprintf("%d B of device memory that no holder explains", other)
		out.Findings = append(out.Findings, leaktest.Finding{Meter: leaktest.Device, What: what})
	}
	for _, finding := range f.leftOver.findings(played) {
		out.addBeneathItsCause(finding)
	}
	out.conclude(o.plant)
	return out, nil
}

// playScenario judges the scenario's rounds, and then its control's. It counts all that it played.
func playScenario(s scenario, f *fixture, o *options) (out *outcome, played int, err error) {
	play, err := s.setUp(f)
	if err != nil {
		return nil, 0, err
	}
	rounds := s.rounds
	if o.plant != nil {
		rounds = min(rounds, o.plant.mostRounds)
	}
	rounds = cmp.Or(o.rounds, rounds)
	out = &outcome{Name: s.name, About: s.about, Info: f.renderer.Info()}
	if out.Result, err = f.judge(play, rounds, o.plant, s.warmUp+f.driverWarmUp); err != nil {
		return nil, 0, err
	}
	out.blocks = f.scope.Blocks()
	if f.control == nil {
		return out, roundsPlayed(out.Result), nil
	}
	control, err := f.judge(f.control.play, max(rounds, fewestControlRounds), o.plant, controlWarmUpRounds)
	if err != nil {
		return nil, 0, err
	}
	out.addControl(f.control.without, control)
	return out, roundsPlayed(out.Result) + roundsPlayed(control), nil
}

func roundsPlayed(r *leaktest.Result) int { return r.WarmUpRounds + r.Windows*r.Rounds }

// judge runs a strict check, with a leak of the given kind in each round unless that is nil.
func (s *fixture) judge(play round, rounds int, kind *plantKind, warmUp int) (*leaktest.Result, error) {
	withPlant := play
	if kind != nil {
		planted := newPlanted(s.scope)
		defer planted.release()
		withPlant = func() error { return errors.Join(play(), kind.leak(planted)) }
	}
	result, err := leaktest.Run(s.renderer, rounds, withPlant, leaktest.WarmUp(warmUp), leaktest.Strict())
	if errors.Is(err, leaktest.ErrInconclusive) {
		return result, nil
	}
	return result, err
}

// addBeneathItsCause adds a finding as a consequence of the first finding in
// the same meter, if there is one.
func (o *outcome) addBeneathItsCause(finding leaktest.Finding) {
	for i, cause := range o.Findings {
		if cause.Meter == finding.Meter {
			o.Findings[i].Consequences = append(cause.Consequences, finding)
			return
		}
	}
	o.Findings = append(o.Findings, finding)
}

// conclude gives the verdict on all the findings and doubts. A planted leak that did not show in its
// own meter is a doubt.
func (o *outcome) conclude(planted *plantKind) {
	if planted != nil && !anyIn(planted.meter, o.Findings) {
		o.Doubts = append(o.Doubts, leaktest.Note{Meter: planted.meter, Text: "the planted leak was not caught"})
	}
	switch {
	case !o.Passed():
		o.Verdict = leaktest.Grew
	case len(o.Doubts) > 0:
		o.Verdict = leaktest.Inconclusive
	}
}
