package stream

import (
	"cmp"
	"fmt"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/stage"
)

// sourceOf returns the streamer behind a live handle, or nil.
func sourceOf(h ledger.Handle, terrain bool) scene.Source {
	if !h.Valid() {
		return nil
	}
	s, err := stage.Of(h)
	if err != nil {
		return nil
	}
	table := &s.Scene.Layers
	if terrain {
		table = &s.Scene.Terrains
	}
	if slot, ok := table.SlotOf(h); ok {
		return table.Items[slot].Source
	}
	return nil
}

// staleError explains a handle that sourceOf refused.
func staleError(h ledger.Handle) error {
	return fmt.Errorf("stream: %w", cmp.Or(h.Err(), ledger.ErrStale))
}
