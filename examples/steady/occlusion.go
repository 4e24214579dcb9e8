package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func raiseWall(s *fixture) (round, error) {
	if _, err := s.placeSign(); err != nil {
		return nil, err
	}
	material, err := model.NewMaterial(s.scope, model.MaterialConfig{Name: "wall"})
	s.frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 20}}
	small, large := model.Quad(1, 1), model.Box(20, 20, 1)
	return func() error {
		scope := s.renderer.NewScope("wall")
		defer scope.Release()
		mesh, err := model.NewMesh(scope, "wall", small)
		if err != nil {
			return err
		}
		wall, err := model.New(scope, "wall", model.Part{Mesh: mesh, Material: material})
		if err != nil {
			return err
		}
		_, err = actor.New(scope, wall, mgl32.Translate3D(0, 0, 15))
		if err := errors.Join(err, mesh.Rewrite(large), s.draw()); err != nil {
			return err
		}
		if s.renderer.Stats().Instances > 1 {
			return errors.New("the sign behind the wall was drawn")
		}
		return nil
	}, err
}
