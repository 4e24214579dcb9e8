package texfile

import "image"

// A yCbCrMatrix is BT.601 in 16.16 fixed point.
type yCbCrMatrix struct{ black, luma, redCr, greenCb, greenCr, blueCb int32 }

var (
	// JPEG and package image use all of 0 to 255.
	fullRange = yCbCrMatrix{0, 65536, 91881, 22553, 46802, 116130}
	// Lossy WebP is video: luma runs from 16 to 235, and chroma from 16 to 240.
	limitedRange = yCbCrMatrix{16, 76309, 104597, 25675, 53279, 132201}
)

// fromYCbCr interpolates halved chroma, as browsers and paint programs do. Package image repeats
// it, which leaves steps along coloured edges.
func fromYCbCr(src *image.YCbCr, m yCbCrMatrix) *image.NRGBA {
	bounds := src.Rect
	dst := image.NewNRGBA(bounds)
	halvedY := src.SubsampleRatio == image.YCbCrSubsampleRatio420 || src.SubsampleRatio == image.YCbCrSubsampleRatio440
	halvedX := src.SubsampleRatio == image.YCbCrSubsampleRatio420 || src.SubsampleRatio == image.YCbCrSubsampleRatio422

	// A texel lies a quarter of the way from its own chroma sample to that of the texel on its
	// outer side.
	outer := func(v, low, high int, halved bool) int {
		if !halved {
			return v
		}
		return min(max(v+v&1*2-1, low), high-1)
	}
	type taps struct{ near, far int }
	columns := make([]taps, bounds.Dx())
	for i := range columns {
		x := bounds.Min.X + i
		columns[i] = taps{src.COffset(x, bounds.Min.Y), src.COffset(outer(x, bounds.Min.X, bounds.Max.X, halvedX), bounds.Min.Y)}
	}
	// One row of chroma, blended vertically: four times its distance from grey.
	blended := make([]struct{ cb, cr int32 }, src.COffset(bounds.Max.X-1, bounds.Min.Y)+1)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		near, far := src.COffset(bounds.Min.X, y), src.COffset(bounds.Min.X, outer(y, bounds.Min.Y, bounds.Max.Y, halvedY))
		for i := range blended {
			blended[i].cb = 3*int32(src.Cb[near+i]) + int32(src.Cb[far+i]) - 4*128
			blended[i].cr = 3*int32(src.Cr[near+i]) + int32(src.Cr[far+i]) - 4*128
		}
		lumas := src.Y[src.YOffset(bounds.Min.X, y):][:len(columns)]
		row := dst.Pix[dst.PixOffset(bounds.Min.X, y):]
		for i, column := range columns {
			a, b := blended[column.near], blended[column.far]
			cb, cr := 3*a.cb+b.cb, 3*a.cr+b.cr // sixteen times
			luma := (int32(lumas[i])-m.black)*m.luma*16 + 1<<19
			texel := row[4*i:][:4]
			texel[0] = clampByte((luma + m.redCr*cr) >> 20)
			texel[1] = clampByte((luma - m.greenCb*cb - m.greenCr*cr) >> 20)
			texel[2] = clampByte((luma + m.blueCb*cb) >> 20)
			texel[3] = 255
		}
	}
	return dst
}

func fromYCbCrAlpha(src *image.NYCbCrA, m yCbCrMatrix) *image.NRGBA {
	dst := fromYCbCr(&src.YCbCr, m)
	for y := range dst.Rect.Dy() {
		for x, alpha := range src.A[y*src.AStride:][:dst.Rect.Dx()] {
			dst.Pix[y*dst.Stride+4*x+3] = alpha
		}
	}
	return dst
}

func clampByte(v int32) byte { return byte(min(max(v, 0), 255)) }
