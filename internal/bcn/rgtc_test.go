package bcn

import (
	"math"
	"testing"
)

// counting makes a block whose indices run from 0 to 7 twice.
func counting(a, b byte) []byte { return []byte{a, b, 0x88, 0xc6, 0xfa, 0x88, 0xc6, 0xfa} }

func TestEndpointOrderChoosesTheRamp(t *testing.T) {
	for _, want := range [][8]uint8{{210, 70, 190, 170, 150, 130, 110, 90}, {50, 100, 60, 70, 80, 90, 0, 255}} {
		if got := BC4(counting(want[0], want[1])); [8]uint8(got[:8]) != want || [8]uint8(got[8:]) != want {
			t.Errorf("got %v, want %v twice", got, want)
		}
	}
}

func TestSignedRampsRunFromMinusOne(t *testing.T) {
	for ends, want := range map[[2]byte][8]float64{
		{127, 0x80}: {1, -1, 5. / 7, 3. / 7, 1. / 7, -1. / 7, -3. / 7, -5. / 7},
		{0x81, 0}:   {-1, 0, -0.8, -0.6, -0.4, -0.2, -1, 1},
	} {
		for i, got := range BC4Signed(counting(ends[0], ends[1])) {
			if math.Abs(float64(got)-want[i%8]) > 1e-6 {
				t.Errorf("endpoints %v: texel %d is %g, want %g", ends, i, got, want[i%8])
			}
		}
	}
}
