package texfile

// cutout returns the first cut-out mip of an RGBA8 or RGBA16F image, as internal/render/cutout draws it.
// That of an RGBA8 image holds sRGB.
func (i *Image) cutout(srgb bool, cutoff float32) *Image {
	srgbTables.once.Do(fillSRGBTables)
	out := i.nextLevel()
	spanX, spanY := float64(i.Width)/float64(out.Width), float64(i.Height)/float64(out.Height)
	overlap := func(texel, of int, span float64) float32 {
		return float32((min(float64(of+1)*span, float64(texel+1)) - max(float64(of)*span, float64(texel))) / span)
	}
	texels, sums := make([]float32, 4*i.Width), make([]float32, 4*out.Width)
	for y := range out.Height {
		clear(sums)
		for row := int(float64(y) * spanY); row < i.Height && float64(row) < float64(y+1)*spanY; row++ {
			i.readRow(texels, 0, row, srgb)
			rowShare := overlap(row, y, spanY)
			for x := range out.Width {
				for column := int(float64(x) * spanX); column < i.Width && float64(column) < float64(x+1)*spanX; column++ {
					t, sum, share := texels[4*column:][:4], sums[4*x:][:4], rowShare*overlap(column, x, spanX)
					if cutoff < 0 {
						share *= min(max(t[3], 0), 1)
					} else if t[3] < cutoff {
						continue
					}
					sum[0], sum[1], sum[2], sum[3] = sum[0]+share*t[0], sum[1]+share*t[1], sum[2]+share*t[2], sum[3]+share
				}
			}
		}
		out.writeRow(sums, 0, y, true)
	}
	return out
}
