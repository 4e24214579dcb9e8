package lighting_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func (w *decalWall) atlasBytes() int64 {
	var s vkmem.Snapshot
	w.scope.ReadSnapshot(&s)
	return s.Device.Holders.Lighting
}

func glowingDecal(texture tex.Texture) lighting.DecalConfig {
	return lighting.DecalConfig{Emissive: rt.White, EmissiveMap: texture}
}

func TestDecalTilesHaveMipsAndDoNotBleed(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	checks := w.paint(64, 64, tex.SRGB, func(x, y int) [4]byte { return [4]byte{byte(255 * ((x + y) % 2)), 0, 0, 255} })
	green := func() tex.Texture { return w.plain(64, [4]byte{0, 255, 0, 255}) }
	for _, texture := range []tex.Texture{green(), checks, green(), green()} {
		w.add(glowingDecal(texture), decalBox(9, 9, 1))
	}
	d := w.add(glowingDecal(checks), decalBox(0, 0, 1))
	for _, side := range []float32{8, 1.9, 0.7, 0.3, 0.11, 0.04, 0.01} {
		d.SetTransform(decalBox(0.5-side/2, 0.01, side))
		p := w.capture()
		if p.Mean(1) != 0 || p.Mean(0) == 0 {
			t.Errorf("at a side of %v there is %v green and %v red", side, p.Mean(1), p.Mean(0))
		}
		if side == 0.7 || side == 0.3 {
			p.Want(42, 31, mgl32.Vec3{0.5, 0, 0})
			p.Want(43, 31, mgl32.Vec3{0.5, 0, 0})
		}
	}
}

func TestDecalTakesNoColorFromClearTexels(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	w.frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: rt.White, Lux: 2}
	w.add(lighting.DecalConfig{BaseColor: mgl32.Vec4{0, 0, 0, 1}}, decalBox(0, 0, 3))
	stripes := w.paint(64, 64, tex.SRGB, func(x, _ int) [4]byte { return [][4]byte{{255, 0, 0, 255}, {0, 255, 0, 0}}[x%2] })
	d := w.add(lighting.DecalConfig{BaseColorMap: stripes}, decalBox(0, 0, 0.5))
	got := w.capture().RGBAAt(rt.Middle, rt.Middle)
	rt.Check(t, d.Update(lighting.DecalConfig{BaseColor: mgl32.Vec4{1, 0, 0, 0.5}}))
	if want := w.capture().RGBAAt(rt.Middle, rt.Middle); rt.Distance(got, want) > 2 || want.R < 100 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDecalReadsCompressedTextures(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	load := func(format uint32, block []byte) tex.Texture {
		header := [36]uint32{0: 124, 1: 0x21007, 2: 4, 3: 4, 6: 1, 18: 32, 19: 4, 20: 0x30315844, 26: 0x1000, 31: format, 32: 3, 34: 1}
		files := fstest.MapFS{"a.dds": {Data: slices.Concat([]byte("DDS "), gltfbuild.Bytes(header[:]...), block)}}
		return rt.Must(tex.Load(w.scope, files, "a.dds", tex.Config{}))
	}
	const bc1SRGB, bc5, bc5Signed = 72, 83, 84
	d := w.add(glowingDecal(load(bc1SRGB, gltfbuild.Bytes[uint16](16<<11|31, 16<<11|31, 0, 0))), decalBox(0, 0, 1))
	w.want(mgl32.Vec3{0.23, 0, 1})

	w.frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 0.2}, Color: rt.White, Lux: 2}
	lit := func(normals tex.Texture) color.RGBA {
		rt.Check(t, d.Update(lighting.DecalConfig{NormalMap: normals}))
		return w.capture().RGBAAt(rt.Middle, rt.Middle)
	}
	flat, want := lit(tex.Texture{}), lit(w.paint(1, 1, tex.Linear, func(int, int) [4]byte { return [4]byte{204, 128, 230, 255} }))
	for _, got := range []color.RGBA{lit(load(bc5, []byte{0: 204, 8: 128, 15: 0})), lit(load(bc5Signed, []byte{0: 76, 15: 0}))} {
		if rt.Distance(got, want) > 2 || rt.Distance(flat, want) < 40 {
			t.Errorf("got %v, want %v, and not %v", got, want, flat)
		}
	}
}

