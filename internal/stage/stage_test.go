package stage_test

import (
	"errors"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func TestResourcesLiveAsLongAsSomethingHoldsThem(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	// The renderer keeps the pipelines and the few samplers that it has used.
	warm := newHandleSet(r, redTexel)
	rt.Must(model.Load(warm.scope, cardFile(4, redTexel), "card.glb"))
	for range 3 {
		wantFilled(t, r, red)
	}
	warm.release()
	empty := settled(t, r)
	run := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) {
			test(t)
			wantFilled(t, r, black)
			if now := settled(t, r); now != empty {
				t.Errorf("the meters went from %+v to %+v", empty, now)
			}
		})
	}

	run("an actor holds all beneath it", func(t *testing.T) {
		k := newHandleSet(r, redTexel)
		defer k.scope.Release()
		k.texture.Release()
		k.mesh.Release()
		k.material.Release()
		k.model.Release()
		rt.Check(t, r.Settle())
		wantFilled(t, r, red)
		if k.actor.Release(); len(k.scope.Records()) > 0 || k.scope.DeviceBytes() != 0 {
			t.Errorf("the scope still has %d bytes in %v", k.scope.DeviceBytes(), k.scope.Records())
		}
	})
	run("a scope releases those beneath it", func(t *testing.T) {
		world := r.NewScope("world")
		level := world.NewScope("level")
		room := level.NewScope("room")
		m := rt.Must(model.Load(level, cardFile(64, redTexel), "card.glb"))
		a := rt.Place(room, m, 0, 0, 0)
		if world.DeviceBytes() < 64*64*4 || world.DeviceBytes() != level.DeviceBytes() || room.DeviceBytes() >= 64*64*4 {
			t.Errorf("world, level and room have %d, %d and %d bytes", world.DeviceBytes(), level.DeviceBytes(), room.DeviceBytes())
		}
		if world.Release(); level.Valid() || room.Valid() || m.Valid() || a.Valid() {
			t.Error("something outlived its scope")
		}
	})
	run("an actor outlives its model's scope", func(t *testing.T) {
		assets, level := r.NewScope("assets"), r.NewScope("level")
		defer level.Release()
		rt.Place(level, rt.Must(model.Load(assets, cardFile(4, greenTexel), "card.glb")), 0, 0, 0)
		assets.Release()
		rt.Check(t, r.Settle())
		wantFilled(t, r, green)
	})
	run("Retain shares, and the bytes count once", func(t *testing.T) {
		first, next := r.NewScope("first"), r.NewScope("next")
		defer next.Release()
		m := rt.Must(model.Load(first, cardFile(64, greenTexel), "card.glb"))
		bytes := r.Root().DeviceBytes()
		kept := rt.Must(m.Retain(next))
		if r.Root().DeviceBytes() != bytes || next.DeviceBytes() != 0 {
			t.Errorf("%d bytes became %d, with %d in the next scope", bytes, r.Root().DeviceBytes(), next.DeviceBytes())
		}
		if first.Release(); m.Valid() || !kept.Valid() || kept.Name() != "card" || next.DeviceBytes() != bytes {
			t.Errorf("the next scope has %q and %d of %d bytes", kept.Name(), next.DeviceBytes(), bytes)
		}
		rt.Place(next, kept, 0, 0, 0)
		wantFilled(t, r, green)
	})
	run("a retained handle changes the one resource", func(t *testing.T) {
		k, next := newHandleSet(r, redTexel), r.NewScope("next")
		defer k.release()
		defer next.Release()
		rt.Check(t, rt.Must(k.texture.Retain(next)).Update(0, image.Rect(0, 0, 1, 1), []byte{0, 255, 0, 255}))
		wantFilled(t, r, green)
		rt.Check(t, rt.Must(k.material.Retain(next)).Update(model.MaterialConfig{Unlit: true, BaseColorMap: texel(next, redTexel)}))
		wantFilled(t, r, red)
		rt.Check(t, rt.Must(k.mesh.Retain(next)).Rewrite(model.Geometry{}))
		wantFilled(t, r, black)
	})
	run("double release", func(t *testing.T) {
		level := r.NewScope("level")
		defer level.Release()
		shared := texel(level, greenTexel)
		old, survivor := card(level, shared), card(level, shared)
		shared.Release()
		old.Release()
		old.Release()
		third := rt.Must(model.Load(level, cardFile(4, redTexel), "card.glb"))
		old.Release()
		if _, err := actor.New(level, old, mgl32.Ident4()); !errors.Is(err, vkmem.ErrStale) {
			t.Errorf("placing the released model gives %v", err)
		}
		rt.Check(t, r.Settle())
		rt.Place(level, survivor, -1, 0, 0)
		rt.Place(level, third, 1, 0, 0)
		p := rt.Capture(t, r, new(rt.Flat()))
		p.Want(16, 32, green)
		p.Want(48, 32, red)
	})
	run("a hidden scope hides its actors, now and later", func(t *testing.T) {
		level := r.NewScope("level")
		defer level.Release()
		room, m := level.NewScope("room"), card(level, texel(level, redTexel))
		rt.Place(room, m, -1, 0, 0)
		level.SetHidden(true)
		later := rt.Place(room.NewScope("later"), m, 1, 0, 0)
		later.SetHidden(false)
		room.SetHidden(false)
		wantFilled(t, r, black)
		level.SetHidden(false)
		wantFilled(t, r, red)

		later.SetHidden(true)
		level.SetHidden(true)
		level.SetHidden(false)
		p := rt.Capture(t, r, new(rt.Flat()))
		p.Want(16, 32, red)
		p.Want(48, 32, black)
	})
	run("a view draws the actors that share a bit of its mask", func(t *testing.T) {
		level := r.NewScope("level")
		defer level.Release()
		m := card(level, texel(level, redTexel))
		rt.Place(level, m, -1, 0, 0)
		rt.Place(level, m, 1, 0, 0).SetMask(2 | 1<<31)
		for mask, want := range map[uint32][2]mgl32.Vec3{0: {red, black}, 1 << 31: {black, red}, 3: {red, red}, 4: {black, black}} {
			frame := rt.Flat()
			frame.Views = []render3d.View{{Camera: frame.Camera, Mask: mask}}
			p := rt.Capture(t, r, &frame)
			p.Want(16, 32, want[0])
			p.Want(48, 32, want[1])
		}
	})
}

