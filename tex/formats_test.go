package tex_test

import (
	"bytes"
	"math/big"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/gpu"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// DXGI's numbers.
const (
	rgba32F   = 2
	rgba16F   = 10
	bc1       = 71
	bc1SRGB   = 72
	bc4       = 80
	bc5       = 83
	bc5Signed = 84
	bc6H      = 95
)

// dds returns a folder with the square texture "a.dds".
func dds(format, side uint32, mips ...[]byte) fstest.MapFS {
	header := [36]uint32{0: 124, 1: 0x21007, 2: side, 3: side, 6: uint32(len(mips)), 18: 32, 19: 4, 20: 0x30315844, 26: 0x1000, 31: format, 32: 3, 34: 1}
	return fstest.MapFS{"a.dds": {Data: slices.Concat([]byte("DDS "), gltfbuild.Bytes(header[:]...), slices.Concat(mips...))}}
}

func bc1Block(rgb565 uint16) []byte { return gltfbuild.Bytes(rgb565, rgb565, 0, 0) }

// bc4Block has one value in its top two rows, and another below.
func bc4Block(top, bottom byte) []byte { return []byte{top, bottom, 0, 0, 0, 0x49, 0x92, 0x24} }

// bc6HBlock is all of its first endpoint, in the mode that stores ten bits of each channel. A value
// e stands for the half float whose bits are 31e + 15.
func bc6HBlock(r, g, b int64) []byte {
	block := big.NewInt(3 | r<<5 | g<<15 | b<<25).FillBytes(make([]byte, 16))
	slices.Reverse(block)
	return block
}

func TestStoredFormatsAreDrawnOnTheDevice(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	radiance := func(texels string) fstest.MapFS {
		return fstest.MapFS{"a.dds": {Data: []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n" + texels)}}
	}
	halves := slices.Concat(slices.Repeat([]uint16{0x4000, 0x3c00, 0x3800, 0x3c00}, 2), slices.Repeat([]uint16{0, 0x4400, 0, 0x3c00}, 2))
	floats := slices.Concat(slices.Repeat([]float32{2, 1, 0.5, 1}, 2), slices.Repeat([]float32{0, 1e6, 0, 1}, 2))
	bright := mgl32.Vec3{2, 1, 0.5}
	for name, c := range map[string]struct {
		file        fstest.MapFS
		top, bottom mgl32.Vec3
	}{
		"BC1":      {dds(bc1, 4, bc1Block(16<<11|31)), mgl32.Vec3{16.0 / 31, 0, 1}, mgl32.Vec3{16.0 / 31, 0, 1}},
		"BC1 sRGB": {dds(bc1SRGB, 4, bc1Block(16<<11|31)), mgl32.Vec3{0.23, 0, 1}, mgl32.Vec3{0.23, 0, 1}},
		"BC4":      {dds(bc4, 4, bc4Block(204, 51)), mgl32.Vec3{0.8, 0, 0}, mgl32.Vec3{0.2, 0, 0}},
		"BC5":      {dds(bc5, 4, slices.Concat(bc4Block(204, 51), bc4Block(102, 255))), mgl32.Vec3{0.8, 0.4, 0}, mgl32.Vec3{0.2, 1, 0}},
		"BC6H":     {dds(bc6H, 4, bc6HBlock(528, 495, 462)), bright, bright},
		"halves":   {dds(rgba16F, 2, gltfbuild.Bytes(halves...)), bright, mgl32.Vec3{0, 4, 0}},
		"Radiance": {radiance("\x80\x40\x20\x82" + "\x00\x80\x00\x83"), bright, mgl32.Vec3{0, 4, 0}},
		// One texel beyond the range of half floats must not darken the rest.
		"floats with a sun":   {dds(rgba32F, 2, gltfbuild.Bytes(floats...)), bright, mgl32.Vec3{0, 65504, 0}},
		"Radiance with a sun": {radiance("\x80\x40\x20\x82" + "\x00\x80\x00\x96"), bright, mgl32.Vec3{0, 65504, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			scope := r.NewScope(name)
			defer scope.Release()
			const dim = 0.25 // so that values above 1 can be told apart
			texture := rt.Must(tex.Load(scope, c.file, "a.dds", tex.Config{Nearest: true}))
			p := draw(t, r, model.Quad(2, 2), model.MaterialConfig{Unlit: true, BaseColor: mgl32.Vec4{dim, dim, dim, 1}, BaseColorMap: texture})
			p.Want(20, 8, c.top.Mul(dim))
			p.Want(20, 56, c.bottom.Mul(dim))
		})
	}

	t.Run("stored mips are used, and stay compressed", func(t *testing.T) {
		scope := r.NewScope("mips")
		file := dds(bc1, 128, bytes.Repeat(bc1Block(0xf800), 32*32), bytes.Repeat(bc1Block(0x07e0), 16*16))
		texture := rt.Must(tex.Load(scope, file, "a.dds", tex.Config{}))
		if r.Info().BC {
			// The driver says what that takes, since SwiftShader keeps a decoded copy too.
			want := rt.Must(rt.Must(stage.Of(seal.Open(scope))).Device.ImageBytes(gpu.ImageShape{
				Format: vk.FormatBc1RgbaUnormBlock, Width: 128, Height: 128, Levels: 2, Layers: 1, Samples: 1,
				ViewType: vk.ImageViewType2d, Usage: vk.ImageUsageSampled | vk.ImageUsageTransferDst | vk.ImageUsageTransferSrc,
			}))
			if scope.DeviceBytes() != want {
				t.Errorf("it takes %d bytes, want %d", scope.DeviceBytes(), want)
			}
		}
		show(t, r, texture, 0.5).Want(9, 9, red)
		show(t, r, texture, 1).Want(9, 9, green)
		show(t, r, texture, 16).Want(9, 9, green) // beyond the end of the short chain
	})
}

func TestNormalMapsBendLightAsVertexNormalsDo(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0.3, 0.6}, Color: white, Lux: 2}
	transform := mgl32.Ident4()
	lit := func(g model.Geometry, normals tex.Texture) rt.Picture {
		scope := r.NewScope("lit")
		defer scope.Release()
		rt.Place(scope, rt.Shape(scope, g, model.MaterialConfig{NormalMap: normals, DoubleSided: true}), 0, 0, 0).SetTransform(transform)
		return rt.Capture(t, r, &frame)
	}
	bent, withTangents := model.Quad(2, 2), model.Quad(2, 2)
	bent.Normals = slices.Repeat([]mgl32.Vec3{{0.6, -0.2, 0.7746}}, 4)
	withTangents.Tangents = slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, 4)
	if lit(bent, tex.Texture{}).Differing(lit(model.Quad(2, 2), tex.Texture{})) == 0 {
		t.Fatal("the bend does not show")
	}
	wantSame := func(name string, normals tex.Texture) {
		want := lit(bent, tex.Texture{})
		for _, g := range []model.Geometry{model.Quad(2, 2), withTangents} {
			if got := lit(g, normals); got.Differing(want) > 0 {
				t.Errorf("%s with %d tangents shows %v, want %v", name, len(g.Tangents), got.RGBAAt(9, 9), want.RGBAAt(9, 9))
			}
		}
	}
	linear := tex.Config{Space: tex.Linear}
	wantSame("RG8", rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Format: tex.RG8, Data: []byte{204, 102}}, linear)))
	wantSame("BC5", rt.Must(tex.Load(r.Root(), dds(bc5, 4, slices.Concat(bc4Block(204, 204), bc4Block(102, 102))), "a.dds", linear)))
	wantSame("signed BC5", rt.Must(tex.Load(r.Root(), dds(bc5Signed, 4, slices.Concat(bc4Block(76, 76), bc4Block(231, 231))), "a.dds", linear)))
	full := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Data: []byte{204, 102, 226, 255}}, linear))
	for name, scale := range map[string]mgl32.Vec3{"plain": white, "mirrored": {1, -1, 1}, "from behind": {-1, 1, -1}, "mirrored, from behind": {-1, -1, -1}} {
		transform = mgl32.Scale3D(scale.Elem())
		wantSame(name, full)
	}
}
