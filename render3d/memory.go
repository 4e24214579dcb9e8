package render3d

// Trim waits for the device, and gives back spare pool capacity, empty memory
// blocks and the attachments that the next frame makes again. A pool keeps its
// initial capacity, and every slot up to its highest live one. It takes time in
// proportion to the pools' capacity, and suits the end of a level.
func (r *Renderer) Trim() error { return r.call(r.stage.Ledger.Trim) }

// FailAllocation makes the nth allocation from now fail with vkmem.ErrInjected, once, so that a game
// can test its own error paths. The next allocation is 1, and 0 cancels. Records and device memory
// both count, and a snapshot's Allocations tells how many a load makes.
func (r *Renderer) FailAllocation(n int) { r.stage.Ledger.FailAllocation(n) }
