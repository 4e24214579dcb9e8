package ledger

import "fmt"

// Describe is the text that a public handle prints as, such as `texture "bark"`. The caller names
// the kind, since the zero handle has none. It is safe from any goroutine, and is never a misuse.
func (h Handle) Describe(kind string) string {
	b := h.table
	if b == nil {
		return "zero " + kind
	}
	b.ledger.mu.Lock()
	defer b.ledger.mu.Unlock()
	switch {
	case b.failure != nil:
		return kind + " that could not be made"
	case b.ledger.Closed():
		return kind + " of a closed renderer"
	case !h.Valid():
		// A released record gives up its name, and its slot may be another's by now.
		return "released " + kind
	case b.original != nil:
		return fmt.Sprintf("retained %s %q", kind, h.Name())
	}
	return fmt.Sprintf("%s %q", kind, h.Name())
}