func TestDecalFollowsItsTexture(t *testing.T) {
	w := newDecalWall(t, render3d.Config{UploadBytesPerFrame: 1024})
	red := image.NewRGBA(image.Rect(0, 0, 32, 32))
	draw.Draw(red, red.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	rt.Check(t, w.r.Settle())
	w.add(lighting.DecalConfig{Emissive: rt.Blue}, decalBox(0, 0, 1))
	w.want(rt.Blue)
	texture := rt.Must(tex.Upload(w.scope, rt.Must(tex.FromImage(red)), tex.Config{}))
	d := w.add(glowingDecal(texture), decalBox(0, 0, 1))
	w.want(rt.Blue)
	rt.Check(t, w.r.Settle())
	w.want(rt.Red)
	rt.Check(t, texture.Update(0, red.Rect, bytes.Repeat([]byte{0, 255, 0, 255}, 32*32)))
	w.want(rt.Green)

	target := rt.Must(tex.NewTarget(w.scope, "monitor", 8, 8))
	rt.Check(t, d.Update(glowingDecal(target)))
	w.frame.Views = []render3d.View{{Camera: w.frame.Camera, Target: target, Mask: 4, Background: rt.White}, {Camera: w.frame.Camera}}
	w.capture()
	w.want(rt.White)
}

func TestDecalAtlasIsSharedBoundedAndFreed(t *testing.T) {
	w := newDecalWall(t, render3d.Config{DecalAtlasSide: 64})
	large, small := w.plain(64, [4]byte{255, 0, 0, 255}), w.plain(2, [4]byte{0, 255, 0, 255})
	before := w.scope.DeviceBytes()
	w.scope.SetBudget(vkmem.Budget{DeviceBytes: before + 1000})
	if _, err := lighting.NewDecal(w.scope, glowingDecal(large), mgl32.Ident4()); !errors.Is(err, vkmem.ErrBudget) || w.scope.DeviceBytes() != before || w.atlasBytes() != 0 {
		t.Errorf("over a budget: %v", err)
	}
	w.scope.SetBudget(vkmem.Budget{})

	first, second := w.add(glowingDecal(large), mgl32.Ident4()), w.add(glowingDecal(large), mgl32.Ident4())
	large.Release()
	first.Release()
	if err := second.Update(glowingDecal(small)); !errors.Is(err, vkmem.ErrPoolFull) || !strings.Contains(err.Error(), "DecalAtlasSide") {
		t.Errorf("with a full atlas: %v", err)
	}
	w.want(rt.Red)
	isHeld := func(r vkmem.Record) bool { return r.Kind == "texture" && r.Released }
	if records := w.scope.Records(); !slices.ContainsFunc(records, isHeld) || w.atlasBytes() == 0 {
		t.Errorf("an atlas of %d B, and %v", w.atlasBytes(), records)
	}
	second.Release()
	w.add(glowingDecal(small), mgl32.Ident4())
	w.want(rt.Green)
	w.scope.Release()
	rt.Check(t, w.r.Settle())
	if w.scope = w.r.Root(); w.atlasBytes() != 0 {
		t.Errorf("%d B of the atlas are left", w.atlasBytes())
	}
}

func TestDecalThatRunsOutOfMemoryLeavesNothing(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	config := lighting.DecalConfig{BaseColorMap: w.plain(8, [4]byte{3: 255}), EmissiveMap: w.plain(8, [4]byte{255, 0, 0, 255}), Emissive: rt.White}
	before, failures := w.scope.DeviceBytes(), 0
	for ; ; failures++ {
		w.r.FailAllocation(failures + 1)
		if _, err := lighting.NewDecal(w.scope, config, mgl32.Ident4()); err == nil {
			break
		} else if !errors.Is(err, vkmem.ErrOutOfMemory) || w.scope.DeviceBytes() != before || w.atlasBytes() != 0 {
			t.Fatalf("failure %d: %v, with an atlas of %d B", failures, err, w.atlasBytes())
		}
	}
	if w.r.FailAllocation(0); failures < 2 {
		t.Errorf("only %d allocations failed", failures)
	}
	w.want(rt.Red)
}
