// Package goheap measures what Go code keeps alive: heap bytes by call stack, and goroutines by creator.
package goheap

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
)

// ProfileAll has the runtime record every allocation until stop is called.
// Calls must not overlap, since the rate belongs to the process.
func ProfileAll() (stop func()) {
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 1
	return func() { runtime.MemProfileRate = rate }
}

// A Stack is a place that allocates, innermost call first, without the runtime's own frames.
// One Reader gives the same pointer for the same place.
type Stack struct{ Frames []callsite.Frame }

// A Reading is the heap that is alive at one moment.
type Reading struct {
	// Bytes leaves out the caches of the runtime and sync.Pool, and what the Reader ignores.
	Bytes map[*Stack]int64
	// UnprofiledBytes is the rest of the heap, allocated before ProfileAll. If it falls as
	// Bytes rise, old objects are being replaced and the heap is not growing.
	UnprofiledBytes int64
}

// A Reader takes readings. The zero Reader is ready.
type Reader struct {
	// Ignore, if set, chooses stacks to leave out.
	Ignore func([]callsite.Frame) bool

	records  []runtime.MemProfileRecord
	byCalls  map[[32]uintptr]*Stack // nil for one that is left out
	byFrames map[string]*Stack
}

// Read collects twice, and reads the heap profile. The first collection only moves what
// sync.Pools hold to their victim caches, and keeps whatever was allocated while it ran.
func (r *Reader) Read() Reading {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	n, ok := runtime.MemProfile(r.records, false)
	for !ok {
		r.records = make([]runtime.MemProfileRecord, 2*n)
		n, ok = runtime.MemProfile(r.records, false)
	}
	reading := Reading{Bytes: map[*Stack]int64{}, UnprofiledBytes: int64(stats.HeapAlloc)}
	for i := range r.records[:n] {
		record := &r.records[i]
		reading.UnprofiledBytes -= record.InUseBytes()
		if stack := r.stack(record); stack != nil {
			reading.Bytes[stack] += record.InUseBytes()
		}
	}
	return reading
}

func (r *Reader) stack(record *runtime.MemProfileRecord) *Stack {
	if stack, known := r.byCalls[record.Stack0]; known {
		return stack
	}
	if r.byCalls == nil {
		r.byCalls, r.byFrames = map[[32]uintptr]*Stack{}, map[string]*Stack{}
	}
	var stack *Stack
	if frames := callersOfRuntime(callsite.Frames(record.Stack())); len(frames) > 0 && (r.Ignore == nil || !r.Ignore(frames)) {
		// One map grows by several paths through the runtime, which become one stack here.
		key := fmt.Sprint(frames)
		if stack = r.byFrames[key]; stack == nil {
			stack = &Stack{frames}
			r.byFrames[key] = stack
		}
	}
	r.byCalls[record.Stack0] = stack
	return stack
}

// What these allocate is kept for reuse, and grows with scheduling and not with the program's data.
var caches = []string{
	"runtime.malg", "runtime.allgadd", "runtime.newproc", "runtime.allocm", "runtime.acquireSudog", "runtime.newdefer",
	"runtime.(*timers)", "runtime.getitab", "runtime.buildTypeAssertCache", "runtime.buildInterfaceSwitchCache",
	"runtime.gcStart", "runtime.gcBgMark", "sync.(*Pool)", "sync.(*poolChain)",
}

// FillsCache reports whether what is allocated beneath the frame goes to a cache of the runtime or of sync.Pool.
func FillsCache(f callsite.Frame) bool {
	return slices.ContainsFunc(caches, func(prefix string) bool { return strings.HasPrefix(f.Function, prefix) })
}

// callersOfRuntime drops the innermost frames that are the runtime's. It gives none for a cache.
func callersOfRuntime(frames []callsite.Frame) []callsite.Frame {
	for i, f := range frames {
		if FillsCache(f) {
			return nil
		}
		if pkg := f.Package(); pkg != "runtime" && !strings.HasPrefix(pkg, "internal/runtime/") {
			return frames[i:]
		}
	}
	return nil
}
