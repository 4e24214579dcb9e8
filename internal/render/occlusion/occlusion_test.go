package occlusion_test

import (
	_ "embed"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// compare draws a frame with occlusion culling and then without, and returns how many instances each drew.
func compare(t *testing.T, r *render3d.Renderer, f render3d.Frame) (with, without int) {
	t.Helper()
	culled := rendertest.Capture(t, r, &f)
	with, f.NoOcclusionCulling = r.Stats().Instances, true
	if whole := rendertest.Capture(t, r, &f); string(culled.Pix) != string(whole.Pix) {
		t.Fatalf("occlusion culling changed %d pixels, from %+v and %+v", culled.Differing(whole), f.Camera, f.Views)
	}
	return with, r.Stats().Instances
}

// A yard has small things all over it, and walls of every kind among them.
type yard struct {
	*rand.Rand
	walls, things []actor.Actor
	places        []mgl32.Mat4 // of the things
	rewritten     model.Mesh
	changing      model.Material
	figure        actor.Actor
	bend          model.Clip
}

func (y *yard) between(least, most float32) float32 { return least + (most-least)*y.Float32() }

func (y *yard) point(reach, height float32) mgl32.Vec3 {
	return mgl32.Vec3{y.between(-reach, reach), y.between(0, height), y.between(-reach, reach)}
}

// lattice is a crumpled sheet of side × side squares, of which some are missing.
func (y *yard) lattice(side uint32) (g model.Geometry) {
	for i := range (side + 1) * (side + 1) {
		g.Positions = append(g.Positions, mgl32.Vec3{float32(i%(side+1))/float32(side) - 0.5, float32(i/(side+1))/float32(side) - 0.5, y.between(0, 1)})
		if i%(side+1) < side && i/(side+1) < side && (i == 0 || y.IntN(8) > 0) {
			g.Indices = append(g.Indices, i, i+1, i+side+2, i, i+side+2, i+side+1)
		}
	}
	return g
}

func newYard(scope vkmem.Scope, seed uint64) *yard {
	y := &yard{Rand: rand.New(rand.NewPCG(seed, 1))}
	shape := func(g model.Geometry, config model.MaterialConfig) model.Model {
		return rendertest.Shape(scope, g, config)
	}
	ground := shape(model.Quad(200, 200), model.MaterialConfig{})
	rendertest.Must(actor.New(scope, ground, mgl32.HomogRotate3DX(-math.Pi/2)))

	// The small things are drawn last. Lavapipe takes a centroid from the samples that pass the depth test, so one
	// that was drawn before the wall that hides it could move the colour of a pixel at that wall's edge by a level.
	red, glass := model.MaterialConfig{BaseColor: rendertest.Red.Vec4(1), Order: 1}, model.MaterialConfig{BaseColor: mgl32.Vec4{0, 0.5, 1, 0.5}, Alpha: model.Blended}
	small := []model.Model{
		shape(model.Box(0.5, 0.5, 0.5), red), shape(model.Sphere(0.3, 4), red), shape(model.Box(0.4, 0.4, 0.4), glass),
		shape(model.Geometry{Topology: model.Lines, Positions: []mgl32.Vec3{{0, -0.2, 0}, {0, 0.2, 0}}}, red),
	}
	for i := range 400 {
		y.places = append(y.places, mgl32.Translate3D(y.point(20, 6).Elem()))
		y.things = append(y.things, rendertest.Must(actor.New(scope, small[i%len(small)], y.places[i])))
	}

	holed := rendertest.Must(tex.New(scope, tex.Pixels{Width: 2, Height: 1, Data: []byte{255, 255, 255, 255, 0, 0, 0, 0}}, tex.Config{Nearest: true, NoMips: true}))
	plain, quad := rendertest.Must(model.NewMaterial(scope, model.MaterialConfig{})), rendertest.Must(model.NewMesh(scope, "quad", model.Quad(1, 1)))
	y.rewritten, y.changing = rendertest.Must(model.NewMesh(scope, "lattice", y.lattice(3))), rendertest.Must(model.NewMaterial(scope, model.MaterialConfig{}))
	box, card := shape(model.Box(1, 1, 1), model.MaterialConfig{}), shape(model.Quad(1, 1), model.MaterialConfig{})
	column := rendertest.Must(model.Load(scope, fstest.MapFS{"c.glb": {Data: gltfbuild.Character(4, 2)}}, "c.glb"))
	for _, m := range []model.Model{
		box, box, box, card,
		shape(model.Quad(1, 1), model.MaterialConfig{DoubleSided: true}),
		shape(model.Sphere(0.5, 6), model.MaterialConfig{}),
		shape(model.Quad(1, 1), model.MaterialConfig{BaseColorMap: holed, Alpha: model.Masked, DoubleSided: true}),
		shape(model.Box(1, 1, 1), glass),
		rendertest.Must(model.New(scope, "rewritten", model.Part{Mesh: y.rewritten, Material: plain})),
		rendertest.Must(model.New(scope, "changing", model.Part{Mesh: quad, Material: y.changing})),
		rendertest.Must(model.New(scope, "mirrored", model.Part{Mesh: quad, Material: plain, Transform: mgl32.Translate3D(0.3, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 1))})),
		rendertest.Must(model.NewLevels(scope, "levels", model.Level{Model: box, UpTo: 12})),
		column,
	} {
		y.walls = append(y.walls, rendertest.Place(scope, m, 0, 0, 0))
	}
	y.figure = y.walls[len(y.walls)-1]
	y.bend, _ = column.Clip("Bend")
	return y
}

