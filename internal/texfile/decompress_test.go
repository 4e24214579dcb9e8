package texfile

import (
	"bytes"
	"slices"
	"testing"
)

func TestEachBlockFormatExpandsAndIsPictured(t *testing.T) {
	flat := func(v byte) []byte { return []byte{v, 7: 0} }
	red, hole := []byte{0, 0xf8, 7: 0}, []byte{4: 3, 7: 0}
	// Mode 3, whose first endpoint has ten bits a channel: red at its most, green at 0.5 and blue at 0.
	bc6h := encode(uint64(3|1023<<5|462<<15), uint64(0))
	for format, c := range map[Format]struct {
		block   []byte
		as      Format
		texel   []float32
		picture []byte
	}{
		BC1:        {hole, RGBA8, []float32{0, 0, 0, 0}, []byte{0, 0, 0, 0}},
		BC1Opaque:  {hole, RGBA8, []float32{0, 0, 0, 255}, []byte{0, 0, 0, 255}},
		BC2:        {encode(flat(2), red), RGBA8, []float32{255, 0, 0, 34}, []byte{255, 0, 0, 34}},
		BC3:        {encode(flat(2), red), RGBA8, []float32{255, 0, 0, 2}, []byte{255, 0, 0, 2}},
		BC4:        {flat(9), R8, []float32{9}, []byte{9, 0, 0, 255}},
		BC4Signed:  {flat(0), RGBA16F, []float32{0, 0, 0, 1}, []byte{128, 0, 0, 255}},
		BC5:        {encode(flat(9), flat(200)), RG8, []float32{9, 200}, []byte{9, 200, 0, 255}},
		BC5Signed:  {encode(flat(0x81), flat(127)), RGBA16F, []float32{-1, 1, 0, 1}, []byte{0, 255, 0, 255}},
		BC6H:       {bc6h, RGBA16F, []float32{65504, 0.5 + 0x1p-11, 0, 1}, []byte{255, 188, 0, 255}},
		BC6HSigned: {encode(uint64(3|513<<5|511<<15), uint64(0)), RGBA16F, []float32{-65504, 65504, 0, 1}, []byte{0, 255, 0, 255}},
		BC7:        {encode(uint64(1<<6|100<<7|127<<49|1<<63), uint64(0)), RGBA8, []float32{201, 1, 1, 255}, []byte{201, 1, 1, 255}},
	} {
		img := &Image{Format: format, Space: Linear, Width: 1, Height: 1, Layers: 1, Levels: [][]byte{c.block}}
		out := img.Decompress()
		if out.Format != c.as || out.Space != Linear || !slices.Equal(values(out), c.texel) || out.Decompress() != out {
			t.Errorf("format %d: got format %d with %v, want %d with %v", format, out.Format, values(out), c.as, c.texel)
		}
		if !bytes.Equal(img.Picture().Pix, c.picture) || !bytes.Equal(out.Picture().Pix, c.picture) {
			t.Errorf("format %d: the pictures are %v and %v, want %v", format, img.Picture().Pix, out.Picture().Pix, c.picture)
		}
	}
}

func TestPartBlocksLandInEveryLevelAndLayer(t *testing.T) {
	flat := func(values ...byte) (blocks []byte) {
		for _, v := range values {
			blocks = append(blocks, v, 0, 0, 0, 0, 0, 0, 0)
		}
		return blocks
	}
	img := &Image{Format: BC4, Width: 5, Height: 6, Layers: 2, Levels: [][]byte{flat(1, 2, 3, 4, 5, 6, 7, 8), flat(9, 10)}}
	out := img.Decompress()
	rows := func(count int, left, right byte) []byte {
		return bytes.Repeat([]byte{left, left, left, left, right}, count)
	}
	sameBytes(t, "level 0", out.Levels[0], slices.Concat(rows(4, 1, 2), rows(2, 3, 4), rows(4, 5, 6), rows(2, 7, 8)))
	sameBytes(t, "level 1", out.Levels[1], []byte{9, 9, 9, 9, 9, 9, 10, 10, 10, 10, 10, 10})
	if picture := img.Picture(); picture.Rect.Dy() != 6 || picture.NRGBAAt(4, 5).R != 4 {
		t.Errorf("the picture is %v, and its last texel %v", picture.Rect, picture.NRGBAAt(4, 5))
	}
}
