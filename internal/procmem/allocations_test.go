package procmem

import (
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
)

func TestReadingsDoNotAllocate(t *testing.T) {
	alloctest.None(t, 1, 100, func() { CHeapBytes(); FootprintBytes(); MappedBytes(); OpenFiles(); Threads() })
}
