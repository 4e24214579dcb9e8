package render3d

// Trim waits for the device, finishes compaction, and gives back spare pool capacity, empty memory
// blocks and the attachments that the next frame makes again. A pool keeps its initial capacity, and
// every slot up to its highest live one. It takes time in proportion to the pools' capacity and to
// what it moves, and suits the end of a level.
func (r *Renderer) Trim() error { return r.call(r.stage.Ledger.Trim) }

// SetMemoryCap replaces [Config.MemoryCapBytes], and 0 removes the cap. If more is reserved, it waits for the
// device and reclaims memory. If that is not enough, its error matches vkmem.ErrOutOfMemory, and the old cap stays.
func (r *Renderer) SetMemoryCap(bytes int64) error {
	return r.call(func() error { return r.stage.SetCap(max(bytes, 0)) })
}

// FailAllocation makes the nth allocation from now fail with vkmem.ErrInjected, once, so that a game
// can test its own error paths. The next allocation is 1, and 0 cancels. Records and device memory
// both count, and a snapshot's Allocations tells how many a load makes.
func (r *Renderer) FailAllocation(n int) { r.stage.Ledger.FailAllocation(n) }
