package vkmem

import (
	"github.com/plateau/plateau/internal/census"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/seal"
)

// A Block is one allocation from the device, with a map of what lies in it.
type Block struct {
	// Kind is "images", "buffers", "uploads" or "readbacks". A block holds only one kind.
	Kind string `json:"kind"`
	// Dedicated marks a block that was made for one resource, and goes with it.
	Dedicated bool `json:"dedicated"`

	Bytes            int64 `json:"bytes"`
	UsedBytes        int64 `json:"used_bytes"`
	LargestFreeBytes int64 `json:"largest_free_bytes"`

	// PinnedBy is the resource that most firmly keeps the block from going back: the largest that is
	// neither a texture nor a mesh, since those can be moved, or else the largest of all. It is zero
	// if the block is empty, or holds only what is awaiting retirement.
	PinnedBy BlockRange `json:"pinned_by"`
	// Ranges are in order of offset. What lies between them is free.
	Ranges []BlockRange `json:"ranges"`
}

// A BlockRange is the part of a block that one resource has, or several that touch and agree in holder and name.
type BlockRange struct {
	Offset int64  `json:"offset"`
	Bytes  int64  `json:"bytes"`
	Count  int64  `json:"count"`  // of resources
	Holder string `json:"holder"` // as [Holders.All] names it
	Name   string `json:"name"`   // the resource's, or "" if it has none
}

// Blocks maps the device memory of every open renderer, with each one's oldest block first.
// It is safe from any goroutine, but it allocates, and holds up creates and releases while it copies.
func Blocks() []Block { return blocksOf(ledger.All()...) }

// Blocks is like the function [Blocks], for the whole of the one renderer that s belongs to.
func (s Scope) Blocks() []Block {
	if l := seal.Open(s).Ledger(); l != nil {
		return blocksOf(l)
	}
	return blocksOf()
}

func blocksOf(ledgers ...*ledger.Ledger) []Block {
	list := blockList{blocks: []Block{}}
	for _, l := range ledgers {
		l.Host().VisitBlocks(&list)
	}
	return list.blocks
}

// A blockList is the meter.BlockVisitor that copies the map.
type blockList struct {
	blocks []Block
	ranges []BlockRange // of the block that comes next
}

func blockRange(r meter.Range) BlockRange {
	if r.Bytes == 0 {
		return BlockRange{}
	}
	return BlockRange{Offset: r.Offset, Bytes: r.Bytes, Count: 1, Holder: census.HolderNames[r.Holder], Name: r.Name}
}

func (l *blockList) VisitRange(r meter.Range) {
	next := blockRange(r)
	if n := len(l.ranges); n > 0 {
		if last := &l.ranges[n-1]; last.Offset+last.Bytes == next.Offset && last.Holder == next.Holder && last.Name == next.Name {
			last.Bytes, last.Count = last.Bytes+next.Bytes, last.Count+1
			return
		}
	}
	l.ranges = append(l.ranges, next)
}

func (l *blockList) VisitBlock(b meter.Block) {
	l.blocks = append(l.blocks, Block{
		Kind: b.Kind, Dedicated: b.Dedicated, Bytes: b.Bytes, UsedBytes: b.UsedBytes, LargestFreeBytes: b.LargestFreeBytes,
		PinnedBy: blockRange(b.Pin), Ranges: append([]BlockRange{}, l.ranges...),
	})
	l.ranges = l.ranges[:0]
}
