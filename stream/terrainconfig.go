package stream

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/plateau/plateau/internal/heightgrid"
	"github.com/plateau/plateau/model"
)

const (
	maxLevels = 20
	maxDetail = 16
)

// TerrainConfig describes a [Terrain]. Material and Fill are needed, and any other zero field means
// its default.
type TerrainConfig struct {
	Name string

	// Material draws the ground, and the terrain keeps it alive. Its vertex colour is the four weights
	// and its first texture coordinates count tiles, which is what a material made with Terrain expects.
	// An ordinary material ignores the weights, and tiles its maps.
	Material model.Material

	// Fill sets the samples of one cell, and keeps nothing. It runs on several goroutines at once. For
	// cells to meet, a height must depend only on where the sample is, and not on the cell or its level.
	// The context ends when the terrain is cleared or released.
	Fill func(ctx context.Context, cell Cell, out *Samples) error

	CellSize float32 // metres along the side of a cell at level 0; 32 by default
	Quads    int     // along each cell's side: an even number up to 128; 32 by default
	Radius   float32 // the ground reaches at least this far from the focus; 128 cells by default
	TileSize float32 // metres for each repeat of the material's textures; 4 by default

	// Detail, from 1 to 16, is the distance, in a cell's own sides, within which
	// the cell is replaced by its four quarters. The number of chunks grows with
	// the square of Detail. The default is 1.5.
	Detail float32

	// Levels is the number of sizes of cell. The default suits Radius.
	Levels int

	// MaxChunks caps the cells that are kept, which take 68 KB each at the default Quads. If it is too
	// few, the ground is coarser. The default is 512, which is enough for the other defaults.
	MaxChunks int

	// UploadBytesPerUpdate bounds what one Update copies, though it always takes one cell. The default
	// is 1 MiB.
	UploadBytesPerUpdate int64

	Workers int // goroutines that run Fill; 2 to 4 by default

	// Pickable keeps the heights on the host, so that rays hit the ground as it is drawn.
	Pickable bool

	Mask      uint32 // views that share a bit with it draw the terrain; 1 by default
	NoShadows bool   // it casts no shadows
}

// withDefaults checks a configuration and fills in its zero fields.
func (c TerrainConfig) withDefaults() (TerrainConfig, error) {
	c.Quads, c.Detail = cmp.Or(c.Quads, 32), cmp.Or(c.Detail, 1.5)
	err := cmp.Or(
		checkLength("CellSize", c.CellSize), checkLength("Radius", c.Radius), checkLength("TileSize", c.TileSize),
		checkRange("Quads", c.Quads, 2, heightgrid.MaxQuads), checkRange("Detail", c.Detail, 1, maxDetail),
		checkRange("Levels", c.Levels, 0, maxLevels), checkRange("MaxChunks", c.MaxChunks, 0, maxChunks),
		checkRange("UploadBytesPerUpdate", c.UploadBytesPerUpdate, 0, math.MaxInt64), checkRange("Workers", c.Workers, 0, maxWorkers),
	)
	switch {
	case err != nil:
		return c, err
	case c.Fill == nil:
		return c, errNoFill
	case c.Quads%2 != 0:
		return c, fmt.Errorf("an even number of Quads is needed, not %d", c.Quads)
	}
	c.CellSize, c.TileSize, c.MaxChunks = cmp.Or(c.CellSize, defaultCellSize), cmp.Or(c.TileSize, 4), cmp.Or(c.MaxChunks, 512)
	c.Radius = cmp.Or(c.Radius, 128*c.CellSize)
	// The largest cells are as large as can be without those at the rim being split.
	largest := math.Log2(float64(c.Radius) / float64(c.Detail*c.CellSize))
	c.Levels = cmp.Or(c.Levels, int(min(max(largest+1, 1), maxLevels)))
	return c, nil
}
