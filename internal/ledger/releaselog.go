package ledger

import (
	"fmt"

	"github.com/plateau/plateau/internal/callsite"
)

// A releaseLog remembers the latest releases, so that a stale handle's error can name its resource.
// Names are copied into it, so it keeps no heap alive and never grows.
type releaseLog struct {
	entries [1024]releaseEntry
	next    int
}

type releaseEntry struct {
	handle  Handle
	stack   tag
	nameLen uint8
	name    [75]byte
}

func (r *releaseLog) add(h Handle) {
	g := &r.entries[r.next]
	r.next = (r.next + 1) % len(r.entries)
	g.handle, g.stack = h, h.table.records[h.slot].tag&tagStack
	g.nameLen = uint8(copy(g.name[:], h.Name()))
}

func (r *releaseLog) find(h Handle) *releaseEntry {
	if r == nil {
		return nil
	}
	for i := range r.entries {
		if r.entries[i].handle == h {
			return &r.entries[i]
		}
	}
	return nil
}

func (g *releaseEntry) err(l *Ledger) error {
	var made string
	if site := callsite.Site(callsite.Frames(l.stacks.stack(g.stack))); site != "" {
		made = ", made at " + site
	}
	return fmt.Errorf("%s %q%s: %w: it was released", g.handle.table.kind, g.name[:g.nameLen], made, ErrStale)
}
