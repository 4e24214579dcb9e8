package leaktest

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/trend"
	"github.com/plateau/plateau/vkmem"
)

// A subject is the part of a renderer that a check needs.
type subject interface {
	Root() vkmem.Scope
	Settle() error
	// waitForDevice returns when the driver is idle.
	waitForDevice()
}

// The heap profile's rate and the process's meters cannot serve two checks at once.
var turn sync.Mutex

const samplesPerWindow = 16

type checker struct {
	settings
	subject subject
	own     []*ledger.Ledger // the subject's
	round   func() error

	heap        goheap.Reader
	gauges      gaugeSet
	heapGauges  map[*goheap.Stack]*gauge
	recordCalls map[*uintptr]gameCalls // by the first address of the ledger's copy of a stack
	readings    []*reading
	family      family
	sections    sections
	mappings    mappingProbe
	cacheBytes  int64 // of the C heap, in the caches of threads that were first filled after the check began

	result              Result
	played              int
	allocations, probed uint64 // Go allocations, and the rounds that they were counted over
	windowBegan         time.Time
	totals              census.Totals // scratch for samples
	memStats            runtime.MemStats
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
	fillMallocCaches()
	defer ledger.TrackAll()()
	defer goheap.ProfileAll()()

	c := &checker{settings: newSettings(rounds, options), subject: s, round: round}
	c.own = []*ledger.Ledger{seal.Open(s.Root()).Ledger()}
	c.heap.Ignore, c.sections.idle = ignored, s.waitForDevice
	c.gauges.byOrigin, c.heapGauges, c.recordCalls = map[origin]*gauge{}, map[*goheap.Stack]*gauge{}, map[*uintptr]gameCalls{}
	if !c.shared {
		playing.Store(&c.sections)
		defer playing.Store(nil)
	}
	c.result = Result{WarmUpRounds: c.warmUpRounds, Rounds: rounds, Samples: make([]Sample, 0, samplesPerWindow+1)}
	// The warm-up and the windows share one call, so that a line of the game has one stack in both.
	for n := c.warmUpRounds; ; n = rounds {
		if err := c.play(n); err != nil {
			return nil, err
		}
		if c.measure() {
			result := c.result // a copy, which lets the readings go
			if c.strict && result.Verdict == Inconclusive {
				return &result, ErrInconclusive
			}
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
		c.mappings.sample()
		if (i+1)%stride == 0 && i+1 < n {
			c.result.Samples = append(c.result.Samples, Sample{Figures: c.readFigures(&c.totals), Round: c.played})
		}
	}
	if len(c.readings) > 0 {
		c.allocations += c.mallocs() - before
		c.probed += uint64(n - firstCounted)
	}
	if err := c.settle(); err != nil {
		return fmt.Errorf("leaktest: settling after round %d: %w", c.played, err)
	}
	return nil
}

// settle settles the renderer, and again while the C heap stands far above its last reading. On a
// busy machine, a driver's thread may not yet have let go of a released shader.
func (c *checker) settle() (err error) {
	const mostTries, farBytes = 12, 128 << 10
	for range mostTries {
		err = c.subject.Settle()
		if err != nil || len(c.readings) == 0 || c.unjudged[CHeap] != "" ||
			readNative(CHeap).Value-c.cacheBytes < c.readings[len(c.readings)-1].Figures.CHeap.Value+farBytes {
			break
		}
	}
	return err
}

// Unlike runtime/metrics, ReadMemStats includes what each processor has not yet reported.
func (c *checker) mallocs() uint64 {
	runtime.ReadMemStats(&c.memStats)
	return c.memStats.Mallocs
}

// measure takes a reading, and reports whether the check is over. Whatever a check allocates
// between windows is allocated beneath this function, which is how it is told from the game's.
func (c *checker) measure() (done bool) {
	r, result := c.read(), &c.result
	result.Windows = len(c.readings)
	c.readings = append(c.readings, r)
	result.Samples = slices.Grow(append(result.Samples, Sample{r.Figures, c.played, true}), samplesPerWindow)
	if c.shared {
		c.subject.Root().ReadSnapshot(&result.After)
	} else {
		vkmem.ReadSnapshot(&result.After)
	}
	if result.Windows == 0 {
		result.Before = result.After
	}
	if r.Validation {
		c.unjudged[CHeap] = "as the validation layer grows it"
	}
	if result.Windows >= trend.MinWindows && c.conclude() {
		result.GoAllocsPerRound = float64(c.allocations) / float64(c.probed)
		return true
	}

	first := c.readings[0].Figures
	if c.shared {
		c.pause(time.Since(c.windowBegan))
	} else {
		c.sections.watch(first, r.Figures, result.Rounds)
		c.mappings.on, c.mappings.level = r.Figures.Mapped.Value > first.Mapped.Value, r.Figures.Mapped.Value
	}
	c.windowBegan = time.Now()
	return false
}
