package main

import (
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const crowdJoints = 32

func buildCrowd(_ *render3d.Renderer, scope vkmem.Scope, count int, _ *render3d.Frame) (func(int) error, error) {
	figure, err := model.Load(scope, fstest.MapFS{"figure.glb": {Data: gltfbuild.Character(crowdJoints, 64)}}, "figure.glb")
	if err != nil {
		return nil, err
	}
	bend, _ := figure.Clip("Bend")
	twist, _ := figure.Clip("Twist")
	g, actors := newGrid(count, 150), make([]actor.Actor, count)
	_, x, y := g.pose(0)
	for i := 0; i < count && err == nil; i++ {
		at := mgl32.Translate3D(x+g.spacing*float32(i%g.columns), y+g.spacing*(float32(i/g.columns)-0.5), 0)
		actors[i], err = actor.New(scope, figure, at.Mul4(mgl32.Scale3D(0.4*g.spacing, 0.4*g.spacing, 0.4*g.spacing)))
	}
	return func(frame int) error {
		for i, a := range actors {
			seconds := float64(frame)/60 + 0.37*float64(i)
			share := float32(0.5 + 0.4*math.Sin(seconds))
			a.Pose(
				actor.Track{Clip: bend, Seconds: seconds, Weight: share, Loop: true},
				actor.Track{Clip: twist, Seconds: 1.3 * seconds, Weight: 1 - share, Loop: true},
			)
		}
		return nil
	}, err
}
