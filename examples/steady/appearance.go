package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func markActors(s *fixture) (round, error) {
	crate, err := newShape(s.scope, model.Box(1, 1, 1), model.MaterialConfig{Name: "crate"})
	s.frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 12}}
	return func() (err error) {
		scope := s.renderer.NewScope("crates")
		defer scope.Release()
		var crates [40]actor.Actor
		for i := range crates {
			if crates[i], err = actor.New(scope, crate, mgl32.Translate3D(float32(i%8)-4, float32(i/8)-2, -float32(i%3))); err != nil {
				return err
			}
		}
		for step := range 2 {
			for i, a := range crates {
				share := float32((i+step)%4) / 3
				a.SetFlash(mgl32.Vec3{share, 0, 0})
				a.SetOpacity(1 - share)
				a.SetOutline(actor.Outline{Color: mgl32.Vec3{1, share, 0}, Width: 3 * share, Silhouette: mgl32.Vec4{0, 0, 1, share}})
			}
			if err := s.draw(); err != nil {
				return err
			}
		}
		return nil
	}, err
}
