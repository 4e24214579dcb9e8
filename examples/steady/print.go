package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/plateau/plateau/leaktest"
)

// A line is one scenario in JSON.
type line struct {
	Scenario         string             `json:"scenario"`
	Rounds           int                `json:"rounds"`
	Pass             bool               `json:"pass"`
	GoAllocsPerRound float64            `json:"go_allocs_per_round"`
	Growth           leaktest.Figures   `json:"growth"`
	Findings         []leaktest.Finding `json:"findings"`

	Windows                int             `json:"windows"`
	OtherBytes             int64           `json:"other_bytes"`
	DriverBytesPerPipeline *float64        `json:"driver_c_heap_bytes_per_pipeline,omitempty"`
	Notes                  []leaktest.Note `json:"notes,omitempty"`
}

func printJSON(w io.Writer, o *outcome) error {
	return json.NewEncoder(w).Encode(line{
		Scenario: o.Name, Rounds: o.Rounds, Pass: o.Passed(), GoAllocsPerRound: o.GoAllocsPerRound, Growth: o.Growth, Findings: o.Findings,
		Windows: o.Windows, OtherBytes: o.After.Device.Holders.Other, DriverBytesPerPipeline: o.DriverBytesPerPipeline, Notes: o.Notes,
	})
}

// The columns have fixed widths, so that each row can be printed when its scenario ends.
const rowFormat = "%-12s %7v %8v %8v %12v %10v %10v %12v %10v  %s\n"

func printRow(w io.Writer, o *outcome, first bool) error {
	if first {
		fmt.Fprintf(w, "%s, %s\nThe least growth in a window, and Go allocations in a round:\n\n", o.Info.Device, o.Info.Driver)
		fmt.Fprintf(w, rowFormat, "scenario", "rounds", "records", "objects", "callback B", "device B", "Go heap B", "C heap B", "Go allocs", "verdict")
	}
	g := o.Growth
	_, err := fmt.Fprintf(w, rowFormat, o.Name, o.Rounds, g.Records, g.Objects, g.Callbacks, g.Device, g.GoHeap, g.CHeap,
		fmt.Sprintf("%.2f", o.GoAllocsPerRound), o.Verdict())
	return err
}

// Verdict is the outcome in a word.
func (o *outcome) Verdict() string {
	if o.Passed() {
		return "flat"
	}
	return "GREW"
}

func printVerdict(w io.Writer, outcomes []*outcome) {
	for _, o := range outcomes {
		if len(o.Findings)+len(o.Notes) > 0 {
			fmt.Fprintf(w, "\n%s\n", o.Name)
		}
		for _, finding := range o.Findings {
			fmt.Fprintf(w, "  leak in %s: %s\n", finding.Meter, finding)
		}
		for _, note := range o.Notes {
			fmt.Fprintf(w, "  note on %s\n", note)
		}
	}
	fmt.Fprintf(w, "\n%s\n", summary(outcomes))
}

func summary(outcomes []*outcome) string {
	if names := failed(outcomes); len(names) > 0 {
		return "Something grew in " + strings.Join(names, ", ") + "."
	}
	return fmt.Sprintf("Nothing grew: %d of %[1]d flat.", len(outcomes))
}
