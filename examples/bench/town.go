package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A town is a square of plots, each with a house. A design is a mesh in a material.
const (
	townMeshes    = 500
	townMaterials = 200
	townDesigns   = 2000
	plotMetres    = 5
)

// townFrame is a sunny day with three cascades of shadows.
func townFrame() render3d.Frame {
	frame := cubeFrame()
	frame.Camera.Near, frame.Camera.Far = 1.5, 300
	frame.Background = mgl32.Vec3{0.4, 0.6, 0.9}
	frame.Sun.Towards = mgl32.Vec3{-0.3, 0.8, 0.5}
	frame.Sun.Shadows = render3d.Shadows{Distance: 150, Cascades: 3, Resolution: 1024}
	grey := mgl32.Vec3{0.2, 0.2, 0.2}
	frame.Sky = render3d.Sky{Zenith: grey, Horizon: grey, Ground: grey}
	return frame
}

// houseSize is the extent of a design's mesh.
func houseSize(design int) mgl32.Vec3 {
	m := design % townMeshes
	return mgl32.Vec3{0.2 * float32(m%10), 0.7 * float32(m/50), 0.4 * float32(m/10%5)}.Add(mgl32.Vec3{1.5, 1.5, 1.5})
}

// newWallMaterial makes the kth material of the town: a colour of its own, with four rows of darker windows.
func newWallMaterial(scope vkmem.Scope, k int) (model.Material, error) {
	const side = 32
	wall := color.NRGBA{uint8(120 + 37*k%127), uint8(120 + 59*k%113), uint8(120 + 83*k%101), 255}
	window := color.NRGBA{wall.R / 2, wall.G / 2, wall.B / 2, 255}
	inWindow := func(texel int) bool { return texel%8 >= 2 && texel%8 <= 5 }
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			if picture.SetNRGBA(x, y, wall); inWindow(x) && inWindow(y) {
				picture.SetNRGBA(x, y, window)
			}
		}
	}
	texture, err := tex.New(scope, tex.Pixels{Width: side, Height: side, Data: picture.Pix}, tex.Config{Name: "wall", Space: tex.SRGB})
	if err != nil {
		return model.Material{}, err
	}
	return model.NewMaterial(scope, model.MaterialConfig{Name: "wall", BaseColorMap: texture})
}

func newDesigns(scope vkmem.Scope) (designs []model.Model, err error) {
	materials, meshes, designs := make([]model.Material, townMaterials), make([]model.Mesh, townMeshes), make([]model.Model, townDesigns)
	for k := 0; k < len(materials) && err == nil; k++ {
		materials[k], err = newWallMaterial(scope, k)
	}
	for m := 0; m < len(meshes) && err == nil; m++ {
		meshes[m], err = model.NewMesh(scope, "house", model.Box(houseSize(m).Elem()))
	}
	for d := 0; d < len(designs) && err == nil; d++ {
		m, repeat := d%townMeshes, d/townMeshes
		designs[d], err = model.New(scope, "house", model.Part{Mesh: meshes[m], Material: materials[(7*m+53*repeat)%townMaterials]})
	}
	return designs, err
}

// buildTown places count houses, of which every tenth moves, under a camera that circles the centre.
func buildTown(_ *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	designs, err := newDesigns(scope)
	if err != nil {
		return nil, err
	}
	var (
		side   = int(math.Ceil(math.Sqrt(float64(count))))
		corner = -plotMetres * float32(side-1) / 2
		moving []actor.Actor
		plots  []mgl32.Vec3 // of those that move
	)
	for i := range count {
		design := (611*(i%side) + 1283*(i/side)) % townDesigns
		plot := mgl32.Vec3{corner + plotMetres*float32(i%side), houseSize(design).Y() / 2, corner + plotMetres*float32(i/side)}
		house, err := actor.New(scope, designs[design], mgl32.Translate3D(plot.Elem()))
		if err != nil {
			return nil, err
		}
		if i%10 == 0 {
			moving, plots = append(moving, house), append(plots, plot)
		}
	}
	width := plotMetres * float32(side)
	ground, err := shape(scope, model.Quad(width, width), model.MaterialConfig{Name: "ground", BaseColor: mgl32.Vec4{0.3, 0.35, 0.25, 1}, NoShadows: true})
	if err == nil {
		_, err = actor.New(scope, ground, mgl32.HomogRotate3DX(-math.Pi/2))
	}

	*frame = townFrame()
	transforms := make([]mgl32.Mat4, len(moving))
	return func(f int) error {
		sin, cos := sincos(0.1 * float64(f))
		turn := mgl32.HomogRotate3DY(0.6 + 0.02*float32(f))
		for i := range plots {
			t, plot := &transforms[i], &plots[i]
			*t = turn
			t[12], t[13], t[14] = plot[0]+sin/2, plot[1], plot[2]+cos/2
		}
		actor.SetTransforms(moving, transforms)
		sin, cos = sincos(0.005 * float64(f))
		frame.Camera.Position, frame.Camera.Direction = mgl32.Vec3{50 * sin, 12, 50 * cos}, mgl32.Vec3{cos, -0.25, -sin}
		return nil
	}, err
}

func sincos(radians float64) (sin, cos float32) {
	s, c := math.Sincos(radians)
	return float32(s), float32(c)
}
