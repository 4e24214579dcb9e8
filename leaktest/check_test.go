package leaktest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/goheap"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/procmem"
)

// A recorder collects the failures and the log of a check.
type recorder struct {
	testing.TB
	failures []string
	log      string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Log(args ...any) { r.log += fmt.Sprintln(args...) }

func (r *recorder) wantOneFailure(parts ...string) {
	r.Helper()
	for _, part := range parts {
		if len(r.failures) != 1 || !strings.Contains(r.failures[0], part) {
			r.TB.Errorf("want one failure with %q; got %q and %s", part, r.failures, r.log)
		}
	}
}

func TestCheckFailsWithTheResourceItsScopeItsLineAndAdvice(t *testing.T) {
	f, r := newFake(t), &recorder{TB: t}
	check(r, f, 50, func() { _, _, _ = f.here().Tables[ledger.Actor].Create(f.valley, "calf") }, nil)
	r.wantOneFailure(`leak in records: actor "calf" in "valley": +1 a round, made at `+f.site(), "with it, in records: the actor pool", "WarmUp")
}

func TestAFlatCheckSaysWhatItWouldHaveCaughtAndWhatItDidNotJudge(t *testing.T) {
	r := &recorder{TB: t}
	check(r, newFake(t), 100, func() {}, []Option{ReportOnly(Objects), ExtraWindows(2)})
	for _, want := range []string{"flat after 5 windows of 100 rounds", "records 0.002,", "go_bytes 0.032 B", "not judged: objects"} {
		if len(r.failures) > 0 || !strings.Contains(r.log, want) {
			t.Errorf("want %q; got %q and %s", want, r.failures, r.log)
		}
	}
}

func TestDoubtIsLoggedAndFailsOnlyAStrictCheck(t *testing.T) {
	lateStep := func(f *fake) {
		if f.n++; f.n == 75 {
			f.Make(ledger.Actor, f.valley, "calf", 0)
		}
	}
	f, lenient := newFake(t), &recorder{TB: t}
	check(lenient, f, 20, func() { lateStep(f) }, []Option{ExtraWindows(0)})
	if len(lenient.failures) > 0 || !strings.Contains(lenient.log, "inconclusive") || !strings.Contains(lenient.log, `actor "calf"`) {
		t.Errorf("got %q and %s", lenient.failures, lenient.log)
	}
	f, strict := newFake(t), &recorder{TB: t}
	check(strict, f, 20, func() { lateStep(f) }, []Option{ExtraWindows(0), Strict()})
	strict.wantOneFailure("inconclusive", `actor "calf"`)
	f = newFake(t)
	result, err := run(f, 20, func() error { lateStep(f); return nil }, []Option{ExtraWindows(0), Strict()})
	if !errors.Is(err, ErrInconclusive) || !result.Passed() || result.Verdict != Inconclusive {
		t.Errorf("got %v and %s", err, result.Summary())
	}
}

func TestExtraWindowsPlayOnPastFlatOnes(t *testing.T) {
	f := newFake(t)
	f.slice = make([]int64, 0, 1024)
	result := f.run(50, func(f *fake) { f.here().slice = append(f.slice, 1, 2, 3, 4) }, ExtraWindows(30))
	if result.Windows != 33 || len(result.Findings) != 1 || result.Findings[0].Site != f.site() {
		t.Errorf("got %v and %s", result.Findings, result.Summary())
	}
}

func TestTwoLeaksAreTwoFindings(t *testing.T) {
	result := newFake(t).run(50, func(f *fake) {
		f.Make(ledger.Actor, f.valley, "calf", 0)
		f.nodes = &node{next: f.nodes}
	})
	if f := result.Findings; len(f) != 2 || f[0].Meter != Records || f[1].Meter != GoHeap {
		t.Errorf("got %v", f)
	}
}

func TestAGoroutineComesWithTheCallerOfItsSpawnFunction(t *testing.T) {
	done := make(chan struct{})
	var started sync.WaitGroup
	defer started.Wait()
	defer close(done)
	spawn := func(end chan struct{}) {
		started.Add(1)
		go func() { <-end; started.Done() }()
	}
	f := newFake(t)
	result := f.run(20, func(f *fake) { f.here(); spawn(done) }, ExtraWindows(2))
	if len(result.Findings) != 1 || !strings.Contains(strings.Join(result.Findings[0].Stack, "\n"), f.site()) {
		t.Errorf("want a stack with %s; got %v", f.site(), result.Findings)
	}
}

func TestAGoroutineDoesNotHideTheLineOfAFileThatIsOpenedBesideIt(t *testing.T) {
	folder := t.TempDir()
	done := make(chan struct{})
	var started sync.WaitGroup
	defer started.Wait()
	defer close(done)
	f, files := newFake(t), make([]*os.File, 0, 200)
	startWave := func() {
		file, _ := os.Create(filepath.Join(f.here().pass(folder), "wave.replay"))
		files = append(files, file)
		f.nodes = &node{next: f.nodes}
		started.Add(1)
		go func() { <-done; started.Done() }()
	}
	result := f.run(10, func(*fake) { startWave() }, ExtraWindows(2))
	for _, file := range files {
		_ = file.Close()
	}
	got := result.Findings
	if len(got) != 2 || !strings.Contains(got[0].Advice, "second leak") || got[1].Meter != Files || got[1].Site != f.site() || got[1].Stack == nil {
		t.Errorf("want a goroutine that may hide a second leak, and a file at %s; got %v", f.site(), got)
	}
}

func TestTheHeapThatMmapKeepsBelongsToTheMappingAndNotToAFile(t *testing.T) {
	file, mapping := &gauge{origin: origin{source: openFiles}}, &gauge{origin: origin{source: mappedBytes}}
	c := &checker{heapGauges: map[*goheap.Stack]*gauge{}, gauges: gaugeSet{byOrigin: map[origin]*gauge{}}}
	heap := c.heapGauge(&goheap.Stack{Frames: []callsite.Frame{{Function: "syscall.(*mmapper).Mmap"}}})
	if got := explanation(heap, []*gauge{file, mapping}); got != mapping {
		t.Errorf("it is explained by %+v", got)
	}
}

func TestALeakedFileIsNamedByItsPathAndItsLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "moo.wav")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	f, files := newFake(t), make([]*os.File, 0, 200)
	result := f.run(10, func(f *fake) {
		file, _ := os.Open(f.here().pass(path))
		files = append(files, file)
	}, ExtraWindows(2))
	for _, file := range files {
		_ = file.Close()
	}
	if got := result.Findings; len(got) != 1 || got[0].Meter != Files || !strings.Contains(got[0].What, "moo.wav") || got[0].Site != f.site() {
		t.Errorf("got %v and %s", got, result.Summary())
	}
}

