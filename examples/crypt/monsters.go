package main

import (
	"github.com/plateau/plateau/actor"
)

const (
	wakeMetres = 8.5 // of walking
	// A monster that is farther off is not posed, so the lamps around it keep their shadows.
	animatedMetres = 15
	// A monster lies for a while, and then fades.
	lyingSeconds, fadeSeconds = 1.2, 1.2
)

var outlineColor = vec{1, 0.08, 0.03}

// A breed is a kind of monster.
type breed struct {
	name                        string
	vigour, damage              int // its health on the first floor, and what a blow takes
	stature, speed, blowSeconds float32
	blood                       vec
}

var breeds = map[byte]*breed{
	's': {"Restless Bones", 50, 8, 1, 2.4, 1.2, vec{0.16, 0.004, 0.004}},
	'g': {"Grave Ghoul", 70, 6, 1.05, 3.1, 0.9, vec{0.05, 0.11, 0.005}},
	'K': {"The Hollow King", 260, 18, 1.55, 2, 1.5, vec{0.02, 0.03, 0.16}},
}

type monster struct {
	body
	*breed
	awake, outlined bool
}

// populate spawns all the floor's monsters anew. They are tougher for each floor that lies above.
func (f *floor) populate(k *kit, depth int) error {
	for i, s := range f.monsters {
		m, b := &f.horde[i], breeds[s.mark]
		m.actor.Release()
		a, err := k.monsters[s.mark].newActor(f.scope)
		if err != nil {
			return err
		}
		a.SetMask(seenMask | monsterMask)
		*m = monster{body: newBody(k.monsters[s.mark], a, s, b.stature, b.vigour*(10+depth)/10), breed: b}
		m.body.show(0, 0)
	}
	return nil
}

func (m *monster) reach() float32 { return 1.1 + 0.8*m.stature }

// step reports whether the monster's blow hits the hero.
func (m *monster) step(f *floor, h *hero, seconds float32) (hits bool) {
	hits = m.age(seconds, m.blowSeconds) && h.alive() && m.reaches(&h.body, m.reach()+0.4)
	m.awake = m.awake || m.health < m.maxHealth || f.chase.metres(m.at) < wakeMetres
	switch {
	case !m.alive():
		if m.sinceDeath > lyingSeconds+fadeSeconds {
			m.actor.Release()
		}
		return false
	case !m.awake || !h.alive() || m.striking:
	case apart(m.at, h.at) < m.reach():
		m.heading = headingOf(h.at.Sub(m.at))
		m.beginStrike()
	default:
		m.follow(&f.chase, m.speed, seconds)
	}
	for i := range f.horde {
		const room = 1.3
		if other, gap := &f.horde[i], apart(m.at, f.horde[i].at); other.alive() && gap > 0 && gap < room {
			m.at = f.ground.slide(m.at, m.at.Sub(other.at).Mul((room-gap)/gap*min(5*seconds, 0.5)))
		}
	}
	m.at[1] = f.heightAt(m.at)
	return hits
}

func (m *monster) show(h *hero, hovered bool, seconds, linePixels float32) {
	if !m.actor.Valid() || !m.awake && !hovered && apart(m.at, h.at) > animatedMetres && !m.outlined {
		return
	}
	m.body.show(seconds+m.speed, m.struck)
	m.actor.SetFlash(vec{0.6, 0.22, 0.08}.Mul(m.flash()))
	m.actor.SetOpacity(ease(lyingSeconds+fadeSeconds, lyingSeconds, m.sinceDeath))
	var outline actor.Outline
	if m.outlined = hovered; hovered {
		outline = actor.Outline{Color: outlineColor, Width: linePixels, ThroughWalls: true}
	}
	m.actor.SetOutline(outline)
}
