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

// A control follows its scenario, which has filled all but the one pipeline.
const controlWarmUpRounds = 8

// An outcome is what one scenario showed.
type outcome struct {
	*leaktest.Result
	Name, About string
	Info        render3d.Info
	// DriverBytesPerPipeline is the C heap that the driver keeps, where the scenario measures that.
	DriverBytesPerPipeline *float64
}

func failed(outcomes []*outcome) (names []string) {
	for _, o := range outcomes {
		if !o.Passed() {
			names = append(names, o.Name)
		}
	}
	return names
}

// measure plays a scenario on a renderer of its own, which it always closes.
func measure(s scenario, o *options) (out *outcome, err error) {
	set, err := openSet(o.model)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, set.close()) }()
	play, err := s.set(set)
	if err != nil {
		return nil, err
	}
	planted := newPlanted(o.plant, set.scope)
	defer planted.release()
	judge := func(play round, options ...leaktest.Option) (*leaktest.Result, error) {
		return leaktest.Run(set.renderer, cmp.Or(o.rounds, s.rounds),
			func() error { return errors.Join(play(), planted.leak()) },
			options...)
	}

	out = &outcome{Name: s.name, About: s.about, Info: set.renderer.Info()}
	if out.Result, err = judge(play, append(set.options, leaktest.WarmUp(s.warmUp))...); err != nil {
		return nil, err
	}
	if set.withoutPipelines != nil {
		control, err := judge(set.withoutPipelines, leaktest.WarmUp(controlWarmUpRounds))
		if err != nil {
			return nil, err
		}
		out.setDriverApart(control)
	}
	if other := cmp.Or(out.Before.Device.Holders.Other, out.After.Device.Holders.Other); other != 0 {
		what := fmt.Sprintf("%d B of device memory that no holder explains", other)
		out.Findings = append(out.Findings, leaktest.Finding{Meter: leaktest.Device, What: what})
	}
	return out, nil
}

// setDriverApart judges the C heap by a control, whose rounds are the same but build no pipeline.
// What the scenario grew beyond that is the driver's: Plateau takes C heap only through Vulkan
// objects and the callbacks, and those have meters of their own.
func (o *outcome) setDriverApart(control *leaktest.Result) {
	for _, finding := range control.Findings {
		if finding.Meter == leaktest.CHeap {
			o.Findings = append(o.Findings, finding)
		}
	}
	built := created(&o.After, "VkPipeline") - created(&o.Before, "VkPipeline")
	if !o.Growth.CHeap.Available || o.Info.Validation || built == 0 {
		return
	}
	kept := max(o.Growth.CHeap.Value-control.Growth.CHeap.Value, 0)
	o.DriverBytesPerPipeline = new(float64(kept) * float64(o.Windows) / float64(built))
	o.Growth.CHeap = control.Growth.CHeap
	text := fmt.Sprintf("the driver keeps %.0f B for each pipeline, which is left out; the rest is judged by the same rounds without new pipelines",
		*o.DriverBytesPerPipeline)
	o.Notes = slices.DeleteFunc(o.Notes, func(n leaktest.Note) bool { return n.Meter == leaktest.CHeap })
	o.Notes = append(o.Notes, leaktest.Note{Meter: leaktest.CHeap, Text: text})
}

// created counts the Vulkan objects of a type that were ever made.
func created(s *vkmem.Snapshot, objectType string) int64 {
	for _, count := range s.Objects {
		if count.Type == objectType {
			return count.Created
		}
	}
	return 0
}
