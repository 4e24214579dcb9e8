package main

import (
	"math"

	"github.com/plateau/plateau/actor"
)

// A swing runs between these shares of a strike, and its blow lands on the way.
const swingStarts, blowLands, swingEnds = 0.28, 0.45, 0.58

const flashSeconds = 0.17

// A body is what the hero and the monsters have in common.
type body struct {
	*figure
	actor             actor.Actor
	at                vec
	heading           float32
	scale             float32
	health, maxHealth int

	pace       float32 // from 0, standing, to 1, running
	striking   bool
	struck     float32 // the share of the strike that is done
	sinceHurt  float32 // seconds
	sinceDeath float32
}

func newBody(f *figure, a actor.Actor, s spot, scale float32, health int) body {
	return body{figure: f, actor: a, at: s.at, heading: s.heading, scale: scale * f.size, health: health, maxHealth: health, sinceHurt: 10}
}

func (b *body) alive() bool { return b.health > 0 }

func (b *body) face(place vec, seconds float32) {
	turn := float32(math.Remainder(float64(headingOf(place.Sub(b.at))-b.heading), 2*math.Pi))
	b.heading = approach(b.heading, b.heading+turn, 14*seconds)
}

// follow takes a step along a route, and reports whether there is further to go.
func (b *body) follow(r *route, speed, seconds float32) bool {
	way := r.waypoint(b.at).Sub(b.at)
	if way[1] = 0; way.Len() < 0.05 {
		return false
	}
	b.face(b.at.Add(way), seconds)
	b.at = r.slide(b.at, way.Normalize().Mul(min(speed*seconds, way.Len())))
	b.pace = approach(b.pace, 1, 16*seconds)
	return true
}

func (b *body) beginStrike() { b.striking, b.struck = true, 0 }

// age lets time pass, and reports whether a blow lands in it.
func (b *body) age(seconds, strikeSeconds float32) (lands bool) {
	b.sinceHurt, b.pace = b.sinceHurt+seconds, approach(b.pace, 0, 8*seconds)
	if !b.alive() {
		b.sinceDeath, b.striking = b.sinceDeath+seconds, false
	}
	if b.striking {
		before := b.struck
		b.struck += seconds / strikeSeconds
		b.striking, lands = b.struck < 1, before < blowLands && b.struck >= blowLands
	}
	return lands
}

// reaches reports whether another body is within some metres, and in front.
func (b *body) reaches(other *body, metres float32) bool {
	return apart(b.at, other.at) < metres && other.at.Sub(b.at).Dot(ahead(b.heading)) > -0.2
}

func (b *body) hurt(damage int) { b.health, b.sinceHurt = max(b.health-damage, 0), 0 }

// flash is how strongly the body shows that it was just hit.
func (b *body) flash() float32 { return ease(flashSeconds, 0, b.sinceHurt) }

// show places the actor, and poses it at a share of its strike.
func (b *body) show(seconds, struck float32) {
	var strike, fall float32
	if !b.alive() {
		fall = ease(0, 0.15, b.sinceDeath)
	} else if b.striking {
		strike = ease(0, 0.12, struck) * ease(1, 0.85, struck)
	}
	rest := 1 - strike - fall
	b.actor.SetTransform(placed(b.at, b.heading).Mul4(scaled(b.scale)))
	b.actor.Pose(
		actor.Track{Clip: b.idle, Seconds: float64(seconds), Weight: rest * (1 - b.pace), Loop: true},
		actor.Track{Clip: b.run, Seconds: float64(seconds), Weight: rest * b.pace, Loop: true},
		actor.Track{Clip: b.strike, Seconds: float64(struck) * b.strikeSeconds, Weight: strike},
		actor.Track{Clip: b.fall, Seconds: float64(b.sinceDeath), Weight: fall},
		actor.Track{Clip: b.flinch, Seconds: float64(b.sinceHurt), Weight: ease(0.5, 0.3, b.sinceHurt) * (1 - fall), Additive: true, Reference: b.flinch},
	)
}
