package ledger

import (
	"runtime"
	"slices"
	"sync/atomic"
)

const maxStackDepth = 48

var trackers atomic.Int32

// TrackAll turns tracking on in every ledger, present and future, until stop is called.
// Records made earlier stay without a call site.
func TrackAll() (stop func()) {
	trackers.Add(1)
	return func() { trackers.Add(-1) }
}

// A stackTable keeps each distinct call stack once. It is bounded by the program's text.
type stackTable struct {
	stacks  [][]uintptr // stack number n is at n-1; never changed once added
	numbers map[uint64]tag
	scratch [maxStackDepth]uintptr
}

func (t *stackTable) stack(number tag) []uintptr {
	if number == 0 {
		return nil
	}
	return t.stacks[number-1]
}

// site is the number of the current call stack, or 0 while tracking is off.
func (l *Ledger) site() tag {
	if !l.options.Track && trackers.Load() == 0 {
		return 0
	}
	return l.internStack()
}

func (l *Ledger) internStack() tag {
	const ownFrames = 3 // runtime.Callers, internStack and its caller
	t := &l.stacks
	stack := t.scratch[:runtime.Callers(ownFrames, t.scratch[:])]
	var hash uint64
	for _, pc := range stack {
		hash = (hash ^ uint64(pc)) * 0x100000001b3
	}
	for ; t.numbers[hash] != 0; hash++ {
		if number := t.numbers[hash]; slices.Equal(t.stack(number), stack) {
			return number
		}
	}
	if len(t.stacks) == int(tagStack) {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.numbers == nil {
		t.numbers = map[uint64]tag{}
	}
	t.stacks = append(t.stacks, slices.Clone(stack))
	t.numbers[hash] = tag(len(t.stacks))
	return t.numbers[hash]
}
