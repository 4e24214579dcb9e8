package leaktest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/procmem"
)

// A witness collects the failures of a check.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestCheckFailsWithTheResourceItsScopeAndItsLine(t *testing.T) {
	f, w := newFake(t), &witness{TB: t}
	check(w, f, 20, func() { _, _, _ = f.here().Books[ledger.Actor].Create(f.valley, "calf") }, nil)
	if want := `leak in records: actor "calf" in "valley": +1 a round, made at ` + f.site(); !slices.Contains(w.failures, want) {
		t.Errorf("got %q, want %s", w.failures, want)
	}
}

func TestParallelCheckBlamesOnlyItsOwnRounds(t *testing.T) {
	t.Run("parallel", func(t *testing.T) {
		t.Parallel()
		f, neighbour, w := newFake(t), newFake(t), &witness{TB: t}
		step, stepped := make(chan struct{}), make(chan struct{})
		var parked sync.WaitGroup
		defer parked.Wait()
		done := make(chan struct{})
		defer close(done)
		defer close(step)
		go func() {
			for range step {
				neighbour.Make(ledger.Texture, neighbour.valley, "theirs", 100)
				neighbour.nodes = &node{next: neighbour.nodes}
				neighbour.blocks = append(neighbour.blocks, procmem.Malloc(1024))
				parked.Go(func() { <-done })
				stepped <- struct{}{}
			}
		}()
		check(w, f, 50, func() {
			step <- struct{}{}
			<-stepped
			f.here().nodes = &node{next: f.nodes}
		}, nil)
		if len(w.failures) != 1 || !strings.Contains(w.failures[0], "+16 B a round, made at "+f.site()) {
			t.Errorf("got %q", w.failures)
		}
	})
}
