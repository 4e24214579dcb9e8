package stream

import (
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/heightgrid"
)

// Samples is pooled space for the ground of one cell. It is valid until Fill returns.
//
// The samples are a square of Quads + 3 a side, in rows along X. The outermost are a border, one step
// outside the cell, which makes lighting continuous from cell to cell. All start at zero.
type Samples struct {
	// Heights are in metres above where the origin began. One that is NaN or absurd fails the cell.
	Heights []float32
	// Weights are the shares of the material's four layers, in any proportion. Zero is the first layer.
	Weights []mgl32.Vec4

	grid    heightgrid.Grid
	cell    cells.Cell
	spacing float64
}

// At is where sample i lies, in metres from where the origin began. Cells that share a sample, at
// whatever levels, get exactly the same numbers for it.
func (s *Samples) At(i int) (x, z float64) {
	quads, side := int64(s.grid), int(s.grid)+3
	return float64(int64(s.cell.X)*quads+int64(i%side-1)) * s.spacing, float64(int64(s.cell.Z)*quads+int64(i/side-1)) * s.spacing
}

// Spacing is the metres from one sample to the next.
func (s *Samples) Spacing() float64 { return s.spacing }

// A terrainTask fills samples and makes their vertices, so that the game's thread only copies.
type terrainTask struct {
	fill     func(context.Context, Cell, *Samples) error
	grid     heightgrid.Grid
	cellSize float64
	surface  heightgrid.Surface
	samples  Samples // the game's view of the surface
	vertices []byte
	box      affine.Box
}

func (t *terrainTask) Run(ctx context.Context, cell cells.Cell) error {
	s := &t.surface
	s.Side = math.Ldexp(t.cellSize, int(cell.Level))
	s.X, s.Z = float64(cell.X)*s.Side, float64(cell.Z)*s.Side
	clear(s.Heights)
	clear(s.Weights)
	t.samples = Samples{s.Heights, s.Weights, t.grid, cell, s.Side / float64(t.grid)}
	if err := t.fill(ctx, publicCell(cell), &t.samples); err != nil {
		return err
	}
	if len(t.samples.Heights) != len(s.Heights) || len(t.samples.Weights) != len(s.Weights) {
		return fmt.Errorf("there are %d heights and %d weights, and must be %d of each", len(t.samples.Heights), len(t.samples.Weights), len(s.Heights))
	}
	// A Fill may have put slices of its own in their place.
	copy(s.Heights, t.samples.Heights)
	copy(s.Weights, t.samples.Weights)
	t.samples.Heights, t.samples.Weights = nil, nil
	for i, height := range s.Heights {
		if !(height >= -maxMetres && height <= maxMetres) {
			x, z := t.samples.At(i)
			return fmt.Errorf("the height at x = %v, z = %v is %v", x, z, height)
		}
	}
	t.box = t.grid.Pack(t.vertices, s)
	return nil
}
