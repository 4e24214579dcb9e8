package lighting_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A decalWall fills a dark view, so that a decal shows exactly the light that it gives off.
type decalWall struct {
	*testing.T
	r     *render3d.Renderer
	scope vkmem.Scope
	wall  actor.Actor
	frame render3d.Frame
}

func newDecalWall(t *testing.T, config render3d.Config) *decalWall {
	if config.DecalAtlasSide == 0 {
		config.DecalAtlasSide = 128
	}
	w := &decalWall{T: t, r: rt.Open(t, config), frame: rt.Flat()}
	w.scope = w.r.NewScope("level")
	w.wall = rt.Place(w.scope, rt.Shape(w.scope, model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
	return w
}

// decalBox is a square box 1 m deep.
func decalBox(x, y, side float32) mgl32.Mat4 {
	return mgl32.Translate3D(x, y, 0).Mul4(mgl32.Scale3D(side, side, 1))
}

func (w *decalWall) add(config lighting.DecalConfig, box mgl32.Mat4) lighting.Decal {
	return rt.Must(lighting.NewDecal(w.scope, config, box))
}

func (w *decalWall) capture() rt.Picture { return rt.Capture(w.T, w.r, &w.frame) }

func (w *decalWall) want(middle mgl32.Vec3) {
	w.Helper()
	w.capture().Want(rt.Middle, rt.Middle, middle)
}

func (w *decalWall) paint(width, height int, space tex.Space, texel func(x, y int) [4]byte) tex.Texture {
	var data []byte
	for i := range width * height {
		next := texel(i%width, i/width)
		data = append(data, next[:]...)
	}
	return rt.Must(tex.New(w.scope, tex.Pixels{Width: width, Height: height, Data: data}, tex.Config{Name: "paint", Space: space, Wrap: tex.Clamp}))
}

func (w *decalWall) plain(side int, texel [4]byte) tex.Texture {
	return w.paint(side, side, tex.SRGB, func(int, int) [4]byte { return texel })
}

func TestDecalLooksLikeTheSameMaterialOnEveryDevice(t *testing.T) {
	for _, device := range []simulate.Device{{Name: "real"}, simulate.Least, simulate.MoltenVK, simulate.Discrete} {
		t.Run(device.Name, func(t *testing.T) {
			simulation := simulate.Start(device)
			defer simulation.Stop()
			w := newDecalWall(t, render3d.Config{Samples: 4, Anisotropy: 1})
			w.frame.Camera, w.frame.Sun = render3d.LookAt(mgl32.Vec3{0.3, 0.2, 1.2}, mgl32.Vec3{}), render3d.Sun{Towards: mgl32.Vec3{1, 2, 2}, Color: rt.White, Lux: 2}
			maps := model.MaterialConfig{
				Metallic: 1, Emissive: rt.Grey(0.2),
				BaseColorMap:         w.paint(32, 16, tex.SRGB, func(x, y int) [4]byte { return [4]byte{byte(8 * x), byte(16 * y), 90, 255} }),
				NormalMap:            w.paint(12, 20, tex.Linear, func(x, y int) [4]byte { return [4]byte{byte(70 + 10*x), byte(180 - 5*y), 230, 255} }),
				MetallicRoughnessMap: w.paint(16, 16, tex.Linear, func(x, y int) [4]byte { return [4]byte{0, byte(130 + 4*x), byte(12 * y), 255} }),
				EmissiveMap:          w.paint(4, 4, tex.SRGB, func(x, _ int) [4]byte { return [4]byte{0, 0, byte(80 * x), 255} }),
			}
			w.wall.SetMask(3)
			decal := w.add(lighting.DecalConfig{
				Metallic: 1, Emissive: maps.Emissive, Mask: 2,
				BaseColorMap: maps.BaseColorMap, NormalMap: maps.NormalMap, MetallicRoughnessMap: maps.MetallicRoughnessMap, EmissiveMap: maps.EmissiveMap,
			}, decalBox(0, 0, 2))
			got := w.capture()
			decal.Release()
			w.wall.Release()
			rt.Place(w.scope, rt.Shape(w.scope, model.Quad(2, 2), maps), 0, 0, 0)
			w.r.SetSamples(1) // With more, a material's own normal map is less exact where two triangles meet.
			want, worst := w.capture(), 0
			for y := 8; y < rt.Side-8; y++ {
				for x := 8; x < rt.Side-8; x++ {
					worst = max(worst, rt.Distance(got.RGBAAt(x, y), want.RGBAAt(x, y)))
				}
			}
			if worst > 3 || want.Mean(0) < 0.02 {
				t.Errorf("the decal is up to %d levels from the material, whose mean red is %v", worst, want.Mean(0))
			}
			rt.Check(t, simulation.Mistakes())
		})
	}
}

func TestDecalsCoverByOrderThenAgeAndFade(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	box := decalBox(0, 0, 1)
	first, red := w.add(lighting.DecalConfig{}, box), w.add(lighting.DecalConfig{Emissive: rt.Red}, box)
	if n := w.capture().Count(rt.Red); n != 32*32 {
		t.Errorf("the decal covers %d pixels", n)
	}
	first.Release()
	green := w.add(lighting.DecalConfig{Emissive: rt.Green}, box) // It takes the first's slot.
	for range 70 {
		w.add(lighting.DecalConfig{Emissive: rt.Blue, Order: -1}, box)
	}
	w.want(rt.Green)
	rt.Check(t, red.Update(lighting.DecalConfig{Emissive: rt.Red, Order: 1}))
	red.SetOpacity(0.25)
	w.want(mgl32.Vec3{0.25, 0.75, 0})
	rt.Check(t, red.Update(lighting.DecalConfig{Emissive: rt.Red, Order: 1, Channels: lighting.DecalColor}))
	w.want(rt.Green)
	green.SetTransform(mgl32.Scale3D(1, 1, 0))
	w.want(rt.Blue)

	room := w.scope.NewScope("room")
	rt.Must(lighting.NewDecal(room, lighting.DecalConfig{Emissive: rt.White, Order: 2}, box))
	by := mgl32.Vec3{512, 0, -256}
	w.r.ShiftOrigin(by)
	w.frame.Camera.Position = w.frame.Camera.Position.Sub(by)
	w.want(rt.White)
	room.SetHidden(true)
	rt.Check(t, w.r.Trim())
	w.want(rt.Blue)
}

func TestDecalFadesByAngleAndDepth(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	d := w.add(lighting.DecalConfig{Emissive: rt.White, FadeFromDegrees: 60, FadeToDegrees: 90, DepthFade: 0.5}, mgl32.Ident4())
	half := float32(math.Acos(0.25))
	for _, c := range []struct {
		box  mgl32.Mat4
		want float64
	}{
		{mgl32.HomogRotate3DY(1), 1},
		{mgl32.HomogRotate3DY(half), 0.5},
		{mgl32.HomogRotate3DY(math.Pi / 2), 0},
		{mgl32.HomogRotate3DY(math.Pi), 0}, // It is on the wall's far side.
		{mgl32.Scale3D(-1, 1, 1), 1},
		{mgl32.Translate3D(0, 0, 0.25), 1},
		{mgl32.Translate3D(0, 0, -0.375), 0.5},
		{mgl32.Translate3D(0, 0, 0.51), 0},
	} {
		d.SetTransform(c.box)
		w.want(rt.Grey(c.want))
	}
}

func TestDecalMaskSparesInstancesOfOneDraw(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	w.wall.Release()
	tile := rt.Shape(w.scope, model.Quad(0.125, 0.125), model.MaterialConfig{})
	for i := range 256 {
		a := rt.Place(w.scope, tile, float32(i%16)/8-0.9375, float32(i/16)/8-0.9375, 0)
		if i < 64 || i >= 128 && i%4 == 0 {
			a.SetMask(2)
		}
	}
	w.add(lighting.DecalConfig{Emissive: rt.Red}, decalBox(0, 0, 3))
	w.add(lighting.DecalConfig{Emissive: rt.Green, Mask: 2}, decalBox(0, 0, 3))
	// The second view's instances do not start at row 0.
	w.frame.Views = []render3d.View{{Camera: w.frame.Camera, Mask: 2}, {Camera: w.frame.Camera, Mask: 3}}
	p := w.capture()
	if red, green, draws := p.Count(rt.Red), p.Count(rt.Green), w.r.Stats().Draws; red != 160*16 || green != 96*16 || draws != 2 {
		t.Errorf("%d red and %d green pixels in %d draws", red, green, draws)
	}
	p.Want(2, 2, rt.Green)
	p.Want(6, 2, rt.Red)
}

func TestDecalMaskChoosesLayersAndTerrain(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	w.wall.Release()
	ground := rt.Must(stream.NewTerrain(w.scope, stream.TerrainConfig{
		Material: rt.Must(model.NewMaterial(w.scope, model.MaterialConfig{Terrain: true})), Radius: 16,
		Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
	}))
	rocks := rt.Must(stream.NewLayer(w.scope, stream.Config{
		Models: []model.Model{rt.Shape(w.scope, model.Box(1, 0.2, 1), model.MaterialConfig{})}, CellSize: 8, Radius: 4, Mask: 3,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{Scale: 1})
			return nil
		},
	}))
	rt.Check(t, errors.Join(ground.Update(mgl32.Vec3{}), rocks.Update(mgl32.Vec3{}), ground.Wait(t.Context()), rocks.Wait(t.Context()), w.r.Settle()))
	w.add(lighting.DecalConfig{Emissive: rt.Red, Mask: 2}, lighting.DecalTransform(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{9, 9, 1}, 0))
	w.frame.Camera = render3d.LookAt(mgl32.Vec3{0, 3, 0.5}, mgl32.Vec3{})
	p := w.capture()
	p.Want(rt.Middle, rt.Middle, rt.Red)
	p.Want(4, 4, rt.Black)
	rocks.SetMask(1)
	ground.SetMask(3)
	p = w.capture()
	p.Want(rt.Middle, rt.Middle, rt.Black)
	p.Want(4, 4, rt.Red)
}

