package procmem

import (
	"os"
	"runtime"
	"testing"
)

// reader returns a meter's readings. Only Windows, under Wine or when old, and an emulator that
// scripts/qemu.sh starts may lack a meter.
func reader(t *testing.T, meter func() (int64, bool)) func() int64 {
	return func() int64 {
		bytes, ok := meter()
		if !ok && (runtime.GOOS == "windows" || os.Getenv("QEMU_LD_PREFIX") != "") {
			t.Skip("this system lacks the meter")
		}
		if !ok {
			t.Fatal("the meter is unavailable")
		}
		return bytes
	}
}

func TestCHeapFollowsSmallAndMappedBlocks(t *testing.T) {
	read := reader(t, CHeapBytes)
	const totalBytes, slackBytes = 40 << 20, 1 << 20
	for _, blockBytes := range []int{4096, totalBytes} {
		blocks := make([]Block, totalBytes/blockBytes)
		before := read()
		for i := range blocks {
			blocks[i] = Malloc(blockBytes)
		}
		grown := read() - before
		for _, block := range blocks {
			block.Free()
		}
		if left := read() - before; grown < totalBytes-slackBytes || grown > totalBytes+slackBytes || left > slackBytes {
			t.Errorf("blocks of %d B: grew by %d B, and %d B stayed", blockBytes, grown, left)
		}
	}
}

func TestFootprintFollowsTouchedMemory(t *testing.T) {
	read := reader(t, FootprintBytes)
	const blockBytes = 100 << 20
	before := read()
	block := Malloc(blockBytes)
	defer block.Free()
	if grown := read() - before; grown < blockBytes/2 || grown > blockBytes*3/2 {
		t.Errorf("grew by %d B for a block of %d B", grown, blockBytes)
	}
}

func TestAnImpossibleBlockIsEmpty(t *testing.T) {
	for _, bytes := range []int{-1, 0, 1 << 62} {
		block := Malloc(bytes)
		if block != (Block{}) {
			t.Errorf("Malloc(%d) gave memory", bytes)
		}
		block.Free()
	}
}

func BenchmarkCHeapBytes(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		CHeapBytes()
	}
}

func BenchmarkFootprintBytes(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		FootprintBytes()
	}
}
