package raycast

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

// A Cutout lets a ray through where a map's alpha is too low. One without Alpha has no holes.
type Cutout struct {
	Alpha *image.Alpha
	Map   *asset.Map
	Least float32
}

// AlphaOf returns a picture's alpha, or nil if it is opaque.
func AlphaOf(picture *image.NRGBA) *image.Alpha {
	if picture.Opaque() {
		return nil
	}
	alpha := image.NewAlpha(picture.Rect)
	for i := range alpha.Pix {
		alpha.Pix[i] = picture.Pix[4*i+3]
	}
	return alpha
}

// covers samples the alpha as a device does where the map is magnified.
func (c *Cutout) covers(uv mgl32.Vec2) bool {
	k, size, sampler := &c.Map.Transform, c.Alpha.Rect.Size(), &c.Map.Sampler
	x := float64(k[0]*uv[0]+k[1]*uv[1]+k[2])*float64(size.X) - 0.5
	y := float64(k[3]*uv[0]+k[4]*uv[1]+k[5])*float64(size.Y) - 0.5
	if sampler.NearestMag {
		x, y = math.Floor(x+0.5), math.Floor(y+0.5)
	}
	left, top := math.Floor(x), math.Floor(y)
	row := func(y int) float64 {
		texels := c.Alpha.Pix[wrap(y, size.Y, sampler.WrapV)*c.Alpha.Stride:]
		a, b := float64(texels[wrap(int(left), size.X, sampler.WrapU)]), float64(texels[wrap(int(left)+1, size.X, sampler.WrapU)])
		return a + (b-a)*(x-left)
	}
	a, b := row(int(top)), row(int(top)+1)
	return float32((a+(b-a)*(y-top))/math.MaxUint8) >= c.Least
}

func wrap(i, size int, mode asset.Wrap) int {
	if mode == asset.Clamp {
		return min(max(i, 0), size-1)
	}
	if i = (i%(2*size) + 2*size) % (2 * size); mode == asset.Mirror && i >= size {
		return 2*size - 1 - i
	}
	return i % size
}
