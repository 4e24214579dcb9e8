package leaktest

import (
	"testing"

	"github.com/plateau/plateau/internal/procmem"
)

func TestSettlingMakesFewScenesHoweverOftenItIsDone(t *testing.T) {
	const twiceTheScenesBytes = 2 * 4 * 64 << 10
	r := Renderer(t)
	if err := r.Settle(); err != nil {
		t.Fatal(err)
	}
	before, ok := procmem.CHeapBytes()
	if !ok || r.Info().Validation {
		t.Skip("the C heap cannot be judged here")
	}
	for range 100 {
		if err := (quietRenderer{r}).Settle(); err != nil {
			t.Fatal(err)
		}
	}
	if after, _ := procmem.CHeapBytes(); after-before > twiceTheScenesBytes {
		t.Errorf("the C heap grew by %d B", after-before)
	}
}
