package hardening

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/vkmem"
)

func TestAnOutputThatOutgrowsTheCapIsDrawnOnceTheCapIsRaised(t *testing.T) {
	config, f := small(), rendertest.Flat()
	config.MemoryCapBytes, f.Background = 12<<20, green
	r := rendertest.Open(t, config)
	rendertest.Capture(t, r, &f).Want(8, 8, green)
	check(t, r.Resize(2048, 2048))
	if err := r.Render(&f); !errors.Is(err, vkmem.ErrOutOfMemory) {
		t.Fatalf("a frame of 16 MiB under a cap of 12 MiB gave %v", err)
	}
	check(t, r.SetMemoryCap(256<<20))
	rendertest.Capture(t, r, &f).Want(2000, 2000, green)
}
