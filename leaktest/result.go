package leaktest

import (
	"strconv"
	"strings"

	"github.com/plateau/plateau/vkmem"
)

// A Meter is one measure of memory. Its value is its name in JSON and in messages.
type Meter string

// The meters. They overlap, so one leak often shows in several.
const (
	Records    Meter = "records"        // live records and pool capacity
	Objects    Meter = "objects"        // live Vulkan objects
	Callbacks  Meter = "callback_bytes" // host memory that the driver took through its callbacks
	Device     Meter = "device_bytes"   // device memory, used and reserved
	GoHeap     Meter = "go_bytes"       // Go heap kept alive
	CHeap      Meter = "c_heap_bytes"   // C heap in use
	Goroutines Meter = "goroutines"
	Footprint  Meter = "footprint_bytes" // what the system charges to the process; never judged
)

// Figures has a figure for each meter. In JSON it has the six that measure memory exactly
// enough to be judged, and one that is unavailable is null.
type Figures struct {
	Records    vkmem.Reading `json:"records"`
	Objects    vkmem.Reading `json:"objects"`
	Callbacks  vkmem.Reading `json:"callback_bytes"`
	Device     vkmem.Reading `json:"device_bytes"`
	GoHeap     vkmem.Reading `json:"go_bytes"`
	CHeap      vkmem.Reading `json:"c_heap_bytes"`
	Goroutines vkmem.Reading `json:"-"`
	Footprint  vkmem.Reading `json:"-"`
}

// Of is the figure for one meter.
func (f Figures) Of(m Meter) vkmem.Reading {
	if field := f.field(m); field != nil {
		return *field
	}
	return vkmem.Reading{}
}

func (f *Figures) field(m Meter) *vkmem.Reading {
	return map[Meter]*vkmem.Reading{
		Records: &f.Records, Objects: &f.Objects, Callbacks: &f.Callbacks, Device: &f.Device,
		GoHeap: &f.GoHeap, CHeap: &f.CHeap, Goroutines: &f.Goroutines, Footprint: &f.Footprint,
	}[m]
}

// A Sample is the level of each meter after some rounds. Records are the live ones, and device bytes the used.
type Sample struct {
	Figures
	// Round counts from the start of the warm-up.
	Round int `json:"round"`
	// Settled marks the readings that were judged, after the warm-up and after each window. The
	// rest were taken in passing, and have no figure for the Go heap, which needs a collection.
	Settled bool `json:"settled"`
}

// A Finding is one thing that keeps growing.
type Finding struct {
	Meter Meter `json:"meter"`
	// What names the thing, as in `texture "bark"` or "VkImageView".
	What string `json:"what"`
	// PerRound is the mean growth in a round, in the meter's unit.
	PerRound float64 `json:"per_round"`
	// Site is the first line outside the library, as in "herd.go:41", or "" if no Go line is known.
	Site string `json:"site"`
	// Scope names the scope that holds a resource.
	Scope string `json:"scope,omitempty"`
	// Stack has the calls that allocated Go heap, innermost first.
	Stack []string `json:"stack,omitempty"`
}

// String is one line, such as `actor "calf" in "valley": +1 a round, made at herd.go:41`,
// and then a line for each call of the Stack.
func (f Finding) String() string {
	s := f.What
	if f.Scope != "" {
		s += " in " + strconv.Quote(f.Scope)
	}
	s += ": +" + amount(f.Meter, f.PerRound) + " a round"
	if f.Site != "" {
		s += ", made at " + f.Site
	}
	return strings.Join(append([]string{s}, f.Stack...), "\n\t")
}

func amount(m Meter, n float64) string {
	s := strconv.FormatFloat(n, 'g', 3, 64)
	if n >= 100 {
		s = strconv.FormatFloat(n, 'f', 0, 64)
	}
	if strings.HasSuffix(string(m), "_bytes") {
		s += " B"
	}
	return s
}

// A Note is something worth knowing that is no failure: a one-time cost, a bounded cache,
// growth that stayed in doubt, or a meter that was not judged.
type Note struct {
	Meter Meter  `json:"meter"`
	Text  string `json:"text"`
}

// String is the meter and the text.
func (n Note) String() string { return string(n.Meter) + ": " + n.Text }

// A Result is what a check measured and concluded.
type Result struct {
	// After WarmUpRounds, the check played Windows windows of Rounds rounds each.
	WarmUpRounds int `json:"warm_up_rounds"`
	Windows      int `json:"windows"`
	Rounds       int `json:"rounds"`
	// Findings is empty, and not nil, if nothing leaks. Records come first, as the likely cause of the rest.
	Findings []Finding `json:"findings"`
	Notes    []Note    `json:"notes"`
	// Growth is the least growth in each of the last three windows, and never negative. For records
	// it is the larger of live and capacity, without chunks; for the device, of used and reserved.
	Growth Figures `json:"growth"`
	// GoAllocsPerRound is the mean over the whole process. Settling and measuring are left out, and
	// so is the first eighth of each window, which refills the sync.Pools that measuring emptied.
	GoAllocsPerRound float64 `json:"go_allocs_per_round"`
	// Samples has about sixteen for the warm-up and for each window, in order.
	Samples []Sample `json:"samples"`
	// Before is the snapshot after the warm-up, and After the one after the last window.
	Before vkmem.Snapshot `json:"before"`
	After  vkmem.Snapshot `json:"after"`
}

// Passed reports whether there are no findings.
func (r *Result) Passed() bool { return len(r.Findings) == 0 }
