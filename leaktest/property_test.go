//go:build unix

package leaktest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
)

// A hoard keeps things of any meter, in storage that is reserved beforehand.
type hoard struct {
	*fake
	slices  [][]byte
	pages   []procmem.Pages
	files   []int
	threads []procmem.Thread
	quit    chan struct{}
	parked  sync.WaitGroup
}

func newHoard(t *testing.T) *hoard {
	const room = 20_000
	h := &hoard{fake: newFake(t), quit: make(chan struct{})}
	h.slices, h.pages, h.files, h.threads = make([][]byte, 0, room), make([]procmem.Pages, 0, room), make([]int, 0, room), make([]procmem.Thread, 0, room)
	h.blocks = make([]procmem.Block, 0, room)
	t.Cleanup(func() {
		for _, p := range h.pages {
			p.Unmap()
		}
		for _, file := range h.files {
			_ = syscall.Close(file)
		}
		procmem.EndThreads(h.threads)
		close(h.quit)
		h.parked.Wait()
	})
	return h
}

func (h *hoard) keep(m Meter, bytes int) {
	switch m {
	case Records:
		h.Make(ledger.Texture, h.valley, "kept", int64(bytes))
	case Objects:
		h.Set(func(d *meter.Device) { d.Objects[vk.KindSemaphore].Live++ })
	case Callbacks:
		h.Set(func(d *meter.Device) {
			d.Callbacks.LiveBytes += int64(bytes)
			d.Callbacks.Live[vk.KindDevice][1][5] += int64(bytes)
		})
	case Device:
		h.Set(func(d *meter.Device) { d.ReservedBytes += int64(bytes); d.SpareBytes += int64(bytes) })
	case GoHeap:
		h.slices = append(h.slices, make([]byte, bytes))
	case CHeap:
		h.blocks = append(h.blocks, procmem.Malloc(bytes))
	case Goroutines:
		h.parked.Go(func() { <-h.quit })
	case Mapped:
		pages, _ := procmem.Map(bytes)
		h.pages = append(h.pages, pages)
	case Files:
		file, _ := syscall.Open(os.DevNull, syscall.O_RDONLY, 0)
		h.files = append(h.files, file)
	default:
		thread, _ := procmem.StartThread()
		h.threads = append(h.threads, thread)
	}
}

// A growth keeps one thing every period rounds, up to a last round.
type growth struct {
	Meter                           Meter
	Bytes, Period, Phase, LastRound int
}

func (g growth) dueIn(round int) bool {
	return g.Period > 0 && round%g.Period == g.Phase && round <= g.LastRound
}

// A loop is a random game whose truth is known. It can be decided within its windows: a leak
// takes a step in the first three and four in all, and a cache is full three windows before the end.
type loop struct {
	Rounds, ExtraWindows    int // ExtraWindows is 0 for the default
	Leak, Cache             growth
	RingItems, RingBytes    int
	RingOfWarmUp, MixedRing bool
}

func randomLoop(random *rand.Rand) loop {
	l := loop{Rounds: []int{20, 50, 100}[random.IntN(3)]}
	windows := newSettings(l.Rounds, nil).dueWindows
	longestPeriod := (windows - 1) * l.Rounds / 4
	if random.IntN(5) == 0 {
		l.ExtraWindows = 10 + random.IntN(15)
		windows = 3 + l.ExtraWindows
		longestPeriod = windows * l.Rounds / 4
	} else {
		longestPeriod = min(longestPeriod, 3*l.Rounds)
	}
	draw := func(lastRound int) growth {
		g := growth{Meter: judgedMeters[random.IntN(len(judgedMeters))], Bytes: 16 << random.IntN(9), LastRound: lastRound}
		g.Bytes += random.IntN(g.Bytes)
		g.Period = []int{1, 1 + random.IntN(l.Rounds), 1 + random.IntN(longestPeriod)}[random.IntN(3)]
		switch g.Meter {
		case CHeap:
			// The C heap's noise is 1 KiB a window, and a leak is promised to show only above that.
			g.Bytes = max(g.Bytes, 1500*min(g.Period, l.Rounds)/l.Rounds)
		case Threads, Goroutines:
			g.Period = max(g.Period, 5)
		default:
		}
		g.Phase = random.IntN(g.Period)
		return g
	}
	if random.IntN(2) == 0 {
		l.Leak = draw(1 << 30)
	}
	if random.IntN(2) == 0 {
		l.Cache = draw(l.Rounds + random.IntN((windows-3)*l.Rounds))
	}
	if random.IntN(3) == 0 {
		l.RingItems, l.RingBytes = 100+random.IntN(6000), 16<<random.IntN(7)
		l.RingOfWarmUp, l.MixedRing = random.IntN(2) == 0, random.IntN(3) == 0
	}
	return l
}

func (l loop) play(t *testing.T, random *rand.Rand) *Result {
	h, ring := newHoard(t), make([][]byte, l.RingItems)
	item := func() int {
		if l.MixedRing {
			return l.RingBytes + random.IntN(l.RingBytes)
		}
		return l.RingBytes
	}
	fill := func() {
		for i := range ring {
			ring[i] = make([]byte, item())
		}
	}
	if !l.RingOfWarmUp {
		fill()
	}
	var options []Option
	if l.ExtraWindows > 0 {
		options = append(options, ExtraWindows(l.ExtraWindows))
	}
	return h.run(l.Rounds, func(f *fake) {
		if l.RingOfWarmUp && f.n == 1 {
			fill()
		}
		if len(ring) > 0 {
			ring[f.n%len(ring)] = make([]byte, item())
		}
		if l.Leak.dueIn(f.n) {
			h.keep(l.Leak.Meter, l.Leak.Bytes)
		}
		if l.Cache.dueIn(f.n) {
			h.keep(l.Cache.Meter, l.Cache.Bytes)
		}
	}, options...)
}

func TestRandomLoopsGetNoWrongVerdict(t *testing.T) {
	loops, inconclusive := 25, 0
	if os.Getenv("PLATEAU_SOAK") != "" {
		loops = 500
	}
	for seed := range loops {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 12))
			l := randomLoop(random)
			result := l.play(t, random)
			leaks := l.Leak.Period > 0 && result.Growth.Of(l.Leak.Meter).Available
			switch {
			case result.Verdict == Inconclusive:
				inconclusive++
				t.Logf("%+v: %s", l, result.Summary())
			case leaks != (result.Verdict == Grew), leaks && !names(result.Findings, l.Leak.Meter):
				t.Errorf("%+v: got %v and %s", l, result.Findings, result.Summary())
			}
		})
	}
	if t.Logf("%d of %d were inconclusive", inconclusive, loops); inconclusive > (loops+49)/50 {
		t.Fail()
	}
}

// names reports whether a meter is among findings or their consequences.
func names(findings []Finding, m Meter) bool {
	for _, f := range findings {
		if f.Meter == m || names(f.Consequences, m) {
			return true
		}
	}
	return false
}
