package resource_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const mebibyte = 1 << 20

func onPlainAndDiscrete(t *testing.T, test func(*testing.T)) {
	t.Helper()
	t.Run("plain", test)
	t.Run("discrete", func(t *testing.T) {
		simulateFor(t, simulate.Discrete)
		test(t)
	})
}

func simulateFor(t *testing.T, device simulate.Device) {
	t.Helper()
	s := simulate.Start(device)
	t.Cleanup(func() {
		s.Stop()
		rt.Check(t, s.Mistakes())
	})
}

// memory returns the bytes that are reserved and used, and the number of allocations so far.
func memory(r *render3d.Renderer) (reserved, used, allocations int64) {
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	return s.Device.ReservedBytes, s.Device.UsedBytes, s.Allocations
}

// A filler makes the ith tile of a level in a scope of its own, with a resource of about so many bytes.
type filler func(scope vkmem.Scope, i, size int) (model.Geometry, model.MaterialConfig, error)

func textureTile(scope vkmem.Scope, i, size int) (model.Geometry, model.MaterialConfig, error) {
	height := size / 1024
	data := bytes.Repeat([]byte{byte(37 * i), byte(255 - 11*i), 200, 255}, 256*height)
	texture, err := tex.New(scope, tex.Pixels{Width: 256, Height: height, Data: data}, tex.Config{NoMips: true})
	return model.Quad(0.2, 0.2), model.MaterialConfig{BaseColorMap: texture, Unlit: true}, err
}

func meshTile(_ vkmem.Scope, i, size int) (model.Geometry, model.MaterialConfig, error) {
	quad := model.Quad(0.1+float32(i%7)/70, 0.2)
	g := model.Geometry{Positions: quad.Positions, Indices: quad.Indices}
	g.Positions = append(g.Positions, make([]mgl32.Vec3, size/12)...)
	return g, model.MaterialConfig{BaseColor: mgl32.Vec4{float32(i%5) / 5, 1, 0.5, 1}, Unlit: true}, nil
}

// addTile puts a tile at a place in layers of 64. Each layer shows a pixel beyond the one before it, and has a depth of its
// own, since the order of draws at one depth changes as meshes move. On failure nothing is left.
func addTile(r *render3d.Renderer, fill filler, i, size, place int) (vkmem.Scope, error) {
	scope := r.NewScope("tile")
	g, config, err := fill(scope, i, size)
	var part model.Part
	if err == nil {
		part.Mesh, err = model.NewMesh(scope, "tile", g)
	}
	if err == nil {
		part.Material, err = model.NewMaterial(scope, config)
	}
	if err != nil {
		scope.Release()
		return vkmem.Scope{}, err
	}
	layer := float32(place/64) / rt.Middle
	rt.Place(scope, rt.Must(model.New(scope, "tile", part)), float32(place%8)/4-0.875, float32(place/8%8)/4-0.875+layer, 1-layer)
	return scope, nil
}

// thinLevel makes tiles, and then releases all but one in every so many.
func thinLevel(r *render3d.Renderer, fill filler, tiles, size, every int) {
	var scopes []vkmem.Scope
	for i := range tiles {
		scopes = append(scopes, rt.Must(addTile(r, fill, i, size, i/every)))
	}
	for i, scope := range scopes {
		if i%every != 0 {
			scope.Release()
		}
	}
}

func TestAThinnedLevelGivesItsBlocksBack(t *testing.T) {
	// Fifteen in sixteen of 488 MiB go. The small run has 96 MiB, which is still well beyond the bound without compaction.
	const tileBytes = 128 << 10
	tiles, frames := max(rt.Count(488*mebibyte/tileBytes), 96*mebibyte/tileBytes), max(rt.Count(600), 60)
	for kind, fill := range map[string]filler{"textures": textureTile, "meshes": meshTile} {
		for _, trim := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s, trim %v", kind, trim), func(t *testing.T) {
				rt.OneRasterizer(t)
				r, frame := rt.OpenPlain(t, render3d.Config{StagingBytes: 4 * mebibyte}), rt.Flat()
				thinLevel(r, fill, tiles, tileBytes, 16)
				want := rt.Capture(t, r, &frame)
				if want.Count(rt.Black) > rt.Side*rt.Side*9/10 {
					t.Fatal("the tiles are not in the picture")
				}
				before, used, _ := memory(r)
				if before <= used*5/4+32*mebibyte {
					t.Fatalf("with %d B reserved for %d B, there is nothing to compact", before, used)
				}
				for i := 0; i < frames && (!trim || i < frames/5); i++ {
					rt.Check(t, r.Render(&frame))
				}
				if rt.Check(t, r.Finish()); trim {
					rt.Check(t, r.Trim())
				}
				reserved, used, _ := memory(r)
				if t.Logf("%d MiB reserved went to %d MiB, for %d MiB in use", before>>20, reserved>>20, used>>20); reserved > used*5/4+32*mebibyte {
					t.Error("that is too much")
				}
				if n := rt.Capture(t, r, &frame).Differing(want); n > 0 {
					t.Errorf("%d pixels differ", n)
				}
				for i, allocations := 0, int64(0); i < 40; i++ {
					rt.Check(t, r.Render(&frame))
					if _, _, now := memory(r); i <= 2 {
						allocations = now
					} else if now != allocations {
						t.Fatal("compaction has not stopped")
					}
				}
			})
		}
	}
}

