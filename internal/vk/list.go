package vk

import (
	"slices"
	"unsafe"
)

// A CommandList holds recording commands until [API.Replay] gives them to the driver. The zero list is empty.
type CommandList struct {
	words []uintptr // for each call, its command with the count of its arguments above that, and then the arguments
	held  []unsafe.Pointer
}

const (
	countShift = 16
	// A list starts with room for a busy frame and doubles, so that it makes no garbage late in play.
	usualCalls = 2048
)

// Recorder returns an API that adds its calls to a list. Only the Cmd commands may be called, and
// what they are given pointers to must stay as it is until the list has been replayed.
func (a *API) Recorder(list *CommandList) *API { return &API{shared: a.shared, list: list} }

func (l *CommandList) add(f *frame, cmd Command, argCount int) {
	if cap(l.words)-len(l.words) <= maxArgs {
		l.words = slices.Grow(l.words, max(cap(l.words), usualCalls*maxArgs))
	}
	if cap(l.held)-len(l.held) <= maxArgs {
		l.held = slices.Grow(l.held, max(cap(l.held), usualCalls))
	}
	l.words = append(append(l.words, uintptr(cmd)|uintptr(argCount)<<countShift), f.args[:argCount]...)
	for i, p := range f.held[:argCount] {
		if p != nil {
			l.held, f.held[i] = append(l.held, p), nil
		}
	}
}

// Replay makes a list's calls, and empties it.
func (a *API) Replay(l *CommandList) {
	for rest := l.words; len(rest) > 0; {
		end := 1 + rest[0]>>countShift
		a.dispatch(Command(rest[0]), rest[1:end])
		rest = rest[end:]
	}
	clear(l.held)
	l.words, l.held = l.words[:0], l.held[:0]
}
