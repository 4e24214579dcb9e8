package texfile

import (
	"fmt"
	"math"
	"reflect"
	"testing"
)

func fourCC(code string) ddsPixelFormat {
	return ddsPixelFormat{Size: 32, Flags: ddsFourCC, FourCC: [4]byte([]byte(code))}
}

func masked(flags, texelBits, r, g, b, a uint32) ddsPixelFormat {
	return ddsPixelFormat{Size: 32, Flags: flags, TexelBits: texelBits, Masks: [4]uint32{r, g, b, a}}
}

var bgra8 = masked(ddsRGB|ddsHasAlpha, 32, 0xff0000, 0xff00, 0xff, 0xff000000)

func ddsOf(width, height, mips uint32, pixel ddsPixelFormat) []byte {
	return editedDDS(width, height, mips, pixel, func(*ddsHeader) {})
}

func editedDDS(width, height, mips uint32, pixel ddsPixelFormat, edit func(*ddsHeader)) []byte {
	h := ddsHeader{Size: 124, Flags: 0x21007, Width: width, Height: height, MipCount: mips, Pixel: pixel, Caps: 0x1000}
	edit(&h)
	return append([]byte(ddsMagic), encode(h)[len(ddsMagic):]...)
}

func dx10Of(format, width, height, mips uint32) []byte {
	return encode(ddsOf(width, height, mips, fourCC("DX10")), dx10Header{Format: format, Dimension: 3, ArraySize: 1})
}

func asCube(h *ddsHeader) { h.Caps2 = ddsCaps2Cube | ddsCaps2Faces }

func TestDDSMasksPlaceEachChannel(t *testing.T) {
	for name, c := range map[string]struct {
		pixel ddsPixelFormat
		texel any
		want  []float32
	}{
		"BGRA":            {bgra8, []byte{1, 2, 3, 4}, []float32{3, 2, 1, 4}},
		"unflagged alpha": {masked(ddsRGB, 32, 0xff, 0xff00, 0xff0000, 0xff000000), []byte{1, 2, 3, 0}, []float32{1, 2, 3, 255}},
		"BGR":             {masked(ddsRGB, 24, 0xff0000, 0xff00, 0xff, 0), []byte{1, 2, 3}, []float32{3, 2, 1, 255}},
		"5-6-5":           {masked(ddsRGB, 16, 0xf800, 0x7e0, 0x1f, 0), uint16(31<<11 | 21<<5 | 1), []float32{255, 85, 8, 255}},
		"1-5-5-5":         {masked(ddsRGB|ddsHasAlpha, 16, 0x7c00, 0x3e0, 0x1f, 0x8000), uint16(0x801f), []float32{0, 0, 255, 255}},
		"4-4-4-4":         {masked(ddsRGB|ddsHasAlpha, 16, 0xf00, 0xf0, 0xf, 0xf000), uint16(0x4123), []float32{17, 34, 51, 68}},
		"3-3-2":           {masked(ddsRGB, 8, 0xe0, 0x1c, 3, 0), uint8(0xe1), []float32{255, 0, 85, 255}},
		"10-10-10-2":      {masked(ddsRGB|ddsHasAlpha, 32, 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000), uint32(1<<30 | 341<<10 | 1023), []float32{255, 85, 0, 85}},
		"16-16":           {masked(ddsRGB, 32, 0xffff, 0xffff0000, 0, 0), []uint16{0x8080, 0xffff}, []float32{128, 255}},
		"luminance":       {masked(ddsLuminance, 8, 0xff, 0, 0, 0), uint8(9), []float32{9, 9, 9, 255}},
		"luminance-alpha": {masked(ddsLuminance|ddsHasAlpha, 16, 0xff, 0, 0, 0xff00), []byte{9, 7}, []float32{9, 9, 9, 7}},
		"alpha":           {masked(ddsOnlyAlpha, 8, 0, 0, 0, 0xff), uint8(9), []float32{0, 0, 0, 9}},
		"signed":          {masked(ddsSigned, 16, 0xff, 0xff00, 0, 0), []int8{-128, 127}, []float32{-1, 1, 0, 1}},
		"numbered float":  {fourCC(d3dFormat(115)), []float32{0.5, -3}, []float32{0.5, -3, 0, 1}},
	} {
		sameValues(t, name, read(t, encode(ddsOf(1, 1, 1, c.pixel), c.texel)), c.want...)
	}
}

