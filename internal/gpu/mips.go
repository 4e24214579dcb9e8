package gpu

import (
	"image"
)

// FillMips makes each level from first onwards out of the one above it, and leaves the image ready
// to be sampled. A batch must be open.
func (u *Uploader) FillMips(i *Image, first int) {
	u.fillMips(i, first, 0, i.Layers, i.Bounds(first-1))
}

// UpdateMips is FillMips for only the texels that depend on an area of one
// layer of the first level.
func (u *Uploader) UpdateMips(i *Image, layer int, area image.Rectangle) {
	u.fillMips(i, 1, layer, 1, area)
}

func (u *Uploader) fillMips(i *Image, first, layer, layers int, area image.Rectangle) {
	e := u.Encoder()
	for level := first; level < i.Levels; level++ {
		e.ImageBarrier(i, 1<<(level-1), CopySource, false)
		e.ImageBarrier(i, 1<<level, CopyTarget, false)
		e.FlushBarriers()
		area = halve(e, i, level, layer, layers, area)
	}
	u.Transition(i, Sampled)
}

// halve records a filtered copy into a level from an area of the one above it, and returns the area
// that it writes.
func halve(e *Encoder, i *Image, level, layer, layers int, area image.Rectangle) (written image.Rectangle) {
	size := i.Bounds(level - 1).Size()
	for _, y := range halvingSpans(size.Y, area.Min.Y, area.Max.Y) {
		for _, x := range halvingSpans(size.X, area.Min.X, area.Max.X) {
			if x.dstMin >= x.dstMax || y.dstMin >= y.dstMax {
				continue
			}
			dst := image.Rect(x.dstMin, y.dstMin, x.dstMax, y.dstMax)
			e.blitDown(i, level, layer, layers, dst, image.Rect(x.srcMin, y.srcMin, x.srcMax, y.srcMax))
			written = written.Union(dst)
		}
	}
	return written
}

// A blitSpan is one axis of a blit. It is empty unless dstMin is below dstMax.
type blitSpan struct{ srcMin, srcMax, dstMin, dstMax int }

// halvingSpans returns the spans that halve the texels from begin to end of an axis of the given size.
//
// A blit's corners are whole texels, so a part of a blit can be repeated exactly only where it is
// two to one. An odd size therefore gives its spare texel to a short span in the middle, which is
// always made whole, and is two to one on either side of that.
func halvingSpans(size, begin, end int) (spans [3]blitSpan) {
	const middleTexels = 64
	half := max(size/2, 1)
	low, high := half, half
	if size%2 == 1 {
		low = max(half-middleTexels, 0) / 2
		high = min(low+middleTexels, half)
	}
	from, to := begin/2, min((end+1)/2, low)
	spans[0] = blitSpan{2 * from, 2 * to, from, to}
	if begin <= 2*high && end > 2*low {
		spans[1] = blitSpan{2 * low, min(2*high+1, size), low, high}
	}
	from, to = max((begin-1)/2, high), end/2
	spans[2] = blitSpan{2*from + 1, 2*to + 1, from, to}
	return spans
}