func TestTheActorPoolStartsWith512AndGrowsAndShrinks(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	wantCapacity := func(want int64) {
		t.Helper()
		if got := read(r).Records.Actors.Capacity; got != want {
			t.Errorf("the capacity is %d, want %d", got, want)
		}
	}
	wantCapacity(512)
	k, crowd := newHandleSet(r, redTexel), r.NewScope("crowd")
	wantFilled(t, r, red)
	for range 511 {
		rt.Place(crowd, k.model, 9, 0, 0)
	}
	wantCapacity(512)
	rt.Place(crowd, card(crowd, texel(crowd, greenTexel)), 1, 0, 1)
	wantCapacity(1024)
	p := rt.Capture(t, r, new(rt.Flat()))
	p.Want(16, 32, red)
	p.Want(48, 32, green)

	crowd.Release()
	rt.Check(t, r.Trim())
	wantCapacity(512)
	wantFilled(t, r, red)
}

func TestAFailureLeavesEveryMeterWhereItWas(t *testing.T) {
	two := render3d.Pool{Initial: 2, Limit: 2}
	r := rt.Open(t, render3d.Config{Actors: two, Textures: two, Meshes: two})
	k := newHandleSet(r, greenTexel)
	character := gltfbuild.Character(4, 8) // it has two textures, and there is room for one
	files := fstest.MapFS{"hero.glb": {Data: character}, "cut.glb": {Data: character[:len(character)-9]}}
	rt.Must(model.Load(k.scope, cardFile(4, redTexel), "card.glb")).Release()
	wantFailure := func(want error, names string, fail func() error) {
		t.Helper()
		before := settled(t, r)
		if err := fail(); !errors.Is(err, want) || !strings.Contains(err.Error(), names) {
			t.Errorf("got %v, want %v about %q", err, want, names)
		}
		if after := settled(t, r); after != before {
			t.Errorf("%s: the meters went from %+v to %+v", names, before, after)
		}
	}
	loadHero := func() error { return second(model.Load(k.scope, files, "hero.glb")) }
	wantFailure(vkmem.ErrPoolFull, "hero.glb", loadHero)
	wantFailure(vkmem.ErrPoolFull, "hero.glb", func() error {
		return second(model.Upload(k.scope, rt.Must(model.Decode(t.Context(), files, "hero.glb"))))
	})
	wantFailure(model.ErrInvalid, "cut.glb", func() error { return second(model.Load(k.scope, files, "cut.glb")) })
	wantFailure(tex.ErrInvalid, "cut.glb", func() error { return second(tex.Load(k.scope, files, "cut.glb", tex.Config{})) })

	start := read(r).Allocations
	rt.Must(model.Load(k.scope, cardFile(4, redTexel), "card.glb")).Release()
	for n := range int(read(r).Allocations - start) {
		wantFailure(vkmem.ErrOutOfMemory, "card.glb", func() error {
			r.FailAllocation(n + 1)
			return second(model.Load(k.scope, cardFile(4, redTexel), "card.glb"))
		})
	}
	wantFailure(vkmem.ErrOutOfMemory, "quad", func() error {
		r.FailAllocation(1)
		return k.mesh.Rewrite(model.Quad(1, 1))
	})
	wantFailure(vkmem.ErrOutOfMemory, "material", func() error {
		r.FailAllocation(1)
		return k.material.Update(model.MaterialConfig{})
	})

	spare := r.NewScope("spare")
	rt.Place(spare, card(spare, texel(spare, redTexel)), 9, 0, 0)
	wantFailure(vkmem.ErrPoolFull, "actor", func() error { return second(actor.New(k.scope, k.model, mgl32.Ident4())) })
	wantFailure(vkmem.ErrPoolFull, "mesh", func() error { return second(model.NewMesh(k.scope, "", model.Quad(1, 1))) })
	wantFailure(vkmem.ErrPoolFull, "texture", func() error { return second(tex.NewTarget(k.scope, "", 1, 1)) })
	spare.Release()
	rt.Place(k.scope, card(k.scope, texel(k.scope, redTexel)), 9, 0, 0)
	wantFilled(t, r, green)
}

