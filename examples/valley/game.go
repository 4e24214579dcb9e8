package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// The origin follows the hiker in whole steps of this size, which is also the period of the waves.
const shiftMetres = 64

// A game is the whole valley. It keeps positions in the world as float64, and gives them to the
// renderer relative to an origin near the hiker.
type game struct {
	r       *render3d.Renderer
	scope   vkmem.Scope
	options options
	quality quality
	kit     kit

	// Home stays loaded, and hidden, while the hiker is away. Any other level is released on leaving.
	home, level *level
	next        *level // nil unless one is loading

	hiker  hiker
	herd   herd
	sky    sky
	sparks sparks
	hud    hud

	origin  mgl64.Vec3
	hour    float32
	seconds float64
	frame   render3d.Frame

	// repeatable has each frame wait for its cells, so that a run does not depend on timing.
	repeatable bool
}

// newGame loads the home level and stands the hiker in it. Releasing the game's scope frees all of it.
func newGame(r *render3d.Renderer, o options) (*game, error) {
	g := &game{r: r, scope: r.NewScope("valley"), options: o, quality: qualityFor(o.size.Y), repeatable: o.frames > 0}
	if err := g.load(); err != nil {
		g.scope.Release()
		return nil, err
	}
	return g, nil
}

func (g *game) load() (err error) {
	g.r.SetSamples(g.quality.samples)
	g.frame.Sun.Shadows, g.frame.Wind = g.quality.shadows, vec{1.3, 0, -0.5}
	if g.kit, err = newKit(g.scope, g.options.assets); err != nil {
		return err
	}
	if g.sky, err = newSky(g.scope, g.quality.skySide); err != nil {
		return err
	}
	if g.frame.Effects, err = newEffects(g.scope, g.quality); err != nil {
		return err
	}
	if g.frame.History, err = render3d.NewHistory(g.scope, "hiker's view"); err != nil {
		return err
	}
	if g.sparks, err = newSparks(g.scope); err != nil {
		return err
	}
	if err = g.hud.load(g.scope, g.r, g.options); err != nil {
		return err
	}
	g.hiker.figure = &g.kit.hiker
	if g.hiker.actor, err = g.kit.hiker.newActor(g.scope); err != nil {
		return err
	}
	g.herd = herd{scope: g.scope.NewScope("creatures"), deer: g.kit.deer, bird: g.kit.bird, creatures: make([]creature, g.options.creatures)}

	g.home = newLevel(g.scope, &seasons[g.options.level], &g.kit, g.quality, g.options.density)
	g.next = g.home
	if err = g.loadNext(len(buildSteps), true); err != nil {
		return err
	}
	return g.r.Settle()
}

// travel starts to load another season's level. Play goes on in this one meanwhile.
func (g *game) travel(to *season) {
	switch {
	case g.next != nil || to == g.level.season:
	case to == g.home.season:
		g.next = g.home
	default:
		g.next = newLevel(g.scope, to, &g.kit, g.quality, g.options.density)
	}
}

// loadNext takes some steps towards the next level, and enters it once it is ready.
func (g *game) loadNext(steps int, wait bool) error {
	if err := g.next.build(steps); err != nil {
		return err
	}
	if err := g.next.follow(toFloat32(g.next.site.Sub(g.origin)), wait); err != nil {
		return err
	}
	if g.next.progress() < 1 {
		return nil
	}
	if g.level == g.home {
		g.home.scope.SetHidden(true)
	} else if g.level != nil {
		g.level.scope.Release()
	}
	g.level, g.next = g.next, nil
	g.level.scope.SetHidden(false)
	return g.arrive()
}

// arrive sets the scene that a level opens with, which is the same every time.
func (g *game) arrive() error {
	g.shiftOrigin(g.level.site)
	g.level.placeProps(g.origin)
	g.hiker.arrive(&g.level.scatter)
	g.hour, g.seconds = g.options.hour, 0
	g.frame.History.Cut()
	return g.herd.gather(g.level.land, g.hiker.at)
}

func (g *game) shiftOrigin(to mgl64.Vec3) {
	g.r.ShiftOrigin(toFloat32(to.Sub(g.origin)))
	g.origin = to
}

// step plays some seconds, and makes the frame that shows the result.
func (g *game) step(c controls, seconds float32) error {
	if g.next != nil {
		if err := g.loadNext(c.loadSteps, g.repeatable); err != nil {
			return err
		}
	}
	g.seconds += float64(seconds)
	g.hour = 24 * fraction(float64(g.hour+c.skipHours+seconds/secondsPerHour)/24)
	g.hiker.step(&g.level.scatter, c, seconds)
	if err := g.herd.step(g.level.land, g.hiker.at, seconds); err != nil {
		return err
	}
	if at := g.hiker.at; math.Hypot(at[0]-g.origin[0], at[2]-g.origin[2]) > shiftMetres {
		g.shiftOrigin(mgl64.Vec3{math.Round(at[0]/shiftMetres) * shiftMetres, 0, math.Round(at[2]/shiftMetres) * shiftMetres})
	}

	f, focus := &g.frame, toFloat32(g.hiker.at.Sub(g.origin))
	g.hiker.show(g.origin, 1)
	g.herd.show(g.origin)
	g.level.animate(focus, g.seconds)
	f.Camera, f.Seconds = g.hiker.camera(g.level.land, g.origin), g.seconds
	night := g.sky.light(f, g.hour)
	f.Effects.Grading.Mix = night
	g.sparks.draw(f, toFloat32(g.level.site.Sub(g.origin)).Add(firePlace), g.hour, night)
	if err := g.hud.draw(g); err != nil {
		return err
	}
	return g.level.follow(focus, g.repeatable)
}
