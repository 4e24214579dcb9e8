package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const (
	heroHealth        = 100
	heroSpeed         = 4.6
	heroReach         = 2.3
	heroStrikeSeconds = 0.55
	trailPoints       = 14
)

// The hero is the player's body, and what it has been told to do.
type hero struct {
	body
	walking bool
	target  *monster
	blows   int // that have landed

	wears   [armourCount]bool
	armour  [armourCount]actor.Actor
	builtIn *[armourCount]model.Joint
	trail   [trailPoints]render3d.RibbonPoint
}

func (h *hero) load(scope vkmem.Scope, k *kit) (err error) {
	h.figure, h.builtIn = &k.hero, &k.builtIn
	if h.actor, err = k.hero.newActor(scope); err != nil {
		return err
	}
	behindWalls := actor.Outline{Silhouette: mgl32.Vec4{0.25, 0.5, 1, 0.35}}
	h.actor.SetOutline(behindWalls)
	for piece, m := range k.armour {
		if h.armour[piece], err = actor.New(scope, m, mgl32.Ident4()); err != nil {
			return err
		}
		h.armour[piece].SetOutline(behindWalls)
		h.armour[piece].SetHidden(true)
		if h.builtIn[piece] == 0 {
			if err = h.armour[piece].ShareSkeleton(h.actor); err != nil {
				return err
			}
		}
	}
	return nil
}

// wear puts a piece of armour on, or takes it off.
func (h *hero) wear(piece int, on bool) {
	switch h.wears[piece] = on; {
	case h.builtIn[piece] == 0:
		h.armour[piece].SetHidden(!on)
	case on:
		h.actor.SetVisibility(h.builtIn[piece], actor.Shown)
	default:
		h.actor.SetVisibility(h.builtIn[piece], actor.Hidden)
	}
}

// protect returns the damage that gets through. Each piece of armour stops a fifth.
func (h *hero) protect(damage int) int {
	through := 5
	for _, worn := range h.wears {
		if worn {
			through--
		}
	}
	return damage * through / 5
}

// obey takes the order of a click on what is under the cursor.
func (h *hero) obey(f *floor, under pick) {
	if h.target, h.walking = under.monster, under.monster == nil; h.walking {
		f.walk.setGoal(under.ground)
	}
}

// step reports whether the hero's blow lands.
func (h *hero) step(f *floor, seconds float32) (lands bool) {
	lands = h.age(seconds, heroStrikeSeconds)
	if h.target != nil && !h.target.alive() {
		h.target = nil
	}
	switch {
	case !h.alive():
	case h.target != nil && (h.striking || apart(h.at, h.target.at) < heroReach-0.3):
		if h.face(h.target.at, seconds); !h.striking {
			h.beginStrike()
		}
	case h.striking:
	case h.target != nil:
		f.walk.setGoal(h.target.at)
		h.follow(&f.walk, heroSpeed, seconds)
	case h.walking:
		h.walking = h.follow(&f.walk, heroSpeed, seconds)
	}
	h.at[1] = f.heightAt(h.at)
	return lands
}

// show returns the sword's trail. That comes from posing the moments just past, so it is smooth at any frame rate.
func (h *hero) show(seconds float32) render3d.Ribbon {
	trail := h.trail[:0]
	const lasts = 0.26
	if from, to := max(h.struck-lasts, swingStarts), min(h.struck, swingEnds); h.striking && from < to {
		for i := range trailPoints {
			share := float32(i) / (trailPoints - 1)
			h.body.show(seconds, mix(from, to, share))
			hand := h.actor.JointTransform(h.hand)
			blade := hand.Mul4x1(h.tip.Vec4(0)).Vec3()
			trail = append(trail, render3d.RibbonPoint{
				Position: hand.Col(3).Vec3().Add(blade.Mul(0.62)), Across: blade.Mul(0.85),
				Color: mgl32.Vec4{0.9, 1.5, 2.6, share * ease(swingEnds+lasts, swingEnds, h.struck)},
			})
		}
	}
	h.body.show(seconds, h.struck)
	hurt := vec{0.7, 0.03, 0.02}.Mul(h.flash())
	h.actor.SetFlash(hurt)
	for _, piece := range h.armour {
		piece.SetFlash(hurt)
	}
	return trail
}
