package main

import (
	"io"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
)

// playUntil has the pilot play, and draws only while something loads.
func playUntil(t *testing.T, g *game, what string, done func() bool) {
	t.Helper()
	for steps := 0; !done(); steps++ {
		if steps == 3000 {
			t.Fatalf("%s never came: the hero is at %v on floor %d, with health %d", what, g.hero.at, g.depth+1, g.hero.health)
		}
		rendertest.Check(t, g.step(g.pilot(), 0.05))
		if g.next != nil && g.next.stage != ready {
			rendertest.Check(t, g.r.Render(&g.frame))
		}
	}
}

// The stages share one game, since loading it is most of the work.
func TestTheGameCanBePlayedThrough(t *testing.T) {
	o := rendertest.Must(parseOptions([]string{"-headless", "-size", "96x54"}, io.Discard))
	g := rendertest.Must(newGame(rendertest.Open(t, rendererConfig(o)), o))
	h, first := &g.hero, g.floor
	capture := func() rendertest.Picture { return rendertest.Capture(t, g.r, &g.frame) }

	m := &first.horde[0]
	redAround := func(cursor vec2) int {
		rendertest.Check(t, g.step(controls{cursor: cursor}, 0))
		return capture().Count(outlineColor)
	}
	playUntil(t, g, "a fight", func() bool { return apart(m.at, h.at) < 4 })
	over, _ := g.onScreen(m.at.Add(up))
	if away, on := redAround(vec2{}), redAround(over); away != 0 || on == 0 || g.hovered != m {
		t.Errorf("%d pixels are outlined with the cursor on a monster, and %d with it away", on, away)
	}

	wantNoGarbage(t, g, m)
	playUntil(t, g, "a death", func() bool { return !m.alive() })
	if m.flash() < 1 || first.stains.made == 0 || !h.wears[helm] || h.wears[shield] {
		t.Errorf("the monster flashes by %v, there are %d stains, and the hero wears %v", m.flash(), first.stains.made, h.wears)
	}
	playUntil(t, g, "the fading of the dead", func() bool { return !m.actor.Valid() })

	playUntil(t, g, "a bake", func() bool { return g.next != nil && g.next.stage == baking })
	playUntil(t, g, "the next floor's light", func() bool { return g.next.stage == ready })
	if g.floor != first || !g.next.scope.Hidden() {
		t.Error("the next floor did not load unseen")
	}
	playUntil(t, g, "the second floor", func() bool { return g.depth == 1 })
	second := g.floor
	if !first.scope.Hidden() || g.floor.index != 1 || h.at != g.floor.start {
		t.Errorf("the hero is at %v on floor %d, and the first is hidden: %v", h.at, g.floor.index+1, first.scope.Hidden())
	}

	h.hurt(heroHealth)
	playUntil(t, g, "another try", h.alive)
	if g.depth != 1 || h.health != heroHealth {
		t.Errorf("a fallen hero is back on floor %d, with health %d", g.depth+1, h.health)
	}

	playUntil(t, g, "the third floor", func() bool { return g.depth == 2 })
	if second.scope.Valid() || share(capture(), torchlit) > 0 {
		t.Error("the second floor was not released in the dark")
	}
	playUntil(t, g, "the second floor again", func() bool { return g.depth == 3 && g.next != nil && g.next.stage > uploading })
	if g.next.stage != ready {
		t.Error("a floor that has been visited is baked again")
	}
}

// wantNoGarbage has the hero fight a monster, while neither can die.
func wantNoGarbage(t *testing.T, g *game, m *monster) {
	// The renderer's lists grow once, for the most stains that there can be.
	for range g.floor.stains.decals {
		rendertest.Check(t, g.floor.stains.add(m.at, up, m.blood, 1))
	}
	blows := g.hero.blows
	alloctest.None(t, 10, 12, func() {
		m.health, g.hero.health = m.maxHealth, heroHealth
		rendertest.Check(t, g.step(g.pilot(), 0.3))
		rendertest.Check(t, g.r.Render(&g.frame))
	})
	if g.hero.blows < blows+6 {
		t.Errorf("only %d blows landed", g.hero.blows-blows)
	}
	g.floor.stains.clear()
}
