package main

import (
	"errors"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func recordVideo(s *fixture) (round, error) {
	if _, err := s.placeSign(); err != nil {
		return nil, err
	}
	video, err := render3d.NewReadback(s.scope, render3d.ReadbackConfig{Name: "video"})
	var picture, still render3d.Picture
	views := []render3d.View{{Camera: s.frame.Camera}}
	// film draws a frame, and takes the pictures that have arrived.
	film := func() error {
		err := errors.Join(video.Request(0), s.draw())
		for more := err == nil; more; {
			more, err = video.Receive(&picture)
		}
		return err
	}
	return func() error {
		target, err := tex.NewTargetWith(s.scope, tex.TargetConfig{Name: "monitor", Width: sidePixels, Height: sidePixels, HDR: true, Mips: true})
		if err != nil {
			return err
		}
		defer target.Release()
		shot, err := render3d.NewReadback(s.scope, render3d.ReadbackConfig{Name: "still", Source: target, Buffers: 1})
		if err != nil {
			return err
		}
		defer shot.Release()
		views[0].Target, s.frame.Views = target, views
		err = errors.Join(shot.Request(0), film())
		s.frame.Views = nil
		if err := errors.Join(err, film(), film()); err != nil {
			return err
		}
		if ok, err := shot.Receive(&still); !ok {
			return errors.Join(errors.New("the target's picture had not come two frames later"), err)
		}
		return nil
	}, err
}
