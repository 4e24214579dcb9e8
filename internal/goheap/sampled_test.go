package goheap

import (
	"math"
	"runtime"
	"strings"
	"testing"
)

//go:noinline
func allocateSampled(total, size int) [][]byte {
	var blocks [][]byte
	for range total / size {
		blocks = append(blocks, make([]byte, size))
	}
	return blocks
}

func TestSampledEstimatesSmallAndLargeObjectsAlike(t *testing.T) {
	const total = 64 << 20
	for _, size := range []int{4 << 10, 512 << 10, 16 << 20} {
		blocks := allocateSampled(total, size)
		runtime.GC()
		var bytes, variance float64
		for _, s := range Sampled() {
			if strings.HasSuffix(s.Frames[0].Function, ".allocateSampled") {
				bytes, variance = bytes+float64(s.Bytes), variance+s.Variance
			}
		}
		// The list of blocks is sampled too, which the megabyte allows for.
		if deviation := math.Sqrt(variance); deviation > total/8 || math.Abs(bytes-total) > 6*deviation+2<<20 {
			t.Errorf("%d B in blocks of %d B read as %.0f ± %.0f", total, size, bytes, deviation)
		}
		runtime.KeepAlive(blocks)
	}
}
