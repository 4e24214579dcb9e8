package mempanel

import (
	"image"
	"image/color"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/plateau/plateau/internal/census"
	devicemeter "github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/vkmem"
)

// The blocks lie end to end along a few rows of cells, which are each a pixel wide.
const (
	mapRows, mapColumns = 4, right - left
	mapCells            = mapRows * mapColumns
	mapRow              = barHeight + 2

	// A cell holds one of these, or firstHolderCell plus a holder.
	gapCell, freeCell, firstHolderCell = 0, 1, 2

	// This bounds the glyphs that a name adds to the font's atlas.
	mostNameRunes = 24
)

// A blockMap is a picture of the device's blocks, of a fixed size however many there are.
type blockMap struct {
	cells            [mapCells]uint8
	largestFreeBytes int64
	sparsest         devicemeter.Block // the pinned block with the most bytes free, if there is one

	// These are used while the blocks are visited.
	start, cellsPerByte, padding float64
}

// read takes the device's figures from a snapshot that has just been read.
func (m *blockMap) read(root vkmem.Scope, device *vkmem.DeviceMemory) {
	// Each block gets a cell of its own and a gap, unless that would take over half of the map.
	*m = blockMap{padding: min(2, mapCells/2/float64(max(device.Blocks, 1)))}
	m.cellsPerByte = (mapCells - m.padding*float64(device.Blocks)) / float64(max(device.ReservedBytes, 1))
	seal.Open(root).Ledger().Host().VisitBlocks(m)
}

// span returns the cells of a part of the current block, which are at least one.
func (m *blockMap) span(offset, bytes int64) []uint8 {
	from := min(int(m.start+float64(offset)*m.cellsPerByte), mapCells-1)
	return m.cells[from:min(max(int(m.start+float64(offset+bytes)*m.cellsPerByte), from+1), mapCells)]
}

// VisitRange implements meter.BlockVisitor.
func (m *blockMap) VisitRange(r devicemeter.Range) {
	cells := m.span(r.Offset, r.Bytes)
	for i := range cells {
		cells[i] = firstHolderCell + uint8(r.Holder)
	}
}

// VisitBlock implements meter.BlockVisitor.
func (m *blockMap) VisitBlock(b devicemeter.Block) {
	cells := m.span(0, b.Bytes)
	for i := range cells {
		cells[i] = max(cells[i], freeCell)
	}
	m.start += float64(b.Bytes)*m.cellsPerByte + m.padding
	m.largestFreeBytes = max(m.largestFreeBytes, b.LargestFreeBytes)
	if !b.Dedicated && b.Pin.Bytes > 0 && b.Bytes-b.UsedBytes > m.sparsest.Bytes-m.sparsest.UsedBytes {
		m.sparsest = b
	}
}

func cellColor(cell uint8) color.NRGBA {
	if cell == freeCell {
		return palette[devicemeter.HolderCount] // the colour of "spare"
	}
	return palette[cell-firstHolderCell]
}

func (g *painter) blocks() {
	m := &g.history.blocks
	summary := append(strconv.AppendInt(g.text[:0], g.history.snapshot.Device.Blocks, 10), ", largest free range "...)
	g.heading("Blocks", plain, appendBytes(summary, m.largestFreeBytes))
	for row := range mapRows {
		cells := m.cells[row*mapColumns:][:mapColumns]
		for from, to := 0, 1; from < len(cells); to++ {
			if to < len(cells) && cells[to] == cells[from] {
				continue
			}
			if cells[from] != gapCell {
				g.canvas.Rect(g.area(left+from, 0, left+to, barHeight), cellColor(cells[from]))
			}
			from = to
		}
		g.y += mapRow
	}
	if g.y += 2; m.sparsest.Bytes > 0 {
		b := &m.sparsest
		g.label(left, plain, "sparsest")
		g.figure(right, bright, appendBytes(append(appendBytes(g.text[:0], b.UsedBytes), " used of "...), b.Bytes))
		g.y += textRow
		g.label(left, plain, "pinned by")
		g.figure(right, bright, g.name(&b.Pin, g.area(graphLeft, 0, right, 0)))
		g.y -= textRow
	}
	g.y += 2*textRow + sectionGap
}

// name returns as much of the end of a range's name as fits on one line, since paths differ most at their ends.
func (g *painter) name(r *devicemeter.Range, room image.Rectangle) []byte {
	name := r.Name
	if name == "" {
		return g.words(census.HolderNames[r.Holder])
	}
	from := len(name)
	for i := 0; i < mostNameRunes && from > 0; i++ {
		_, size := utf8.DecodeLastRuneInString(name[:from])
		from -= size
	}
	for {
		text := g.text[:0]
		if from > 0 {
			text = append(text, "..."...)
		}
		for _, c := range name[from:] {
			if !unicode.IsPrint(c) {
				c = '?'
			}
			text = utf8.AppendRune(text, c)
		}
		if from == len(name) || g.font.MeasureBytes(text).X <= room.Dx() {
			return text
		}
		_, size := utf8.DecodeRuneInString(name[from:])
		from += size
	}
}
