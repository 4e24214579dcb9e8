package texfile

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"testing"
)

// Go has no WebP encoder. These are 8x8 of (240, 40, 16), the last two with an alpha of 102.
var (
	lossyWebP, _      = base64.StdEncoding.DecodeString("UklGRkAAAABXRUJQVlA4IDQAAAAQAgCdASoIAAgAAIAIJaACdLoB+AH6AAPIAP75k2//sZNQcAy/7MU//y44YRzCP/8taAAA")
	lossyAlphaWebP, _ = base64.StdEncoding.DecodeString("UklGRmQAAABXRUJQVlA4WAoAAAAQAAAABwAABwAAQUxQSAoAAAABB1CziAhERP8DVlA4IDQAAAAQAgCdASoIAAgAAIAIJaACdLoB+AH6AAPIAP75k2//sZNQcAy/7MU//y44YRzCP/8taAAA")
	losslessWebP, _   = base64.StdEncoding.DecodeString("UklGRh4AAABXRUJQVlA4TBEAAAAvB8ABEAdQlMIXomaBiOh/AAA=")
)

func pngFile(img image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func jpegFile(img image.Image) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 100}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func chunk(kindAndData string) []byte { return newPNGChunk(kindAndData[:4], []byte(kindAndData[4:])) }

const pngHeaderEnd = 33

func TestEveryKindOfPNGGivesStraightRGBA(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	keyed := pngFile(&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: one})
	keyed = encode(keyed[:pngHeaderEnd], chunk("tRNS\x00\x01\x00\x02\x00\x03"), keyed[pngHeaderEnd:])
	sameValues(t, "colour key", read(t, keyed), 1, 2, 3, 0)
	for name, c := range map[string]struct {
		img  image.Image
		want []float32
	}{
		"RGB":         {&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: one}, []float32{1, 2, 3, 255}},
		"transparent": {&image.NRGBA{Pix: []byte{9, 8, 7, 0}, Stride: 4, Rect: one}, []float32{9, 8, 7, 0}},
		"grey":        {&image.Gray{Pix: []byte{77}, Stride: 1, Rect: one}, []float32{77, 77, 77, 255}},
		"16-bit grey": {&image.Gray16{Pix: []byte{0x10, 0xff}, Stride: 2, Rect: one}, []float32{17, 17, 17, 255}},
		"16-bit":      {&image.NRGBA64{Pix: []byte{255, 255, 128, 128, 0, 200, 0, 0}, Stride: 8, Rect: one}, []float32{255, 128, 1, 0}},
		"palette": {
			&image.Paletted{Pix: []byte{1}, Stride: 1, Rect: one, Palette: color.Palette{color.Black, color.NRGBA{200, 100, 50, 0}}},
			[]float32{200, 100, 50, 0},
		},
	} {
		sameValues(t, name, read(t, pngFile(c.img)), c.want...)
	}
}

func TestLossyFilesKeepTheirColour(t *testing.T) {
	square := image.Rect(0, 0, 8, 8)
	for name, c := range map[string]struct {
		file []byte
		want [4]float32
	}{
		"JPEG":                  {jpegFile(&image.NRGBA{Pix: bytes.Repeat([]byte{240, 40, 16, 255}, 64), Stride: 32, Rect: square}), [4]float32{240, 40, 16, 255}},
		"grey JPEG":             {jpegFile(&image.Gray{Pix: bytes.Repeat([]byte{30}, 64), Stride: 8, Rect: square}), [4]float32{30, 30, 30, 255}},
		"lossy WebP":            {lossyWebP, [4]float32{240, 40, 16, 255}},
		"lossy WebP with alpha": {lossyAlphaWebP, [4]float32{240, 40, 16, 102}},
		"lossless WebP":         {losslessWebP, [4]float32{240, 40, 16, 102}},
	} {
		for i, got := range values(read(t, c.file)) {
			if off := got - c.want[i%4]; off < -2 || off > 2 {
				t.Fatalf("%s: value %d is %g, want %g", name, i, got, c.want[i%4])
			}
		}
	}
}

func TestASizeThatTheBytesCannotBackIsRefused(t *testing.T) {
	files := fileOfEachKind()
	header := chunk("IHDR\x00\x00\x40\x00\x00\x00\x40\x00\x08\x06\x00\x00\x00")
	refuse(t, encode([]byte(pngMagic), header, files["png"][pngHeaderEnd:]), ErrInvalid, "cannot hold 16384x16384")

	copy(files["jpeg"][bytes.Index(files["jpeg"], []byte{0xff, 0xc0})+5:], "\x40\x00\x40\x00")
	refuse(t, files["jpeg"], ErrInvalid, "cannot hold 16384x16384")

	webP := bytes.Clone(lossyWebP)
	copy(webP[26:], "\xff\x3f\xff\x3f")
	refuse(t, webP, ErrInvalid, "cannot hold 16383x16383")
}

func TestTheMostCompressiblePNGIsRead(t *testing.T) {
	if img := read(t, pngFile(image.NewGray(image.Rect(0, 0, 1024, 1024)))); img.Width != 1024 {
		t.Errorf("the width is %d", img.Width)
	}
}

func FuzzPhoto(f *testing.F) {
	files := fileOfEachKind()
	fuzzDecode(f, files["png"], files["jpeg"], lossyWebP, lossyAlphaWebP, losslessWebP)
}
