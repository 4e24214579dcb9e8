package tex_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

var (
	black, white     = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

	redTexel, greenTexel  = []byte{255, 0, 0, 255}, []byte{0, 255, 0, 255}
	blueTexel, whiteTexel = []byte{0, 0, 255, 255}, []byte{255, 255, 255, 255}
)

// draw takes a picture of one geometry in one material.
func draw(t *testing.T, r *render3d.Renderer, g model.Geometry, config model.MaterialConfig) rt.Picture {
	t.Helper()
	scope := r.NewScope("picture")
	defer scope.Release()
	rt.Place(scope, rt.Shape(scope, g, config), 0, 0, 0)
	return rt.Capture(t, r, new(rt.Flat()))
}

// show fills the picture with a texture, whose UVs run from 0 to repeats.
func show(t *testing.T, r *render3d.Renderer, texture tex.Texture, repeats float32) rt.Picture {
	t.Helper()
	quad := model.Quad(2, 2)
	for i := range quad.UVs {
		quad.UVs[i] = quad.UVs[i].Mul(repeats)
	}
	return draw(t, r, quad, model.MaterialConfig{Unlit: true, BaseColorMap: texture})
}

func TestTexelsAreSampledAsConfigured(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	corners := tex.Pixels{Width: 2, Height: 2, Data: slices.Concat(redTexel, greenTexel, blueTexel, whiteTexel)}

	t.Run("the first row is the top, and the data is copied", func(t *testing.T) {
		pixels := corners
		pixels.Data = slices.Clone(pixels.Data)
		texture := rt.Must(tex.New(scope, pixels, tex.Config{Nearest: true}))
		clear(pixels.Data)
		p := show(t, r, texture, 1)
		p.Want(31, 31, red)
		p.Want(32, 31, green)
		p.Want(31, 32, blue)
		p.Want(32, 32, white)
	})
	t.Run("magnifying smooths in linear light", func(t *testing.T) {
		p := show(t, r, rt.Must(tex.New(scope, corners, tex.Config{Wrap: tex.Clamp})), 1)
		p.Want(31, 0, mgl32.Vec3{33.0 / 64, 31.0 / 64, 0})
	})
	t.Run("wrap", func(t *testing.T) {
		for wrap, want := range map[tex.Wrap][2]mgl32.Vec3{tex.Repeat: {red, green}, tex.Clamp: {green, green}, tex.Mirror: {green, red}} {
			p := show(t, r, rt.Must(tex.New(scope, corners, tex.Config{Wrap: wrap, Nearest: true})), 2)
			p.Want(40, 8, want[0])
			p.Want(56, 8, want[1])
		}
	})
	t.Run("spaces and formats", func(t *testing.T) {
		const decoded, plain = 0.2158, 128.0 / 255
		for _, c := range []struct {
			format tex.Format
			space  tex.Space
			data   []byte
			want   mgl32.Vec3
		}{
			{tex.RGBA8, tex.AsStored, []byte{128, 0, 255, 255}, mgl32.Vec3{decoded, 0, 1}},
			{tex.RGBA8, tex.SRGB, []byte{128, 0, 255, 255}, mgl32.Vec3{decoded, 0, 1}},
			{tex.RGBA8, tex.Linear, []byte{128, 0, 255, 255}, mgl32.Vec3{plain, 0, 1}},
			{tex.R8, tex.SRGB, []byte{128}, mgl32.Vec3{plain, 0, 0}},
			{tex.RG8, tex.AsStored, []byte{255, 128}, mgl32.Vec3{1, plain, 0}},
			{tex.RGBA16F, tex.SRGB, gltfbuild.Bytes[uint16](0x3800, 0x3400, 0, 0x3c00), mgl32.Vec3{0.5, 0.25, 0}},
			{tex.RGBA8, tex.AsStored, nil, black},
		} {
			// An odd size leaves rows that are not multiples of four bytes.
			pixels := tex.Pixels{Width: 3, Height: 5, Format: c.format}
			if c.data != nil {
				pixels.Data = bytes.Repeat(c.data, 15)
			}
			if n := show(t, r, rt.Must(tex.New(scope, pixels, tex.Config{Space: c.space})), 1).Count(c.want); n != rt.Side*rt.Side {
				t.Errorf("format %d in space %d: %d pixels show %v", c.format, c.space, n, c.want)
			}
		}
	})
	t.Run("mips average in linear light", func(t *testing.T) {
		// Stripes that the pixels' centres miss: without mips, all that is seen is black.
		stripes := tex.Pixels{Width: 256, Height: 1, Data: bytes.Repeat(slices.Concat(whiteTexel, make([]byte, 8), whiteTexel), 64)}
		show(t, r, rt.Must(tex.New(scope, stripes, tex.Config{})), 1).Want(20, 20, white.Mul(0.5))
		show(t, r, rt.Must(tex.New(scope, stripes, tex.Config{NoMips: true})), 1).Want(20, 20, black)
	})
	t.Run("a file is told by its bytes", func(t *testing.T) {
		checker := gltfbuild.Checker(8, 2, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255})
		texture := rt.Must(tex.Load(scope, fstest.MapFS{"art/wall.JPG": {Data: gltfbuild.PNG(checker)}}, "art/wall.JPG", tex.Config{}))
		if texture.Name() != "wall.JPG" || texture.Size() != image.Pt(8, 8) {
			t.Errorf("it is %q, of %v", texture.Name(), texture.Size())
		}
		p := show(t, r, texture, 1)
		p.Want(16, 16, red)
		p.Want(48, 16, blue)
	})
}

