package ledger

import (
	"slices"
	"sync"
)

// The slice is replaced and never changed, so a reader may keep it.
var registry struct {
	sync.Mutex
	open   []*Ledger
	opened int64
}

// Opened counts the ledgers that the process has ever had. It is safe from any goroutine.
func Opened() int64 {
	registry.Lock()
	defer registry.Unlock()
	return registry.opened
}

// All is the process's open ledgers, oldest first. The caller must not change the slice.
// It is safe from any goroutine, and does not allocate.
func All() []*Ledger {
	registry.Lock()
	defer registry.Unlock()
	return registry.open
}

func register(l *Ledger) {
	registry.Lock()
	defer registry.Unlock()
	registry.open = append(slices.Clip(registry.open), l)
	registry.opened++
}

func unregister(l *Ledger) {
	registry.Lock()
	defer registry.Unlock()
	i := slices.Index(registry.open, l)
	registry.open = slices.Concat(registry.open[:i], registry.open[i+1:])
}
