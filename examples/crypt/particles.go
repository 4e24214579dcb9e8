package main

import (
	"github.com/plateau/plateau/render3d"
)

const (
	candleSize   = 0.13
	burstSeconds = 0.9
	// Nothing farther from the hero than this is in sight.
	sightMetres = 20
)

type flame struct {
	at   vec
	size float32
}

// A burst is the sparks and the number that a blow throws up.
type burst struct {
	at, way vec
	born    float32
	damage  int // 0 for no burst
	onHero  bool
}

// particles are all the billboards and ribbons. Each is a function of the time, so there is nothing to simulate.
type particles struct {
	bursts [8]burst
	blows  int

	glow    []render3d.Billboard
	points  []render3d.RibbonPoint
	shafts  []render3d.Ribbon
	trail   [1]render3d.Ribbon
	batches [3]render3d.BillboardBatch
}

func newParticles() particles {
	return particles{glow: make([]render3d.Billboard, 0, 1024), points: make([]render3d.RibbonPoint, 0, 64), shafts: make([]render3d.Ribbon, 0, 16)}
}

func (p *particles) addBurst(b burst) {
	p.bursts[p.blows%len(p.bursts)] = b
	p.blows++
}

// particle returns how far one of count is through its life, and random numbers that are new for each life.
func particle(i, count int, seconds, lifeSeconds float32, seed vec) (age float32, d random) {
	lives := seconds/lifeSeconds + float32(i)/float32(count)
	return fraction(lives), newRandom(i+count*int(lives), int(97*seed[0]+1013*seed[2]))
}

func (p *particles) spark(at vec, width, height float32, light vec, alpha float32) *render3d.Billboard {
	p.glow = append(p.glow, render3d.Billboard{Position: at, Size: vec2{width, height}, Color: light.Vec4(alpha)})
	return &p.glow[len(p.glow)-1]
}

func (p *particles) draw(g *game, trail render3d.Ribbon) {
	p.glow, p.points, p.shafts, p.trail[0] = p.glow[:0], p.points[:0], p.shafts[:0], trail
	f := g.floor
	for _, each := range f.flames {
		if apart(each.at, g.hero.at) < sightMetres {
			p.burn(each, f.fire, g.seconds)
		}
	}
	for _, window := range f.windows {
		p.shine(window, g.seconds)
	}
	for i := range f.loot {
		if it := &f.loot[i]; it.actor.Valid() {
			p.rise(it.at, 0.5, vec{3, 1.9, 0.5}, g.seconds)
		}
	}
	p.rise(f.stairs, 1, vec{0.4, 2, 4}, g.seconds)
	if g.hero.walking {
		p.spark(f.walk.goal.Add(up.Mul(0.15)), 0.6, 0.4, vec{0.5, 1, 2}, 0.8)
	}
	for _, b := range p.bursts {
		if age := (g.seconds - b.born) / burstSeconds; b.damage > 0 && age < 0.5 && !b.onHero {
			p.scatter(b, 2*age)
		}
	}
	p.batches = [...]render3d.BillboardBatch{
		{Billboards: p.glow, Ribbons: p.shafts, Texture: g.kit.dot, Additive: true, Softness: 0.12},
		{Ribbons: p.trail[:], Texture: g.kit.streak, Additive: true},
		g.minimap.markers(g),
	}
	g.frame.Billboards = p.batches[:]
}

func (p *particles) burn(f flame, fire vec, seconds float32) {
	if f.size == candleSize {
		height := 0.26 + 0.05*noise(seconds/32, f.at[0], 256, 0)
		p.spark(f.at.Add(up.Mul(0.08)), 0.13, height, fire.Mul(5), 1)
		return
	}
	const tongues, embers = 12, 5
	p.spark(f.at.Add(up.Mul(0.4*f.size)), 3*f.size, 3*f.size, fire, 0.15)
	for i := range tongues {
		age, d := particle(i, tongues, seconds, 0.7, f.at)
		at := ahead(d.angle()).Mul(d.between(0, 0.3) * (1 - 0.8*age)).Add(up.Mul(0.15 + age*d.between(0.7, 1.2)))
		width := f.size * mix(0.75, 0.2, age)
		p.spark(f.at.Add(at.Mul(f.size)), width, 1.7*width, blend(vec{1.9, 1.3 * fire[1], 0.06}, vec{1.5, 0.12, 0.01}, age), ease(0, 0.15, age)*ease(1, 0.6, age))
	}
	for i := range embers {
		age, d := particle(i, embers, seconds, 1.9, f.at)
		p.spark(f.at.Add(ahead(d.angle()+3*age).Mul(0.4*age)).Add(up.Mul(0.4+age*d.between(0.9, 1.9))), 0.08, 0.08, fire.Mul(9), 1-age)
	}
}

// shine shows a shaft of daylight by the dust in it.
func (p *particles) shine(window vec, seconds float32) {
	light := vec{0.5, 0.72, 1}
	const beams, motes = 5, 24
	for i := range beams {
		d := newRandom(i, int(window[0]))
		from := window.Add(vec{d.between(-0.4, 0.4), 0.5 * float32(i-2), 0})
		length, alpha, first := from[1]/-daylightWay[1], 0.2+0.07*sin(0.6*seconds+d.angle()), len(p.points)
		for _, point := range [...]vec2{{0, 0}, {0.12, 1}, {0.7, 0.6}, {1, 0}} {
			p.points = append(p.points, render3d.RibbonPoint{
				Position: from.Add(daylightWay.Mul(point[0] * length)), Width: 1.1 + 0.5*point[0], Color: light.Vec4(alpha * point[1]), U: 0.5,
			})
		}
		p.shafts = append(p.shafts, p.points[first:])
	}
	for i := range motes {
		age, d := particle(i, motes, seconds, 7, window)
		at := window.Add(vec{d.between(-0.6, 0.6), d.between(-0.6, 1.2) - 0.4*age, 0}).Add(daylightWay.Mul(d.between(0.3, 4))).Add(ahead(d.angle() + age).Mul(0.3 * age))
		p.spark(at, 0.06, 0.06, light.Mul(4), ease(0, 0.3, age)*ease(1, 0.7, age))
	}
}

// rise marks what the player should walk to.
func (p *particles) rise(from vec, radius float32, light vec, seconds float32) {
	const motes = 10
	for i := range motes {
		age, d := particle(i, motes, seconds, 2.2, from)
		p.spark(from.Add(ahead(d.angle()).Mul(d.between(0.4, 1)*radius)).Add(up.Mul(1.7*age)), 0.09, 0.16, light, ease(0, 0.2, age)*(1-age))
	}
}

func (p *particles) scatter(b burst, age float32) {
	d := newRandom(int(1000*b.born), b.damage)
	p.spark(b.at, 1.3, 1.3, vec{2, 1.2, 0.5}, ease(0.35, 0, age))
	for range 12 {
		velocity := b.way.Mul(d.between(0, 1.6)).Add(ahead(d.angle()).Mul(d.between(0.8, 2.6))).Add(up.Mul(d.between(0, 2.4)))
		at := b.at.Add(velocity.Mul(0.15 + age)).Sub(up.Mul(2 * age * age))
		p.spark(at, 0.05, 0.05, vec{9, 3, 0.5}, 1-age).Stretch = velocity.Sub(up.Mul(4 * age)).Mul(0.14)
	}
}
