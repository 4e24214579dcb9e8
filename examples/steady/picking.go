package main

import (
	"context"
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func castRays(s *fixture) (round, error) {
	doc, err := model.Loader{Pickable: true}.Decode(context.Background(), fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(4, 4)}}, "reed.glb")
	var near []actor.Actor
	return func() error {
		scope := s.renderer.NewScope("picking")
		defer scope.Release()
		whole, err := model.Upload(scope, doc)
		if err != nil {
			return err
		}
		body, _ := whole.Joint("body")
		piece, err := model.NewSubtree(scope, "piece", whole, body)
		if err != nil {
			return err
		}
		reed, err := actor.New(scope, piece, mgl32.Ident4())
		_, unread := piece.Geometry(0)
		whole.Release()
		if err := errors.Join(err, unread, s.draw()); err != nil {
			return err
		}
		bend, _ := piece.Clip("Bend")
		reed.Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
		hit, _ := s.renderer.CastRay(render3d.Ray{Origin: mgl32.Vec3{0, 0.1, 5}, Direction: mgl32.Vec3{0, 0, -1}})
		if near = s.renderer.AppendActorsInSphere(near[:0], hit.Position, 1, 0); hit.Actor != reed || len(near) != 1 {
			return fmt.Errorf("the ray hit %v, with %d actors near it", hit.Actor, len(near))
		}
		return nil
	}, err
}
