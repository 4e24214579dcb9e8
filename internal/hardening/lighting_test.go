package hardening

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var (
	torch     = lighting.LampConfig{Light: model.Light{Position: mgl32.Vec3{-1, 0, 2}, Color: white, Intensity: 4, Range: 8}}
	twoProbes = lighting.ProbeVolumeConfig{Min: mgl32.Vec3{-2, -1, -0.5}, Max: mgl32.Vec3{2, 1, 1.5}, Spacing: 2}
	mirror    = lighting.ReflectionProbeConfig{Min: twoProbes.Min, Max: twoProbes.Max}
	oneBounce = lighting.BakeConfig{Bounces: 1}
)

// A room is a wall with a crate before it, which is lit step by step.
type room struct {
	r      *render3d.Renderer
	scope  vkmem.Scope
	frame  render3d.Frame
	splats [2]tex.Texture
}

func newRoom(r *render3d.Renderer) *room {
	m := &room{r: r, scope: r.NewScope("room"), frame: rt.Flat()}
	m.frame.Sky.Zenith, m.frame.Sky.Horizon, m.frame.Sky.Ground = rt.Grey(0.3), rt.Grey(0.3), rt.Grey(0.3)
	crate := rt.Shape(m.scope, model.Box(0.5, 0.5, 0.5), model.MaterialConfig{Roughness: 0.5})
	rt.Place(m.scope, rt.Shape(m.scope, model.Quad(4, 4), model.MaterialConfig{Roughness: 0.5}), 0, 0, 0)
	rt.Place(m.scope, crate, 0, 0, 0.25)
	// Only probes see this card, which faces the wall.
	must(actor.New(m.scope, rt.Card(m.scope, 6, blue), mgl32.Translate3D(0, 0, 3).Mul4(mgl32.HomogRotate3DY(math.Pi))))
	for i, colour := range [...]mgl32.Vec3{red, green} {
		m.splats[i] = must(tex.New(m.scope, plain(4, colour), tex.Config{NoMips: true}))
	}
	return m
}

func (m *room) render() error { return m.r.Render(&m.frame) }

// lightings give the calls that add each kind of lighting to a room. A call that fails can be made again.
var lightings = map[string]func(*room) []func() error{
	"lamps": func(m *room) []func() error {
		return []func() error{func() error { return errOf(lighting.NewLamp(m.scope, torch)) }, m.render}
	},
	"occlusion": func(m *room) []func() error {
		m.frame.Effects.AmbientOcclusion.Radius = 1
		return []func() error{m.render}
	},
	"decals": func(m *room) []func() error {
		var d lighting.Decal
		return []func() error{
			func() (err error) {
				d, err = lighting.NewDecal(m.scope, lighting.DecalConfig{BaseColorMap: m.splats[0]}, mgl32.Translate3D(-0.5, 0.5, 0))
				return err
			},
			m.render,
			func() error {
				return d.Update(lighting.DecalConfig{BaseColorMap: m.splats[1], EmissiveMap: m.splats[0]})
			},
			m.render,
		}
	},
	"probes": func(m *room) []func() error {
		var (
			volume     lighting.ProbeVolume
			reflection lighting.ReflectionProbe
			saved      bytes.Buffer
		)
		return []func() error{
			func() (err error) { volume, err = lighting.NewProbeVolume(m.scope, twoProbes); return err },
			func() (err error) { reflection, err = lighting.NewReflectionProbe(m.scope, mirror); return err },
			func() error { return volume.Bake(oneBounce) },
			func() error { return reflection.Bake(oneBounce) },
			func() error { return m.r.FinishBakes(&m.frame) },
			func() error { saved.Reset(); return volume.Save(&saved) },
			func() error {
				return errOf(lighting.LoadProbeVolume(m.scope, fstest.MapFS{"v": {Data: saved.Bytes()}}, "v"))
			},
			func() error { volume.Release(); return m.r.Trim() },
			m.render,
		}
	},
	"texture sets": func(m *room) []func() error {
		var loader model.Loader
		load := func() error { return errOf(loader.Load(m.scope, files, "light.glb")) }
		return []func() error{func() (err error) { loader.TextureSet, err = model.NewTextureSet(m.scope, "props"); return err }, load, load}
	},
}

// A litRoom is what must be the same whether or not a call failed on the way.
type litRoom struct {
	picture    *image.RGBA
	scopeBytes int64
}

func (a litRoom) equal(b litRoom) bool { return bytes.Equal(a.picture.Pix, b.picture.Pix) }

func ranOut(err error) bool {
	return errors.Is(err, vkmem.ErrInjected) || errors.Is(err, vkmem.ErrOutOfMemory)
}

