package main

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
)

func decodeDocument(s *set) (round, error) {
	return func() error {
		_, err := s.model.decode(context.Background())
		return err
	}, nil
}

func reloadModel(s *set) (round, error) {
	return func() error {
		m, err := s.model.load(s.scope)
		if err != nil {
			return err
		}
		defer m.Release()
		a, err := actor.New(s.scope, m, mgl32.Ident4())
		if err != nil {
			return err
		}
		defer a.Release()
		if clips := m.Clips(); len(clips) > 0 {
			a.Pose(actor.Track{Clip: clips[0], Seconds: clips[0].Seconds() / 2, Weight: 1})
		}
		s.lookAt(m.Bounds())
		return s.draw()
	}, nil
}