func TestDecalsComeAndGoWithoutGarbage(t *testing.T) {
	w := newDecalWall(t, render3d.Config{})
	config := lighting.DecalConfig{Name: "hole", BaseColorMap: w.plain(8, [4]byte{9, 9, 9, 255}), Mask: 2}
	alloctest.None(t, 20, 20, func() {
		d := w.add(config, decalBox(0, 0, 1))
		d.SetTransform(decalBox(0.1, 0, 1))
		d.SetOpacity(0.5)
		rt.Check(t, d.Update(config))
		rt.Check(t, w.r.Render(&w.frame))
		d.Release()
	})
}

func TestBadDecalsAreRefused(t *testing.T) {
	w, other := newDecalWall(t, render3d.Config{Decals: render3d.Pool{Limit: 1}}), newDecalWall(t, render3d.Config{})
	stale := w.plain(1, [4]byte{})
	stale.Release()
	for name, config := range map[string]lighting.DecalConfig{
		"NaN": {Roughness: float32(math.NaN())}, "angles": {FadeFromDegrees: 85}, "depth": {DepthFade: -1}, "channels": {Channels: 128},
		"stale": {NormalMap: stale}, "foreign": {NormalMap: other.plain(1, [4]byte{})},
		"array": {BaseColorMap: w.plain(1, [4]byte{}), EmissiveMap: rt.Must(tex.New(w.scope, tex.Pixels{Width: 1, Height: 1, Layers: 2}, tex.Config{}))},
	} {
		if d, err := lighting.NewDecal(w.scope, config, mgl32.Ident4()); err == nil || d.Valid() || w.atlasBytes() != 0 {
			t.Errorf("%s: %v, with an atlas of %d B", name, err, w.atlasBytes())
		}
	}
	d := w.add(lighting.DecalConfig{Name: "only"}, mgl32.Ident4())
	if _, err := lighting.NewDecal(w.scope, lighting.DecalConfig{}, mgl32.Ident4()); !errors.Is(err, vkmem.ErrPoolFull) || d.String() != `decal "only"` {
		t.Errorf("after %v: %v", d, err)
	}
	d.Release()
	d.SetOpacity(1)
	if err := d.Update(lighting.DecalConfig{}); !errors.Is(err, vkmem.ErrStale) {
		t.Errorf("setting a released decal: %v", err)
	}
}