// light makes each of the calls, and makes it again for as long as memory runs out. It calls inject
// with the number of failures so far, before the first call and after each failure.
func light(t *testing.T, r *render3d.Renderer, calls func(*room) []func() error, inject func(failures int)) (lit litRoom, failures int) {
	t.Helper()
	m := newRoom(r)
	check(t, r.Settle())
	inject(0)
	capture := func() (err error) { lit.picture, err = r.Capture(&m.frame); return err }
	for i, call := range append(calls(m), capture) {
		records, bytes := liveRecords(r), m.scope.DeviceBytes()
		err := call()
		for ; failures < 100 && ranOut(err); err = call() {
			if failures++; liveRecords(r) > records || m.scope.DeviceBytes() > bytes {
				t.Errorf("call %d failed and left %d records and %d B: %v", i, liveRecords(r)-records, m.scope.DeviceBytes()-bytes, err)
			}
			inject(failures)
		}
		check(t, err)
	}
	lit.scopeBytes = m.scope.DeviceBytes()
	wantBlocksAgree(t, r)
	m.scope.Release()
	// A trim that gets no smaller buffer may say so.
	err := r.Trim()
	if ranOut(err) {
		err = r.Trim()
	}
	check(t, err)
	return lit, failures
}

func TestEveryFailedAllocationInLightingLosesNothing(t *testing.T) {
	s, r := simulated(t, simulate.Discrete), rt.Open(t, small())
	failDriver := func(call int, only ...vk.Command) {
		s.Inject(simulate.Fault{Call: call, Result: vk.ErrorOutOfDeviceMemory, Only: only})
	}
	allocations := func() int {
		var s vkmem.Snapshot
		r.Root().ReadSnapshot(&s)
		return int(s.Allocations)
	}
	// Most of the driver's calls make descriptor sets that are alike, so only a soak fails them all.
	driverStep := 5
	if os.Getenv("PLATEAU_SOAK") != "" {
		driverStep = 1
	}
	// Each of these makes the nth of some calls fail, or none for 0, and counts those calls.
	injectors := map[string]struct {
		fail  func(n int)
		count func() int
		step  int
	}{
		"allocation": {r.FailAllocation, allocations, 1},
		"driver call": {func(n int) {
			failDriver(n, vk.CommandCreateImage, vk.CommandBindImageMemory, vk.CommandCreateImageView, vk.CommandAllocateMemory, vk.CommandAllocateDescriptorSets)
		}, s.Calls, driverStep},
	}
	unlit, _ := light(t, r, func(*room) []func() error { return nil }, func(int) {})
	before := held(t, r)
	for _, name := range slices.Sorted(maps.Keys(lightings)) {
		t.Run(name, func(t *testing.T) {
			calls := lightings[name]
			// A pipeline is built only once, so each attempt gets one further.
			first, _ := light(t, r, calls, func(failures int) {
				failDriver(min(failures, 1)+1, vk.CommandCreateGraphicsPipelines, vk.CommandCreateComputePipelines)
			})
			failDriver(0)
			want, _ := light(t, r, calls, func(int) {})
			if want.equal(unlit) && name != "texture sets" || !first.equal(want) {
				t.Fatal("it does not show, or differs after its pipelines failed")
			}
			for kind, injector := range injectors {
				n, failed := 1, 0
				for reached := true; reached; n += injector.step {
					var start int
					got, failures := light(t, r, calls, func(failures int) {
						if failures == 0 {
							injector.fail(n)
							start = injector.count()
						}
					})
					reached, failed = injector.count()-start >= n, failed+failures
					injector.fail(0)
					if after := held(t, r); after != before || !got.equal(want) || got.scopeBytes != want.scopeBytes {
						t.Fatalf("%s %d: the picture is the same: %v; the scope held %d B, want %d; the renderer holds %+v, want %+v",
							kind, n, got.equal(want), got.scopeBytes, want.scopeBytes, after, before)
					}
				}
				if t.Logf("%d %ss failed a call", failed, kind); failed < 2 {
					t.Error("too few calls failed")
				}
			}
		})
	}
}

func TestLightingBuildsNoPipelineAfterPrepare(t *testing.T) {
	for samples, background := range map[int]bool{1: true, 4: false} {
		t.Run(fmt.Sprintf("%d samples, background %v", samples, background), func(t *testing.T) {
			config := small()
			config.Samples, config.BackgroundPipelines = samples, background
			m := newRoom(rt.Open(t, config))
			m.frame.Effects.AmbientOcclusion.Radius = 1
			// The lamp starts out of sight, and the leaves are placed only later.
			far := torch
			far.Light.Position[0] = 100
			lamp := must(lighting.NewLamp(m.scope, far))
			leaves := rt.Shape(m.scope, model.Quad(0.3, 0.3), model.MaterialConfig{Alpha: model.Masked, DoubleSided: true, BaseColorMap: m.splats[1]})
			check(t, m.r.Prepare(&m.frame, leaves))
			_, prepared := rt.Objects(t, m.r, "VkPipeline")

			check(t, errors.Join(m.render(), lamp.SetLight(torch.Light)))
			rt.Place(m.scope, leaves, -0.7, 0.5, 0.5)
			if check(t, m.render()); m.r.Stats().LampDraws == 0 || m.r.PendingPipelines() > 0 {
				t.Errorf("%d pipelines are pending after %+v", m.r.PendingPipelines(), m.r.Stats())
			}
			rt.Capture(t, m.r, &m.frame)
			if _, built := rt.Objects(t, m.r, "VkPipeline"); built != prepared {
				t.Errorf("%d pipelines were built after Prepare", built-prepared)
			}
		})
	}
}