func TestDXGIFormatsGiveTheirValuesAndSpace(t *testing.T) {
	for code, c := range map[uint32]struct {
		texel any
		space Space
		want  []float32
	}{
		2:  {[]float32{0.25, 2, -8, 0.5}, Linear, []float32{0.25, 2, -8, 0.5}},
		6:  {[]float32{float32(math.Inf(1)), float32(math.NaN()), 1}, Linear, []float32{65504, 0, 1, 1}},
		10: {[]uint16{0x3c00, 0x4000, 0xfc00, 0x3800}, Linear, []float32{1, 2, -65504, 0.5}},
		11: {[]uint16{0xffff, 0x8080, 0, 0x0101}, Linear, []float32{255, 128, 0, 1}},
		24: {uint32(3<<30 | 1023<<20), Linear, []float32{0, 0, 255, 255}},
		26: {uint32(15<<6 | (16<<6|32)<<11 | 14<<5<<22), Linear, []float32{1, 3, 0.5, 1}},
		27: {[]byte{1, 2, 3, 4}, Unstated, []float32{1, 2, 3, 4}},
		54: {uint16(0x4200), Linear, []float32{3, 0, 0, 1}},
		61: {uint8(5), Linear, []float32{5}},
		67: {uint32(256 | 128<<9 | 384<<18 | 16<<27), Linear, []float32{1, 0.5, 1.5, 1}},
		85: {uint16(0xf800), Linear, []float32{255, 0, 0, 255}},
		93: {[]byte{1, 2, 3, 4}, SRGB, []float32{3, 2, 1, 255}},
	} {
		img := read(t, encode(dx10Of(code, 1, 1, 1), c.texel))
		sameValues(t, fmt.Sprint("format ", code), img, c.want...)
		if img.Space != c.space || img.Scale != 0 {
			t.Errorf("format %d: space %d and scale %g", code, img.Space, img.Scale)
		}
	}
}

func TestFloatsBeyondAHalfAreScaled(t *testing.T) {
	img := read(t, encode(dx10Of(2, 1, 1, 1), []float32{1 << 20, 0.5, 0, 0.25}))
	if img.Scale != 32 {
		t.Errorf("the scale is %g, want 32", img.Scale)
	}
	sameValues(t, "texel", img, 1<<15, 1./64, 0, 0.25)
	sameBytes(t, "picture", img.Picture().Pix, []byte{255, 188, 0, 64})
}

func TestDDSBlocksAreKeptAsStored(t *testing.T) {
	for format, codes := range map[Format]struct {
		legacy string
		dxgi   uint32
	}{
		BC1: {"DXT1", 71}, BC2: {"DXT3", 75}, BC3: {"DXT5", 76}, BC4: {"ATI1", 80}, BC4Signed: {"BC4S", 81},
		BC5: {"ATI2", 83}, BC5Signed: {"BC5S", 84}, BC6H: {"BC6H", 95}, BC7: {"BC7L", 99},
	} {
		_, block := format.Block()
		body := counting((6 + 2 + 1 + 1) * block) // 10x5, 5x2, 2x1 and 1x1
		for _, header := range [][]byte{ddsOf(10, 5, 4, fourCC(codes.legacy)), dx10Of(codes.dxgi, 10, 5, 4)} {
			img := read(t, encode(header, body))
			want := [][]byte{body[:6*block], body[6*block : 8*block], body[8*block : 9*block], body[9*block:]}
			if img.Format != format || !reflect.DeepEqual(img.Levels, want) {
				t.Errorf("%s: got format %d and %v", codes.legacy, img.Format, img.Levels)
			}
		}
	}
}

func TestDDSLayersAreGatheredByMip(t *testing.T) {
	dx10 := func(flags, count uint32) []byte {
		return encode(ddsOf(2, 2, 2, fourCC("DX10")), dx10Header{Format: 61, Dimension: 3, Flags: flags, ArraySize: count})
	}
	for name, header := range map[string][]byte{
		"legacy cube": editedDDS(2, 2, 2, masked(ddsRGB, 8, 0xff, 0, 0, 0), asCube),
		"cube":        dx10(dx10FlagCube, 1),
		"array":       dx10(0, 6),
	} {
		img := read(t, encode(header, counting(30)))
		sameBytes(t, name, img.Levels[0][:8], []byte{0, 1, 2, 3, 5, 6, 7, 8})
		sameBytes(t, name, img.Levels[1], []byte{4, 9, 14, 19, 24, 29})
		if img.Cube == (name == "array") {
			t.Errorf("%s: Cube is %t", name, img.Cube)
		}
	}
	if img := read(t, encode(dx10(dx10FlagCube, 2), counting(60)), "2 cubes"); img.Cube || img.Layers != 12 {
		t.Errorf("an array of cubes has %d layers, and Cube is %t", img.Layers, img.Cube)
	}
}

