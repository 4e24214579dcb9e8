package pass

// A frame's lists grow to fit the largest frame so far. They start with room for a busy one, so
// that the first stars at dusk, or a longer line of text, do not make garbage late in play.
const (
	usualDraws        = 512
	usualInstances    = 4096
	usualBatches      = 32
	usualBillboards   = 2048
	usualOverlayQuads = 1024

	overlayQuadBytes, overlayQuadIndices = 4 * 20, 6
)

// NewFrame returns an empty frame whose lists have room.
func NewFrame() Frame {
	return Frame{
		Batches: make([]Batch, 0, usualBatches), Billboards: make([]Billboard, 0, usualBillboards),
		Overlay: Overlay{
			Vertices: make([]byte, 0, usualOverlayQuads*overlayQuadBytes), Indices: make([]uint32, 0, usualOverlayQuads*overlayQuadIndices),
			Commands: make([]OverlayCommand, 0, usualBatches),
		},
	}
}

// makeRoom makes the lists that planning fills, for the first frame and the first after a trim.
func (r *Renderer) makeRoom() {
	c, e := &r.collector, &r.effects
	r.data = make([]byte, 0, leastBufferBytes)
	c.draws, c.calls, c.items = make([]draw, 0, usualDraws), make([]call, 0, usualDraws), make([]item, 0, usualInstances)
	c.visible, c.sorted = make([]uint32, 0, usualInstances), make([]uint32, 0, usualInstances)
	c.blended, e.batches, e.draws = make([]call, 0, usualDraws), make([]plannedBatch, 0, usualBatches), make([]billboardDraw, 0, usualBillboards)
	e.keys, e.batchOf = make([]billboardKey, 0, usualBillboards), make([]uint32, 0, usualBillboards)
}
