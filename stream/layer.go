package stream

import (
	"context"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/vkmem"
)

// A Layer is instances of a few models, filled cell by cell around a focus.
//
// It is a handle: small, comparable, and stale once released. On a zero or stale Layer, methods that
// return an error give one that matches [vkmem.ErrStale], and those that change something do nothing
// and are counted as misuse.
type Layer struct{ sealedLayer }

type sealedLayer = seal.Box[ledger.Handle]

// NewLayer makes a layer that belongs to scope, with all the memory that it will use. It has no cells
// until the first Update.
func NewLayer(scope vkmem.Scope, config Config) (Layer, error) {
	h, err := newScatter(seal.Open(scope), config)
	return Layer{seal.Put(h)}, err
}

func (l Layer) scatter() *scatter {
	s, _ := sourceOf(seal.Open(l), false).(*scatter)
	return s
}

// inUse returns the layer's scatter, for a method that has no error to return.
func (l Layer) inUse() *scatter {
	s := l.scatter()
	if s == nil {
		seal.Open(l).Misused()
	}
	return s
}

// Update moves the focus, takes the cells that have been filled, and starts more fills. It follows
// the focus in steps of an eighth of a cell. Call it once a frame.
//
// It reports each Fill that failed or panicked, once. Such a cell keeps what it had, and is tried again
// when it is invalidated, changes level, or leaves the radius and returns. The layer still works after
// any error.
//
// When the renderer's pool of chunks is at its limit, cached cells of any layer or terrain make room. If
// the cells in range alone are too many, the layer keeps its nearest, and Update reports the full pool.
func (l Layer) Update(focus mgl32.Vec3) error {
	s := l.scatter()
	if s == nil {
		return staleError(seal.Open(l))
	}
	s.followModels()
	return s.update(focus)
}

// Wait fills every cell that the last Update's focus wants, whatever the budget, so that the next frame
// draws them all. It reports the first Fill that failed. If ctx ends first, Wait returns its error,
// naming the cell that it waited for, and the fills go on.
func (l Layer) Wait(ctx context.Context) error {
	s := l.scatter()
	if s == nil {
		return staleError(seal.Open(l))
	}
	s.followModels()
	return s.wait(ctx)
}

// Invalidate marks the cells that touch an area to be filled again. Each draws
// its old instances until then.
func (l Layer) Invalidate(area Area) {
	if s := l.inUse(); s != nil {
		s.invalidate(area, 0)
	}
}

// Clear cancels the fills as Release does, forgets every cell and the focus, and gives back the arena
// and the workers. The next Update starts afresh.
func (l Layer) Clear() {
	if s := l.inUse(); s != nil {
		s.clear()
	}
}

// SetRadius changes the radius from the next Update or Wait. With 0, less or NaN, nothing is drawn.
// The caps stay as they are.
func (l Layer) SetRadius(metres float32) {
	if s := l.inUse(); s != nil {
		s.setRadius(metres)
	}
}

// SetMask chooses the views that draw the layer: those that share a bit with mask. With 0, none does.
func (l Layer) SetMask(mask uint32) {
	if s := l.inUse(); s != nil {
		s.record().Mask = mask
	}
}

// Stats is zero for a zero or stale Layer.
func (l Layer) Stats() Stats {
	if s := l.scatter(); s != nil {
		return s.readStats()
	}
	return Stats{}
}

// Inspect reads the arena back from the device, and calls visit for every cell that has data there:
// drawn, cached or in the scratch region. It waits for the device, so it is for tests and tools.
//
// The instances are in the order of Config.Models, and then as they were added, with defaults filled
// in. Positions are exact, and the rest is rounded. The slice is valid until visit returns.
func (l Layer) Inspect(visit func(Cell, []Instance)) error {
	s := l.scatter()
	if s == nil {
		return staleError(seal.Open(l))
	}
	return s.named(s.inspect(visit))
}

// Valid reports whether the layer has been made and not yet released.
func (l Layer) Valid() bool { return seal.Open(l).Valid() }

// String gives the kind and name, as in `layer "grass"`. It is safe on any handle and goroutine.
func (l Layer) String() string { return seal.Open(l).Describe("layer") }

// LogValue makes package slog log the text of String.
func (l Layer) LogValue() slog.Value { return slog.StringValue(l.String()) }

// Release frees the layer, and its models if nothing else uses them. It ends the fills' context and
// waits up to a second for them to return; one that takes longer is left to finish alone. Releasing a
// scope waits once for all its layers and terrains.
// Releasing a zero or stale Layer does nothing.
func (l Layer) Release() { seal.Open(l).Release() }
