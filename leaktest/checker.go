package leaktest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/trend"
	"github.com/plateau/plateau/vkmem"
)

// A subject is the part of a renderer that a check needs.
type subject interface {
	Root() vkmem.Scope
	Settle() error
}

// The heap profile's rate and the process's meters cannot serve two checks at once.
var turn sync.Mutex

const samplesPerWindow = 16

type checker struct {
	settings
	subject subject
	own     []*ledger.Ledger // the subject's
	round   func() error
	heap    goheap.Reader

	result              Result
	played              int
	allocations, probed uint64 // Go allocations, and the rounds that they were counted over
	readings            []*reading
	firstGoroutines     map[callsite.Frame]int64
	totals              census.Totals // scratch for samples
	memStats            runtime.MemStats
}

// A reading is all that is known after the warm-up, or after a window.
type reading struct {
	census.Totals
	Figures Figures
	groups  []ledger.Group
	heap    goheap.Reading
}

func run(s subject, rounds int, round func() error, options []Option) (*Result, error) {
	if rounds < 1 {
		return nil, fmt.Errorf("leaktest: a window needs at least 1 round, not %d", rounds)
	}
	if err := s.Root().Err(); err != nil {
		return nil, fmt.Errorf("leaktest: %w", err)
	}
	turn.Lock()
	defer turn.Unlock()
	// Each thread has malloc caches of its own, so a goroutine that wanders makes the C heap wander.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer ledger.TrackAll()()
	defer goheap.ProfileAll()()

	c := &checker{settings: newSettings(rounds, options), subject: s, round: round}
	c.own = []*ledger.Ledger{seal.Open(s.Root()).Ledger()}
	c.heap.Ignore = c.ignores
	c.result = Result{WarmUpRounds: c.warmUpRounds, Rounds: rounds, Samples: make([]Sample, 0, samplesPerWindow+1)}
	// The warm-up and the windows share one call, so that a line of the game has one stack in both.
	for n := c.warmUpRounds; ; n = rounds {
		if err := c.play(n); err != nil {
			return nil, err
		}
		if c.measure() {
			result := c.result // a copy, which lets the readings go
			return &result, nil
		}
	}
}

// play runs n rounds and settles. It allocates nothing of its own.
func (c *checker) play(n int) error {
	// Measuring empties the sync.Pools, and each processor refills its own when it first runs a round.
	firstCounted, stride := min(max(1, n/8), n-1), (n+samplesPerWindow-1)/samplesPerWindow
	var before uint64
	for i := range n {
		if i == firstCounted {
			before = c.mallocs()
		}
		if err := c.round(); err != nil {
			return fmt.Errorf("leaktest: round %d: %w", c.played+1, err)
		}
		c.played++
		if (i+1)%stride == 0 && i+1 < n {
			c.result.Samples = append(c.result.Samples, Sample{Figures: c.readFigures(&c.totals), Round: c.played})
		}
	}
	if len(c.readings) > 0 {
		c.allocations += c.mallocs() - before
		c.probed += uint64(n - firstCounted)
	}
	if err := c.subject.Settle(); err != nil {
		return fmt.Errorf("leaktest: settling after round %d: %w", c.played, err)
	}
	return nil
}

// Unlike runtime/metrics, ReadMemStats includes what each processor has not yet reported.
func (c *checker) mallocs() uint64 {
	runtime.ReadMemStats(&c.memStats)
	return c.memStats.Mallocs
}

func (c *checker) ledgers() []*ledger.Ledger {
	if c.shared {
		return c.own
	}
	return ledger.All()
}

func available(value int64) vkmem.Reading { return vkmem.Reading{Value: value, Available: true} }

func optional(value int64, ok bool) vkmem.Reading {
	if !ok {
		return vkmem.Reading{}
	}
	return available(value)
}

func (c *checker) readFigures(t *census.Totals) Figures {
	t.Read(c.ledgers())
	records, objects := t.Retained.Live, int64(0)
	for _, count := range t.Records {
		records += count.Live
	}
	for _, count := range t.Objects {
		objects += count.Live
	}
	return Figures{
		Records: available(records), Objects: available(objects), Device: available(t.UsedBytes),
		Callbacks: optional(t.Callbacks.LiveBytes, t.HasCallbacks), Goroutines: available(int64(runtime.NumGoroutine())),
		CHeap: optional(procmem.CHeapBytes()), Footprint: optional(procmem.FootprintBytes()),
	}
}

// measure takes a reading, and reports whether the check is over. Whatever a check allocates
// between windows is allocated beneath this function, which is how it is told from the game's.
func (c *checker) measure() (done bool) {
	// The collections come first. They close the runtime's block for tiny objects,
	// in which one of ours would otherwise keep the game's garbage alive.
	heap := c.heap.Read()
	r := &reading{heap: heap}
	r.Figures = c.readFigures(&r.Totals)
	r.Figures.GoHeap = available(0)
	for _, bytes := range heap.Bytes {
		r.Figures.GoHeap.Value += bytes
	}
	for _, l := range c.ledgers() {
		for _, g := range l.Groups() {
			// A reading outlives the names that a round makes, and must not keep the game's own alive.
			g.Name, g.Scope = strings.Clone(g.Name), strings.Clone(g.Scope)
			r.groups = append(r.groups, g)
		}
	}
	result := &c.result
	result.Windows = len(c.readings)
	c.readings = append(c.readings, r)
	result.Samples = slices.Grow(append(result.Samples, Sample{r.Figures, c.played, true}), samplesPerWindow)

	if c.shared {
		c.subject.Root().ReadSnapshot(&result.After)
	} else {
		vkmem.ReadSnapshot(&result.After)
	}
	if result.Windows == 0 {
		result.Before, c.firstGoroutines = result.After, goheap.Goroutines()
	}
	if r.Validation {
		c.unjudged[CHeap] = "as the validation layer grows it"
	}
	if result.Windows < trend.MinWindows {
		return false
	}
	result.GoAllocsPerRound = float64(c.allocations) / float64(c.probed)
	return c.conclude(result.Windows-trend.MinWindows >= c.extraWindows)
}

const (
	inPlay    = "/leaktest.(*checker).play"
	inMeasure = "/leaktest.(*checker).measure"
	inTracker = "/ledger.(*Ledger).internStack" // keeps each of the program's call stacks once
)

func find(frames []callsite.Frame, function string) int {
	return slices.IndexFunc(frames, func(f callsite.Frame) bool { return strings.HasSuffix(f.Function, function) })
}

func (c *checker) ignores(frames []callsite.Frame) bool {
	return find(frames, inMeasure) >= 0 || find(frames, inTracker) >= 0 || c.shared && find(frames, inPlay) < 0
}
