package stream

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cells"
)

// ErrFillPanicked matches the error that reports a Fill's panic. The error's text has the stack.
var ErrFillPanicked = cells.ErrPanicked

// A Cell is a square of the ground. Its lowest corner is X and Z times its side. Level 0 has the
// most detail. A layer's cells have the same side at every level, and a terrain's double with each.
type Cell struct{ X, Z, Level int }

// String gives the cell as errors name it.
func (c Cell) String() string { return fmt.Sprintf("cell (%d, %d) at level %d", c.X, c.Z, c.Level) }

func publicCell(c cells.Cell) Cell { return Cell{int(c.X), int(c.Z), int(c.Level)} }

// An Area is the ground between two corners, whose heights are ignored. They may be infinite.
type Area struct{ Min, Max mgl32.Vec3 }

// Around is the square that reaches a distance from centre along X and Z.
func Around(centre mgl32.Vec3, distance float32) Area {
	reach := mgl32.Vec3{distance, 0, distance}
	return Area{centre.Sub(reach), centre.Add(reach)}
}

// Stats describe a layer or a terrain as of its last Update or Wait.
type Stats struct {
	Chunks  int // cells kept in the arena, which is at most MaxChunks
	Cached  int // of those, the ones that the focus has left; they are not drawn
	Scratch int // cells that could not be kept, and are drawn from the scratch region
	Dropped int // cells within the radius that there is no room for
	Pending int // cells that are being filled, or wait to be
	Failed  int // cells within the radius whose Fill gave an error

	Drawn     int // cells given to the renderer, before it culls
	Instances int // in those cells; 0 for a terrain

	ArenaBytes int64 // of device memory, with the scratch region
	UsedBytes  int64 // of that, the pages that hold cells

	// Totals since it was made.
	Fills            int64
	Evictions        int64 // times that a cell's data was given up, for room or for newer data
	UploadedBytes    int64
	SkippedInstances int64 // refused by [Batch.Add]
}
