package gpu

import (
	"image"

	"github.com/plateau/plateau/internal/vk"
)

// FillMips records the making of each level from first onwards out of the one above it, and leaves
// the image ready to be sampled. The image must be a CopyTarget.
func (d *Device) FillMips(i *Image, first int) { d.fillMips(i, first, 0, i.Layers, i.Bounds(first-1)) }

// UpdateMips is FillMips for only the texels that an area of one layer of the first level bears on.
func (d *Device) UpdateMips(i *Image, layer int, area image.Rectangle) {
	d.fillMips(i, 1, layer, 1, area)
}

func (d *Device) fillMips(i *Image, first, layer, layers int, area image.Rectangle) {
	if first < i.Levels {
		d.transition(i, CopyTarget, CopySource, 0, first)
		for level := first; level < i.Levels; level++ {
			area = d.halve(i, level, layer, layers, area)
			d.transition(i, CopyTarget, CopySource, level, 1)
		}
		i.use = CopySource
	}
	d.Prepare(i, Sampled)
}

// halve records a filtered copy into a level from an area of the one above it, and returns the area
// that it writes.
func (d *Device) halve(i *Image, level, layer, layers int, area image.Rectangle) (written image.Rectangle) {
	size := i.Bounds(level - 1).Size()
	for _, y := range halvingSpans(size.Y, area.Min.Y, area.Max.Y) {
		for _, x := range halvingSpans(size.X, area.Min.X, area.Max.X) {
			if x.dstMin >= x.dstMax || y.dstMin >= y.dstMax {
				continue
			}
			dst := image.Rect(x.dstMin, y.dstMin, x.dstMax, y.dstMax)
			d.scratch.blit[0] = vk.ImageBlit{
				SrcSubresource: i.layers(level-1, layer, layers), SrcOffsets: corners(image.Rect(x.srcMin, y.srcMin, x.srcMax, y.srcMax)),
				DstSubresource: i.layers(level, layer, layers), DstOffsets: corners(dst),
			}
			d.VK.CmdBlitImage(d.Commands(), i.Handle, uses[CopySource].layout, i.Handle, uses[CopyTarget].layout, d.scratch.blit[:], vk.FilterLinear)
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
