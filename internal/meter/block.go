package meter

// A Block describes one allocation of device memory.
type Block struct {
	Kind                               string
	Dedicated                          bool
	Bytes, UsedBytes, LargestFreeBytes int64
	Pin                                Range // It is zero if the block is empty, or will be once its ranges have retired.
}

// A Range is the part of a block that one resource has.
type Range struct {
	Offset, Bytes int64
	Holder        Holder
	Name          string
}

// A BlockVisitor is given each block after that block's ranges, which come in order of offset.
// The device's figures are locked meanwhile, so it must not call the renderer.
type BlockVisitor interface {
	VisitRange(Range)
	VisitBlock(Block)
}
