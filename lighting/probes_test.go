package lighting_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// A cell is a room from -1 to 1 along each axis, with grey walls of 0.25 m, under a white sky. Its camera looks at the far wall.
type cell struct {
	t     *testing.T
	r     *render3d.Renderer
	scope vkmem.Scope
	frame render3d.Frame
	walls [6]actor.Actor // at +X, -X, +Y, -Y, +Z and -Z
}

func openCell(t *testing.T, wall model.MaterialConfig) *cell {
	return openCellWith(t, render3d.Config{}, wall)
}

func openCellWith(t *testing.T, config render3d.Config, wall model.MaterialConfig) *cell {
	c := &cell{t: t, r: rt.Open(t, config)}
	c.scope = c.r.NewScope("cell")
	c.frame = render3d.Frame{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 0.9}, FovDegrees: 100}, ToneMap: render3d.NoToneMap}
	c.setSky(1)
	wall.BaseColor, wall.Roughness = mgl32.Vec4{0.5, 0.5, 0.5, 1}, 1
	box := rt.Shape(c.scope, model.Box(1, 1, 1), wall)
	for i := range c.walls {
		at, size := mgl32.Vec3{}, mgl32.Vec3{2.5, 2.5, 2.5}
		at[i/2], size[i/2] = 1.125*float32(1-i%2*2), 0.25
		c.walls[i] = rt.Must(actor.New(c.scope, box, mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(size.Elem()))))
	}
	return c
}

func (c *cell) setSky(nits float64) {
	c.frame.Sky.Zenith, c.frame.Sky.Horizon, c.frame.Sky.Ground = rt.Grey(nits), rt.Grey(nits), rt.Grey(nits)
}

func (c *cell) volume(half, spacing float32) lighting.ProbeVolume {
	corner := mgl32.Vec3{half, half, half}
	return rt.Must(lighting.NewProbeVolume(c.scope, lighting.ProbeVolumeConfig{Name: "cell", Min: corner.Mul(-1), Max: corner, Spacing: spacing}))
}

func (c *cell) bake(v lighting.ProbeVolume, bounces int) lighting.ProbeVolume {
	rt.Check(c.t, v.Bake(lighting.BakeConfig{Bounces: bounces}))
	rt.Check(c.t, c.r.FinishBakes(&c.frame))
	return v
}

func (c *cell) picture() rt.Picture { return rt.Capture(c.t, c.r, &c.frame) }

func (c *cell) want(what string, light, within float64) {
	c.t.Helper()
	if got := c.picture().Mean(1); math.Abs(got-light) > within {
		c.t.Errorf("%s: the mean light is %.4f, want %.4f within %g", what, got, light, within)
	}
}

func (c *cell) lightingBytes() int64 {
	var s vkmem.Snapshot
	rt.Check(c.t, c.r.Settle())
	c.r.Root().ReadSnapshot(&s)
	return s.Device.Holders.Lighting
}

var glowing = model.MaterialConfig{Emissive: rt.Grey(0.2)}

// Walls that glow by e and reflect half come to 2e, and each bounce halves what is missing.
func TestBouncesAddUpOnEveryDevice(t *testing.T) {
	run := func(t *testing.T) {
		c := openCell(t, glowing)
		c.want("under the sky", 0.7, 0.03)
		v := c.bake(c.volume(1, 1), 1)
		c.want("one bounce", 0.3, 0.01)
		c.bake(v, 7)
		c.want("seven bounces", 0.4, 0.015)

		rt.Place(c.scope, rt.Shape(c.scope, model.Quad(9, 9), model.MaterialConfig{Metallic: 1, Roughness: 0.3}), 0, 0, 0.5)
		c.want("a metal that came after the bake", 0.36, 0.05)
		room := rt.Must(lighting.NewReflectionProbe(c.scope, lighting.ReflectionProbeConfig{Min: rt.Grey(-1), Max: rt.Grey(1), Offset: mgl32.Vec3{0, 0, 0.7}}))
		rt.Check(t, errors.Join(room.Bake(lighting.BakeConfig{}), c.r.FinishBakes(&c.frame)))
		c.want("with a reflection probe", 0.36, 0.05)
	}
	t.Run("plain", run)
	for _, device := range simulate.Devices {
		if slices.Contains([]string{"least", "moltenvk", "discrete"}, device.Name) {
			t.Run(device.Name, func(t *testing.T) {
				defer simulate.Start(device).Stop()
				t.Run("bake", run)
			})
		}
	}
}

func TestNoLightLeaksThroughAWall(t *testing.T) {
	c := openCell(t, model.MaterialConfig{})
	c.setSky(100)
	c.frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 2, 1}, Color: rt.White, Lux: 1000, Shadows: render3d.Shadows{Distance: 10, Resolution: 512, Cascades: 1}}
	smoke := []render3d.Billboard{{Position: mgl32.Vec3{0.5, 0, 0}, Size: mgl32.Vec2{0.3, 0.3}, Color: mgl32.Vec4{1, 1, 1, 1}}}
	c.frame.Billboards = []render3d.BillboardBatch{{Billboards: smoke, Lit: true}}
	// The outer probes lie just outside the walls, inside them, and well outside them.
	for _, half := range []float32{1.75, 1.5, 2} {
		v := c.bake(c.volume(half, 1), 2)
		c.want("inside", 0, 0.0005)
		v.Release()
	}
	c.want("without probes", 1, 0.01)
}

