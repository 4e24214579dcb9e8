package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
)

const (
	pickUpMetres = 1.1
	potionHealth = 45
)

// An item hovers until the hero walks into it. It is a potion or a piece of armour.
type item struct {
	spot
	actor actor.Actor
}

func (it *item) piece() (piece int, isArmour bool) { return int(it.mark - '1'), it.mark != 'p' }

// placeItems lays out all the floor's items anew, but for armour that the hero already wears.
func (f *floor) placeItems(k *kit, h *hero) (err error) {
	for i, s := range f.items {
		it, m := &f.loot[i], k.props['p'].model
		it.actor.Release()
		it.spot = s
		if piece, ok := it.piece(); ok && h.wears[piece] {
			continue
		} else if ok {
			m = k.armour[piece]
		}
		if it.actor, err = actor.New(f.scope, m, mgl32.Ident4()); err != nil {
			return err
		}
		it.show(k, 0)
	}
	return nil
}

func (it *item) show(k *kit, seconds float32) {
	place := placed(it.at.Add(up.Mul(0.85+0.08*sin(2*seconds))), seconds)
	if piece, ok := it.piece(); ok {
		it.actor.SetTransform(place.Mul4(scaled(1.3)).Mul4(placed(armoury[piece].middle.Mul(-1), 0)))
	} else {
		it.actor.SetTransform(place.Mul4(scaled(k.props['p'].size)))
	}
}

// wanted reports whether the item is still there, and of use to the hero.
func (it *item) wanted(h *hero) bool {
	_, isArmour := it.piece()
	return it.actor.Valid() && (isArmour || h.health < h.maxHealth)
}

// give gives the item to the hero, and returns what to tell the player.
func (it *item) give(h *hero) string {
	it.actor.Release()
	if piece, ok := it.piece(); ok {
		h.wear(piece, true)
		return armoury[piece].found
	}
	h.health = min(h.health+potionHealth, h.maxHealth)
	return "You drink, and your wounds close."
}
