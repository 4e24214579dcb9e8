// Package alloctest lets a test require that code makes no Go allocation.
//
// testing.AllocsPerRun counts over the whole process, where the runtime
// allocates for itself at moments that no test controls. Here each allocation
// is judged by its call stack.
package alloctest

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/goheap"
)

// Judged reports whether allocations mean anything in this build. Under the race detector they do
// not: it has sync.Pool drop what it is given.
func Judged() bool { return !raceDetector }

var raceDetector = func() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// None calls round warmUp times, and then rounds more times. It fails the test
// for each place that allocated in the later calls, on any goroutine. The test
// must not be a parallel one.
//
// Where allocations are not [Judged], the test runs to its end, and is then skipped unless it has failed.
func None(t testing.TB, warmUp, rounds int, round func()) {
	t.Helper()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	var before map[stack]int64
	// The warm-up shares this call, as a tracking renderer allocates once for each stack that it meets.
	for i := range warmUp + rounds {
		if i == warmUp {
			runtime.MemProfileRate = 1
			before = countsByStack()
		}
		round()
	}
	after := countsByStack()
	if !Judged() {
		t.Cleanup(func() { t.Skip("allocations were not judged, as the race detector is on") })
		return
	}
	for calls, count := range after {
		if count -= before[calls]; count == 0 {
			continue
		}
		frames := callsite.Frames((&runtime.MemProfileRecord{Stack0: calls}).Stack())
		if isGarbage(frames, count, rounds) {
			t.Errorf("%d allocations in %d rounds at%s", count, rounds, describe(frames))
		}
	}
}

// leastRoundsForCaches keeps the refills that follow a collection, a few for each processor, from
// looking like one in most rounds.
const leastRoundsForCaches = 200

func isGarbage(frames []callsite.Frame, count int64, rounds int) bool {
	if slices.ContainsFunc(frames, func(f callsite.Frame) bool { return f.ShortFunction() == "alloctest.countsByStack" }) {
		return false
	}
	if slices.ContainsFunc(frames, goheap.FillsCache) {
		// A cache that is refilled in most rounds is garbage too.
		return count > int64(max(rounds, leastRoundsForCaches)/2)
	}
	cutShort := len(frames) >= len(runtime.MemProfileRecord{}.Stack0)
	return cutShort || slices.ContainsFunc(frames, func(f callsite.Frame) bool { return !f.Standard() })
}

type stack = [32]uintptr

func countsByStack() map[stack]int64 {
	for range 3 {
		runtime.GC() // the profile is up to two collections behind
	}
	var records []runtime.MemProfileRecord
	size, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, size+64) // asking may add a few
		size, whole = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, record := range records[:size] {
		counts[record.Stack0] += record.AllocObjects
	}
	runtime.GC() // drops the open block of tiny objects, into which a few more would go unrecorded
	return counts
}

func describe(frames []callsite.Frame) string {
	var text strings.Builder
	for _, f := range frames {
		fmt.Fprintf(&text, "\n\t%s  %s", f.Place(), f.ShortFunction())
	}
	return text.String()
}
