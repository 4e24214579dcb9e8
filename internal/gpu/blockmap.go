package gpu

import (
	"slices"

	"github.com/plateau/plateau/internal/meter"
)

// Other goroutines read the map of the blocks. The lock of the device's figures therefore guards its
// list of blocks, and every change to the ranges of a block that is in that list.

var placeNames = [...]string{Local: "buffers", ToDevice: "uploads", ToHost: "readbacks", images: "images"}

// listBlock adds a block to the map, or removes it. The caller has the lock.
func (d *Device) listBlock(b *block, listed bool) {
	if listed {
		d.figures.blocks = append(d.figures.blocks, b)
	} else {
		d.figures.blocks = slices.DeleteFunc(d.figures.blocks, func(other *block) bool { return other == b })
	}
}

// NameBuffer says what the map of the blocks calls a buffer. A zero buffer is ignored.
func (d *Device) NameBuffer(b *Buffer, name string) { d.nameMemory(b.memory, name) }

func (d *Device) nameMemory(a allocation, name string) {
	if a.block != nil {
		d.figures.Lock()
		a.block.ranges.Label(a.span).Name = name
		d.figures.Unlock()
	}
}

// VisitBlocks walks the blocks, oldest first. It is safe from any goroutine, and does not allocate.
func (d *Device) VisitBlocks(v meter.BlockVisitor) {
	d.figures.Lock()
	defer d.figures.Unlock()
	for _, b := range d.figures.blocks {
		m := meter.Block{Kind: placeNames[b.place], Dedicated: b.single, Bytes: int64(b.bytes), UsedBytes: int64(b.ranges.Used())}
		var end int64
		for span, label := range b.ranges.All() {
			r := meter.Range{Offset: int64(span.Offset), Bytes: int64(span.Size), Holder: meter.Holder(label.Class), Name: label.Name}
			m.LargestFreeBytes, end = max(m.LargestFreeBytes, r.Offset-end), r.Offset+r.Bytes
			if rank, best := pinRank(r), pinRank(m.Pin); rank > best || rank > 0 && rank == best && r.Bytes > m.Pin.Bytes {
				m.Pin = r
			}
			v.VisitRange(r)
		}
		m.LargestFreeBytes = max(m.LargestFreeBytes, int64(b.ranges.Size())-end)
		v.VisitBlock(m)
	}
}

// pinRank says how firmly a range keeps its block. Textures and meshes can be moved, and what is retiring leaves by itself.
func pinRank(r meter.Range) int {
	switch {
	case r.Bytes == 0 || r.Holder == meter.Retiring:
		return 0
	case r.Holder == meter.Textures || r.Holder == meter.Meshes:
		return 1
	}
	return 2
}
