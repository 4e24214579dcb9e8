package leaktest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/vkmem"
)

// A Meter is one measure of memory. Its value is its name in JSON and in messages.
type Meter string

// The meters. They overlap, so one leak often has consequences in several.
const (
	Records    Meter = "records"        // live records and pool capacity
	Objects    Meter = "objects"        // live Vulkan objects
	Callbacks  Meter = "callback_bytes" // host memory that the driver took through its callbacks
	Device     Meter = "device_bytes"   // device memory, used and reserved
	GoHeap     Meter = "go_bytes"       // Go heap kept alive
	CHeap      Meter = "c_heap_bytes"   // C heap in use
	Goroutines Meter = "goroutines"
	Mapped     Meter = "mapped_bytes"    // memory mapped by the program and its libraries, but not by Go or malloc
	Files      Meter = "files"           // open descriptors, or handles on Windows
	Threads    Meter = "threads"         // threads that the Go runtime did not start
	Footprint  Meter = "footprint_bytes" // what the system charges to the process; never judged
)

// Figures has a figure for each meter. In JSON it has those that are exact
// enough to be judged, and one that is unavailable is null.
type Figures struct {
	Records    vkmem.Reading `json:"records"`
	Objects    vkmem.Reading `json:"objects"`
	Callbacks  vkmem.Reading `json:"callback_bytes"`
	Device     vkmem.Reading `json:"device_bytes"`
	GoHeap     vkmem.Reading `json:"go_bytes"`
	CHeap      vkmem.Reading `json:"c_heap_bytes"`
	Goroutines vkmem.Reading `json:"goroutines"`
	Footprint  vkmem.Reading `json:"-"`
	Mapped     vkmem.Reading `json:"mapped_bytes"`
	Files      vkmem.Reading `json:"files"`
	Threads    vkmem.Reading `json:"threads"`
}

// Of is the figure for one meter.
func (f Figures) Of(m Meter) vkmem.Reading {
	if field := f.field(m); field != nil {
		return *field
	}
	return vkmem.Reading{}
}

func (f *Figures) field(m Meter) *vkmem.Reading {
	meters := [...]Meter{Records, Objects, Callbacks, Device, GoHeap, CHeap, Goroutines, Footprint, Mapped, Files, Threads}
	fields := [...]*vkmem.Reading{
		&f.Records, &f.Objects, &f.Callbacks, &f.Device, &f.GoHeap, &f.CHeap, &f.Goroutines, &f.Footprint, &f.Mapped, &f.Files, &f.Threads,
	}
	if i := slices.Index(meters[:], m); i >= 0 {
		return fields[i]
	}
	return nil
}

// A Sample is the level of each meter after some rounds. Records are the live ones, and device bytes the used.
type Sample struct {
	Figures
	// Round counts from the start of the warm-up.
	Round int `json:"round"`
	// Settled marks the readings that were judged, after the warm-up and after each window. The
	// rest were taken in passing, and have no figure for the Go heap, mappings, files or threads.
	Settled bool `json:"settled"`
}

// A Finding is one leak: a thing that keeps growing, and that nothing else explains.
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
	// Stack has the calls that made a record or allocated Go heap, innermost first. For a
	// goroutine it has the calls that it is in, and then its go statement.
	Stack []string `json:"stack,omitempty"`
	// Section names the [Section] of the round in which growth with no Go line came.
	Section string `json:"section,omitempty"`
	// Consequences are what grows with it: what it keeps alive, and its effects
	// on other meters.
	Consequences []Finding `json:"consequences,omitempty"`
	// Advice says what to look for.
	Advice string `json:"advice,omitempty"`
}

// String begins with a line such as `actor "calf" in "valley": +1 a round, made at herd.go:41`.
// Indented lines follow for the Stack, the Consequences and the Advice.
func (f Finding) String() string {
	s := f.What
	if f.Scope != "" {
		s += " in " + strconv.Quote(f.Scope)
	}
	s += ": +" + amount(f.Meter, f.PerRound) + " a round"
	if f.Site != "" {
		s += ", made at " + f.Site
	}
	if f.Section != "" {
		s += ", in section " + strconv.Quote(f.Section)
	}
	lines := append([]string{s}, f.Stack...)
	// The renderer's own tables and the driver's memory can be dozens of lines that say nothing new.
	const mostEchoes = 6
	sites, echoes := map[string]bool{"": true, f.Site: true}, 0
	for _, c := range f.Consequences {
		if sites[c.Site] && c.Stack == nil {
			if echoes++; echoes > mostEchoes {
				continue
			}
		}
		sites[c.Site] = true
		lines = append(lines, "with it, in "+string(c.Meter)+": "+strings.ReplaceAll(c.String(), "\n", "\n\t"))
	}
	if echoes > mostEchoes {
		lines = append(lines, fmt.Sprintf("with it, %d more", echoes-mostEchoes))
	}
	if f.Advice != "" {
		lines = append(lines, f.Advice)
	}
	return strings.Join(lines, "\n\t")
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

// A Verdict is what a check concluded.
type Verdict string

// The verdicts.
const (
	Flat         Verdict = "flat"         // nothing grew, or what grew has levelled off
	Grew         Verdict = "grew"         // there are findings
	Inconclusive Verdict = "inconclusive" // there are no findings, but some growth stayed in doubt
)

// A Result is what a check measured and concluded.
type Result struct {
	// After WarmUpRounds, the check played Windows windows of Rounds rounds each.
	WarmUpRounds int `json:"warm_up_rounds"`
	Windows      int `json:"windows"`
	Rounds       int `json:"rounds"`
	// Findings is empty, and not nil, if nothing leaks. Records come first.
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

	Verdict Verdict `json:"verdict"`
	// Doubts has the growth that could be told neither from a leak nor from a cost with a bound.
	Doubts []Note `json:"doubts,omitempty"`
	// Unjudged has each meter that did not count towards the verdict, with the
	// reason. These are among the Notes too.
	Unjudged []Note `json:"unjudged,omitempty"`
	// Sensitivity has, for each meter that was judged, the least growth in a round that this check would have seen.
	Sensitivity map[Meter]float64 `json:"sensitivity"`
}

// Passed reports whether there are no findings. An inconclusive result has none.
func (r *Result) Passed() bool { return len(r.Findings) == 0 }

// Summary gives the verdict and the doubts. For a flat result it says how small a leak each meter
// would have caught, and which meters were not judged.
func (r *Result) Summary() string {
	lines := []string{fmt.Sprintf("%s after %d windows of %d rounds", r.Verdict, r.Windows, r.Rounds)}
	for _, doubt := range r.Doubts {
		lines = append(lines, "in doubt: "+doubt.String())
	}
	var caught, unjudged []string
	for _, m := range judgedMeters {
		if least, judged := r.Sensitivity[m]; judged {
			caught = append(caught, string(m)+" "+amount(m, least))
		} else {
			unjudged = append(unjudged, string(m))
		}
	}
	if r.Verdict == Flat {
		lines = append(lines, "it would have caught a leak this small, in a round: "+strings.Join(caught, ", "))
	}
	if len(unjudged) > 0 {
		lines = append(lines, "not judged: "+strings.Join(unjudged, ", "))
	}
	return strings.Join(lines, "\n\t")
}
