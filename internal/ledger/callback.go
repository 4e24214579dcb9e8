package ledger

import "slices"

// A pendingCallback is a call of a game's function, such as a Budget's Passed, that is still to be made.
type pendingCallback struct {
	call func(error)
	err  error
}

// BeginCall holds back the budgets' callbacks until the matching EndCall.
func (l *Ledger) BeginCall() { l.calls++ }

// EndCall runs the callbacks that were held back, if it ends the outermost call.
func (l *Ledger) EndCall() {
	l.calls--
	l.runCallbacks()
}

// Notify calls a game's function as a budget's callback is called: when the outermost call or release ends. A nil function is skipped.
func (l *Ledger) Notify(callback func(error), err error) {
	if callback != nil {
		l.callbacks = append(l.callbacks, pendingCallback{callback, err})
		l.runCallbacks()
	}
}

// runCallbacks runs the pending callbacks. If one panics, the rest are
// left for the next call.
func (l *Ledger) runCallbacks() {
	for len(l.callbacks) > 0 && l.calls == 0 && l.depth == 0 {
		c := l.callbacks[0]
		l.callbacks = slices.Delete(l.callbacks, 0, 1)
		c.call(c.err)
	}
}
