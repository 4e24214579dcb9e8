package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

const (
	meadowRadius = 256
	meadowCell   = 16
	// A galloping horse, at 60 frames a second.
	metresPerFrame = 0.25
)

// buildFoliage keeps count blades of grass within the radius of a camera that never stops.
func buildFoliage(_ *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	up := mgl32.Vec3{0, 1, 0.2}.Normalize()
	blade, err := shape(scope,
		model.Geometry{Positions: []mgl32.Vec3{{-0.1, 0, 0}, {0.1, 0, 0}, {0, 0.8, 0.1}}, Normals: []mgl32.Vec3{up, up, up}},
		model.MaterialConfig{Name: "blade", BaseColor: mgl32.Vec4{0.2, 0.5, 0.1, 1}, DoubleSided: true})
	if err != nil {
		return nil, err
	}
	perCell := int(math.Ceil(float64(count) * meadowCell * meadowCell / (math.Pi * meadowRadius * meadowRadius)))
	meadow, err := stream.NewLayer(scope, stream.Config{
		Name: "meadow", Models: []model.Model{blade}, CellSize: meadowCell, Radius: meadowRadius, Sway: 0.05, Fade: 32,
		MaxChunks: 1200, MaxInstances: 1000 * perCell, MaxCellInstances: perCell,
		Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
			var random rand.PCG
			random.Seed(uint64(cell.X), uint64(cell.Z))
			next := func() float32 { return float32(random.Uint64()>>40) / (1 << 24) }
			for range perCell {
				out.Add(stream.Instance{
					Position: mgl32.Vec3{meadowCell * next(), 0, meadowCell * next()},
					Rotation: mgl32.Quat{W: next() - 0.5, V: mgl32.Vec3{0, next() - 0.5, 0}}, Scale: 0.6 + next(),
				})
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	frame.Wind = mgl32.Vec3{4, 0, 2}
	step := func(f int) error {
		frame.Seconds = float64(f) / 60
		frame.Camera = render3d.Camera{Position: mgl32.Vec3{metresPerFrame * float32(f), 6, 0}, Direction: mgl32.Vec3{1, -0.2, 0.3}, FovDegrees: 40}
		return meadow.Update(frame.Camera.Position)
	}
	if err := step(0); err != nil {
		return nil, err
	}
	return step, meadow.Wait(context.Background())
}
