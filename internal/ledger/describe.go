package ledger

import "fmt"

// Describe is the text that a public handle prints as, such as `texture "bark"`. The caller names
// the kind, since the zero handle has none. It is safe from any goroutine, and is never a misuse.
func (h Handle) Describe(kind string) string {
	t := h.table
	if t == nil {
		return "zero " + kind
	}
	t.ledger.mu.Lock()
	defer t.ledger.mu.Unlock()
	switch {
	case t.failure != nil:
		return kind + " that could not be made"
	case t.ledger.Closed():
		return kind + " of a closed renderer"
	case !h.Valid():
		// A released record gives up its name, and its slot may be another's by now.
		return "released " + kind
	case t.original != nil:
		return fmt.Sprintf("retained %s %q", kind, h.Name())
	}
	return fmt.Sprintf("%s %q", kind, h.Name())
}