func TestAChangeNeverReachesAFrameInFlight(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	target := rt.Must(tex.NewTarget(r.Root(), "earlier", rt.Side, rt.Side))
	rt.Place(r.Root(), card(r.Root(), target), 0, 0, 0).SetMask(2)
	earlier, replay := rt.Flat(), rt.Flat()
	earlier.Views = []render3d.View{{Camera: earlier.Camera, Target: target}}
	replay.Views = []render3d.View{{Camera: replay.Camera, Mask: 2}}
	for name, c := range map[string]struct {
		change func(handleSet) error
		after  mgl32.Vec3
	}{
		"texels": {func(k handleSet) error { return k.texture.Update(0, image.Rect(0, 0, 1, 1), []byte{0, 255, 0, 255}) }, green},
		"mesh":   {func(k handleSet) error { return k.mesh.Rewrite(model.Quad(-2, 2)) }, black},
		"material": {func(k handleSet) error {
			return k.material.Update(model.MaterialConfig{Unlit: true, BaseColorMap: texel(k.scope, greenTexel)})
		}, green},
		"transform": {func(k handleSet) error { k.actor.SetTransform(mgl32.Translate3D(9, 0, 0)); return nil }, black},
		"release":   {func(k handleSet) error { k.release(); return nil }, black},
	} {
		t.Run(name, func(t *testing.T) {
			k := newHandleSet(r, redTexel)
			defer k.release()
			rt.Check(t, r.Render(&earlier))
			rt.Check(t, c.change(k))
			wantFilled(t, r, c.after)
			rt.Capture(t, r, &replay).Want(32, 32, red)
		})
	}
}
