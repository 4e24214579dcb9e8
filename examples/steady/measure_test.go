package main

import (
	"strings"
	"testing"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/vkmem"
)

func flatOutcome() *outcome {
	return &outcome{Result: &leaktest.Result{Verdict: leaktest.Flat, Windows: 3, Rounds: 20}}
}

// growCHeap has a result's C heap grow by so many bytes a round.
func growCHeap(r *leaktest.Result, perRound int64) {
	r.Growth.CHeap = vkmem.Reading{Value: perRound * int64(r.Rounds), Available: true}
}

func TestWhatTheDriverKeepsIsSetApartAndHidesNoOtherLeak(t *testing.T) {
	o, control := flatOutcome(), flatOutcome().Result
	growCHeap(o.Result, 500+80)
	growCHeap(control, 80)
	control.Findings = []leaktest.Finding{{Meter: leaktest.CHeap, PerRound: 80}}
	o.addControl("pipeline", control)
	if o.conclude(nil); *o.DriverBytes["pipeline"] != 500 || o.Growth.CHeap.Value != 20*80 || o.Verdict != leaktest.Grew {
		t.Errorf("%v B a pipeline, %v B of growth, and %s", *o.DriverBytes["pipeline"], o.Growth.CHeap, o.Verdict)
	}
}

func TestDoubtInAControlIsNeverCalledFlat(t *testing.T) {
	doubted, grew := flatOutcome(), flatOutcome()
	doubted.addControl("renderer", &leaktest.Result{Doubts: []leaktest.Note{{Meter: leaktest.CHeap}}})
	doubted.conclude(nil)
	outcomes := []*outcome{flatOutcome(), doubted}
	if exitStatus(outcomes) != exitInconclusive || strings.Contains(summary(outcomes), "Nothing grew") {
		t.Errorf("exit %d: %s", exitStatus(outcomes), summary(outcomes))
	}
	grew.Verdict = leaktest.Grew
	if status := exitStatus(append(outcomes, grew)); status != exitGrew {
		t.Errorf("exit %d, though something grew", status)
	}
}

func TestAPlantThatMissesItsOwnMeterIsADoubt(t *testing.T) {
	for meter, doubts := range map[leaktest.Meter]int{leaktest.CHeap: 0, leaktest.Threads: 1} {
		o := flatOutcome()
		o.Findings = []leaktest.Finding{{Meter: leaktest.CHeap}}
		if o.conclude(&plantKind{meter: meter}); o.Verdict != leaktest.Grew || len(o.Doubts) != doubts {
			t.Errorf("a plant in %s is %s, with the doubts %v", meter, o.Verdict, o.Doubts)
		}
	}
}
