package bcn

import "testing"

// Each row of these blocks uses indices 0, 1, 2 and 3.
var (
	redToBlue = []byte{0x00, 0xf8, 0x1f, 0x00, 0xe4, 0xe4, 0xe4, 0xe4}
	blueToRed = []byte{0x1f, 0x00, 0x00, 0xf8, 0xe4, 0xe4, 0xe4, 0xe4}
)

func TestColourBlocksGiveTheirPalettes(t *testing.T) {
	after := func(alpha ...byte) []byte { return append(alpha, blueToRed...) }
	for name, c := range map[string]struct {
		got  RGBA
		want [4][4]uint8
	}{
		"four colours":  {BC1(redToBlue), [4][4]uint8{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}},
		"one-bit alpha": {BC1(blueToRed), [4][4]uint8{{0, 0, 255, 255}, {255, 0, 0, 255}, {128, 0, 128, 255}, {}}},
		"opaque black":  {BC1Opaque(blueToRed), [4][4]uint8{{0, 0, 255, 255}, {255, 0, 0, 255}, {128, 0, 128, 255}, {3: 255}}},
		"BC2 has four colours in either order": {
			BC2(after(0, 0, 0, 0, 0, 0, 0x10, 0xf8)),
			[4][4]uint8{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 136}, {170, 0, 85, 255}},
		},
		"BC3 has four colours in either order": {
			BC3(after(210, 70, 0, 0, 0, 0, 0x80, 0xe8)),
			[4][4]uint8{{0, 0, 255, 210}, {255, 0, 0, 70}, {85, 0, 170, 190}, {170, 0, 85, 90}},
		},
	} {
		if got := [4][4]uint8(c.got[12:]); got != c.want {
			t.Errorf("%s: the last row is %v, want %v", name, got, c.want)
		}
	}
}