func TestZeroedDDSFieldsGiveTheCleanImageAndAWarning(t *testing.T) {
	for _, c := range []struct {
		warning string
		pixel   ddsPixelFormat
		edit    func(*ddsHeader)
	}{
		{"size", bgra8, func(h *ddsHeader) { h.Size = 0 }},
		{"flags", bgra8, func(h *ddsHeader) { h.Flags = 0 }},
		{"pitch", bgra8, func(h *ddsHeader) { h.Flags |= 8 }},
		{"caps", bgra8, func(h *ddsHeader) { h.Caps = 0 }},
		{"cube faces", bgra8, func(h *ddsHeader) { h.Caps2 = ddsCaps2Cube }},
		{"pixel format size, pixel format flags", bgra8, func(h *ddsHeader) { h.Pixel.Size, h.Pixel.Flags = 0, 0 }},
		{"pixel format flags", fourCC("DXT5"), func(h *ddsHeader) { h.Pixel.Flags = 0 }},
		{"masks", bgra8, func(h *ddsHeader) { h.Pixel.Masks = [4]uint32{} }},
		{"bit count", masked(ddsRGB, 32, 0xff0000, 0xff00, 0xff, 0), func(h *ddsHeader) { h.Pixel.TexelBits = 0 }},
		{"is 0, but the file holds 2", bgra8, func(h *ddsHeader) { h.MipCount, h.Flags = 0, 0x1007 }},
	} {
		body := counting(6 * 5 * 4)
		if c.pixel.usesFourCC() {
			body = counting(6 * 2 * 16)
		}
		want := read(t, encode(editedDDS(2, 2, 2, c.pixel, asCube), body))
		got := read(t, encode(editedDDS(2, 2, 2, c.pixel, func(h *ddsHeader) { asCube(h); c.edit(h) }), body), c.warning)
		if got.Warnings = nil; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", c.warning, got, want)
		}
	}
	sameValues(t, "DX10", read(t, encode(ddsOf(1, 1, 1, fourCC("DX10")), dx10Header{Format: 61}, uint8(7)), "dimension, array size"), 7)
}

func TestOddMipChainsAreRepaired(t *testing.T) {
	for warning, c := range map[string]struct{ declared, storedBytes, levels int }{
		"short, with 2 of 3":         {2, 20, 2},
		"is 3, but the file holds 2": {3, 20, 2},
		"is 3, but the file holds 1": {3, 16, 1},
		"has only 3":                 {5, 23, 3},
	} {
		img := read(t, encode(dx10Of(61, 4, 4, uint32(c.declared)), counting(c.storedBytes)), warning)
		sameBytes(t, warning, img.Levels[0], counting(16))
		if len(img.Levels) != c.levels {
			t.Errorf("%s: got %d levels", warning, len(img.Levels))
		}
	}
	refuse(t, encode(dx10Of(61, 4, 4, 3), counting(18)), ErrInvalid, "cut short")
}

func TestPaddedDDSRowsAreTightened(t *testing.T) {
	header := editedDDS(1, 2, 1, masked(ddsRGB, 24, 0xff, 0xff00, 0xff0000, 0), func(h *ddsHeader) { h.PitchOrSize = 4 })
	sameValues(t, "rows", read(t, encode(header, counting(8)), "padded"), 0, 1, 2, 255, 4, 5, 6, 255)
}

func TestPremultipliedDDSIsNoted(t *testing.T) {
	sameBytes(t, "DXT4", read(t, encode(ddsOf(4, 4, 1, fourCC("DXT4")), counting(16)), "premultiplied").Levels[0], counting(16))
}

func TestBrokenDDSIsRefusedByCause(t *testing.T) {
	refuse(t, ddsOf(16384, 16384, 1, bgra8), ErrInvalid, "cut short")
	refuse(t, ddsOf(math.MaxUint32, 1, 1, bgra8), ErrLimit, "4294967295x1")
	refuse(t, ddsOf(0, 4, 1, bgra8), ErrInvalid, "no texels")
	refuse(t, ddsOf(1, 1, 1, masked(ddsRGB, 16, 0xf0f, 0, 0, 0)), ErrInvalid, "mask 0xf0f")
	refuse(t, ddsOf(4, 4, 1, fourCC("UYVY")), ErrUnsupported, "UYVY")
	refuse(t, editedDDS(4, 2, 1, bgra8, asCube), ErrInvalid, "not square")
	refuse(t, editedDDS(4, 4, 1, bgra8, func(h *ddsHeader) { h.Caps2 = 0xe00 }), ErrUnsupported, "2 faces")
	refuse(t, editedDDS(4, 4, 1, bgra8, func(h *ddsHeader) { h.Caps2, h.Depth = ddsCaps2Volume, 4 }), ErrUnsupported, "3D")
	refuse(t, dx10Of(134, 4, 4, 1), ErrUnsupported, "ASTC")
	refuse(t, encode(ddsOf(1, 1, 1, fourCC("DX10")), dx10Header{Format: 61, ArraySize: math.MaxUint32}), ErrLimit, "layers")
}

func FuzzDDS(f *testing.F) {
	fuzzDecode(f,
		encode(editedDDS(2, 2, 2, bgra8, asCube), counting(120)),
		encode(ddsOf(3, 2, 1, masked(ddsLuminance, 8, 0xff, 0, 0, 0)), counting(8)),
		encode(ddsOf(5, 3, 3, fourCC("DXT1")), counting(32)),
		encode(dx10Of(95, 4, 4, 1), counting(16)),
		encode(dx10Of(2, 2, 1, 2), counting(48)))
}
