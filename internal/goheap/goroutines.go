package goheap

import (
	"hash/maphash"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
)

// A Goroutine is one live goroutine.
type Goroutine struct {
	// Parent is the ID of the goroutine that started it, or 0 if that is not known.
	ID, Parent int64
	// In one list, goroutines that are in the same place share a Trace.
	*Trace
}

// A Trace is where a goroutine is, and where it was started.
type Trace struct {
	// Stack has its calls, innermost first.
	Stack []callsite.Frame
	// Creator is its go statement. The main goroutine has none.
	Creator callsite.Frame
}

// Entry is the function that the goroutine was started with.
func (t *Trace) Entry() string {
	if len(t.Stack) == 0 {
		return ""
	}
	return t.Stack[len(t.Stack)-1].Function
}

// ListGoroutines returns the live goroutines, the caller's first. It reads their tracebacks, since
// the goroutine profile has neither the go statement nor the parent. It allocates for each place
// and not for each goroutine, because allocations are slow under ProfileAll.
func ListGoroutines() (all []Goroutine) {
	var text []byte
	for size := 64<<10 + runtime.NumGoroutine()<<9; len(text) == cap(text); size *= 4 {
		text = make([]byte, size)
		text = text[:runtime.Stack(text, true)]
	}
	var parsed Trace
	traces, seed := map[uint64]*Trace{}, maphash.MakeSeed()
	for traceback := range strings.SplitSeq(string(text), "\n\n") {
		g := parseTraceback(traceback, &parsed)
		hash := maphash.Comparable(seed, parsed.Creator)
		for _, f := range parsed.Stack {
			hash = 31*hash + maphash.Comparable(seed, f)
		}
		if traces[hash] == nil {
			traces[hash] = parsed.clone()
		}
		g.Trace = traces[hash]
		all = append(all, g)
	}
	return all
}

// clone copies a trace, so that it does not keep the text of all the tracebacks alive.
func (t *Trace) clone() *Trace {
	frames := append(slices.Clone(t.Stack), t.Creator)
	for i, f := range frames {
		frames[i].Function, frames[i].File = strings.Clone(f.Function), strings.Clone(f.File)
	}
	return &Trace{Stack: frames[:len(t.Stack)], Creator: frames[len(t.Stack)]}
}

// parseTraceback reads a heading, and then a line of a function and a line of a place for each call.
func parseTraceback(text string, into *Trace) (g Goroutine) {
	*into = Trace{Stack: into.Stack[:0]}
	g.ID = leadingNumber(strings.TrimPrefix(text, "goroutine "))
	var previous string
	for line := range strings.SplitSeq(text, "\n") {
		call := previous
		previous = line
		place, isPlace := strings.CutPrefix(line, "\t")
		colon := strings.LastIndexByte(place, ':')
		if !isPlace || colon < 0 {
			continue
		}
		frame := callsite.Frame{File: place[:colon], Line: int(leadingNumber(place[colon+1:]))}
		if creator, ok := strings.CutPrefix(call, "created by "); ok {
			function, parent, _ := strings.Cut(creator, " in goroutine ")
			frame.Function = function
			into.Creator, g.Parent = frame, leadingNumber(parent)
			break
		}
		frame.Function = call[:max(0, strings.LastIndexByte(call, '('))]
		into.Stack = append(into.Stack, frame)
	}
	return g
}

// leadingNumber is the first word as a number, or 0.
func leadingNumber(s string) int64 {
	word, _, _ := strings.Cut(s, " ")
	n, _ := strconv.ParseInt(word, 10, 64)
	return n
}

// Goroutines counts the live goroutines by the go statement that started them.
func Goroutines() map[callsite.Frame]int64 {
	counts := map[callsite.Frame]int64{}
	for _, g := range ListGoroutines() {
		if g.Creator.Line != 0 {
			counts[g.Creator]++
		}
	}
	return counts
}
