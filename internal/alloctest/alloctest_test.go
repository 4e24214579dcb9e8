package alloctest

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

type recorder struct {
	testing.TB
	said string
}

func (r *recorder) Errorf(format string, args ...any) { r.said += fmt.Sprintf(format, args...) }

var (
	tiny *byte
	pool = sync.Pool{New: func() any { return new([64]byte) }}
)

func TestAllocationsAreJudgedByWhoMadeThem(t *testing.T) {
	asked, answered := make(chan bool), make(chan bool)
	defer close(asked)
	go func() {
		for range asked {
			tiny = new(byte)
			answered <- true
		}
	}()
	for _, c := range []struct {
		name    string
		round   func(i int)
		garbage bool
	}{
		{"one byte, once", func(i int) {
			if i == 150 {
				tiny = new(byte)
			}
		}, true},
		{"on another goroutine", func(int) { asked <- true; <-answered }, true},
		{"a pool that is never given back to", func(int) { pool.Get() }, true},
		{"a pool that is refilled after a collection", func(i int) {
			if i%100 == 0 {
				runtime.GC()
				runtime.GC()
			}
			pool.Put(pool.Get())
		}, false},
		{"the runtime's own", func(int) { time.Sleep(time.Microsecond) }, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, i := &recorder{TB: t}, 0
			None(r, 1, 300, func() { c.round(i); i++ })
			if strings.Contains(r.said, "alloctest_test.go:") != (c.garbage && Judged()) {
				t.Errorf("None said %q", r.said)
			}
		})
	}
}

func TestATestThatWasNotJudgedDoesNotPass(t *testing.T) {
	defer func(was bool) { raceDetector = was }(raceDetector)
	for _, raceDetector = range []bool{false, true} {
		var inner *testing.T
		ended, cleaned := false, false
		t.Run(fmt.Sprint("race ", raceDetector), func(t *testing.T) {
			inner = t
			t.Cleanup(func() { cleaned = true })
			None(t, 0, 1, func() {})
			None(t, 0, 1, func() {})
			ended = true
		})
		if inner.Skipped() != raceDetector || !ended || !cleaned {
			t.Errorf("race %t: skipped %t, ended %t, cleaned up %t", raceDetector, inner.Skipped(), ended, cleaned)
		}
	}
}
