package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// cubeFrame lights a matte surface as 0.1 + max(n·L, 0).
func cubeFrame() render3d.Frame {
	ambient := mgl32.Vec3{0.1, 0.1, 0.1}
	return render3d.Frame{
		Camera:  render3d.Camera{Position: mgl32.Vec3{0, 0, 84}, FovDegrees: 60, Near: 1, Far: 200},
		Sun:     render3d.Sun{Towards: mgl32.Vec3{0.3, 0.5, 0.8}, Color: mgl32.Vec3{1, 1, 1}, Lux: math.Pi},
		Sky:     render3d.Sky{Zenith: ambient, Horizon: ambient, Ground: ambient},
		ToneMap: render3d.NoToneMap,
	}
}

// A grid lays things out in rows, in a rectangle of 16 by 9 around the origin.
type grid struct {
	columns, rows int
	spacing       float32
}

func newGrid(count int, width float64) grid {
	columns := int(math.Ceil(math.Sqrt(float64(count) * 16 / 9)))
	return grid{columns, (count + columns - 1) / columns, float32(width / float64(columns))}
}

// pose returns the turn that all cubes share in a frame, and where the first one is.
func (g grid) pose(frame int) (turn mgl32.Mat4, x, y float32) {
	sin, cos := math.Sincos(0.1 * float64(frame))
	turn = mgl32.HomogRotate3D(0.6+0.02*float32(frame), mgl32.Vec3{1, 1, 0}.Normalize())
	return turn, g.spacing * (0.25*float32(sin) - float32(g.columns-1)/2), g.spacing * (0.25*float32(cos) - float32(g.rows-1)/2)
}

func shape(scope vkmem.Scope, g model.Geometry, config model.MaterialConfig) (model.Model, error) {
	mesh, err := model.NewMesh(scope, config.Name, g)
	if err != nil {
		return model.Model{}, err
	}
	material, err := model.NewMaterial(scope, config)
	if err != nil {
		return model.Model{}, err
	}
	return model.New(scope, config.Name, model.Part{Mesh: mesh, Material: material})
}

// placeCubes makes the cubes as they are in frame 0.
func (g grid) placeCubes(scope vkmem.Scope, count int) ([]actor.Actor, error) {
	edge := min(1, 0.7*g.spacing)
	cube, err := shape(scope, model.Box(edge, edge, edge), model.MaterialConfig{Name: "cube", BaseColor: mgl32.Vec4{0.8, 0.5, 0.2, 1}})
	actors := make([]actor.Actor, count)
	transform, x, y := g.pose(0)
	for i := 0; i < count && err == nil; i++ {
		transform[12], transform[13] = x+g.spacing*float32(i%g.columns), y+g.spacing*float32(i/g.columns)
		actors[i], err = actor.New(scope, cube, transform)
	}
	return actors, err
}

func buildMoving(_ *render3d.Renderer, scope vkmem.Scope, count int, _ *render3d.Frame) (func(int) error, error) {
	g := newGrid(count, 160)
	actors, err := g.placeCubes(scope, count)
	transforms := make([]mgl32.Mat4, g.columns)
	return func(frame int) error {
		turn, x, y := g.pose(frame)
		for row := range g.rows {
			rowY := y + g.spacing*float32(row)
			for column := range transforms {
				t := &transforms[column]
				*t = turn
				t[12], t[13] = x+g.spacing*float32(column), rowY
			}
			actor.SetTransforms(actors[row*g.columns:], transforms)
		}
		return nil
	}, err
}

func buildStatic(_ *render3d.Renderer, scope vkmem.Scope, count int, _ *render3d.Frame) (func(int) error, error) {
	_, err := newGrid(count, 1600*math.Sqrt(float64(count)/100_000)).placeCubes(scope, count)
	return func(int) error { return nil }, err
}
