package texfile

import (
	"image"
	"image/color"
	"image/draw"
)

// FromImage copies img into one RGBA8 level with straight alpha. Where img holds a colour under
// a transparent texel, the colour is kept, since filtering blends it into its neighbours.
func FromImage(img image.Image) *Image {
	bounds := img.Bounds()
	if bounds.Empty() {
		return wrapRGBA(nil, image.Rectangle{})
	}
	switch src := img.(type) {
	case *image.YCbCr:
		return wrapRGBA(fromYCbCr(src, fullRange).Pix, bounds)
	case *image.NYCbCrA:
		return wrapRGBA(fromYCbCrAlpha(src, fullRange).Pix, bounds)
	}
	rowBytes := bounds.Dx() * 4
	pix := make([]byte, rowBytes*bounds.Dy())
	switch img.(type) {
	case *image.Gray, *image.CMYK: // opaque, so premultiplied is straight
		draw.Draw(&image.RGBA{Pix: pix, Stride: rowBytes, Rect: bounds}, bounds, img, bounds.Min, draw.Src)
	default:
		readRow := rowReader(img)
		for y := range bounds.Dy() {
			readRow(pix[y*rowBytes:][:rowBytes], bounds.Min.X, bounds.Min.Y+y)
		}
	}
	return wrapRGBA(pix, bounds)
}

func wrapRGBA(rgba []byte, bounds image.Rectangle) *Image {
	return &Image{Format: RGBA8, Width: bounds.Dx(), Height: bounds.Dy(), Layers: 1, Levels: [][]byte{rgba}}
}

// rowReader returns a function that fills dst with the texels from (x, y) rightwards.
func rowReader(img image.Image) func(dst []byte, x, y int) {
	switch src := img.(type) {
	case *image.NRGBA:
		return func(dst []byte, x, y int) { copy(dst, src.Pix[src.PixOffset(x, y):]) }
	case *image.RGBA:
		return func(dst []byte, x, y int) {
			copy(dst, src.Pix[src.PixOffset(x, y):])
			unpremultiply8(dst)
		}
	case *image.NRGBA64:
		return func(dst []byte, x, y int) {
			row := src.Pix[src.PixOffset(x, y):]
			for i := range dst {
				dst[i] = narrow(uint32(row[2*i])<<8 | uint32(row[2*i+1]))
			}
		}
	case *image.Paletted:
		var palette [256][4]byte
		for i, c := range src.Palette[:min(len(src.Palette), len(palette))] {
			palette[i] = straight(c)
		}
		return func(dst []byte, x, y int) {
			for i, index := range src.Pix[src.PixOffset(x, y):][:len(dst)/4] {
				*(*[4]byte)(dst[4*i:]) = palette[index]
			}
		}
	case image.RGBA64Image:
		return func(dst []byte, x, y int) {
			for i := range len(dst) / 4 {
				*(*[4]byte)(dst[4*i:]) = unpremultiply16(src.RGBA64At(x+i, y).RGBA())
			}
		}
	}
	return func(dst []byte, x, y int) {
		for i := range len(dst) / 4 {
			*(*[4]byte)(dst[4*i:]) = straight(img.At(x+i, y))
		}
	}
}

func straight(c color.Color) [4]byte {
	switch c := c.(type) {
	case nil:
		return [4]byte{}
	case color.NRGBA:
		return [4]byte{c.R, c.G, c.B, c.A}
	case color.NRGBA64:
		return [4]byte{narrow(uint32(c.R)), narrow(uint32(c.G)), narrow(uint32(c.B)), narrow(uint32(c.A))}
	}
	return unpremultiply16(c.RGBA())
}

// narrow rounds 16 bits to 8.
func narrow(v uint32) byte { return byte((v + 128) / 257) }

func unpremultiply16(r, g, b, a uint32) [4]byte {
	if a != 0 && a != 0xffff {
		r, g, b = min(r, a)*0xffff/a, min(g, a)*0xffff/a, min(b, a)*0xffff/a
	}
	return [4]byte{narrow(r), narrow(g), narrow(b), narrow(a)}
}

func unpremultiply8(rgba []byte) {
	for ; len(rgba) >= 4; rgba = rgba[4:] {
		if a := uint32(rgba[3]); a != 0 && a != 255 {
			for c := range 3 {
				rgba[c] = byte((min(uint32(rgba[c]), a)*255 + a/2) / a)
			}
		}
	}
}
