package main

import (
	"testing"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/vkmem"
)

func TestWhatTheDriverKeepsForPipelinesIsSetApartAndHidesNoOtherLeak(t *testing.T) {
	grew := func(bytes int64) leaktest.Figures {
		return leaktest.Figures{CHeap: vkmem.Reading{Value: bytes, Available: true}}
	}
	o := &outcome{Result: &leaktest.Result{Windows: 3, Rounds: 20, Growth: grew(20 * (500 + 80))}}
	o.Before.Objects[0] = vkmem.ObjectCount{Type: "VkPipeline", Created: 7}
	o.After.Objects[0] = vkmem.ObjectCount{Type: "VkPipeline", Created: 67}
	o.setDriverApart(&leaktest.Result{Growth: grew(20 * 80), Findings: []leaktest.Finding{{Meter: leaktest.CHeap, PerRound: 80}}})
	if *o.DriverBytesPerPipeline != 500 || o.Growth.CHeap.Value != 20*80 || o.Passed() {
		t.Errorf("%v B a pipeline, %v B of growth, and %v", *o.DriverBytesPerPipeline, o.Growth.CHeap, o.Findings)
	}
}
