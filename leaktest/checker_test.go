package leaktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/vkmem"
)

// A fake is a renderer with no driver, and a place to keep leaks.
type fake struct {
	*ledgertest.Host
	t      *testing.T
	valley ledger.Handle
	n      int // the round, from 1
	file   string
	line   int

	nodes   *node
	slice   []int64
	table   map[int]int
	blocks  []procmem.Block
	handles []ledger.Handle
}

type node struct {
	next    *node
	payload *[64]byte
}

func fullRing() []*[64]byte {
	ring := make([]*[64]byte, 5000)
	for i := range ring {
		ring[i] = new([64]byte)
	}
	return ring
}

func newFake(t *testing.T) *fake {
	f := &fake{Host: ledgertest.New(t, ledger.Options{}), t: t, table: map[int]int{}, blocks: make([]procmem.Block, 0, 4000)}
	f.valley = f.Ledger.Root().NewScope("valley")
	t.Cleanup(func() {
		for _, b := range f.blocks {
			b.Free()
		}
	})
	return f
}

func (f *fake) Root() (root vkmem.Scope) {
	seal.Fill(&root, f.Ledger.Root())
	return root
}

func (f *fake) Settle() error { return nil }

func (f *fake) waitForDevice() {}

// here marks its caller's line as the one to be blamed.
func (f *fake) here() *fake {
	if f.line == 0 {
		_, f.file, f.line, _ = runtime.Caller(1)
	}
	return f
}

func (f *fake) site() string {
	if f.line == 0 {
		return ""
	}
	return fmt.Sprintf("leaktest/%s:%d", filepath.Base(f.file), f.line)
}

func (f *fake) run(rounds int, round func(*fake), options ...Option) *Result {
	f.t.Helper()
	result, err := run(f, rounds, func() error { f.n++; round(f); return nil }, options)
	if err != nil {
		f.t.Fatal(err)
	}
	return result
}

type plant struct {
	meter    Meter
	what     string
	perRound float64 // 0 if it comes in uneven steps
	rounds   int
	round    func(*fake)
}

func (p plant) matchesRate(got float64) bool {
	if p.meter == CHeap {
		// malloc adds a header, and at times a remainder too small to split off.
		return got >= p.perRound && got < 2*p.perRound
	}
	return p.perRound == 0 || math.Abs(got-p.perRound) <= 0.15*p.perRound
}

