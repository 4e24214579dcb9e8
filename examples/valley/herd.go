package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/vkmem"
)

const (
	shyMetres   = 7  // deer run from a hiker who comes this near
	strayMetres = 90 // a creature that is left this far behind goes
	fadeSeconds = 1
)

type creature struct {
	walker
	wantHeading, wantSpeed float32
	age, life              float32 // in seconds
	whim                   float32 // the age at which it next changes its mind
}

// A herd is the deer and birds around the hiker. Each comes, wanders and goes, and another takes its place.
type herd struct {
	scope      vkmem.Scope
	deer, bird figure
	creatures  []creature
	random
	alive, spawned int
}

// The first deer graze where the opening view shows them.
var grazing = [...]mgl64.Vec3{{-7, 0, -4.5}, {1.2, 0, -8.5}}

// gather replaces every creature with those that a level opens with.
func (h *herd) gather(l land, player mgl64.Vec3) error {
	h.random = random(l.seed)
	for i := range h.creatures {
		c := &h.creatures[i]
		h.despawn(c)
		at := h.somewhereNear(player)
		if i < len(grazing) {
			at = l.site.Add(grazing[i])
		} else if flies(i) {
			at = l.site.Add(toFloat64(vec{h.between(-20, 16), 0, h.between(-45, -20)}))
		}
		if err := h.spawn(i, l, at); err != nil {
			return err
		}
		if c.age = fadeSeconds; i < len(grazing) {
			c.heading, c.wantHeading, c.whim = 1.3*bothSides[i], 1.3*bothSides[i], 4
		}
	}
	return nil
}

func flies(place int) bool { return place%4 >= 2 }

func (h *herd) somewhereNear(player mgl64.Vec3) mgl64.Vec3 {
	return player.Add(toFloat64(ahead(h.angle()).Mul(h.between(22, 55))))
}

// spawn fills a place in the herd, unless that would put a deer in the water.
func (h *herd) spawn(place int, l land, at mgl64.Vec3) error {
	kind, floor := &h.deer, l.floor(at[0], at[2])
	at[1] = float64(floor)
	if flies(place) {
		kind, at[1] = &h.bird, float64(max(floor, 0)+h.between(10, 17))
	} else if floor < 0.2 {
		return nil
	}
	a, err := kind.newActor(h.scope)
	if err != nil {
		return err
	}
	shade, heading := h.between(0.8, 1.1), h.angle()
	a.SetTint(mgl32.Vec4{shade, shade, shade, 1})
	h.creatures[place] = creature{
		walker:      walker{figure: kind, actor: a, at: at, heading: heading, seconds: float64(h.between(0, 7)), strides: float64(h.between(0, 1))},
		wantHeading: heading, life: h.between(4, 60),
	}
	h.alive, h.spawned = h.alive+1, h.spawned+1
	return nil
}

func (h *herd) despawn(c *creature) {
	if c.actor.Valid() {
		h.alive--
	}
	c.actor.Release()
	*c = creature{}
}

func (h *herd) step(l land, player mgl64.Vec3, seconds float32) error {
	for i := range h.creatures {
		c := &h.creatures[i]
		if c.age += seconds; c.age > c.life {
			h.despawn(c)
			if err := h.spawn(i, l, h.somewhereNear(player)); err != nil {
				return err
			}
		}
		if c.actor.Valid() {
			h.wander(c, l, c.at.Sub(player), seconds)
		}
	}
	return nil
}

func (h *herd) wander(c *creature, l land, fromPlayer mgl64.Vec3, seconds float32) {
	bird := c.figure == &h.bird
	if fromPlayer.Len() > strayMetres {
		c.life = min(c.life, c.age+fadeSeconds)
	}
	switch {
	case !bird && fromPlayer.Len() < shyMetres:
		c.wantHeading, c.wantSpeed, c.whim = headingOf(fromPlayer[0], fromPlayer[2]), c.runSpeed, c.age+2
	case c.age > c.whim:
		c.wantHeading, c.wantSpeed, c.whim = c.heading+h.between(-1.5, 1.5), 0, c.age+h.between(2, 6)
		if bird {
			c.wantSpeed = h.between(0.6*c.walkSpeed, c.runSpeed)
		} else if h.chance(0.5) {
			c.wantSpeed = c.walkSpeed
		}
	}
	before := c.at
	c.steer(c.wantHeading, c.wantSpeed, 2.5, seconds)
	c.advance(seconds)
	switch floor := float64(l.floor(c.at[0], c.at[2])); {
	case bird:
		c.at[1] += max(floor+12-c.at[1], 0) * float64(min(seconds, 1))
	case floor < 0:
		c.at, c.wantHeading = before, c.heading+2
	default:
		c.at[1] = floor
	}
}

func (h *herd) show(origin mgl64.Vec3) {
	for i := range h.creatures {
		if c := &h.creatures[i]; c.actor.Valid() {
			c.show(origin, max(ease(0, fadeSeconds, min(c.age, c.life-c.age)), 0.01))
		}
	}
}