func TestUpdateReplacesAnAreaAndItsMips(t *testing.T) {
	r := rt.Open(t, render3d.Config{Anisotropy: 1}) // each device blurs edges in its own way with more
	scope := r.NewScope("test")
	texture := rt.Must(tex.New(scope, tex.Pixels{Width: 256, Height: 256, Data: bytes.Repeat(redTexel, 256*256)}, tex.Config{}))
	rt.Check(t, texture.Update(0, image.Rect(128, 0, 256, 64), bytes.Repeat(greenTexel, 128*64)))
	for cause, err := range map[string]error{
		"no layer 1":        texture.Update(1, image.Rect(0, 0, 1, 1), blueTexel),
		"no layer -1":       texture.Update(-1, image.Rect(0, 0, 1, 1), blueTexel),
		"is not within":     texture.Update(0, image.Rect(256, 0, 257, 1), blueTexel),
		"16 bytes, not 4":   texture.Update(0, image.Rect(0, 0, 2, 2), blueTexel),
		"cannot be updated": rt.Must(tex.Load(scope, dds(bc4, 4, make([]byte, 8)), "a.dds", tex.Config{})).Update(0, image.Rect(0, 0, 4, 2), make([]byte, 8)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if p := show(t, r, texture, 1); p.Count(green) != 32*16 || p.Count(red) != 64*64-32*16 {
		t.Errorf("%d pixels are green and %d red", p.Count(green), p.Count(red))
	} else {
		p.Want(40, 8, green)
	}
}

func TestAnUpdateIsNotUndoneByAPendingUpload(t *testing.T) {
	r := rt.Open(t, render3d.Config{UploadBytesPerFrame: 1024})
	solid := color.NRGBA{255, 0, 0, 255}
	texture := rt.Must(tex.Upload(r.Root(), rt.Must(tex.FromImage(gltfbuild.Checker(64, 1, solid, solid))), tex.Config{}))
	rt.Check(t, texture.Update(0, image.Rect(0, 32, 64, 64), bytes.Repeat(greenTexel, 64*32)))
	rt.Check(t, r.Settle())
	p := show(t, r, texture, 1)
	p.Want(9, 16, red)
	p.Want(9, 48, green)
}

func TestEachLayerOfAnArrayKeepsItsOwnTexels(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	solid := func(c color.NRGBA) image.Image { return gltfbuild.Checker(4, 1, c, c) }
	layers := rt.Must(tex.FromImage(solid(color.NRGBA{255, 0, 0, 255}), solid(color.NRGBA{0, 255, 0, 255}), solid(color.NRGBA{A: 255})))
	array := rt.Must(tex.Upload(scope, layers, tex.Config{}))
	rt.Check(t, array.Update(2, image.Rect(0, 0, 4, 4), bytes.Repeat(blueTexel, 16)))
	for layer, want := range []mgl32.Vec3{red, green, blue} {
		quad, weights := model.Quad(2, 2), mgl32.Vec4{}
		weights[layer] = 1
		quad.Colors = slices.Repeat([]mgl32.Vec4{weights}, 4)
		draw(t, r, quad, model.MaterialConfig{Unlit: true, Terrain: true, Arrays: [2]tex.Texture{array}}).Want(32, 32, want)
	}

	if _, err := model.NewMaterial(scope, model.MaterialConfig{BaseColorMap: array}); err == nil {
		t.Error("an array was taken as a plain map")
	}
	for _, isArray := range []bool{false, true} {
		single := rt.Must(tex.New(scope, tex.Pixels{Width: 1, Height: 1}, tex.Config{Array: isArray}))
		if _, err := model.NewMaterial(scope, model.MaterialConfig{Arrays: [2]tex.Texture{single}}); (err == nil) != isArray {
			t.Errorf("one layer with Array %t, used as an array: %v", isArray, err)
		}
	}
}

func TestBadTexturesAreRefusedAndLeaveNothing(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	for cause, c := range map[string]struct {
		pixels tex.Pixels
		config tex.Config
	}{
		"0×0":            {},
		"-1×-1":          {pixels: tex.Pixels{Width: -1, Height: -1, Data: redTexel}},
		"1048576×1":      {pixels: tex.Pixels{Width: 1 << 20, Height: 1}},
		"1048576 layers": {pixels: tex.Pixels{Width: 1, Height: 1, Layers: 1 << 20}},
		"16 bytes":       {pixels: tex.Pixels{Width: 2, Height: 2, Data: redTexel}},
		"no format 9":    {pixels: tex.Pixels{Width: 1, Height: 1, Format: 9}},
		"no wrap 9":      {tex.Pixels{Width: 1, Height: 1}, tex.Config{Wrap: 9}},
		"no space 9":     {tex.Pixels{Width: 1, Height: 1}, tex.Config{Space: 9}},
	} {
		c.config.Name = "bark"
		texture, err := tex.New(scope, c.pixels, c.config)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "bark") || texture.Valid() {
			t.Errorf("got %v, want the name and %q", err, cause)
		}
	}
	if _, err := tex.Upload(scope, new(tex.Image), tex.Config{}); err == nil {
		t.Error("the zero Image was uploaded")
	}
	if records := scope.Records(); len(records) > 0 {
		t.Errorf("left behind: %v", records)
	}
}