func plants(t *testing.T) map[string]plant {
	done := make(chan struct{})
	var started sync.WaitGroup
	t.Cleanup(func() { close(done); started.Wait() })
	wait := func() { <-done; started.Done() }
	ring := fullRing()
	all := map[string]plant{
		"scope": {Records, `scope "cave"`, 1, 50, func(f *fake) { f.here().valley.NewScope("cave") }},
		"actor that keeps its model": {Records, `actor "calf"`, 1, 50, func(f *fake) {
			model, slot, _ := f.Tables[ledger.Model].Create(f.valley, "calf")
			_, _, _ = f.here().Tables[ledger.Actor].CreateLike(f.valley, f.Tables[ledger.Model], slot)
			f.Tables[ledger.Model].Hold(slot)
			model.Release()
		}},
		"retained handle": {Records, `retained texture "atlas"`, 1, 50, func(f *fake) {
			atlas := f.Make(ledger.Texture, f.valley, "atlas", 0)
			_, _ = atlas.Retain(f.here().valley)
			atlas.Release()
		}},
		"generated names": {Records, `and others`, 1, 50, func(f *fake) { _, _, _ = f.here().Tables[ledger.Mesh].Create(f.valley, fmt.Sprint("rock ", f.n)) }},
		"one round in a hundred": {Records, `actor "calf"`, 0.01, 25, func(f *fake) {
			if calf, _, _ := f.here().Tables[ledger.Actor].Create(f.valley, "calf"); f.n%100 != 60 {
				calf.Release()
			}
		}},
		"scope with its contents": {Records, `scope "cave"`, 1, 50, func(f *fake) {
			cave := f.here().valley.NewScope("cave")
			f.Make(ledger.Texture, cave, "moss", 64)
			f.Make(ledger.Actor, cave.NewScope("nook"), "bat", 0)
		}},
		"spawn function": {Records, `actor "arrow"`, 1, 50, func(f *fake) {
			spawn := func() ledger.Handle { h, _, _ := f.here().Tables[ledger.Actor].Create(f.valley, "arrow"); return h }
			spawn().Release()
			spawn()
		}},
		"beside an unloading level": {Records, `texture "decal"`, 1, 50, func(f *fake) {
			for f.n == 1 && len(f.handles) < 300 {
				f.handles = append(f.handles, f.Make(ledger.Texture, f.valley, "tile", 64))
			}
			if f.n <= len(f.handles) {
				f.handles[f.n-1].Release()
			}
			_, _, _ = f.here().Tables[ledger.Texture].Create(f.valley, "decal")
		}},
		"beside a ring": {GoHeap, "leaktest.plants", 16, 50, func(f *fake) {
			ring[f.n%len(ring)] = new([64]byte)
			f.here().nodes = &node{next: f.nodes}
		}},
		"structure of several lines": {GoHeap, "leaktest.plants", 64, 50, func(f *fake) {
			f.nodes = &node{next: f.nodes}
			f.here().nodes.payload = new([64]byte)
		}},
		"growing mesh": {Device, `device memory of mesh "trail"`, 12, 50, func(f *fake) {
			if f.n == 1 {
				_, _, _ = f.here().Tables[ledger.Mesh].Create(f.valley, "trail")
			}
			_ = f.Tables[ledger.Mesh].Charge(0, int64(12*f.n))
		}},
		"object": {Objects, "VkImageView", 1, 50, func(f *fake) { f.Set(func(d *meter.Device) { d.Objects[vk.KindImageView].Live++ }) }},
		"callback bytes": {Callbacks, "VkSampler, in object scope, in pieces of up to 64 B", 40, 50, func(f *fake) {
			f.Set(func(d *meter.Device) { d.Callbacks.LiveBytes += 40; d.Callbacks.Live[vk.KindSampler][1][2] += 40 })
		}},
		"staging": {Device, "for staging", 256, 50, func(f *fake) {
			f.Set(func(d *meter.Device) { d.ReservedBytes += 256; d.UsedBytes += 256; d.HolderBytes[meter.Staging] += 256 })
		}},
		"spare blocks":    {Device, "reserved", 256, 50, func(f *fake) { f.Set(func(d *meter.Device) { d.ReservedBytes += 256; d.SpareBytes += 256 }) }},
		"16 B of Go heap": {GoHeap, "leaktest.plants", 16, 50, func(f *fake) { f.here().nodes = &node{next: f.nodes} }},
		"doubling slice":  {GoHeap, "leaktest.plants", 0, 20, func(f *fake) { f.here().slice = append(f.slice, 1) }},
		"long slice":      {GoHeap, "leaktest.plants", 0, 5000, func(f *fake) { f.here().slice = append(f.slice, 1) }},
		"growing map":     {GoHeap, "leaktest.plants", 0, 200, func(f *fake) { f.here().table[f.n] = 1 }},
		"large map":       {GoHeap, "leaktest.plants", 0, 5000, func(f *fake) { f.here().table[f.n] = 1 }},
		"goroutine":       {Goroutines, "started by leaktest.plants", 1, 50, func(f *fake) { f.here(); started.Add(1); go wait() }},
	}
	if _, ok := procmem.CHeapBytes(); ok {
		all["64 B of C heap"] = plant{CHeap, "C heap", 64, 20, func(f *fake) { f.blocks = append(f.blocks, procmem.Malloc(64)) }}
	}
	for k := ledger.Texture; k < ledger.Chunk; k++ {
		all[k.String()] = plant{Records, k.String() + ` "lost"`, 1, 50, func(f *fake) {
			f.Make(k, f.valley, "tidy", 0).Release()
			_, _, _ = f.here().Tables[k].Create(f.valley, "lost")
		}}
	}
	return all
}

func TestEachPlantedLeakIsOneFindingInItsMeterAtItsLine(t *testing.T) {
	for name, p := range plants(t) {
		t.Run(name, func(t *testing.T) {
			f := newFake(t)
			result := f.run(p.rounds, p.round)
			if len(result.Findings) != 1 || result.Verdict != Grew {
				t.Fatalf("want one finding; got %v and %s", result.Findings, result.Summary())
			}
			if got := result.Findings[0]; got.Meter != p.meter || !strings.Contains(got.What, p.what) || got.Site != f.site() ||
				!p.matchesRate(got.PerRound) || (got.Site == "") != (got.Stack == nil) || got.Advice == "" {
				t.Errorf("want %s at %q, +%v a round in %s; got %v and %v", p.what, f.site(), p.perRound, p.meter, result.Findings, result.Notes)
			}
		})
	}
}

var (
	sink    []byte
	buffers = sync.Pool{New: func() any { return new([4096]byte) }}
)