func TestStoredLightIgnoresExposure(t *testing.T) {
	c := openCell(t, model.MaterialConfig{})
	c.walls[4].Release()
	v := c.bake(c.volume(1, 1), 2)
	usual := c.picture().Mean(1)
	if usual < 0.03 || usual > 0.3 {
		t.Fatalf("an open side gives a light of %g", usual)
	}
	for _, stops := range []float32{-15, 12} {
		c.setSky(math.Exp2(-float64(stops)))
		c.frame.ExposureStops = -stops
		c.bake(v, 2)
		c.frame.ExposureStops = stops
		c.want("baked at another exposure", usual, 0.002)
	}
}

func TestARegionIsBakedAgainWithinItsBudget(t *testing.T) {
	c := openCell(t, model.MaterialConfig{})
	v := c.bake(c.volume(1, 0.5), 1)
	c.walls[0].SetMask(2)
	c.frame.Views = []render3d.View{{Camera: c.frame.Camera, Mask: 3}}
	c.want("closed", 0, 0.0005)
	rt.Check(t, v.BakeRegion(mgl32.Vec3{0.8, -1, -1}, mgl32.Vec3{1, 1, 1}, lighting.BakeConfig{Mask: 1, Bounces: 2, ProbesPerFrame: 4}))
	for i := range 8 { // The region has 16 probes.
		if got := v.BakeProgress(); got != float32(i)/8 {
			t.Fatalf("the progress is %g after %d frames", got, i)
		}
		if i == 4 {
			c.want("before the last bounce", 0, 0.0005)
		} else {
			c.picture()
		}
	}
	if p := c.picture(); v.BakeProgress() != 1 || p.RGBAAt(44, rt.Middle).G < 50 || p.RGBAAt(20, rt.Middle).G != 0 {
		t.Errorf("at a progress of %g, the region is %v and the rest is %v", v.BakeProgress(), p.RGBAAt(44, rt.Middle), p.RGBAAt(20, rt.Middle))
	}
}

func TestVolumesBlendHideAndShift(t *testing.T) {
	c := openCell(t, glowing)
	c.bake(c.volume(1, 1), 7)
	inner := c.r.NewScope("inner")
	c.bake(rt.Must(lighting.NewProbeVolume(inner, lighting.ProbeVolumeConfig{Min: rt.Grey(-1), Max: mgl32.Vec3{-0.3, 1, 1}, Spacing: 0.6})), 1)
	both := c.picture()
	left, middle, right := both.RGBAAt(22, rt.Middle).G, both.RGBAAt(30, rt.Middle).G, both.RGBAAt(42, rt.Middle).G
	if left >= middle || middle >= right {
		t.Errorf("from the dimmer volume to the brighter, the wall is %d, %d and %d", left, middle, right)
	}
	c.r.ShiftOrigin(mgl32.Vec3{64, 0, 0})
	c.frame.Camera.Position[0] -= 64
	c.want("shifted", both.Mean(1), 0.001)
	inner.SetHidden(true)
	c.want("hidden", 0.4, 0.015)
	inner.Release()
	rt.Check(t, c.r.Trim())
	if c.want("trimmed", 0.4, 0.015); c.lightingBytes() != 8*1152 {
		t.Errorf("eight probes hold %d bytes", c.lightingBytes())
	}
}

func TestAMirrorShowsItsRoomInPlace(t *testing.T) {
	c := openCell(t, glowing)
	behind := mgl32.Translate3D(0.6, 0, 0.99).Mul4(mgl32.HomogRotate3DY(math.Pi))
	rt.Must(actor.New(c.scope, rt.Card(c.scope, 0.4, rt.Red), behind))
	room := rt.Must(lighting.NewReflectionProbe(c.scope, lighting.ReflectionProbeConfig{Min: rt.Grey(-1), Max: rt.Grey(1), Offset: mgl32.Vec3{-0.4, 0.3, 0}}))
	rt.Check(t, errors.Join(room.Bake(lighting.BakeConfig{}), c.r.FinishBakes(&c.frame)))
	var file bytes.Buffer
	rt.Check(t, room.Save(&file))
	room.Release()
	rt.Must(lighting.LoadReflectionProbe(c.scope, fstest.MapFS{"room": {Data: file.Bytes()}}, "room"))

	rt.Place(c.scope, rt.Shape(c.scope, model.Quad(2, 2), model.MaterialConfig{Metallic: 1, Roughness: 0.01}), 0, 0, -0.5)
	c.frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 0.5}, OrthoHeight: 2}
	p := c.picture()
	for x, red := range map[int]bool{41: false, 47: true, 55: true, 61: false} {
		if got := p.RGBAAt(x, rt.Middle); (got.G < 60 && got.R > 200) != red {
			t.Errorf("the mirror shows %v at %d", got, x)
		}
	}
}