// change moves the walls, and changes what they are.
func (y *yard) change(t *testing.T) {
	for _, wall := range y.walls {
		size := mgl32.Scale3D(y.between(4, 16)*float32(1-2*y.IntN(2)), y.between(4, 12), y.between(0.1, 2))
		wall.SetTransform(mgl32.Translate3D(y.point(12, 4).Elem()).Mul4(mgl32.HomogRotate3DY(y.between(0, 7))).Mul4(mgl32.HomogRotate3DX(y.between(-0.3, 0.3))).Mul4(size))
		wall.SetHidden(y.IntN(6) == 0)
		wall.SetMask([]uint32{1, 2, 3, 3}[y.IntN(4)])
	}
	// The first things move in every frame, and so leave the tree.
	for i := range y.places[:200] {
		y.places[i][12] += y.between(-0.3, 0.3)
	}
	actor.SetTransforms(y.things[:200], y.places[:200])
	y.figure.Pose(actor.Track{Clip: y.bend, Seconds: y.Float64(), Weight: 1})
	rendertest.Check(t, y.rewritten.Rewrite(y.lattice(1+y.Uint32N(5))))
	config := model.MaterialConfig{BaseColor: mgl32.Vec4{0, 1, 0, 0.3}, Alpha: []model.AlphaMode{model.Opaque, model.Masked, model.Blended}[y.IntN(3)]}
	rendertest.Check(t, y.changing.Update(config))
	override := model.Material{}
	if y.IntN(2) == 0 {
		override = y.changing
	}
	rendertest.Check(t, y.walls[0].SetMaterial(override))
}

// camera cuts to anywhere, or steps on from the last one.
func (y *yard) camera(last render3d.Camera) render3d.Camera {
	if y.IntN(3) == 0 {
		last.Position = last.Position.Add(y.point(0.5, 0.2))
		return last
	}
	c := render3d.Camera{Position: y.point(16, 6), FovDegrees: y.between(30, 110), Near: y.between(0.05, 3), Far: float32(40 * y.IntN(2))}
	if c.Direction = y.point(5, 3).Sub(c.Position); y.IntN(5) == 0 {
		c.OrthoHeight = y.between(5, 20)
	}
	return c
}

