package debugmem

import (
	"io"
	"time"

	"github.com/google/pprof/profile"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/ledger"
)

// WriteProfile writes the live resources as a pprof profile, with the sample types "records" and
// "device_bytes" and the labels "kind", "name" and "scope". Each stack ends in the resource itself.
// Above it is the call stack that made it, if tracking was on.
//
// Two profiles show what grew between them:
//
//	go tool pprof -top -cum -lines -diff_base before.pprof after.pprof
func WriteProfile(w io.Writer) error {
	p := &profile.Profile{
		SampleType:        []*profile.ValueType{{Type: "records", Unit: "count"}, {Type: "device_bytes", Unit: "bytes"}},
		DefaultSampleType: "device_bytes",
		PeriodType:        &profile.ValueType{Type: "space", Unit: "bytes"},
		Period:            1,
		TimeNanos:         time.Now().UnixNano(),
		// Saying that the symbols are present stops pprof from looking for the binary.
		Mapping: []*profile.Mapping{{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}},
	}
	locations := map[callsite.Frame]*profile.Location{}
	locate := func(f callsite.Frame) *profile.Location {
		if locations[f] == nil {
			id := uint64(len(p.Location) + 1)
			function := &profile.Function{ID: id, Name: f.Function, Filename: f.File}
			locations[f] = &profile.Location{ID: id, Mapping: p.Mapping[0], Line: []profile.Line{{Function: function, Line: int64(f.Line)}}}
			p.Function, p.Location = append(p.Function, function), append(p.Location, locations[f])
		}
		return locations[f]
	}
	for _, l := range ledger.All() {
		for _, g := range l.Groups() {
			sample := &profile.Sample{
				Value:    []int64{g.Count, g.DeviceBytes},
				Label:    map[string][]string{"kind": {g.Kind.String()}, "name": {g.Name}, "scope": {g.Scope}},
				Location: []*profile.Location{locate(callsite.Frame{Function: g.What()})},
			}
			for _, f := range callsite.Frames(g.Stack) {
				sample.Location = append(sample.Location, locate(f))
			}
			p.Sample = append(p.Sample, sample)
		}
	}
	return p.Write(w)
}
