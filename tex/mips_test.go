package tex_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func tiled(repeats float32) model.Geometry {
	quad := model.Quad(2, 2)
	for i := range quad.UVs {
		quad.UVs[i] = quad.UVs[i].Mul(repeats)
	}
	return quad
}

func TestUpdatedMipsAreThoseOfANewTexture(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{256, 256}, {331, 270}, {1, 301}} {
		scope := r.NewScope("test")
		pixels := tex.Pixels{Width: size.X, Height: size.Y, Data: make([]byte, 4*size.X*size.Y)}
		updated := rt.Must(tex.New(scope, pixels, tex.Config{}))
		rt.Must(model.NewMaterial(scope, model.MaterialConfig{Alpha: model.Blended, BaseColorMap: updated}))
		for range 60 {
			corner := image.Pt(random.IntN(size.X), random.IntN(size.Y))
			area := image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(30), 1+random.IntN(30)))}.Intersect(image.Rectangle{Max: size})
			row := bytes.Repeat([][]byte{redTexel, greenTexel, blueTexel}[random.IntN(3)], area.Dx())
			rt.Check(t, updated.Update(0, area, slices.Repeat(row, area.Dy())))
			for y := area.Min.Y; y < area.Max.Y; y++ {
				copy(pixels.Data[4*(y*size.X+area.Min.X):], row)
			}
		}
		fresh := rt.Must(tex.New(scope, pixels, tex.Config{}))
		for _, alpha := range []model.AlphaMode{model.Opaque, model.Blended} {
			for _, repeats := range []float32{0.6, 1, 8} {
				picture := func(texture tex.Texture) rt.Picture {
					return draw(t, r, tiled(repeats), model.MaterialConfig{Unlit: true, Alpha: alpha, BaseColorMap: texture})
				}
				if n := picture(updated).Differing(picture(fresh)); n > 0 {
					t.Errorf("size %v, alpha mode %v, %v repeats: %d pixels differ", size, alpha, repeats, n)
				}
			}
		}
		scope.Release()
	}
}
