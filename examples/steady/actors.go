package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// spawn fills actors from the given index on, in rows.
func spawn(scope vkmem.Scope, m model.Model, actors []actor.Actor, from, columns int) (err error) {
	for i := from; i < len(actors) && err == nil; i++ {
		actors[i], err = actor.New(scope, m, onGrid(i, columns, 0))
	}
	return err
}

func moveActors(s *fixture) (round, error) {
	const columns, heights = 23, 10
	sign, err := newSign(s.scope)
	if err != nil {
		return nil, err
	}
	actors := make([]actor.Actor, 520) // more than the pool starts with
	s.lookAt(gridBounds(columns))
	n := 0
	return func() error {
		n++
		for i, a := range actors {
			a.SetTransform(onGrid(i, columns, float32((n+i)%heights)/heights))
		}
		return s.draw()
	}, spawn(s.scope, sign, actors, 0, columns)
}

func remakeActor(s *fixture) (round, error) {
	m, err := s.model.load(s.scope)
	n := 0
	return func() error {
		a, err := actor.New(s.scope, m, mgl32.Ident4())
		if err != nil {
			return err
		}
		n++
		a.SetTransform(onGrid(n%400, 20, 0))
		a.Release()
		return nil
	}, err
}

func rampCrowd(s *fixture) (round, error) {
	const few, many, columns = 20, 200, 15
	m, err := character().load(s.scope)
	if err != nil {
		return nil, err
	}
	crowd := make([]actor.Actor, many)
	bend, _ := m.Clip("Bend")
	s.lookAt(gridBounds(columns))
	return func() error {
		if err := spawn(s.scope, m, crowd, few, columns); err != nil {
			return err
		}
		for i, a := range crowd {
			a.Pose(actor.Track{Clip: bend, Seconds: float64(i) / many, Weight: 1})
		}
		if err := s.draw(); err != nil {
			return err
		}
		for _, a := range crowd[few:] {
			a.Release()
		}
		return s.draw()
	}, spawn(s.scope, m, crowd[:few], 0, columns)
}

// A performer is a character with a prop on its last joint.
type performer struct{ body, prop actor.Actor }

func (p *performer) replace(scope vkmem.Scope, body, prop model.Model, at mgl32.Mat4) (err error) {
	p.body.Release()
	p.prop.Release()
	if p.body, err = actor.New(scope, body, at); err != nil {
		return err
	}
	if p.prop, err = actor.New(scope, prop, mgl32.Ident4()); err != nil {
		return err
	}
	hand, _ := body.Joint("joint1")
	return p.prop.Attach(p.body, hand)
}

func blendClips(s *fixture) (round, error) {
	const columns, stepSeconds = 3, 1.0 / 30
	body, err := character().load(s.scope)
	if err != nil {
		return nil, err
	}
	prop, err := newSign(s.scope)
	troupe := make([]performer, columns*columns)
	for i := 0; i < len(troupe) && err == nil; i++ {
		err = troupe[i].replace(s.scope, body, prop, onGrid(i, columns, 0))
	}
	bend, _ := body.Clip("Bend")
	twist, _ := body.Clip("Twist")
	s.lookAt(gridBounds(columns))
	n := 0
	return func() error {
		n++
		for i, p := range troupe {
			seconds, share := float64(n+i)*stepSeconds, float32(1+(n+i)%9)/10
			p.body.Pose(
				actor.Track{Clip: bend, Seconds: seconds, Weight: share, Loop: true},
				actor.Track{Clip: twist, Seconds: seconds, Weight: 1 - share, Loop: true})
		}
		if err := s.draw(); err != nil {
			return err
		}
		i := n % len(troupe)
		if err := troupe[i].replace(s.scope, body, prop, onGrid(i, columns, 0)); err != nil {
			return err
		}
		troupe[i].body.Pose(actor.Track{Clip: bend, Weight: 1})
		return nil
	}, err
}