func TestFailingEachAllocationOfACompactionLosesNothing(t *testing.T) {
	onPlainAndDiscrete(t, func(t *testing.T) {
		r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
		furnish(r.Root())
		sky := rt.Must(tex.NewEnvironment(r.Root(), tex.PaintPanorama(8, func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{0.5, 0.2, 0} }), tex.EnvironmentConfig{Side: 32}))
		frame.Sky.Drawn, frame.Sky.Environments[0] = true, render3d.SkyImage{Environment: sky, Intensity: 1}
		rt.Check(t, r.Settle())
		want := rt.Capture(t, r, &frame)
		rt.Check(t, r.Trim())
		reserved, used, _ := memory(r)
		for n := 1; ; n++ {
			// The pools grow, and are settled as larger blocks, so that all that is left must move again.
			big := r.NewScope("big")
			_, _, err := textureTile(big, 0, 2*mebibyte)
			rt.Check(t, err)
			g, _, _ := meshTile(big, 0, 2*mebibyte)
			rt.Must(model.NewMesh(big, "big", g))
			rt.Check(t, r.Trim())
			big.Release()

			r.FailAllocation(n)
			err = r.Trim()
			if r.FailAllocation(0); err != nil && !errors.Is(err, vkmem.ErrInjected) {
				t.Fatal(err)
			}
			if differing := rt.Capture(t, r, &frame).Differing(want); differing > 0 {
				t.Fatalf("after failing allocation %d, %d pixels differ", n, differing)
			}
			rt.Check(t, r.Trim())
			if nowReserved, nowUsed, _ := memory(r); nowReserved != reserved || nowUsed != used {
				t.Fatalf("after failing allocation %d, %d B of %d B are used, and before it %d B of %d B", n, nowUsed, nowReserved, used, reserved)
			}
			if err == nil {
				// There are a texture, its cut-out mips, an environment, three meshes and three materials.
				// On the discrete device, the second and third have blocks of their own.
				if n <= 7 || n <= 9 && strings.HasSuffix(t.Name(), "plain") {
					t.Errorf("only %d resources moved", n-1)
				}
				return
			}
		}
	})
}

// watchDriver counts the bytes of device memory beneath the renderers that are then opened, and returns their peak since the last call.
func watchDriver(t *testing.T) (peak func() int64) {
	t.Helper()
	var now, most int64
	sizes := map[vk.DeviceMemory]int64{}
	t.Cleanup(vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				result := next(cmd, args)
				if cmd == vk.CommandAllocateMemory && uint32(result) == 0 {
					size := int64(vk.Arg[vk.MemoryAllocateInfo](args[1]).AllocationSize)
					sizes[*vk.Arg[vk.DeviceMemory](args[3])], now = size, now+size
					most = max(most, now)
				} else if cmd == vk.CommandFreeMemory {
					now -= sizes[vk.DeviceMemory(args[1])]
				}
				return result
			}
		})
	}))
	return func() (was int64) {
		was, most = most, now
		return was
	}
}

func TestRandomPlayUnderATightCapMatchesPlayWithoutOne(t *testing.T) {
	const capBytes = 32 * mebibyte
	onPlainAndDiscrete(t, func(t *testing.T) {
		free, frame := rt.OpenPlain(t, render3d.Config{Unpooled: true}), rt.Flat()
		peak, told, refused := watchDriver(t), 0, 0
		capped := rt.Open(t, render3d.Config{MemoryCapBytes: capBytes, OnLowMemory: func(error) { told++ }})
		var tiles [64][2]vkmem.Scope
		random := rand.New(rand.NewPCG(1, 2))
		for step := range max(rt.Count(5000), 150) {
			place, size := random.IntN(len(tiles)), (1+random.IntN(1+step%100/4))*64<<10
			fill := []filler{textureTile, meshTile}[random.IntN(2)]
			tiles[place][0].Release()
			tiles[place][1].Release()
			before := told
			scope, err := addTile(capped, fill, step, size, place)
			if tiles[place] = [2]vkmem.Scope{scope}; err == nil {
				tiles[place][1] = rt.Must(addTile(free, fill, step, size, place))
			} else if _, used, _ := memory(capped); !errors.Is(err, vkmem.ErrOutOfMemory) || told == before || used < capBytes/2 {
				t.Fatalf("with %d B in use and the game told %d times: %v", used, told-before, err)
			} else {
				refused++
				for i := step % 3; i < len(tiles); i += 3 {
					tiles[i][0].Release()
					tiles[i][1].Release()
				}
			}
			if step%5 == 0 {
				rt.Check(t, capped.Render(&frame))
			}
			if step%50 == 49 {
				if n := rt.Capture(t, capped, &frame).Differing(rt.Capture(t, free, &frame)); n > 0 {
					t.Fatalf("after step %d, %d pixels differ", step, n)
				}
			}
		}
		if most := peak(); most > capBytes || most < capBytes*3/4 || refused == 0 {
			t.Errorf("the driver gave %d B at most under a cap of %d B, and %d tiles were refused", most, capBytes, refused)
		}
	})
}

