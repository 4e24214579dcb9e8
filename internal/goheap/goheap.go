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
type Stack struct {
	Frames []callsite.Frame
	// Cut is true if the outer calls are missing, since the profile gives only
	// the innermost 32.
	Cut bool
}

// LargeBytes stands for every size from there up in the objects that have no Stack.
const LargeBytes = 16<<10 + 1

// A Class is the objects of one size from one place.
type Class struct {
	Stack     *Stack // nil for the objects that were allocated before ProfileAll
	SizeBytes int64
}

// A Reading is the heap that is alive at one moment.
type Reading struct {
	// Bytes leaves out the caches of the runtime and sync.Pool, and what the Reader ignores.
	Bytes map[*Stack]int64
	// ByClass splits Bytes by size, and also has the objects from before ProfileAll. If those
	// fall as others of their size rise, they are being replaced and the heap is not growing.
	ByClass map[Class]int64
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
	records := r.profile(false)
	reading := Reading{Bytes: map[*Stack]int64{}, ByClass: wholeHeap(&stats)}
	for i := range records {
		record := &records[i]
		bytes := record.InUseBytes()
		if bytes == 0 {
			continue
		}
		size := bytes / record.InUseObjects()
		reading.ByClass[Class{SizeBytes: min(size, LargeBytes)}] -= bytes
		if stack := r.stack(record); stack != nil {
			reading.Bytes[stack] += bytes
			reading.ByClass[Class{stack, size}] += bytes
		}
	}
	return reading
}

// StacksThrough lists the stacks that have ever allocated beneath a call, whether or not their objects are alive.
func (r *Reader) StacksThrough(call callsite.Frame) (stacks [][]callsite.Frame) {
	isCall := map[uintptr]bool{} // by return address
	records := r.profile(true)
	for i := range records {
		if stack := records[i].Stack(); slices.ContainsFunc(stack, func(address uintptr) bool {
			is, known := isCall[address]
			if !known {
				is = callsite.Frames([]uintptr{address})[0] == call
				isCall[address] = is
			}
			return is
		}) {
			stacks = append(stacks, callsite.Frames(stack))
		}
	}
	return stacks
}

func (r *Reader) profile(withFreed bool) []runtime.MemProfileRecord {
	n, ok := runtime.MemProfile(r.records, withFreed)
	for !ok {
		r.records = make([]runtime.MemProfileRecord, 2*n)
		n, ok = runtime.MemProfile(r.records, withFreed)
	}
	return r.records[:n]
}

// wholeHeap splits all live bytes by the size of their objects.
func wholeHeap(stats *runtime.MemStats) map[Class]int64 {
	large := Class{SizeBytes: LargeBytes}
	byClass := map[Class]int64{large: int64(stats.HeapAlloc)}
	for _, class := range stats.BySize {
		if size := int64(class.Size); size > 0 && size < LargeBytes {
			bytes := size * int64(class.Mallocs-class.Frees)
			byClass[Class{SizeBytes: size}] = bytes
			byClass[large] -= bytes
		}
	}
	return byClass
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
			stack = &Stack{Frames: frames, Cut: len(record.Stack()) == len(record.Stack0)}
			r.byFrames[key] = stack
		}
	}
	r.byCalls[record.Stack0] = stack
	return stack
}

// What these functions allocate is kept for reuse, and grows with scheduling
// and not with the program's data.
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
