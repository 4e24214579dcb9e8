package stream

import (
	"context"
	"fmt"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/scene"
)

// A Batch is pooled space for the instances of one cell. It is valid until Fill returns.
type Batch struct {
	rows     []scene.Row
	places   []uint32 // of each row: its model, and later where sorting puts it
	parts    []part   // by model
	skipped  int64
	err      error
	cell     cells.Cell
	cellSize float64
}

// A part is the instances of one model in one cell.
type part struct {
	box     affine.Box
	count   uint32
	stretch float32 // the greatest scale
}

// Add puts an instance in the cell, and reports whether it did. It refuses, and [Stats] counts, those
// past MaxCellInstances and those with a negative scale or a number that is NaN or absurd. A Model
// that the layer does not have fails the whole cell.
func (b *Batch) Add(instance Instance) bool {
	if instance.Model < 0 || instance.Model >= len(b.parts) {
		if b.err == nil {
			b.err = fmt.Errorf("an instance has Model %d, and the layer has %d models", instance.Model, len(b.parts))
		}
		return false
	}
	n := len(b.rows)
	if n == cap(b.rows) || !instance.encode(&b.rows[:n+1][n]) {
		b.skipped++
		return false
	}
	b.rows, b.places = b.rows[:n+1], append(b.places, uint32(instance.Model))
	return true
}

// Corner is the cell's lowest corner, in metres from where the origin began.
func (b *Batch) Corner() (x, z float64) {
	return float64(b.cell.X) * b.cellSize, float64(b.cell.Z) * b.cellSize
}

// Side is the layer's CellSize.
func (b *Batch) Side() float32 { return float32(b.cellSize) }

// A layerTask fills a batch and readies it for the device, so that the game's thread only copies.
type layerTask struct {
	Batch
	fill       func(context.Context, Cell, *Batch) error
	modelBoxes []affine.Box
	starts     []uint32 // by model
}

func (t *layerTask) Run(ctx context.Context, cell cells.Cell) error {
	t.rows, t.places, t.skipped, t.err, t.cell = t.rows[:0], t.places[:0], 0, nil, cell
	if err := t.fill(ctx, publicCell(cell), &t.Batch); err != nil {
		return err
	}
	for i := range t.parts {
		t.parts[i] = part{box: affine.NoBox}
	}
	for i, m := range t.places {
		t.parts[m].count++
		t.parts[m].stretch = max(t.parts[m].stretch, t.rows[i].Matrix.Stretch())
		t.parts[m].box.AddBox(&t.modelBoxes[m], &t.rows[i].Matrix)
		// Fading shrinks an instance towards its origin, which need not be inside the model.
		t.parts[m].box.AddPoint(t.rows[i].Matrix.Translation())
	}
	if len(t.parts) > 1 {
		t.sortByModel()
	}
	return t.err
}

// sortByModel is a stable counting sort, which moves the rows along the cycles of its permutation
// and so needs no second copy of them.
func (t *layerTask) sortByModel() {
	var start uint32
	for m, p := range t.parts {
		t.starts[m], start = start, start+p.count
	}
	for i, m := range t.places {
		t.places[i] = t.starts[m]
		t.starts[m]++
	}
	for i := range t.places {
		for to := t.places[i]; int(to) != i; to = t.places[i] {
			t.rows[i], t.rows[to] = t.rows[to], t.rows[i]
			t.places[i], t.places[to] = t.places[to], to
		}
	}
}
