package mempanel

import (
	"math"
	"testing"
	"time"
)

func TestFiguresHaveThreeDigitsAndAUnit(t *testing.T) {
	for bytes, want := range map[int64]string{
		0: "0 B", 1023: "1023 B", 1024: "1.00 KiB", 10_239: "10.0 KiB", 102_399: "100 KiB", 1<<20 - 1: "1.00 MiB",
		3 << 29: "1.50 GiB", -2048: "-2.00 KiB", math.MaxInt64: "8.00 EiB", math.MinInt64: "-8.00 EiB",
	} {
		if got := string(appendBytes(nil, bytes)); got != want {
			t.Errorf("%d bytes read %q, want %q", bytes, got, want)
		}
	}
	if got := string(appendTime(nil, time.Second/60)); got != "16.7 ms" {
		t.Errorf("a sixtieth of a second reads %q", got)
	}
}
