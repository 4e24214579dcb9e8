package texfile

import (
	"bytes"
	"compress/zlib"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAPNGIsReadDespiteFaultsThatSpareItsTexels(t *testing.T) {
	deflated := func(rows string) string {
		var stream bytes.Buffer
		packer := zlib.NewWriter(&stream)
		_, _ = packer.Write([]byte(rows))
		_ = packer.Close()
		return stream.String()
	}
	spoiled := func(kindAndData string) []byte {
		c := chunk(kindAndData)
		c[len(c)-1]++
		return c
	}
	const size, row = "IHDR\x00\x00\x00\x02\x00\x00\x00\x01", "\x00\x01\x02\x03\x04\x05\x06"
	rgb, stream, end := chunk(size+"\x08\x02\x00\x00\x00"), deflated(row), chunk("IEND")
	texels := chunk("IDAT" + stream)
	for name, chunks := range map[string][][]byte{
		"a profile's checksum":       {rgb, spoiled("iCCPscreen"), texels, end},
		"a later text's checksum":    {rgb, texels, spoiled("tEXta\x00b"), end},
		"the end's checksum":         {rgb, texels, spoiled("IEND")},
		"a colour key's checksum":    {rgb, spoiled("tRNS\x00\x01\x00\x02\x00\x03"), texels, end},
		"a colour key's length":      {rgb, chunk("tRNS\x00"), texels, end},
		"a late colour key":          {rgb, texels, chunk("tRNS\x00\x01\x00\x02\x00\x03"), end},
		"a key beside alpha":         {chunk(size + "\x08\x06\x00\x00\x00"), chunk("tRNS\x00\x01"), chunk("IDAT" + deflated("\x00\x01\x02\x03\xff\x04\x05\x06\xff")), end},
		"a bad suggested palette":    {rgb, chunk("PLTE\x00"), texels, end},
		"too long a palette":         {chunk(size + "\x01\x03\x00\x00\x00"), chunk("PLTE" + row[1:] + "abc"), chunk("IDAT" + deflated("\x00\x40")), end},
		"text among the texels":      {rgb, chunk("IDAT" + stream[:5]), chunk("tEXta\x00b"), chunk("IDAT" + stream[5:]), end},
		"a row too many":             {rgb, chunk("IDAT" + deflated(row+row)), end},
		"surplus when interlaced":    {chunk(size + "\x08\x02\x00\x00\x01"), chunk("IDAT" + deflated("\x00\x01\x02\x03\x00\x04\x05\x06more")), end},
		"padding after the stream":   {rgb, chunk("IDAT" + stream + string(make([]byte, 9000))), end},
		"bytes after the last chunk": {rgb, texels, end, []byte("more")},
	} {
		t.Run(name, func(t *testing.T) {
			sameValues(t, name, read(t, append([]byte(pngMagic), slices.Concat(chunks...)...)), 1, 2, 3, 255, 4, 5, 6, 255)
		})
	}
	refuse(t, encode([]byte(pngMagic), rgb, spoiled("IDAT"+stream), end), ErrInvalid, "checksum")
	refuse(t, encode([]byte(pngMagic), rgb, spoiled("IDAT"+deflated(row+row)), end), ErrInvalid, "PNG data")
	refuse(t, encode([]byte(pngMagic), rgb, chunk("IDAT"+deflated(row[:5])), end), ErrInvalid, "not enough")
}

// Each file holds the coefficients of the plain one in its folder. See testdata/README.md.
func TestRestartMarkersDoNotChangeAJPEG(t *testing.T) {
	load := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	names, _ := filepath.Glob("testdata/*/restart*.jpg")
	if len(names) == 0 {
		t.Fatal("there are no files")
	}
	for _, name := range names {
		file, want := load(name), values(read(t, load(filepath.Join(filepath.Dir(name), "plain.jpg"))))
		for i, got := range values(read(t, file)) {
			if math.Abs(float64(got-want[i])) > 1 {
				t.Errorf("%s: value %d is %g, want %g", name, i, got, want[i])
				break
			}
		}
		for _, size := range []int{len(file) / 2, len(file) - 3} {
			refuse(t, file[:size], ErrInvalid, "cut short")
		}
		// Damage gives an error or an odd picture, and no panic.
		for at := 0; at < len(file); at += 7 {
			damaged := bytes.Clone(file)
			damaged[at] ^= byte(at) | 1
			if img, err := Decode(damaged, Limits{Side: 256}); err == nil {
				checkShape(t, img, damaged)
			}
		}
	}
}

func TestAJPEGIsReadAsCamerasSaveIt(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 20, 12))
	for i := range 20 * 12 {
		picture.SetNRGBA(i%20, i/20, color.NRGBA{uint8(i), uint8(3 * i), 90, 255})
	}
	clean := jpegFile(picture)
	tables, scan, end := bytes.Index(clean, []byte{0xff, jpegDHT}), bytes.Index(clean, []byte{0xff, jpegSOS}), len(clean)-2
	for name, file := range map[string][]byte{
		"no Huffman tables":   slices.Concat(clean[:tables], clean[scan:]),
		"fill bytes":          slices.Concat(clean[:scan], []byte{0xff, 0xff}, clean[scan:end], []byte{0xff, 0xff}, clean[end:]),
		"stray bytes":         slices.Concat(clean[:scan], []byte{0, 7}, clean[scan:end], []byte{0, 0, 0}, clean[end:]),
		"bytes after the end": slices.Concat(clean, clean[:100]),
	} {
		sameValues(t, name, read(t, file), values(read(t, clean))...)
	}
}

func TestAWebPsChunksOutweighItsFlagForAlpha(t *testing.T) {
	unflagged := bytes.Clone(lossyAlphaWebP)
	unflagged[20] = 0
	sameValues(t, "no flag", read(t, unflagged), values(read(t, lossyAlphaWebP))...)
	sameValues(t, "no chunk", read(t, bytes.Replace(lossyAlphaWebP, []byte("ALPH"), []byte("JUNK"), 1)), values(read(t, lossyWebP))...)
}
