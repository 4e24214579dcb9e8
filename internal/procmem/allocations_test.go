package procmem

import "testing"

func TestReadingsDoNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { CHeapBytes(); FootprintBytes() }); n != 0 {
		t.Errorf("%v allocations a reading", n)
	}
}