func (*fake) pass(s string) string { return s }

func TestGrowthWithNoGoLineIsPlacedInItsSection(t *testing.T) {
	var scratch procmem.Block
	result := newFake(t).run(50, func(f *fake) {
		Section("tick", func() {
			Section("load", func() { scratch = procmem.Malloc(20_000) })
			Section("audio", func() { f.blocks = append(f.blocks, procmem.Malloc(100)) })
			Section("unload", scratch.Free)
		})
	})
	if !result.Growth.CHeap.Available {
		t.Skip("the C heap cannot be read here")
	}
	if f := result.Findings; len(f) != 1 || f[0].Meter != CHeap || f[0].Section != "audio" {
		t.Errorf("got %v", f)
	}
}

func descend(depth int, visit func()) {
	if depth == 0 {
		visit()
		return
	}
	descend(depth-1, visit)
}

// besideALeakingTest runs a parallel test while another leaks records, goroutines, C heap, and Go heap down a deep stack.
func besideALeakingTest(t *testing.T, test func(*testing.T)) {
	done := make(chan struct{})
	var parked sync.WaitGroup
	t.Cleanup(parked.Wait)
	t.Run("neighbour", func(t *testing.T) {
		// It does not call t.Parallel, so that it runs even where only one parallel test may.
		f := &fake{}
		parked.Go(func() {
			for {
				select {
				case <-done:
					runtime.KeepAlive(f)
					return
				case <-time.After(4 * time.Millisecond):
					descend(40, func() { f.nodes = &node{next: f.nodes} })
					procmem.Malloc(100)
					parked.Go(func() { <-done })
				}
			}
		})
	})
	t.Run("game", func(t *testing.T) {
		t.Parallel()
		defer close(done)
		test(t)
	})
}

// withWorker returns a round that has a goroutine of the test's own do the job.
func withWorker(t *testing.T, job func()) (round func()) {
	start, ended := make(chan struct{}), make(chan struct{})
	t.Cleanup(func() { close(start) })
	go func() {
		for range start {
			job()
			ended <- struct{}{}
		}
	}()
	return func() { start <- struct{}{}; <-ended }
}

func TestAParallelCheckBlamesOnlyItsOwnTest(t *testing.T) {
	for name, c := range map[string]struct {
		meter Meter
		round func(*testing.T, *fake) func()
	}{
		"clean": {"", func(t *testing.T, f *fake) func() {
			return withWorker(t, func() { descend(40, func() { f.nodes = &node{} }) })
		}},
		"deep stack": {GoHeap, func(_ *testing.T, f *fake) func() {
			return func() { descend(40, func() { f.here().nodes = &node{next: f.nodes} }) }
		}},
		"worker's heap": {GoHeap, func(t *testing.T, f *fake) func() {
			return withWorker(t, func() { f.here().nodes = &node{next: f.nodes} })
		}},
		"worker's goroutines": {Goroutines, func(t *testing.T, f *fake) func() {
			quit := t.Context().Done()
			return withWorker(t, func() { f.here(); go func() { <-quit }() })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			besideALeakingTest(t, func(t *testing.T) {
				f, r := newFake(t), &recorder{TB: t}
				check(r, f, 50, c.round(t, f), nil)
				if c.meter != "" {
					r.wantOneFailure("leak in "+string(c.meter), "made at "+f.site())
				} else if len(r.failures) > 0 || !strings.Contains(r.log, "flat after") {
					t.Errorf("got %q and %s", r.failures, r.log)
				}
			})
		})
	}
}
