package main

// fight moves the hero and the monsters, and deals their blows.
func (g *game) fight(seconds float32) error {
	f, h := g.floor, &g.hero
	swings := h.step(f, seconds)
	f.chase.setGoal(h.at)
	for i := range f.horde {
		m := &f.horde[i]
		if m.step(f, h, seconds) && !g.descending {
			g.wound(&m.body, &h.body, h.protect(m.damage))
		}
		if !swings || !m.alive() || !h.reaches(&m.body, heroReach+0.3*m.stature) {
			continue
		}
		h.blows++
		way, metres := g.wound(&h.body, &m.body, int(g.random.between(20, 33))), g.random.between(1, 1.5)
		if m.at = f.ground.slide(m.at, way.Mul(0.25/m.stature)); !m.alive() {
			metres = 2.2 * m.stature
			m.actor.SetMask(seenMask) // The cursor passes through the dead.
		}
		if err := f.stains.spatter(g.r, m.at, way, m.blood, metres); err != nil {
			return err
		}
	}
	return nil
}

// wound returns the direction of the blow.
func (g *game) wound(by, victim *body, damage int) vec {
	way := ahead(headingOf(victim.at.Sub(by.at)))
	victim.hurt(damage)
	g.particles.addBurst(burst{victim.at.Add(up.Mul(1.25)), way, g.seconds, damage, victim == &g.hero.body})
	return way
}
