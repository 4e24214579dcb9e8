package hardening

import (
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A player makes calls at random. Its handles lie in a few slots, which bounds what is alive, and
// many of them are stale at any moment.
type player struct {
	*rand.Rand
	t     *testing.T
	r     *render3d.Renderer
	frame render3d.Frame
	// Each change of settings calls for pipelines of its own, which only long play has time to build.
	changesSettings bool
	moves, frames   int

	document *model.Document
	picture  *tex.Image
	pixels   []byte
	focus    mgl32.Vec3
	origin   mgl32.Vec3 // the sum of the shifts, in whole metres

	scopes      [3]vkmem.Scope
	textures    [6]tex.Texture
	meshes      [3]model.Mesh
	materials   [3]model.Material
	models      [4]model.Model
	actors      [24]actor.Actor
	layers      [2]stream.Layer
	sets        [2]model.TextureSet
	lamps       [3]lighting.Lamp
	volumes     [2]lighting.ProbeVolume
	reflections [2]lighting.ReflectionProbe
	decals      [4]lighting.Decal
	ground      stream.Terrain // it lasts for the whole game
}

func one[T any](p *player, slots []T) *T { return &slots[p.IntN(len(slots))] }

// replace releases a slot's handle, and returns a function that takes its successor.
func replace[H handle](p *player, slots []H) func(H, error) error {
	slot := one(p, slots)
	return func(h H, err error) error {
		(*slot).Release()
		*slot = h
		return err
	}
}

func (p *player) scope() vkmem.Scope {
	s := one(p, p.scopes[:])
	if !s.Valid() {
		*s = p.r.NewScope("level")
	}
	return *s
}

const longestSide = 64

// side is any length up to the longest. Lavapipe compiles each shader again for each kind of image that
// it samples: with one mip or more, and with either side a power of two or not. So 1 and the powers
// of two come up often, and no kind is so rare that the driver first meets it after the warm-up.
func (p *player) side() int {
	return *one(p, []int{1, longestSide >> p.IntN(6), 1 + p.IntN(longestSide), 1 + p.IntN(longestSide)})
}

// visitSizes makes a texture and a frame of each size, since lavapipe 26 keeps C heap for each that it has seen.
func (p *player) visitSizes() {
	for i := range longestSide * longestSide {
		width, height := 1+i%longestSide, 1+i/longestSide
		must(tex.New(p.r.Root(), tex.Pixels{Width: width, Height: height}, tex.Config{})).Release()
		check(p.t, errors.Join(p.r.Resize(width, height), p.render()))
	}
}

func (p *player) place() mgl32.Mat4 {
	return mgl32.Translate3D(p.focus.X()+4*p.Float32()-2, 0, p.focus.Z()+4*p.Float32()-2).Mul4(mgl32.HomogRotate3DY(6 * p.Float32()))
}

func (p *player) material() model.MaterialConfig {
	config := model.MaterialConfig{BaseColorMap: *one(p, p.textures[:])}
	if p.changesSettings && p.IntN(4) == 0 {
		config.Alpha = model.Blended
	}
	return config
}

var moves = []struct {
	weight int
	make   func(*player) error
}{
	{4, func(p *player) error {
		size := image.Pt(p.side(), p.side())
		return replace(p, p.textures[:])(tex.New(p.scope(), tex.Pixels{Width: size.X, Height: size.Y, Data: p.pixels[:4*size.X*size.Y]}, tex.Config{}))
	}},
	{2, func(p *player) error {
		return replace(p, p.textures[:])(tex.Upload(p.scope(), p.picture, tex.Config{}))
	}},
	{1, func(p *player) error { return replace(p, p.textures[:])(one(p, p.textures[:]).Retain(p.scope())) }},
	{2, func(p *player) error { return one(p, p.textures[:]).Update(0, image.Rect(0, 0, 1, 1), p.pixels[:4]) }},
	{3, func(p *player) error {
		return replace(p, p.meshes[:])(model.NewMesh(p.scope(), "ball", model.Sphere(0.5, 2+p.IntN(8))))
	}},
	{2, func(p *player) error { return one(p, p.meshes[:]).Rewrite(model.Sphere(0.5, 2+p.IntN(8))) }},
	{3, func(p *player) error { return replace(p, p.materials[:])(model.NewMaterial(p.scope(), p.material())) }},
	{2, func(p *player) error { return one(p, p.materials[:]).Update(p.material()) }},
	{3, func(p *player) error {
		return replace(p, p.models[:])(model.New(p.scope(), "ball", model.Part{Mesh: *one(p, p.meshes[:]), Material: *one(p, p.materials[:])}))
	}},
	{1, func(p *player) error { return replace(p, p.models[:])(model.Load(p.scope(), files, "column.glb")) }},
	{1, func(p *player) error { return replace(p, p.models[:])(model.Upload(p.scope(), p.document)) }},
	{1, func(p *player) error { return replace(p, p.models[:])(one(p, p.models[:]).Retain(p.scope())) }},
	{12, func(p *player) error {
		return replace(p, p.actors[:])(actor.New(p.scope(), *one(p, p.models[:]), p.place()))
	}},
	{6, func(p *player) error { one(p, p.actors[:]).SetTransform(p.place()); return nil }},
	{4, func(p *player) error {
		clip, _ := one(p, p.models[:]).Clip("Bend")
		one(p, p.actors[:]).Pose(actor.Track{Clip: clip, Seconds: 9 * p.Float64(), Weight: p.Float32(), Loop: true})
		return nil
	}},
	{2, func(p *player) error {
		if i, k := p.IntN(len(p.actors)), p.IntN(len(p.actors)); i < k { // so that no ring is made
			return p.actors[k].Attach(p.actors[i], 0)
		}
		one(p, p.actors[:]).Detach()
		return nil
	}},
	{3, func(p *player) error { one(p, p.actors[:]).Release(); return nil }},
	{1, func(p *player) error { one(p, p.models[:]).Release(); return nil }},
	{1, func(p *player) error { one(p, p.textures[:]).Release(); return nil }},
	{1, func(p *player) error {
		return replace(p, p.layers[:])(stream.NewLayer(p.scope(), oneEach(*one(p, p.models[:]))))
	}},
	{1, func(p *player) error { one(p, p.layers[:]).Invalidate(stream.Around(p.focus, 2)); return nil }},
	{6, func(p *player) error {
		p.focus = p.focus.Add(mgl32.Vec3{4*p.Float32() - 1, 0, 4*p.Float32() - 2})
		return errors.Join(p.ground.Update(p.focus), one(p, p.layers[:]).Update(p.focus))
	}},
	{1, func(p *player) error { return replace(p, p.sets[:])(model.NewTextureSet(p.scope(), "props")) }},
	{1, func(p *player) error {
		return replace(p, p.models[:])(model.Loader{TextureSet: *one(p, p.sets[:])}.Load(p.scope(), files, "column.glb"))
	}},
	{3, func(p *player) error {
		// The largest textures do not fit in the decals' atlas.
		if err := p.relight(); !errors.Is(err, vkmem.ErrPoolFull) {
			return err
		}
		return nil
	}},
	{1, func(p *player) error { p.scope().SetHidden(p.IntN(4) == 0); return nil }},
	{1, func(p *player) error { p.r.FailAllocation(1 + p.IntN(6)); return nil }},
	{1, (*player).rareMove},
	{8, (*player).render},
}

// relight makes or changes a lamp, a probe or a decal.
func (p *player) relight() error {
	light, at := torch.Light, p.place().Col(3).Vec3()
	light.Position = at.Add(mgl32.Vec3{0, 2, 0})
	decal := lighting.DecalConfig{BaseColorMap: *one(p, p.textures[:]), Order: p.IntN(3)}
	switch p.IntN(10) {
	case 0:
		return replace(p, p.lamps[:])(lighting.NewLamp(p.scope(), lighting.LampConfig{Light: light, Carrier: *one(p, p.actors[:])}))
	case 1:
		return one(p, p.lamps[:]).SetLight(light)
	case 2:
		return replace(p, p.volumes[:])(lighting.NewProbeVolume(p.scope(), lighting.ProbeVolumeConfig{Min: at, Max: at.Add(mgl32.Vec3{2, 1, 1})}))
	case 3:
		return replace(p, p.reflections[:])(lighting.NewReflectionProbe(p.scope(), lighting.ReflectionProbeConfig{Min: at, Max: at.Add(white)}))
	case 4:
		return one(p, p.volumes[:]).BakeRegion(at, at.Add(white), lighting.BakeConfig{Bounces: 2, ProbesPerFrame: 1})
	case 5:
		return one(p, p.reflections[:]).Bake(lighting.BakeConfig{})
	case 6, 7:
		return replace(p, p.decals[:])(lighting.NewDecal(p.scope(), decal, p.place()))
	case 8:
		return one(p, p.decals[:]).Update(decal)
	}
	one(p, p.lamps[:]).Release()
	one(p, p.volumes[:]).Release()
	one(p, p.decals[:]).Release()
	return nil
}

// rareMove does one of the things that are rare in a game.
func (p *player) rareMove() error {
	switch p.IntN(6) {
	case 0:
		p.scope().Release()
	case 1:
		return p.r.Trim()
	case 2:
		return p.r.Resize(p.side(), p.side())
	case 3:
		by := mgl32.Vec3{float32(int(p.focus.X())), 0, float32(int(p.focus.Z()))}
		p.r.ShiftOrigin(by)
		p.focus, p.origin = p.focus.Sub(by), p.origin.Add(by)
	case 4:
		return errOf(p.r.Capture(&p.frame))
	case 5:
		if p.changesSettings {
			p.r.SetSamples(1 + 3*p.IntN(2))
			p.frame.Effects.AmbientOcclusion.Radius = float32(p.IntN(2))
			p.r.SetRenderScale(0.5 * float32(1+p.IntN(3)))
			p.frame.Sun.Shadows = render3d.Shadows{Distance: 20, Cascades: 1 + p.IntN(3), Resolution: 32 << p.IntN(3)}
		}
	}
	return nil
}

func (p *player) render() error {
	p.frames++
	p.frame.Camera = render3d.LookAt(p.focus.Add(mgl32.Vec3{0, 3, 6}), p.focus)
	return p.r.Render(&p.frame)
}

func (p *player) move() {
	p.moves++
	for {
		if m := one(p, moves); p.IntN(12) < m.weight {
			if err := m.make(p); err != nil && !errors.Is(err, vkmem.ErrStale) && !errors.Is(err, vkmem.ErrInjected) {
				p.t.Fatalf("move %d: %v", p.moves, err)
			}
			return
		}
	}
}

// reset ends a round as it began, with two frames of the ground alone, where the game started.
func (p *player) reset() {
	p.r.ShiftOrigin(p.origin.Mul(-1))
	p.focus, p.origin = mgl32.Vec3{}, mgl32.Vec3{}
	p.r.FailAllocation(0)
	for _, s := range p.scopes {
		s.Release()
	}
	// A failure that was injected into a setter is reported by the next call that returns an error.
	if err := p.r.Settle(); !errors.Is(err, vkmem.ErrInjected) {
		check(p.t, err)
	}
	p.r.SetSamples(1)
	p.r.SetRenderScale(1)
	p.frame.Effects.AmbientOcclusion.Radius = 0
	if p.changesSettings {
		p.frame.Sun.Shadows = render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 32}
	}
	check(p.t, errors.Join(p.ground.Update(p.focus), p.ground.Wait(p.t.Context()), p.r.Resize(16, 16), p.r.Trim(), p.render(), p.render()))
}

