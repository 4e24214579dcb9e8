package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
)

// Places are relative to a level's site.
const cabinX, cabinZ = -52, -112

var (
	firePlace  = vec{2.2, campHeightMetres, 0.4}
	tentPlace  = vec{6.4, 0, -1.6}
	jettyPlace = vec{-6.5, 0, -10.5}

	obstacles = [...]struct {
		at     vec
		metres float64
	}{{firePlace, 1}, {tentPlace, 1.9}, {vec{cabinX, 0, cabinZ}, 4.5}}
)

// A prop is an actor that stays where it is put.
type prop struct {
	actor         actor.Actor
	at            mgl64.Vec3
	heading, size float32
}

// addCamp puts up the fire, the tent and what stands around the lake.
func (l *level) addCamp() error {
	w := &l.builder
	put := func(m model.Model, at vec, heading, size float32) {
		var a actor.Actor
		if w.err == nil {
			a, w.err = actor.New(l.scope, m, mgl32.Ident4())
		}
		l.stand(a, at, heading, size)
	}
	put(w.model("hearth", hearth(rgb(l.rock))), firePlace, math.Pi, 1)
	put(w.model("jetty", jetty()), jettyPlace, 0, 1)
	l.props[len(l.props)-1].at[1] = 0 // it stands in the water

	f := l.kit.folder
	if f == nil {
		put(w.model("tent", tent()), tentPlace, -2.15, 1)
		put(w.model("cabin", cabin()), vec{cabinX, 0, cabinZ}, 2.3, 1.3)
		return w.err
	}
	put(f.load(w, "props/tent.gltf"), tentPlace, -2.15, 5.5)
	put(f.load(w, "props/barrel_large.glb"), vec{7.2, 0, 1.2}, 0, 0.5)
	put(f.load(w, "props/chest.glb"), tentPlace, -2.15, 0.6)
	put(f.load(w, "props/building_home_A_blue.gltf"), vec{cabinX + 11, 0, cabinZ - 4}, 2.6, 9)
	put(f.load(w, "props/building_windmill_blue.gltf"), vec{cabinX, 0, cabinZ}, 2.6, 12)
	if w.err == nil {
		l.mage, w.err = f.mage.newActor(l.scope)
		l.stand(l.mage, firePlace.Add(vec{1.2, 0, -1.3}), -2.4, f.mage.size)
	}
	return w.err
}

// stand adds a prop on the ground.
func (l *level) stand(a actor.Actor, at vec, heading, size float32) {
	place := l.site.Add(toFloat64(at))
	place[1] = float64(l.floor(place[0], place[2]))
	l.props = append(l.props, prop{a, place, heading, size})
}

// hearth is a ring of stones around burning logs, and a trunk to sit on.
func hearth(rock vec) *shape {
	s := &shape{}
	for i := range 10 {
		size := s.between(0.15, 0.21)
		s.lump(ahead(float32(i)*math.Pi/5).Mul(0.62).Add(up.Mul(0.06)), vec{size, 0.8 * size, size}, 2, 5, 0.15, rock)
	}
	s.limb(vec{}, up.Mul(0.04), 0.55, 0.5, 8, rgb(0x2a2320))
	for i := range 5 {
		out := ahead(float32(i) * 2 * math.Pi / 5)
		s.limb(out.Mul(0.42), out.Mul(0.04).Add(up.Mul(0.5)), 0.065, 0.05, 5, bark.Mul(0.35))
	}
	s.limb(vec{-1.3, 0.17, -1.6}, vec{0.4, 0.17, -2}, 0.23, 0.2, 7, bark.Mul(1.3))
	s.limb(vec{1.7, -0.1, 0.9}, vec{1.7, 0.38, 0.9}, 0.3, 0.25, 7, bark.Mul(1.3))
	s.limb(vec{1.7, 0.38, 0.9}, vec{1.7, 0.39, 0.9}, 0.21, 0.21, 7, rgb(0xd9b77e))
	return s
}

// gable adds a closed roof, with its ridge along Z.
func (s *shape) gable(base vec, halfWidth, height, halfLength float32, slopes, ends vec) {
	for _, side := range bothSides {
		ridge, otherRidge := base.Add(vec{0, height, side * halfLength}), base.Add(vec{0, height, -side * halfLength})
		eave, otherEave := base.Add(vec{side * halfWidth, 0, side * halfLength}), base.Add(vec{side * halfWidth, 0, -side * halfLength})
		s.quad(eave, otherEave, otherRidge, ridge, slopes)
		s.triangle(base.Add(vec{-side * halfWidth, 0, side * halfLength}), eave, ridge, ends)
	}
}

func tent() *shape {
	s := &shape{}
	s.gable(vec{0, -0.15, 0}, 1.5, 2.05, 1.5, rgb(0xf08a2c), rgb(0xf3dfb4))
	s.triangle(vec{-0.55, -0.15, 1.51}, vec{0.55, -0.15, 1.51}, vec{0, 1.6, 1.51}, rgb(0x3a2418))
	s.limb(vec{0, 1.9, -1.7}, vec{0, 1.9, 1.7}, 0.04, 0.04, 4, bark)
	for _, side := range bothSides {
		s.limb(vec{0, -0.2, 1.58 * side}, vec{0, 2.15, 1.58 * side}, 0.035, 0.03, 4, bark)
		s.limb(vec{0.9 * side, -0.2, 3}, vec{0, 1.95, 1.58}, 0.012, 0.012, 3, birchBark)
	}
	return s
}

func cabin() *shape {
	s := &shape{}
	walls := rgb(0xb23b2e)
	s.box(vec{0, 0.5, 0}, vec{4.6, 4.4, 6}, walls)
	s.gable(vec{0, 2.6, 0}, 2.8, 2.2, 3.2, rgb(0x4b4f5c), walls)
	s.box(vec{1.1, 4.2, -1.2}, vec{0.6, 1.8, 0.6}, rgb(0x9b958f))
	s.box(vec{-0.8, 1, 3}, vec{1, 2, 0.1}, birchBark)
	s.box(vec{1, 1.5, 3}, vec{1, 0.9, 0.1}, birchBark)
	for _, side := range bothSides {
		s.box(vec{0, 1.5, 1.4 * side}, vec{4.7, 0.9, 1.1}, birchBark)
	}
	return s
}

const deckMetres, deckWidthMetres, plankMetres, planks = 0.6, 1.6, 0.42, 28

// onJetty reports whether a place, relative to the site, is over the jetty's planks.
func onJetty(at vec) bool {
	at = at.Sub(jettyPlace)
	return abs(at[0]) < deckWidthMetres/2 && at[2] < 0 && at[2] > -planks*plankMetres
}

// jetty runs along +Z from the shore, with the water at its origin's height.
func jetty() *shape {
	s := &shape{}
	for i := range planks {
		z := plankMetres * float32(i)
		s.box(vec{s.between(-0.05, 0.05), deckMetres - 0.035, z}, vec{deckWidthMetres, 0.07, 0.37}, rgb(0xb58c5c).Mul(s.between(0.8, 1.1)))
		if i%9 == 0 {
			for _, side := range bothSides {
				s.limb(vec{0.8 * side, -3, z}, vec{0.8 * side, 1, z}, 0.1, 0.09, 5, bark)
			}
		}
	}
	return s
}
