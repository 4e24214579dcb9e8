package stream_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	r := must(render3d.New(render3d.Config{Width: 160, Height: 90}))
	defer r.Close()
	level := r.NewScope("moor")
	defer level.Release()

	height := func(x, z float64) float32 { return float32(4 * math.Sin(x/20) * math.Cos(z/30)) }
	stone := must(model.NewMaterial(level, model.MaterialConfig{BaseColor: mgl32.Vec4{0.3, 0.3, 0.3, 1}}))
	rock := must(model.New(level, "rock", model.Part{Mesh: must(model.NewMesh(level, "rock", model.Sphere(0.5, 3))), Material: stone}))

	ground := must(stream.NewTerrain(level, stream.TerrainConfig{
		Material: must(model.NewMaterial(level, model.MaterialConfig{Terrain: true, BaseColor: mgl32.Vec4{0.1, 0.25, 0.05, 1}})),
		Radius:   500,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Samples) error {
			for i := range out.Heights {
				out.Heights[i] = height(out.At(i))
			}
			return nil
		},
	}))
	rocks := must(stream.NewLayer(level, stream.Config{
		Models: []model.Model{rock}, CellSize: 32, Radius: 64, Fade: 16,
		Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
			// Seeding by the cell gives it the same rocks whenever the player comes back.
			random := rand.NewPCG(uint64(cell.X), uint64(cell.Z))
			next := rand.New(random).Float32
			cornerX, cornerZ := out.Corner()
			for range 50 {
				x, z := next()*out.Side(), next()*out.Side()
				out.Add(stream.Instance{Position: mgl32.Vec3{x, height(cornerX+float64(x), cornerZ+float64(z)), z}, Scale: 0.5 + next()})
			}
			return nil
		},
	}))

	// A game calls Update once a frame. Wait is for the loading screen.
	player, ctx := mgl32.Vec3{}, context.Background()
	frame := render3d.Daylight()
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 8, 12}, player)
	if err := errors.Join(ground.Update(player), rocks.Update(player), ground.Wait(ctx), rocks.Wait(ctx), r.Render(&frame)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(rocks.Stats().Instances, "rocks in", rocks.Stats().Drawn, "cells")
	// Output: 800 rocks in 16 cells
}