func TestSavedVolumes(t *testing.T) {
	c := openCell(t, glowing)
	v := c.volume(1, 1)
	var file bytes.Buffer
	if v.Save(&file) == nil {
		t.Error("a volume was saved before its bake")
	}
	rt.Check(t, c.bake(v, 7).Save(&file))
	good, baked := file.Bytes(), c.picture()
	v.Release()
	changed := func(at int) []byte { return slices.Concat(good[:at], []byte{good[at] ^ 2}, good[at+1:]) }
	for cause, data := range map[string][]byte{
		"cut short": good[:len(good)-1], "is cut": nil, "checksum": changed(500), "damaged": changed(50), "version 3": changed(8),
		"kind 3": changed(12), "probes, and": changed(19), "not a file of": []byte("\x89PNG\r\n\x1a\n"), "longer": slices.Concat(good, []byte{0}),
	} {
		_, err := lighting.LoadProbeVolume(c.scope, fstest.MapFS{"bad.probes": {Data: data}}, "bad.probes")
		if !errors.Is(err, lighting.ErrInvalid) || !strings.Contains(err.Error(), "bad.probes") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	files := fstest.MapFS{"good": {Data: good}}
	if _, err := lighting.LoadReflectionProbe(c.scope, files, "good"); !errors.Is(err, lighting.ErrInvalid) {
		t.Errorf("a volume as a reflection probe: got %v", err)
	}
	if _, err := lighting.LoadProbeVolume(c.scope, files, "missing"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if held := c.lightingBytes(); held != 0 {
		t.Errorf("%d bytes are held after the refusals", held)
	}
	v = rt.Must(lighting.LoadProbeVolume(c.scope, files, "good"))
	if n := c.picture().Differing(baked); n > 0 || v.BakeProgress() != 1 {
		t.Errorf("%d pixels differ after loading, at a progress of %g", n, v.BakeProgress())
	}
	v.Release()
	rt.Must(lighting.LoadProbeVolume(c.scope, os.DirFS("testdata"), "cell-v1.probes"))
	c.want("a file of version 1", 0.4, 0.015)
}

func TestBadVolumesAreRefused(t *testing.T) {
	c := openCell(t, glowing)
	nan := float32(math.NaN())
	for _, config := range []lighting.ProbeVolumeConfig{
		{}, {Max: rt.Grey(-1)}, {Max: mgl32.Vec3{1, nan, 1}}, {Max: rt.White, Spacing: -1}, {Max: rt.White, Spacing: nan}, {Max: rt.White, Spacing: 1e-20},
	} {
		if _, err := lighting.NewProbeVolume(c.scope, config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	c.scope.SetBudget(vkmem.Budget{DeviceBytes: 1 << 20})
	if _, err := lighting.NewProbeVolume(c.scope, lighting.ProbeVolumeConfig{Max: rt.Grey(10)}); err == nil || c.lightingBytes() != 0 {
		t.Errorf("over budget: got %v, and %d bytes are held", err, c.lightingBytes())
	}
	if (lighting.ProbeVolume{}).Bake(lighting.BakeConfig{}) == nil {
		t.Error("the zero volume was baked")
	}
}

func TestABakingFrameAllocatesNothing(t *testing.T) {
	c := openCell(t, glowing)
	v := c.bake(c.volume(1, 0.5), 1)
	rt.Check(t, v.Bake(lighting.BakeConfig{Bounces: 64, ProbesPerFrame: 1}))
	alloctest.None(t, 10, 20, func() { rt.Check(t, c.r.Render(&c.frame)) })
	if p := v.BakeProgress(); p == 0 || p == 1 {
		t.Errorf("the progress is %g, so some frames did not bake", p)
	}
}

func TestABakeWaitsForItsPipelines(t *testing.T) {
	run := func(t *testing.T, prepared bool) {
		c := openCellWith(t, render3d.Config{BackgroundPipelines: true}, glowing)
		v := c.volume(1, 1)
		if rt.Check(t, v.Bake(lighting.BakeConfig{Bounces: 1})); prepared {
			rt.Check(t, c.r.Prepare(&c.frame))
		}
		if v.BakeProgress() != 0 {
			t.Error("the bake has advanced without a frame")
		}
		if rt.Check(t, c.r.Render(&c.frame)); prepared && v.BakeProgress() != 1 {
			t.Errorf("a prepared bake is at %g, with %d pipelines pending", v.BakeProgress(), c.r.PendingPipelines())
		}
		rt.Check(t, c.r.FinishBakes(&c.frame))
		c.want("one bounce", 0.3, 0.01)
	}
	t.Run("in the background", func(t *testing.T) { run(t, false) })
	t.Run("prepared", func(t *testing.T) { run(t, true) })
}