func TestThePictureIsTheSameWithoutOcclusionCulling(t *testing.T) {
	for _, samples := range []int{1, 4} {
		r := rendertest.Open(t, render3d.Config{Width: 200, Height: 120, Samples: samples})
		y, f := newYard(r.Root(), uint64(samples)), render3d.Daylight()
		for _, thing := range y.things {
			thing.SetMask(3)
		}
		var drawn, all int
		for round := range 20 + rendertest.Count(1000) {
			y.change(t)
			f.Camera, f.Views = y.camera(f.Camera), nil
			if round%4 == 0 {
				f.Views = []render3d.View{{Camera: f.Camera, Area: image.Rect(0, 0, 90, 120)}, {Camera: y.camera(f.Camera), Area: image.Rect(90, 0, 200, 120), Mask: 2}}
			}
			f.Sun.Towards, f.Sun.Shadows = y.point(1, 1), render3d.Shadows{Distance: y.between(15, 50), Cascades: 1 + y.IntN(3), Resolution: 256}
			with, without := compare(t, r, f)
			drawn, all = drawn+with, all+without
		}
		if t.Logf("with %d samples, %d of %d instances were drawn", samples, drawn, all); drawn > all*9/10 {
			t.Error("hardly anything was culled")
		}
	}
}

// street has 300 boxes behind a wall that fills the view of the frame that it returns.
func street(r *render3d.Renderer, wall model.Model) (actor.Actor, render3d.Frame) {
	box := rendertest.Shape(r.Root(), model.Box(1, 1, 1), model.MaterialConfig{BaseColor: rendertest.Red.Vec4(1)})
	for i := range 300 {
		rendertest.Place(r.Root(), box, float32(i%15-7), 0, -30-2*float32(i/15))
	}
	f := render3d.Daylight()
	f.Camera = render3d.Camera{}
	return rendertest.Place(r.Root(), wall, 0, 0, -5), f
}

func TestAWallHidesWhatIsBehindItAndItsShadows(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	wall, f := street(r, rendertest.Shape(r.Root(), model.Box(20, 20, 1), model.MaterialConfig{NoShadows: true}))
	f.Sun.Shadows = render3d.Shadows{Distance: 100, Resolution: 512}
	f.Sun.Towards = mgl32.Vec3{0.3, 1, 0.2}
	if with, without := compare(t, r, f); with != 1 || without < 601 {
		t.Errorf("%d instances were drawn, and %d without occlusion culling; want only the wall", with, without)
	}
	alloctest.None(t, 5, 20, func() { rendertest.Check(t, r.Render(&f)) })

	// A gap far narrower than a cell of the buffer still shows what is behind it.
	wall.SetTransform(mgl32.Translate3D(-10.05, 0, -5))
	rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Box(20, 20, 1), model.MaterialConfig{}), 10.05, 0, -5)
	if with, without := compare(t, r, f); with < 20 || with > without*2/3 {
		t.Errorf("%d of %d instances were drawn for a narrow gap", with, without)
	}
}

func TestALoadedMeshHidesThings(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	const file = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}], "buffers": [{"uri": "wall.bin", "byteLength": 60}],
		"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-9, -9, 0], "max": [9, 9, 0]},
			{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}]}`
	data := append(gltfbuild.Bytes[float32](-9, -9, 0, 9, -9, 0, 9, 9, 0, -9, 9, 0), gltfbuild.Bytes[uint16](0, 1, 2, 0, 2, 3)...)
	_, f := street(r, rendertest.Must(model.Load(r.Root(), fstest.MapFS{"wall.gltf": {Data: []byte(file)}, "wall.bin": {Data: data}}, "wall.gltf")))
	if with, without := compare(t, r, f); with != 1 || without != 301 {
		t.Errorf("%d of %d instances were drawn, want 1 of 301", with, without)
	}
}

//go:embed testdata/ontop.frag.spv
var onTop []byte

func TestAShaderThatSetsItsDepthShowsThroughAWall(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	_, f := street(r, rendertest.Shape(r.Root(), model.Box(20, 20, 1), model.MaterialConfig{}))
	scope := r.NewScope("marker")
	config := model.MaterialConfig{Shader: rendertest.Must(model.NewShader(scope, model.ShaderConfig{Fragment: onTop}))}
	rendertest.Place(scope, rendertest.Shape(scope, model.Quad(2, 2), config), 0, 0, -20)
	compare(t, r, f)
	scope.Release()
	if with, _ := compare(t, r, f); with != 1 {
		t.Errorf("%d instances were drawn once the shader had gone, want 1", with)
	}
}
