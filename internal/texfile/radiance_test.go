package texfile

import (
	"bytes"
	"slices"
	"testing"
)

func hdrFile(variables, size string, body ...byte) []byte {
	return append([]byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n"+variables+"\n"+size+"\n"), body...)
}

// Eight texels of (1, 0.5, 0.25), of which the last has a blue of 0.
var scanlineEncodings = map[string][]byte{
	"flat":    append(bytes.Repeat([]byte{128, 64, 32, 129}, 7), 128, 64, 0, 129),
	"old RLE": {128, 64, 32, 129, 1, 1, 1, 6, 128, 64, 0, 129},
	"new RLE": {2, 2, 0, 8, 136, 128, 136, 64, 134, 32, 2, 32, 0, 136, 129},
}

func TestEveryScanlineEncodingGivesTheSameTexels(t *testing.T) {
	row := append(slices.Repeat([]float32{1, 0.5, 0.25, 1}, 7), 1, 0.5, 0, 1)
	for name, scanline := range scanlineEncodings {
		sameValues(t, name, read(t, hdrFile("", "-Y 2 +X 8", slices.Repeat(scanline, 2)...)), slices.Repeat(row, 2)...)
	}
	long := hdrFile("", "-Y 1 +X 259", 128, 0, 0, 129, 1, 1, 1, 2, 1, 1, 1, 1)
	sameValues(t, "a two-byte count", read(t, long), slices.Repeat([]float32{1, 0, 0, 1}, 259)...)
}

func TestRadianceHeadersAsPeopleSaveThem(t *testing.T) {
	for _, header := range []string{
		"#?RGBE\n\n-Y 1 +X 1\n",
		"#?RADIANCE\r\n# made in Zürich\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
		"#?RADIANCE\nGAMMA=1\nEXPOSURE=          1.0000000000000\n\n\n-Y   1 +X   1 \n",
		"#?RADIANCE\npfilt -x 1\n-Y 1 +X 1\n",
	} {
		// The texel starts with a line feed, which must not be taken for the header's.
		sameValues(t, header, read(t, append([]byte(header), 10, 13, 128, 136)), 10, 13, 128, 1)
	}
}

func TestExposureIsUndone(t *testing.T) {
	sameValues(t, "twice", read(t, hdrFile("EXPOSURE=2\nEXPOSURE=4\nCOLORCORR=1 2 4\n", "-Y 1 +X 1", 128, 128, 128, 136)), 16, 8, 4, 1)
	sameValues(t, "zero", read(t, hdrFile("EXPOSURE=0\n", "-Y 1 +X 1", 128, 0, 0, 129), "EXPOSURE"), 1, 0, 0, 1)
}

func TestEveryAxisOrderGivesTheTopRowFirst(t *testing.T) {
	for size, order := range map[string][]byte{
		"-Y 2 +X 3": {1, 2, 3, 4, 5, 6}, "-Y 2 -X 3": {3, 2, 1, 6, 5, 4},
		"+Y 2 +X 3": {4, 5, 6, 1, 2, 3}, "+Y 2 -X 3": {6, 5, 4, 3, 2, 1},
		"+X 3 -Y 2": {1, 4, 2, 5, 3, 6}, "-X 3 -Y 2": {3, 6, 2, 5, 1, 4},
		"+X 3 +Y 2": {4, 1, 5, 2, 6, 3}, "-X 3 +Y 2": {6, 3, 5, 2, 4, 1},
	} {
		var body []byte
		var want []float32
		for i, red := range order {
			body, want = append(body, red, 128, 0, 136), append(want, float32(i+1), 128, 0, 1)
		}
		img := read(t, hdrFile("", size, body...))
		if sameValues(t, size, img, want...); img.Width != 3 {
			t.Errorf("%s: the width is %d", size, img.Width)
		}
	}
}

func TestASunInPhysicalUnitsIsScaled(t *testing.T) {
	img := read(t, hdrFile("", "-Y 1 +X 2", 128, 0, 0, 129+30, 0, 128, 0, 128))
	if img.Scale != 1<<15 {
		t.Errorf("the scale is %g", img.Scale)
	}
	sameValues(t, "texels", img, 1<<15, 0, 0, 1, 0, 0x1p-16, 0, 1)
	sameBytes(t, "picture", img.Picture().Pix, []byte{255, 0, 0, 255, 0, 188, 0, 255})

	wild := read(t, hdrFile("", "-Y 1 +X 2", 255, 0, 0, 255, 0, 128, 0, 128))
	sameBytes(t, "beside a wild texel", wild.Picture().Pix, []byte{255, 0, 0, 255, 0, 188, 0, 255})
}

func TestBrokenRadianceIsRefusedByCause(t *testing.T) {
	refuse(t, hdrFile("", "-Y 8192 +X 16384", counting(100)...), ErrInvalid, "cannot hold")
	refuse(t, hdrFile("", "-Y 8192 +X 16384", counting(1<<17)...), ErrInvalid, "scanline 2 of 8192: the file is cut short")
	refuse(t, hdrFile("", "-Y 1 +X 99999"), ErrLimit, "99999x1")
	refuse(t, hdrFile("", "-Y 1 +Y 1"), ErrInvalid, "not a size")
	refuse(t, hdrFile("", "-Y 1 +X 8", 2, 2, 0, 9), ErrInvalid, "9 texels")
	refuse(t, hdrFile("", "-Y 1 +X 8", 2, 2, 0, 8, 137, 0), ErrInvalid, "does not fit")
	refuse(t, hdrFile("", "-Y 1 +X 8", 1, 1, 1, 8), ErrInvalid, "does not fit")
	refuse(t, hdrFile("FORMAT=32-bit_rle_xyze\n", "-Y 1 +X 1"), ErrUnsupported, "xyze")
}

func FuzzRadiance(f *testing.F) {
	fuzzDecode(f,
		hdrFile("EXPOSURE=2\n", "-Y 1 +X 8", scanlineEncodings["new RLE"]...),
		hdrFile("", "-X 1 +Y 8", scanlineEncodings["old RLE"]...))
}
