package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/plateau/plateau/leaktest"
)

// A line is one scenario in JSON. It passes only if it is flat.
type line struct {
	Scenario         string             `json:"scenario"`
	Rounds           int                `json:"rounds"`
	Pass             bool               `json:"pass"`
	Verdict          leaktest.Verdict   `json:"verdict"`
	GoAllocsPerRound float64            `json:"go_allocs_per_round"`
	Growth           leaktest.Figures   `json:"growth"`
	Findings         []leaktest.Finding `json:"findings"`

	Windows                int                        `json:"windows"`
	OtherBytes             int64                      `json:"other_bytes"`
	DriverBytesPerPipeline *float64                   `json:"driver_c_heap_bytes_per_pipeline,omitempty"`
	DriverBytesPerRenderer *float64                   `json:"driver_c_heap_bytes_per_renderer,omitempty"`
	Sensitivity            map[leaktest.Meter]float64 `json:"sensitivity,omitempty"`
	Doubts                 []leaktest.Note            `json:"doubts,omitempty"`
	Unjudged               []leaktest.Note            `json:"unjudged,omitempty"`
	Notes                  []leaktest.Note            `json:"notes,omitempty"`
}

func printJSON(w io.Writer, o *outcome) error {
	return json.NewEncoder(w).Encode(line{
		Scenario: o.Name, Rounds: o.Rounds, Pass: o.Verdict == leaktest.Flat, Verdict: o.Verdict,
		GoAllocsPerRound: o.GoAllocsPerRound, Growth: o.Growth, Findings: o.Findings,
		Windows: o.Windows, OtherBytes: o.After.Device.Holders.Other,
		DriverBytesPerPipeline: o.DriverBytes["pipeline"], DriverBytesPerRenderer: o.DriverBytes["renderer"],
		Sensitivity: o.Sensitivity, Doubts: o.Doubts, Unjudged: o.Unjudged, Notes: o.Notes,
	})
}

// The columns have fixed widths, so that each row can be printed when its scenario ends.
const rowFormat = "%-11s %6v %7v %7v %11v %8v %9v %11v %11v %5v %7v %10v %9v  %s\n"

func printRow(w io.Writer, o *outcome, first bool) error {
	if first {
		fmt.Fprintf(w, "%s, %s\nThe least growth in a window, and Go allocations in a round:\n\n", o.Info.Device, o.Info.Driver)
		fmt.Fprintf(w, rowFormat, "scenario", "rounds", "records", "objects", "callback B", "device B", "Go heap B", "C heap B",
			"mapped B", "files", "threads", "goroutines", "Go allocs", "verdict")
	}
	g, verdict := o.Growth, string(o.Verdict)
	if o.Verdict == leaktest.Grew {
		verdict = "GREW"
	}
	_, err := fmt.Fprintf(w, rowFormat, o.Name, o.Rounds, g.Records, g.Objects, g.Callbacks, g.Device, g.GoHeap, g.CHeap,
		g.Mapped, g.Files, g.Threads, g.Goroutines, fmt.Sprintf("%.2f", o.GoAllocsPerRound), verdict)
	return err
}

// Remarks returns the notes on a scenario other than its findings.
func (o *outcome) Remarks() (remarks []string) {
	for _, doubt := range o.Doubts {
		remarks = append(remarks, "doubt about "+doubt.String())
	}
	for _, note := range o.Notes {
		remarks = append(remarks, "note on "+note.String())
	}
	return remarks
}

func printVerdict(w io.Writer, outcomes []*outcome) {
	for _, o := range outcomes {
		remarks := o.Remarks()
		if len(o.Findings)+len(remarks) > 0 {
			fmt.Fprintf(w, "\n%s\n", o.Name)
		}
		for _, finding := range o.Findings {
			fmt.Fprintf(w, "  leak in %s: %s\n", finding.Meter, finding)
		}
		for _, remark := range remarks {
			fmt.Fprintf(w, "  %s\n", remark)
		}
	}
	fmt.Fprintf(w, "\n%s\n", summary(outcomes))
}

func summary(outcomes []*outcome) string {
	var sentences []string
	if names := namesWith(leaktest.Grew, outcomes); len(names) > 0 {
		sentences = append(sentences, "Something grew in "+strings.Join(names, ", ")+".")
	}
	if names := namesWith(leaktest.Inconclusive, outcomes); len(names) > 0 {
		sentences = append(sentences, "The check was inconclusive in "+strings.Join(names, ", ")+".")
	}
	if sentences == nil {
		return fmt.Sprintf("Nothing grew: %d of %[1]d flat.", len(outcomes))
	}
	return strings.Join(sentences, " ")
}
