package actor_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

var (
	black, white     = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
)

func load(scope vkmem.Scope, glb []byte) model.Model {
	return rt.Must(model.Load(scope, fstest.MapFS{"test.glb": {Data: glb}}, "test.glb"))
}

// tile is an unlit square that covers 8×8 pixels of a flat frame.
func tile(scope vkmem.Scope, color mgl32.Vec3) model.Model {
	return rt.Shape(scope, model.Quad(0.25, 0.25), model.MaterialConfig{Unlit: true, BaseColor: color.Vec4(1)})
}

// wantTile checks that a tile is centred on a point, and that nothing else has its colour.
func wantTile(t *testing.T, p rt.Picture, x, y float32, color mgl32.Vec3) {
	t.Helper()
	column, row := int(32+32*x), int(32-32*y)
	p.Want(column-4, row-4, color)
	p.Want(column+3, row+3, color)
	if n := p.Count(color); n != 64 {
		t.Errorf("%d pixels show %v", n, color)
	}
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func position(m mgl32.Mat4) mgl32.Vec3 { return m.Col(3).Vec3() }

// subtests returns a function that runs a test in a scope of its own.
func subtests(t *testing.T, r *render3d.Renderer) func(string, func(*testing.T, vkmem.Scope)) {
	return func(name string, test func(*testing.T, vkmem.Scope)) {
		t.Run(name, func(t *testing.T) {
			scope := r.NewScope(name)
			defer scope.Release()
			test(t, scope)
		})
	}
}

func flat(t *testing.T, r *render3d.Renderer) rt.Picture {
	t.Helper()
	return rt.Capture(t, r, new(rt.Flat()))
}

func TestSettersChangeOnlyTheirActor(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	run := subtests(t, r)
	run("moving into view and out", func(t *testing.T, scope vkmem.Scope) {
		gone := rt.Place(scope, tile(scope, blue), 0, 0, 0)
		actors := []actor.Actor{rt.Place(scope, tile(scope, red), 500, 0, 0), gone, rt.Place(scope, tile(scope, green), 0, 0, 0)}
		gone.Release()
		wantTile(t, flat(t, r), 0, 0, green)
		if r.Stats().Instances != 1 {
			t.Errorf("%d instances were drawn", r.Stats().Instances)
		}
		actor.SetTransforms(actors, []mgl32.Mat4{mgl32.Translate3D(-0.5, 0.5, 0), {}, mgl32.Translate3D(0.5, -0.25, 0), {}})
		p := flat(t, r)
		wantTile(t, p, -0.5, 0.5, red)
		wantTile(t, p, 0.5, -0.25, green)
		least, most := actors[2].Bounds()
		wantNear(t, "the least corner", least, mgl32.Vec3{0.375, -0.375, 0})
		wantNear(t, "the most", most, mgl32.Vec3{0.625, -0.125, 0})
	})
	run("a transform that is not finite hides one actor until it is mended", func(t *testing.T, scope vkmem.Scope) {
		rt.Place(scope, tile(scope, green), 0.5, 0, 0)
		lost := rt.Place(scope, tile(scope, red), 0, 0, 0)
		for _, bad := range []float64{math.NaN(), math.Inf(1)} {
			for _, m := range []mgl32.Mat4{mgl32.Translate3D(float32(bad), 0, 0), mgl32.Scale3D(float32(bad), 1, 1)} {
				lost.SetTransform(m)
				p := flat(t, r)
				if wantTile(t, p, 0.5, 0, green); p.Count(red) > 0 {
					t.Errorf("it is drawn at %v", m)
				}
			}
		}
		lost.SetTransform(mgl32.Ident4())
		wantTile(t, flat(t, r), 0, 0, red)
	})
	run("tint, which a successor does not inherit", func(t *testing.T, scope vkmem.Scope) {
		m := tile(scope, mgl32.Vec3{1, 0.5, 1})
		tinted := rt.Place(scope, m, -0.5, 0, 0)
		rt.Place(scope, m, 0.5, 0, 0)
		tinted.SetTint(mgl32.Vec4{0.25, 2, 0, 1})
		p := flat(t, r)
		wantTile(t, p, -0.5, 0, mgl32.Vec3{0.25, 1, 0})
		wantTile(t, p, 0.5, 0, mgl32.Vec3{1, 0.5, 1})
		tinted.SetHidden(true)
		tinted.SetMask(2)
		tinted.Release()
		rt.Place(scope, m, -0.5, 0, 0)
		flat(t, r).Want(16, 32, mgl32.Vec3{1, 0.5, 1})
	})
	run("a tint's alpha fades a blended material", func(t *testing.T, scope vkmem.Scope) {
		ghost := rt.Shape(scope, model.Quad(2, 2), model.MaterialConfig{Unlit: true, Alpha: model.Blended})
		rt.Place(scope, ghost, 0, 0, 0).SetTint(mgl32.Vec4{1, 0, 0, 0.25})
		flat(t, r).Want(32, 32, red.Mul(0.25))
	})
	run("a material in place of the model's", func(t *testing.T, scope vkmem.Scope) {
		m := tile(scope, red)
		chosen := rt.Place(scope, m, -0.5, 0, 0)
		rt.Place(scope, m, 0.5, 0, 0)
		records := len(scope.Records())
		paint := rt.Must(model.NewMaterial(scope, model.MaterialConfig{Name: "paint", Unlit: true}))
		chosen.SetTint(green.Vec4(1))
		rt.Check(t, chosen.SetMaterial(paint))
		paint.Release()
		p := flat(t, r)
		wantTile(t, p, -0.5, 0, green)
		wantTile(t, p, 0.5, 0, red)
		chosen.SetTint(white.Vec4(1))
		rt.Check(t, chosen.SetMaterial(model.Material{}))
		if flat(t, r).Want(16, 32, red); len(scope.Records()) != records {
			t.Errorf("the scope holds %v", scope.Records())
		}
	})
}

// A symmetrical box looks the same however it is mirrored, so each picture must equal the plain one.
func TestMirroredActorsAreSolidAndLitAndCastShadows(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0.5, 1}, Color: white, Lux: 3, Shadows: render3d.Shadows{Distance: 30, Cascades: 1, Resolution: 1024}}
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(4, 4), model.MaterialConfig{}), 0, 0, -1.2)

	// box loads a box beneath nodes that each have one of the given scales.
	box := func(scales ...mgl32.Vec3) model.Model {
		var f gltfbuild.File
		g := model.Box(0.3, 0.3, 0.3)
		floats := func(vectors []mgl32.Vec3) int {
			var numbers []float32
			for _, v := range vectors {
				numbers = append(numbers, v[:]...)
			}
			return f.AddFloats("VEC3", numbers...)
		}
		node := f.AddNode(gltfbuild.Node{Name: "root"})
		for _, scale := range scales {
			node = f.AddChild(node, gltfbuild.Node{Scale: scale})
		}
		f.Nodes[node].Mesh = new(f.AddMesh(gltfbuild.Primitive{
			Attributes: gltfbuild.Attributes{"POSITION": floats(g.Positions), "NORMAL": floats(g.Normals)},
			Indices:    new(f.AddIndices(g.Indices...)), Material: new(f.AddMaterial(gltfbuild.Matte(1, 0, 0))),
		}))
		return load(r.Root(), f.GLB())
	}
	flipX, flipZ := mgl32.Vec3{-1, 1, 1}, mgl32.Vec3{1, 1, -1}
	place := func(i int, scale mgl32.Vec3) mgl32.Mat4 {
		return mgl32.Translate3D(0.6*float32(i-1), 0.4, 0).Mul4(mgl32.HomogRotate3D(0.6, mgl32.Vec3{0.6, 0.8, 0})).Mul4(mgl32.Scale3D(scale.Elem()))
	}
	trio := func(scope vkmem.Scope, m model.Model, scales ...mgl32.Vec3) (actors []actor.Actor) {
		for i, scale := range scales {
			actors = append(actors, rt.Must(actor.New(scope, m, place(i, scale))))
		}
		return actors
	}
	plain, first := box(), r.NewScope("plain")
	trio(first, plain, white, white, white)
	want := rt.Capture(t, r, &frame)
	first.Release()
	for _, x := range []int{13, 32, 51} {
		if body, shadow, floor := want.RGBAAt(x, 19), want.RGBAAt(x, 38), want.RGBAAt(x, 58); body.R < 100 || body.G > 60 || shadow.R > 20 || floor.G < 200 {
			t.Fatalf("the plain box is %v, its shadow %v and the floor %v", body, shadow, floor)
		}
	}
	wantSame := func(t *testing.T) {
		t.Helper()
		if n := rt.Capture(t, r, &frame).Differing(want); n > 3 { // a pixel on an edge can round either way
			t.Errorf("%d pixels differ", n)
		}
	}

	run := subtests(t, r)
	for name, m := range map[string]model.Model{"plain": plain, "mirrored in its file": box(flipZ), "mirrored twice in its file": box(flipX, flipZ)} {
		run(name, func(t *testing.T, scope vkmem.Scope) {
			actors := trio(scope, m, white, flipX, mgl32.Vec3{-1, -1, 1})
			wantSame(t)
			actors[0].SetTransform(place(0, flipZ))
			actors[1].SetTransform(place(1, white))
			wantSame(t)
			actors[2].SetOverride(joint(m, "root"), actor.Override{Scale: &flipX})
			wantSame(t)
		})
	}
	run("mirrored through what it is attached to", func(t *testing.T, scope vkmem.Scope) {
		for i, parent := range trio(scope, plain, white, flipX, flipZ) {
			parent.SetHidden(true)
			child := rt.Place(scope, plain, 0, 0, 0)
			rt.Check(t, child.Attach(parent, 0))
			child.SetTransform(mgl32.Scale3D([]float32{1, 1, -1}[i], 1, 1))
		}
		wantSame(t)
	})
}

