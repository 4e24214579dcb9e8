package main

import (
	"testing/fstest"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const (
	// The next floor starts to load when the hero comes this near the stairs.
	loadMetres  = 16
	darkSeconds = 0.5
)

// controls are what the player does in a frame.
type controls struct {
	cursor vec2 // in pixels
	click  bool
}

// A game is the whole crypt.
type game struct {
	r        *render3d.Renderer
	scope    vkmem.Scope
	options  options
	quality  quality
	capBytes int64
	kit      kit
	bakes    fstest.MapFS // of each floor that has been visited

	first       *floor  // It stays loaded, since a new game starts there. Any other is released on leaving.
	floor, next *floor  // next is nil until the hero nears the stairs
	depth       int     // how many floors lie above
	descending  bool    // the hero is on the way down
	dark        float32 // how far the picture has faded out

	hero    hero
	hovered *monster
	focus   vec // of the camera
	camera  render3d.Camera
	random  random
	seconds float32 // since the hero came to this floor

	particles particles
	minimap   minimap
	hud       hud
	frame     render3d.Frame
	views     [2]render3d.View
	prefetch  [1]render3d.Camera

	// repeatable has a frame wait for the next floor's data, so that a run does not depend on timing.
	repeatable bool
}

// newGame loads the first floor and stands the hero in it. Releasing the game's scope frees all of it.
func newGame(r *render3d.Renderer, o options) (*game, error) {
	g := &game{r: r, scope: r.NewScope("crypt"), options: o, bakes: fstest.MapFS{}, particles: newParticles(), repeatable: o.headless || o.frames > 0}
	if err := g.load(); err != nil {
		g.scope.Release()
		return nil, err
	}
	return g, nil
}

func (g *game) load() (err error) {
	night := vec{0.1, 0.14, 0.24}
	g.frame = render3d.Frame{Sky: render3d.Sky{Zenith: night, Horizon: night}, ToneMap: render3d.ACES, Lights: make([]render3d.Light, 0, 16)}
	if g.frame.Effects, err = newEffects(g.scope); err != nil {
		return err
	}
	g.setQuality(qualityFor(g.options.size.Y).forDevice(g.r.Info().Type, g.options))
	if g.kit, err = newKit(g.scope, g.quality.textureSide, g.options.assets); err != nil {
		return err
	}
	if err = g.hero.load(g.scope, &g.kit); err != nil {
		return err
	}
	if err = g.hud.load(g.scope, g.r); err != nil {
		return err
	}
	if err = g.minimap.load(g.scope, max(g.hud.pixels(minimapSide), 1)); err != nil {
		return err
	}
	g.first = newFloor(g.scope, g.options.floor-1, g.quality)
	if err = g.restart(); err != nil || g.options.headless {
		return err
	}
	// Prepare spares a player the stalls of first draws. It builds the pipelines of a flash only while an actor has one.
	g.hero.actor.SetFlash(vec{1, 1, 1})
	defer g.hero.actor.SetFlash(vec{})
	return g.r.Prepare(&g.frame)
}

func (g *game) setQuality(q quality) {
	g.quality, g.frame.Effects.AmbientOcclusion.Radius = q, q.occlusion
	g.r.SetSamples(q.samples)
	g.r.SetRenderScale(q.scale)
}

// restart begins a new game, which is the same every time.
func (g *game) restart() error {
	for piece := range armourCount {
		g.hero.wear(piece, false)
	}
	g.leave(g.next)
	g.depth, g.hero.health, g.next, g.dark = g.first.index, heroHealth, g.first, 0
	return g.enterNext()
}

// leave releases a floor, or hides the first.
func (g *game) leave(f *floor) {
	if f == g.first {
		f.scope.SetHidden(true)
	} else if f != nil {
		f.scope.Release()
	}
}

func (g *game) loadNext() {
	switch index := (g.floor.index + 1) % len(plans); {
	case g.next != nil:
	case index == g.first.index:
		g.next = g.first
	default:
		g.next = newFloor(g.scope, index, g.quality)
	}
}

// descend takes the hero to the next floor now, however much of it is left to load.
func (g *game) descend() error {
	g.loadNext()
	g.depth++
	return g.enterNext()
}

func (g *game) enterNext() error {
	if err := g.next.finish(g); err != nil {
		return err
	}
	g.leave(g.floor)
	g.floor, g.next = g.next, nil
	g.floor.scope.SetHidden(false)
	if err := g.floor.keepBakes(g.bakes); err != nil {
		return err
	}
	if err := g.arrive(); err != nil {
		return err
	}
	return g.r.SettleTextures(&g.frame)
}

// arrive sets the scene that a floor opens with.
func (g *game) arrive() error {
	f, h := g.floor, &g.hero
	health := h.health
	h.body, h.target, h.walking = newBody(h.figure, h.actor, spot{at: f.start, heading: cameraHeading}, 1, heroHealth), nil, false
	if health > 0 {
		h.health = health
	}
	g.focus, g.seconds, g.random, g.hovered, g.descending = f.start, 0, newRandom(g.depth, 1), nil, false
	g.hud.notice, g.particles.bursts = "", [len(g.particles.bursts)]burst{}
	f.stains.clear()
	if err := f.populate(&g.kit, g.depth); err != nil {
		return err
	}
	if err := f.placeItems(&g.kit, h); err != nil {
		return err
	}
	return g.show()
}

// loading reports whether a floor or a texture is on its way.
func (g *game) loading() bool {
	return g.next != nil && g.next.stage != ready || g.r.TextureStats().Pending > 0
}

// step plays some seconds, and makes the frame that shows the result.
func (g *game) step(c controls, seconds float32) error {
	g.seconds += seconds
	under := g.pick(c.cursor)
	if g.hovered = under.monster; c.click && !g.descending {
		g.hero.obey(g.floor, under)
	}
	if err := g.fight(seconds); err != nil {
		return err
	}
	for i := range g.floor.loot {
		if it := &g.floor.loot[i]; it.wanted(&g.hero) && g.hero.alive() && apart(it.at, g.hero.at) < pickUpMetres {
			g.hud.notice, g.hud.noticed = it.give(&g.hero), g.seconds
		}
	}
	g.focus = blend(g.focus, vec{g.hero.at[0], 0, g.hero.at[2]}, min(6*seconds, 1))
	if err := g.travel(seconds); err != nil {
		return err
	}
	return g.show()
}

// travel loads the next floor, and changes the scene once the picture is dark.
func (g *game) travel(seconds float32) error {
	g.descending = g.hero.alive() && (g.descending || g.hero.at[1] < -stairsDepth/4)
	if apart(g.hero.at, g.floor.stairs) < loadMetres {
		g.loadNext()
	}
	if g.next != nil {
		if err := g.next.load(g, g.repeatable); err != nil {
			return err
		}
	}
	if !g.descending && g.hero.sinceDeath < 1 {
		g.dark = approach(g.dark, 0, seconds/darkSeconds)
		return nil
	}
	switch g.dark = approach(g.dark, 1, seconds/darkSeconds); {
	case g.hero.sinceDeath > 3:
		return g.arrive()
	case g.descending && g.dark == 1 && g.next.stage == ready:
		return g.descend()
	}
	return nil
}

func (g *game) show() error {
	f, h := g.floor, &g.hero
	for i := range f.horde {
		f.horde[i].show(h, &f.horde[i] == g.hovered, g.seconds, max(2.5*g.hud.scale, 1))
	}
	for i := range f.loot {
		if it := &f.loot[i]; it.actor.Valid() && apart(it.at, h.at) < animatedMetres {
			it.show(&g.kit, g.seconds)
		}
	}
	g.particles.draw(g, h.show(g.seconds))

	g.camera = cameraOn(g.focus)
	g.views = [...]render3d.View{g.minimap.view(g.focus), {Camera: g.camera, Mask: seenMask | detailMask}}
	g.frame.Views, g.frame.Prefetch = g.views[:], nil
	if g.next != nil && g.next.stage >= baking {
		g.frame.Prefetch = append(g.prefetch[:0], cameraOn(g.next.start))
	}
	// A faint light goes with the hero, so that a fight can be read anywhere.
	lantern := render3d.Light{Position: h.at.Add(ahead(cameraHeading).Mul(1.6)).Add(up.Mul(3.6)), Color: vec{1, 0.85, 0.7}, Intensity: 14, Range: 7}
	g.frame.Lights = append(append(g.frame.Lights[:0], lantern), f.glows...)
	g.frame.Effects.Grading.Mix = ease(0.4*heroHealth, 0, float32(h.health))
	if err := f.flicker(g.seconds); err != nil {
		return err
	}
	return g.hud.draw(g)
}
