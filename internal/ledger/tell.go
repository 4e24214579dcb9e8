package ledger

// Tell calls a game's function as a budget's callback is called: when the outermost call or release ends. A nil function is skipped.
func (l *Ledger) Tell(callback func(error), err error) {
	if callback != nil {
		l.crossings = append(l.crossings, crossing{callback, err})
		l.tellCrossings()
	}
}
