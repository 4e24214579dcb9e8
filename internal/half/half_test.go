package half

import (
	"math"
	"testing"
)

func TestKnownValuesConvert(t *testing.T) {
	for h, f := range map[uint16]float32{
		0: 0, One: 1, 0xc000: -2, 0x3555: 0.333251953125, 1: 0x1p-24, 0x400: 0x1p-14, 0x7bff: Max,
		0xfc00: float32(math.Inf(-1)),
	} {
		if Float(h) != f || From(f) != h {
			t.Errorf("Float(%#x) = %g and From(%g) = %#x", h, Float(h), f, From(f))
		}
	}
	if f := Float(From(float32(math.NaN()))); !math.IsNaN(float64(f)) {
		t.Errorf("NaN became %g", f)
	}
}

func TestEveryValueRoundsToNearestWithTiesToEven(t *testing.T) {
	for h := range uint16(0x7bff) {
		low, high := Float(h), Float(h+1)
		middle := (low + high) / 2
		for f, want := range map[float32]uint16{
			low:                            h,
			math.Nextafter32(middle, low):  h,
			middle:                         h + h&1,
			math.Nextafter32(middle, high): h + 1,
			-high:                          (h + 1) | 0x8000,
		} {
			if got := From(f); got != want {
				t.Fatalf("From(%g) = %#x, want %#x", f, got, want)
			}
		}
	}
}

func TestLargeFiniteValuesSaturate(t *testing.T) {
	for _, f := range []float32{65505, 65520, 1e6, math.MaxFloat32} {
		if Float(From(f)) != Max || Float(From(-f)) != -Max {
			t.Errorf("±%g became %g and %g", f, Float(From(f)), Float(From(-f)))
		}
	}
}