func TestRandomPlayIsFlat(t *testing.T) {
	// New moves keep finding new peaks for a minute or so. Without PLATEAU_PLAY, every round therefore
	// repeats the first. With it, play goes on beyond that time only while growth is in doubt.
	rounds, leastMoves, duration := 2, 600, time.Duration(0)
	if text := os.Getenv("PLATEAU_PLAY"); text != "" {
		var err error
		if duration, err = time.ParseDuration(text); err != nil {
			t.Fatalf("PLATEAU_PLAY: %v", err)
		}
		rounds = max(rounds, int(duration/(20*time.Second)))
	}
	source := rand.NewPCG(1, uint64(duration))
	p := &player{
		Rand: rand.New(source), t: t, r: rendertest.OpenPlain(t, small()), frame: render3d.Daylight(),
		document: must(model.Decode(t.Context(), files, "column.glb")), picture: must(tex.FromImage(image.NewNRGBA(image.Rect(0, 0, 300, 300)))),
		pixels: texels(longestSide, green), changesSettings: duration >= 10*time.Minute,
	}
	p.frame.Unlit, p.frame.Sky.Drawn = !p.changesSettings, p.changesSettings
	p.ground = must(stream.NewTerrain(p.r.Root(), flatGround(must(model.NewMaterial(p.r.Root(), model.MaterialConfig{})))))

	if duration > 0 {
		p.visitSizes()
	}

	const extraWindows, windows = 6, 10 // windows includes the warm-up
	result, err := leaktest.Run(p.r, rounds, func() error {
		if duration == 0 {
			source.Seed(1, 0)
		}
		end := time.Now().Add(duration / time.Duration(windows*rounds))
		for i := 0; i < leastMoves || time.Now().Before(end); i++ {
			p.move()
		}
		wantBlocksAgree(t, p.r)
		p.reset()
		return nil
	}, leaktest.WarmUp(max(rounds, 4)), leaktest.ExtraWindows(extraWindows))
	check(t, err)
	for _, finding := range result.Findings {
		t.Error(finding)
	}
	t.Logf("%d moves and %d frames, %s; growth %+v; notes %v", p.moves, p.frames, result.Summary(), result.Growth, result.Notes)
}

// On macOS, a thread with no run loop has no autorelease pool, and what MoltenVK autoreleases there
// is never freed.
func TestNoRunLoopIsNeededToStayFlat(t *testing.T) {
	r, f := rendertest.OpenPlain(t, small()), rendertest.Flat()
	rendertest.Place(r.Root(), card(r.Root(), 1, tex.Texture{}), 0, 0, 0)
	pixels := plain(8, red)
	const framesEachRound, windows = 10, 3
	leaktest.Check(t, r, rendertest.Count(20_000)/framesEachRound/windows+1, func() {
		// The check locks its own thread, and a game's goroutine may run on any.
		done := make(chan error)
		go func() {
			texture, err := tex.New(r.Root(), pixels, tex.Config{})
			for range framesEachRound {
				err = errors.Join(err, r.Render(&f))
			}
			texture.Release()
			done <- err
		}()
		check(t, <-done)
	})
}
