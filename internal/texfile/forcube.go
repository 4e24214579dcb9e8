package texfile

import (
	"encoding/binary"
	"math"

	"github.com/plateau/plateau/internal/half"
)

// ShapeForCube returns what ForCube would, without its texels.
func (i *Image) ShapeForCube(side int) *Image {
	out := &Image{Format: RGBA16F, Space: Linear, Layers: i.Layers, Cube: i.Cube, Scale: i.Scale}
	out.Width, out.Height = min(i.Width, 4*side), min(i.Height, 2*side)
	if i.Cube {
		out.Width, out.Height = min(i.Width, side), min(i.Height, side)
	}
	return out
}

// ForCube resamples the first mip of a panorama or a cube so that none of its detail is much finer
// than a texel of a cube with the given side. Texels are averaged by solid angle, so the light from
// each part of the sky is kept. The result is linear RGBA16F, finite and not negative.
func (i *Image) ForCube(side int) *Image {
	first := *i
	first.Levels = i.Levels[:1]
	src := first.Decompress()
	out := i.ShapeForCube(side)
	dst := make([]byte, out.Layers*out.Format.LayerBytes(out.Width, out.Height))
	out.Levels = [][]byte{dst}

	read, row, sums := src.lightReader(), make([][3]float32, i.Width), make(runningSums, i.Width+1)
	stepX, stepY := float64(i.Width)/float64(out.Width), float64(i.Height)/float64(out.Height)
	for layer := range i.Layers {
		for y := range out.Height {
			clear(sums)
			top, bottom := float64(y)*stepY, min(float64(y+1)*stepY, float64(i.Height))
			for at := int(top); float64(at) < bottom; at++ {
				read(row, layer*i.Height+at)
				i.addRow(sums[1:], row, max(top, float64(at)), min(bottom, float64(at+1)))
			}
			sums.accumulate()
			// A panorama's texels narrow towards the poles, so more of them are averaged there.
			reach := stepX / 2
			if !i.Cube {
				ring := math.Sin((float64(y) + 0.5) / float64(out.Height) * math.Pi)
				reach *= min(max(math.Round(float64(out.Width)/(float64(4*side)*ring)), 1), float64(out.Width))
			}
			for x := range out.Width {
				centre := (float64(x) + 0.5) * stepX
				r, g, b := sums.mean(centre-reach, centre+reach)
				putHalves(dst, half.From(r), half.From(g), half.From(b), half.One)
				dst = dst[8:]
			}
		}
	}
	return out
}

// addRow adds the part of a row that lies between two heights, each texel times its solid angle.
func (i *Image) addRow(sums runningSums, row [][3]float32, top, bottom float64) {
	height := float64(i.Height)
	weight := math.Cos(top/height*math.Pi) - math.Cos(bottom/height*math.Pi)
	v := (top+bottom)/height - 1
	for x := range row {
		if i.Cube {
			u := float64(2*x+1)/height - 1
			squared := 1 + u*u + v*v
			weight = (bottom - top) / (squared * math.Sqrt(squared))
		}
		sum, light := &sums[x], &row[x]
		sum[0] += weight * float64(light[0])
		sum[1] += weight * float64(light[1])
		sum[2] += weight * float64(light[2])
		sum[3] += weight
	}
}

// runningSums holds, for each edge between the texels of a row, the weighted red, green and blue
// and the weight of all that lies to its left.
type runningSums [][4]float64

func (s runningSums) accumulate() {
	for x := 1; x < len(s); x++ {
		sum, left := &s[x], &s[x-1]
		sum[0], sum[1], sum[2], sum[3] = sum[0]+left[0], sum[1]+left[1], sum[2]+left[2], sum[3]+left[3]
	}
}

// upTo returns the sums to the left of x, which may lie up to one turn beyond either end.
func (s runningSums) upTo(x float64) (r, g, b, weight float64) {
	width, turns := len(s)-1, 0.0
	if x < 0 {
		x, turns = x+float64(width), -1
	} else if x > float64(width) {
		x, turns = x-float64(width), 1
	}
	at := min(int(x), width-1)
	left, right, whole, part := &s[at], &s[at+1], &s[width], x-float64(at)
	sum := func(c int) float64 { return left[c] + part*(right[c]-left[c]) + turns*whole[c] }
	return sum(0), sum(1), sum(2), sum(3)
}

func (s runningSums) mean(from, to float64) (r, g, b float32) {
	r0, g0, b0, w0 := s.upTo(from)
	r1, g1, b1, w1 := s.upTo(to)
	scale := 1 / (w1 - w0)
	return clampLight(float32((r1 - r0) * scale)), clampLight(float32((g1 - g0) * scale)), clampLight(float32((b1 - b0) * scale))
}

// clampLight clamps light to the range of a half float. It makes NaN black.
func clampLight(v float32) float32 {
	switch {
	case v > half.Max:
		return half.Max
	case v > 0:
		return v
	}
	return 0
}

// lightReader returns a function that fills dst with the linear light of a row of an uncompressed
// image. Rows are counted on through the layers.
func (i *Image) lightReader() func(dst [][3]float32, row int) {
	var linear [256]float32
	for n := range linear {
		v := float64(n) / 255
		if i.Format == RGBA8 && i.Space != Linear {
			v = decodeSRGB(v)
		}
		linear[n] = float32(v)
	}
	_, texelBytes := i.Format.Block()
	return func(dst [][3]float32, row int) {
		src := i.Levels[0][row*i.Width*texelBytes:]
		for x := range dst {
			for c := range min(texelBytes, 3) {
				if i.Format == RGBA16F {
					dst[x][c] = clampLight(half.Float(binary.LittleEndian.Uint16(src[8*x+2*c:])))
				} else {
					dst[x][c] = linear[src[x*texelBytes+c]]
				}
			}
		}
	}
}