func TestAFilesLightsFollowTheirActor(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
	// Light of E lux gives this white matte surface about 0.97·E/π, seen from above.
	const lux = 0.3 * math.Pi / 0.97
	run := subtests(t, r)
	for name, c := range map[string]struct {
		light        gltfbuild.Light
		under, aside mgl32.Vec3 // 0.5 m below the light, and 0.5 m to the side of that
	}{
		"point":       {gltfbuild.Light{Type: "point", Color: red, Intensity: new(float32(lux / 4))}, red.Mul(0.3), red.Mul(0.3 * 0.354)},
		"short range": {gltfbuild.Light{Type: "point", Color: red, Intensity: new(float32(lux / 4)), Range: 0.7}, red.Mul(0.3 * 0.74), black},
		"spot": {
			gltfbuild.Light{Type: "spot", Color: green, Intensity: new(float32(lux / 4)), Spot: &gltfbuild.Spot{InnerRadians: 0.3, OuterRadians: 0.6}},
			green.Mul(0.3), black,
		},
		"directional": {gltfbuild.Light{Type: "directional", Intensity: new(float32(lux))}, white.Mul(0.3), white.Mul(0.3)},
	} {
		run(name, func(t *testing.T, scope vkmem.Scope) {
			var f gltfbuild.File
			f.AddLight(c.light, gltfbuild.Node{Translation: mgl32.Vec3{0, 0, 0.5}})
			lamp := rt.Place(scope, load(scope, f.GLB()), -15.5/32, -0.5/32, 0)
			frame := rt.Flat()
			frame.Lights = lamp.AppendLights(nil)
			p := rt.Capture(t, r, &frame)
			p.Want(16, 32, c.under)
			p.Want(32, 32, c.aside)
			if lamp.SetHidden(true); len(lamp.AppendLights(nil)) > 0 {
				t.Error("a hidden actor has lights")
			}
		})
	}
}