func TestCleanRoundsPassAndSayWhatLevelledOff(t *testing.T) {
	ring, words := fullRing(), make([][]byte, 5000)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range words {
		words[i] = make([]byte, 20+random.IntN(3000))
	}
	for name, c := range map[string]struct {
		note  string
		round func(*fake)
	}{
		"garbage and pools": {"", func(f *fake) {
			var group sync.WaitGroup
			for range 8 {
				group.Go(func() { buffers.Put(buffers.Get()) })
			}
			group.Wait()
			sink = fmt.Append(nil, f.n%10)
			f.Make(ledger.Actor, f.valley, "calf", 0).Release()
		}},
		"chunks beneath their cap": {"", func(f *fake) {
			if f.n == 1 {
				full := f.valley.NewScope("full")
				for range 2000 {
					f.Make(ledger.Chunk, full, "", 0)
				}
				full.Release()
			}
			f.Make(ledger.Chunk, f.valley, "", 0)
		}},
		"bounded cache": {"grew by 500 and levelled off: a bounded cache", func(f *fake) {
			if f.n <= 600 {
				f.Make(ledger.Texture, f.valley, "glyph", 0)
			}
		}},
		"one-time cost": {"grew by 8192 B and levelled off: a one-time cost", func(f *fake) {
			if f.n == 250 {
				f.slice = make([]int64, 1024)
			}
		}},
		"ring of mixed sizes": {"replace objects", func(f *fake) { words[f.n%len(words)] = make([]byte, 20+random.IntN(3000)) }},
		"ring filled by another line": {"replace objects", func(f *fake) {
			if f.n == 1 {
				ring = fullRing()
			}
			ring[f.n%len(ring)] = new([64]byte)
		}},
		"records replaced from another line": {"levelled off", func(f *fake) {
			for len(f.handles) < 1500 {
				f.handles = append(f.handles, f.Make(ledger.Texture, f.valley, "placeholder", 64))
			}
			f.handles[f.n%1500].Release()
			f.handles[f.n%1500] = f.Make(ledger.Texture, f.valley, "portrait", 64)
		}},
		"the renderer's own pipelines": {"", func(f *fake) {
			if f.n%200 == 0 {
				f.Set(func(d *meter.Device) { d.CachedObjects++; d.Objects[vk.KindPipeline].Live++ })
			}
		}},
		"ring filled before the check": {"replace objects", func(f *fake) { ring[f.n%len(ring)] = new([64]byte) }},
	} {
		t.Run(name, func(t *testing.T) {
			if result := newFake(t).run(100, c.round); result.Verdict != Flat || !strings.Contains(fmt.Sprint(result.Notes), c.note) {
				t.Errorf("want a pass with %q; got %v, %v and %s", c.note, result.Findings, result.Notes, result.Summary())
			}
		})
	}
}

func TestResultHasGrowthAllocationsAndSamples(t *testing.T) {
	f := newFake(t)
	f.Set(func(d *meter.Device) { d.HasCallbacks, d.Validation = false, true })
	result := f.run(100, func(f *fake) {
		sink = make([]byte, 64)
		f.Set(func(d *meter.Device) { d.Objects[vk.KindBuffer].Live += 2 })
	}, WarmUp(7), ReportOnly(Objects), ExtraWindows(0))

	growth, _ := json.Marshal(result.Growth)
	if want := `{"records":0,"objects":200,"callback_bytes":null,"device_bytes":0,"go_bytes":0,"c_heap_bytes":`; !strings.HasPrefix(string(growth), want) {
		t.Errorf("got %s, want %s…", growth, want)
	}
	notes := fmt.Sprint(result.Notes)
	if !result.Passed() || !strings.Contains(notes, "objects: not judged") || !strings.Contains(notes, "callback_bytes: unavailable") {
		t.Errorf("got %v and %s", result.Findings, notes)
	}
	if got := result.GoAllocsPerRound; got < 1 || got > 1.1 {
		t.Errorf("%v allocations a round, want 1", got)
	}
	var settled []int
	for _, s := range result.Samples {
		if s.Settled {
			settled = append(settled, s.Round)
		}
		if s.Of(Objects).Value != int64(2*s.Round) || s.GoHeap.Available != s.Settled {
			t.Errorf("sample %+v", s)
		}
	}
	if !slices.Equal(settled, []int{7, 107, 207, 307}) || len(result.Samples) < 40 || result.After.LiveObjects()-result.Before.LiveObjects() != 600 {
		t.Errorf("%d samples, settled at %v", len(result.Samples), settled)
	}
}

func TestAFailedRoundEndsTheCheckAndRestoresTheProfiler(t *testing.T) {
	rate, broken := runtime.MemProfileRate, errors.New("broken")
	f := newFake(t)
	if _, err := run(f, 10, func() error { return broken }, nil); !errors.Is(err, broken) || runtime.MemProfileRate != rate {
		t.Errorf("got %v, with the rate at %d", err, runtime.MemProfileRate)
	}
	if _, err := run(f, 0, nil, nil); err == nil {
		t.Error("0 rounds gave no error")
	}
	_ = f.Ledger.Close()
	if _, err := run(f, 10, nil, nil); !errors.Is(err, vkmem.ErrClosed) {
		t.Errorf("a closed renderer gave %v", err)
	}
}
