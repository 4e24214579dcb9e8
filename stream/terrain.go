package stream

import (
	"context"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/vkmem"
)

// A Terrain is ground around a focus, in cells that double in size with distance and meet without
// cracks. Coarse cells are filled first and stay, so ground that has appeared is only ever replaced.
//
// It is a handle, under the same rules as a [Layer].
type Terrain struct{ sealedTerrain }

type sealedTerrain = seal.Box[ledger.Handle]

// NewTerrain makes a terrain that belongs to scope, with all the memory that it will use. It has no
// cells until the first Update.
func NewTerrain(scope vkmem.Scope, config TerrainConfig) (Terrain, error) {
	h, err := newGround(seal.Open(scope), config)
	return Terrain{seal.Put(h)}, err
}

func (t Terrain) ground() *ground {
	g, _ := sourceOf(seal.Open(t), true).(*ground)
	return g
}

// inUse returns the terrain's ground, for a method that has no error to return.
func (t Terrain) inUse() *ground {
	g := t.ground()
	if g == nil {
		seal.Open(t).Misused()
	}
	return g
}

// Update works like [Layer.Update]. Where a Fill fails, the coarser cell above
// it goes on being drawn.
func (t Terrain) Update(focus mgl32.Vec3) error {
	g := t.ground()
	if g == nil {
		return staleError(seal.Open(t))
	}
	return g.update(focus)
}

// Wait works like [Layer.Wait].
func (t Terrain) Wait(ctx context.Context) error {
	g := t.ground()
	if g == nil {
		return staleError(seal.Open(t))
	}
	return g.wait(ctx)
}

// Invalidate marks every cell with a sample in an area to be filled again, at
// every level. Each draws its old ground until then.
func (t Terrain) Invalidate(area Area) {
	if g := t.inUse(); g != nil {
		g.invalidate(area, 1/float64(g.grid))
	}
}

// Clear works like [Layer.Clear].
func (t Terrain) Clear() {
	if g := t.inUse(); g != nil {
		g.clear()
	}
}

// SetRadius works like [Layer.SetRadius]. The number of levels stays as it is.
func (t Terrain) SetRadius(metres float32) {
	if g := t.inUse(); g != nil {
		g.setRadius(metres)
	}
}

// SetMask works like [Layer.SetMask].
func (t Terrain) SetMask(mask uint32) {
	if g := t.inUse(); g != nil {
		g.record().Mask = mask
	}
}

// Stats is zero for a zero or stale Terrain. Its Dropped is above 0 when MaxChunks is too few for the
// radius and the detail.
func (t Terrain) Stats() Stats {
	if g := t.ground(); g != nil {
		return g.readStats()
	}
	return Stats{}
}

// Valid reports whether the terrain has been made and not yet released.
func (t Terrain) Valid() bool { return seal.Open(t).Valid() }

// String gives the kind and name, as in `terrain "valley"`. It is safe on any handle and goroutine.
func (t Terrain) String() string { return seal.Open(t).Describe("terrain") }

// LogValue makes package slog log the text of String.
func (t Terrain) LogValue() slog.Value { return slog.StringValue(t.String()) }

// Release works like [Layer.Release]. It frees the material if nothing else
// uses it.
func (t Terrain) Release() { seal.Open(t).Release() }
