package texfile

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"testing"
)

type croppable interface {
	draw.Image
	SubImage(image.Rectangle) image.Image
}

func TestEveryImageTypeIsCopiedFromItsOwnBounds(t *testing.T) {
	whole, part := image.Rect(-3, -2, 5, 4), image.Rect(-1, 1, 2, 3)
	for _, img := range []croppable{
		image.NewNRGBA(whole), image.NewRGBA(whole), image.NewNRGBA64(whole), image.NewRGBA64(whole), image.NewGray(whole),
		image.NewGray16(whole), image.NewCMYK(whole), image.NewAlpha(whole), image.NewPaletted(whole, palette.WebSafe),
	} {
		var want []byte
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				img.Set(x, y, color.NRGBA{uint8(100 + 60*x), uint8(90 * y), 51, 255})
				c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
				want = append(want, c.R, c.G, c.B, c.A)
			}
		}
		sub := img.SubImage(part)
		for _, src := range []image.Image{sub, struct{ image.Image }{sub}} {
			got := FromImage(src)
			if got.Width != 3 || got.Height != 2 || len(got.Levels[0]) != len(want) {
				t.Fatalf("%T gave %dx%d", img, got.Width, got.Height)
			}
			for i, v := range got.Levels[0] {
				// Package color truncates 16 bits where FromImage rounds.
				if off := int(v) - int(want[i]); off < -1 || off > 1 {
					t.Fatalf("%T: got %v, want %v", img, got.Levels[0], want)
				}
			}
		}
	}
}

func TestPremultipliedImagesBecomeStraight(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	for _, img := range []draw.Image{image.NewRGBA(one), image.NewRGBA64(one)} {
		img.Set(0, 0, color.RGBA{51, 20, 0, 51})
		sameValues(t, "a fifth opaque", FromImage(img), 255, 100, 0, 51)
	}
}

func TestHalvedChromaIsInterpolated(t *testing.T) {
	for _, bounds := range []image.Rectangle{image.Rect(0, 0, 4, 1), image.Rect(2, 2, 3, 6)} {
		img := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
		copy(img.Y, []byte{100, 100, 100, 100})
		copy(img.Cb, []byte{128, 128})
		copy(img.Cr, []byte{128, 168})
		sameValues(t, bounds.String(), FromImage(img), 100, 100, 100, 255, 114, 93, 100, 255, 142, 79, 100, 255, 156, 71, 100, 255)
	}
}

func TestYCbCrOfAnyRatioAndBoundsStaysInItsPlanes(t *testing.T) {
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		for _, bounds := range []image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(1, 3, 6, 8), image.Rect(-5, -3, 2, 2)} {
			// Planes of zeros are green.
			for i, got := range FromImage(image.NewYCbCr(bounds, ratio)).Levels[0] {
				if want := [4]byte{0, 135, 0, 255}[i%4]; got != want {
					t.Fatalf("%v in %v: byte %d is %d, want %d", ratio, bounds, i, got, want)
				}
			}
		}
	}
}
