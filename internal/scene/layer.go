package scene

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/heightgrid"
	"github.com/plateau/plateau/internal/resource"
)

// A Layer is what the passes see of a streamed layer or a terrain. Package stream fills it in.
type Layer struct {
	// Source is the streamer that keeps the other fields up to date. It is nil in
	// a free slot.
	Source Source

	Instances gpu.Buffer // of Row, with transforms relative to each patch's corner and never mirrored
	Patches   []Patch
	Example   Patch // of a terrain: the layout and material of its patches, even while it has none

	// These are nil unless it is pickable.
	Placements []affine.Matrix    // of a layer: the transform of each row of Instances
	Fields     []heightgrid.Field // of a terrain: by patch

	Mask             uint32
	Hidden           bool // Its scope is hidden.
	NoShadows        bool
	Sway             float32 // metres of bend for each metre of height and each m/s of wind
	FadeFrom, FadeTo float32 // instances shrink away between these level distances; 0 for never
}

// A Source keeps a Layer up to date.
type Source interface {
	// Free gives back all that the source holds, Instances included. The record is then zeroed.
	Free()
	// EvictCached gives up one chunk that is not drawn, and reports whether there was one.
	EvictCached() bool
}

// A Patch is consecutive rows of a layer's instances that draw the same thing.
type Patch struct {
	Corner       mgl64.Vec3 // as if the origin had never been shifted
	Box          affine.Box // around all that it draws, relative to Corner
	First, Count uint32
	Stretch      float32 // the greatest scale of its instances of Model

	// The patch draws this model at rest, at a level of detail that follows the
	// distance to Box. If Mesh is set, the patch draws that mesh in Material
	// instead.
	Model    uint32
	Mesh     *resource.Mesh
	Material uint32
}

// A Cache is a Source with device memory that it can do without.
type Cache interface {
	// DropCache gives that memory back, and reports whether it had any. What is drawn stays as it is.
	DropCache() (bool, error)
}

// DropCachedChunks has each layer give back the memory that it keeps for cells that are not drawn. It reports whether any did.
func (s *Scene) DropCachedChunks() (dropped bool, err error) {
	for i := range s.Layers.Items {
		if cache, ok := s.Layers.Items[i].Source.(Cache); ok {
			did, err := cache.DropCache()
			if dropped = dropped || did; err != nil {
				return dropped, err
			}
		}
	}
	return dropped, nil
}
