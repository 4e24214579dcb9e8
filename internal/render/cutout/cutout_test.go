package cutout_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// fence is green bars on transparent red. Of each 8 columns, one is opaque and two have an alpha of 0.4.
func fence(side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		texel := []byte{255, 0, 0, 0}
		if column := i % side % 8; column < 3 {
			texel = []byte{0, 255, 0, []byte{102, 255, 102}[column]}
		}
		copy(picture.Pix[4*i:], texel)
	}
	return picture
}

func tiled(repeats float32) model.Geometry {
	quad := model.Quad(2, 2)
	for i := range quad.UVs {
		quad.UVs[i] = quad.UVs[i].Mul(repeats)
	}
	return quad
}

func TestCutoutsKeepTheirCoverageAndTheirColour(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	const blended = 1.8 / 8
	for _, c := range []struct {
		name       string
		config     model.MaterialConfig
		repeats    float32
		red, green float64
	}{
		{"a mask from afar", model.MaterialConfig{Alpha: model.Masked}, 16, 0, 1.0 / 8},
		{"a low cutoff", model.MaterialConfig{Alpha: model.Masked, AlphaCutoff: 0.3}, 5, 0, 3.0 / 8},
		{"a low cutoff of a faint colour", model.MaterialConfig{Alpha: model.Masked, AlphaCutoff: 0.3, BaseColor: mgl32.Vec4{1, 1, 1, 0.5}}, 16, 0, 1.0 / 8},
		{"a magnified mask", model.MaterialConfig{Alpha: model.Masked, AlphaCutoff: 0.2}, 0.125, 0, 3.0 / 8},
		{"blended from afar", model.MaterialConfig{Alpha: model.Blended}, 16, 0, blended},
		{"blended between two mips", model.MaterialConfig{Alpha: model.Blended}, 1.5, 0, blended},
		{"blended and magnified", model.MaterialConfig{Alpha: model.Blended}, 0.125, 0, blended},
		{"opaque", model.MaterialConfig{}, 16, 5.0 / 8, 3.0 / 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			scope := r.NewScope(c.name)
			defer scope.Release()
			c.config.Unlit, c.config.BaseColorMap = true, rt.Must(tex.Upload(scope, rt.Must(tex.FromImage(fence(64))), tex.Config{}))
			rt.Must(model.NewMaterial(scope, model.MaterialConfig{Alpha: model.Masked, BaseColorMap: c.config.BaseColorMap}))
			rt.Place(scope, rt.Shape(scope, tiled(c.repeats), c.config), 0, 0, 0)
			p := rt.Capture(t, r, new(rt.Flat()))
			if red, green := p.Mean(0), p.Mean(1); math.Abs(red-c.red) > 0.005 || math.Abs(green-c.green) > 0.02 {
				t.Errorf("red is %.3f and green %.3f, want %.3f and %.3f", red, green, c.red, c.green)
			}
		})
	}
}

func TestADistantCutoutCastsItsShareOfShadow(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	rt.Place(scope, rt.Shape(scope, model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 1}, Color: rt.White, Lux: 3, Shadows: render3d.Shadows{Distance: 20}}
	lit := rt.Capture(t, r, &frame).Mean(1)
	bars := rt.Must(tex.New(scope, tex.Pixels{Width: 64, Height: 64, Data: fence(64).Pix}, tex.Config{}))
	card := rt.Shape(scope, tiled(256), model.MaterialConfig{Alpha: model.Masked, AlphaCutoff: 0.3, BaseColorMap: bars, DoubleSided: true})
	rt.Place(scope, card, 3, 0, 3)
	if shade := 1 - rt.Capture(t, r, &frame).Mean(1)/lit; math.Abs(shade-3.0/8) > 0.05 {
		t.Errorf("the card stops %.3f of the light, want 3/8", shade)
	}
}

func TestCutoutMipsAreCountedSharedAndFreed(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	textures, materials := r.NewScope("textures"), r.NewScope("materials")
	config := model.MaterialConfig{Alpha: model.Masked, BaseColorMap: rt.Must(tex.New(textures, tex.Pixels{Width: 512, Height: 512}, tex.Config{}))}
	plain := textures.DeviceBytes()
	rt.Must(model.NewMaterial(materials, config))
	rt.Must(model.NewMaterial(materials, config))
	if extra := textures.DeviceBytes() - plain; extra < plain/5 || extra > plain/3 {
		t.Errorf("two masks add %d bytes to a texture of %d, want a quarter", extra, plain)
	}
	materials.Release()
	if got := textures.DeviceBytes(); got != plain {
		t.Errorf("%d bytes are held after the materials have gone, want %d", got, plain)
	}
}