func TestLightingArrivesWithItsBackgroundPipelines(t *testing.T) {
	var pictures [2]rt.Picture
	for i := range pictures {
		config := small()
		config.BackgroundPipelines = i == 1
		m := newRoom(rt.Open(t, config))
		// The room is drawn plain first, so that there are pipelines to stand in.
		rt.Capture(t, m.r, &m.frame)
		for _, name := range []string{"lamps", "occlusion", "decals"} {
			for _, call := range lightings[name](m) {
				check(t, call())
			}
			if n := m.r.Stats().Instances; n < 2 {
				t.Errorf("with %s, %d instances were drawn", name, n)
			}
		}
		for start := time.Now(); m.r.PendingPipelines() > 0 && time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
			check(t, m.render())
		}
		pictures[i] = rt.Capture(t, m.r, &m.frame)
	}
	if n := pictures[0].Differing(pictures[1]); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestProbesMadeInAHiddenScopeWaitUntilItIsShown(t *testing.T) {
	m := newRoom(rt.Open(t, small()))
	next := m.r.NewScope("next level")
	next.SetHidden(true)
	volume, reflection := must(lighting.NewProbeVolume(next, twoProbes)), must(lighting.NewReflectionProbe(next, mirror))
	check(t, errors.Join(volume.Bake(oneBounce), reflection.Bake(oneBounce)))
	if check(t, m.r.FinishBakes(&m.frame)); volume.BakeProgress()+reflection.BakeProgress() > 0 {
		t.Error("hidden probes were baked")
	}
	next.SetHidden(false)
	if check(t, m.r.FinishBakes(&m.frame)); volume.BakeProgress()+reflection.BakeProgress() < 2 {
		t.Error("shown probes were not baked")
	}
}

func TestTheAtlasOfABakeCountsInAScope(t *testing.T) {
	r, f := rt.Open(t, small()), rt.Flat()
	first, second := r.NewScope("first"), r.NewScope("second")
	a, b := must(lighting.NewProbeVolume(first, twoProbes)), must(lighting.NewReflectionProbe(second, mirror))
	own, before := second.DeviceBytes(), allocations(r)
	first.SetBudget(vkmem.Budget{DeviceBytes: 1 << 20})
	if err := a.Bake(oneBounce); !errors.Is(err, vkmem.ErrBudget) || allocations(r) != before {
		t.Errorf("%d allocations before the error %v", allocations(r)-before, err)
	}
	first.SetBudget(vkmem.Budget{})
	wantCounted := func(when string, baking bool) {
		t.Helper()
		// A buffer is a little larger than the probes in it.
		counted, held := first.DeviceBytes()+second.DeviceBytes(), held(t, r).lightingBytes
		if counted > held || counted < held-1024 || counted > 1<<20 != baking {
			t.Errorf("%s, scopes count %d B of %d", when, counted, held)
		}
	}
	check(t, errors.Join(a.Bake(oneBounce), b.Bake(oneBounce)))
	wantCounted("with two bakes", true)
	first.Release()
	check(t, r.Render(&f))
	wantCounted("after the first has gone", true)
	check(t, errors.Join(r.FinishBakes(&f), r.Trim()))
	if wantCounted("after a trim", false); second.DeviceBytes() != own {
		t.Errorf("the probe counts %d B, want %d", second.DeviceBytes(), own)
	}
	first = r.NewScope("third")
	check(t, must(lighting.NewProbeVolume(first, twoProbes)).Bake(oneBounce))
	first.Release()
	wantCounted("after the only bake has gone", false)
}

func TestAnAtlasThatNoScopeCanAffordMakesNoGarbage(t *testing.T) {
	r, f := rt.OpenPlain(t, small()), rt.Flat()
	rich, poor := r.NewScope("rich"), r.NewScope("poor")
	poor.SetBudget(vkmem.Budget{DeviceBytes: 16 << 10})
	for _, scope := range []vkmem.Scope{rich, poor} {
		must(lighting.NewLamp(scope, torch))
		check(t, must(lighting.NewProbeVolume(scope, twoProbes)).Bake(lighting.BakeConfig{Bounces: 64, ProbesPerFrame: 1}))
	}
	rich.Release()
	alloctest.None(t, 10, 10, func() { check(t, r.Render(&f)) })
}
