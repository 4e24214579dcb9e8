package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// buildWall is the town seen from a crossing near its centre. A wall hides the left nine tenths of
// the view, and a street runs away in the rest.
func buildWall(r *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	stepTown, err := buildTown(r, scope, count, frame)
	if err != nil {
		return nil, err
	}
	const width, height, thickness, distance, turn = 6, 4, 0.2, 1, 0.74
	var (
		side     = int(math.Ceil(math.Sqrt(float64(count))))
		crossing = plotMetres * float32(side%2) / 2
		standing = mgl32.Translate3D(crossing, 0, crossing).Mul4(mgl32.HomogRotate3DY(turn))
		edge     = float32(0.8 * distance * math.Tan(math.Pi/6) * 16 / 9)
	)
	wall, err := shape(scope, model.Box(width, height, thickness), model.MaterialConfig{Name: "wall", BaseColor: mgl32.Vec4{0.6, 0.3, 0.2, 1}})
	if err == nil {
		_, err = actor.New(scope, wall, standing.Mul4(mgl32.Translate3D(edge-width/2, height/2, -distance-thickness/2)))
	}
	frame.Camera.Near = 0.5
	return func(f int) error {
		err := stepTown(f)
		sin, _ := sincos(0.1 * float64(f))
		frame.Camera.Position = mgl32.TransformCoordinate(mgl32.Vec3{0.02 * sin, 1.7, 0}, standing)
		frame.Camera.Direction = standing.Col(2).Vec3().Mul(-1)
		return err
	}, err
}

// buildUnculledWall is buildWall without occlusion culling.
func buildUnculledWall(r *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	step, err := buildWall(r, scope, count, frame)
	frame.NoOcclusionCulling = true
	return step, err
}
