package texfile

import (
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

// allocatedBy returns the bytes that a call allocates.
func allocatedBy(call func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestALongFileThatIsNoImageIsNotRead(t *testing.T) {
	var files fs.FS = fstest.MapFS{"zeros.png": {Data: make([]byte, longFileBytes+1)}}
	var err error
	if bytes := allocatedBy(func() { _, err = Read(t.Context(), files, "zeros.png", Limits{}) }); !errors.Is(err, ErrInvalid) || bytes > 1<<20 {
		t.Errorf("it took %d bytes to give %v", bytes, err)
	}
}

func TestAProgressiveJPEGsCoefficientsCountAgainstTheLimit(t *testing.T) {
	// After a comment and a fill byte, 256×256 texels of three components, and then no scan.
	file := func(marker, lumaSampling string) []byte {
		return []byte("\xff\xd8\xff\xfe\x00\x04\xff\xc0\xff\xff" + marker + "\x00\x11\x08\x01\x00\x01\x00\x03\x01" + lumaSampling + "\x00\x02\x11\x00\x03\x11\x00" +
			"\xff\xda\x00\x0c" + strings.Repeat("\x00", 200))
	}
	const texels = 256 * 256
	for name, c := range map[string]struct {
		data       []byte
		leastBytes int64
	}{"baseline": {file("\xc0", "\x11"), 4 * texels}, "4:4:4": {file("\xc2", "\x11"), 15 * texels}, "4:2:0": {file("\xc2", "\x22"), 15 * texels / 2}} {
		if _, err := Measure(c.data, Limits{Bytes: c.leastBytes}); err != nil {
			t.Errorf("%s: at the limit: %v", name, err)
		}
		if _, err := Measure(c.data, Limits{Bytes: c.leastBytes - 1}); !errors.Is(err, ErrLimit) {
			t.Errorf("%s: over the limit: %v", name, err)
		}
	}
}