func TestACallAtTheCapCompactsInsteadOfFailing(t *testing.T) {
	const capBytes = 48 * mebibyte
	peak, told := watchDriver(t), 0
	r, frame := rt.Open(t, render3d.Config{MemoryCapBytes: capBytes, OnLowMemory: func(error) { told++ }}), rt.Flat()
	thinLevel(r, textureTile, 112, 256<<10, 4)
	want := rt.Capture(t, r, &frame)
	large, err := tex.New(r.Root(), tex.Pixels{Width: 2560, Height: 2048}, tex.Config{NoMips: true})
	if rt.Check(t, err); peak() > capBytes || told > 0 {
		t.Errorf("the cap was passed, or the game was told %d times", told)
	}

	if err := r.SetMemoryCap(24 * mebibyte); !errors.Is(err, vkmem.ErrOutOfMemory) {
		t.Errorf("a cap below what is in use gave %v", err)
	}
	large.Release()
	rt.Check(t, r.SetMemoryCap(24*mebibyte))
	peak()
	if _, err := tex.New(r.Root(), tex.Pixels{Width: 2560, Height: 2048}, tex.Config{NoMips: true}); !errors.Is(err, vkmem.ErrOutOfMemory) || told != 1 {
		t.Errorf("under the lower cap, the game was told %d times, and the texture gave %v", told, err)
	}
	if n := rt.Capture(t, r, &frame).Differing(want); n > 0 || peak() > 24*mebibyte {
		t.Errorf("%d pixels differ, or the lower cap was passed", n)
	}
}

func TestWithNoCapTheDriversBudgetIsFollowed(t *testing.T) {
	card := simulate.Discrete
	card.Heaps = &simulate.Heaps{LocalBytes: 32 * mebibyte, HostBytes: 256 * mebibyte, WindowBytes: 1 << 10, Budgeted: true}
	simulateFor(t, card)
	told := 0
	r, frame := rt.Open(t, render3d.Config{OnLowMemory: func(error) { told++ }}), rt.Flat()
	rt.Check(t, r.Render(&frame))
	var s vkmem.Snapshot
	if r.Root().ReadSnapshot(&s); !s.Device.DriverBudgetBytes.Available {
		t.Fatal("the device has no budget")
	}
	thinLevel(r, textureTile, 96, 256<<10, 2)
	before, _, _ := memory(r)
	rt.Check(t, r.Render(&frame))
	if after, _, _ := memory(r); after > before-8*mebibyte || told > 0 {
		t.Errorf("one frame took %d B to %d B, and told the game %d times", before, after, told)
	}
	thinLevel(r, textureTile, 48, 256<<10, 1)
	for range 3 {
		rt.Check(t, r.Render(&frame))
	}
	if told != 1 {
		t.Errorf("with the heap full, the game was told %d times", told)
	}
}

func TestASettledRenderersBlocksDoNotDependOnItsPast(t *testing.T) {
	var settled [2]int64
	for i, passing := range []int{0, 60} {
		r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
		earlier := r.NewScope("earlier")
		for k := range passing {
			_, _, err := textureTile(earlier, k, 300<<10)
			rt.Check(t, err)
		}
		thinLevel(r, textureTile, 10, 300<<10, 1)
		earlier.Release()
		rt.Check(t, r.Render(&frame))
		rt.Check(t, r.Settle())
		settled[i], _, _ = memory(r)
	}
	if settled[0] != settled[1] {
		t.Errorf("the same resources have %v B reserved", settled)
	}
}

func TestASmallSceneReservesLittleBeyondItsTargets(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{Samples: 4}), render3d.Daylight()
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{Roughness: 0.4}), 0, 0, -3)
	for range 3 {
		rt.Check(t, r.Render(&frame))
	}
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	beyond := s.Device.PeakReservedBytes - s.Device.Holders.Targets
	if t.Logf("%d KiB are reserved beyond the targets", beyond>>10); beyond > 32*mebibyte {
		t.Error("that is too much")
	}
}
