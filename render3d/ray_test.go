package render3d_test

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

func pickableFile(scope vkmem.Scope, glb []byte) model.Model {
	return rt.Must(model.Loader{Pickable: true}.Load(scope, fstest.MapFS{"m.glb": {Data: glb}}, "m.glb"))
}

func pickableShape(scope vkmem.Scope, g model.Geometry) model.Model {
	g.Pickable = true
	return rt.Shape(scope, g, model.MaterialConfig{Unlit: true})
}

func pickableBytes(r *render3d.Renderer) int64 {
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	return s.Device.PickableBytes
}

// fence is a card with holes, whose morph target pulls one corner out.
func fence() []byte {
	var f gltfbuild.File
	quad, material := f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)
	material.AlphaMode, material.PBR.BaseColorMap = "MASK", f.AddPNG(gltfbuild.Checker(8, 2, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 255, 0}))
	quad.Material = new(f.AddMaterial(material))
	quad.Targets = []gltfbuild.Attributes{{"POSITION": f.AddFloats("VEC3", 0, 0, 0, 0, 0, 0, 1, 1, 0, -1, 1, 0)}}
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad)), Weights: []float32{0.7}, Scale: mgl32.Vec3{-1, 1, 1}})
	return f.GLB()
}

func hills(scope vkmem.Scope) stream.Terrain {
	return rt.Must(stream.NewTerrain(scope, stream.TerrainConfig{
		Material: rt.Must(model.NewMaterial(scope, model.MaterialConfig{Unlit: true})), CellSize: 2, Quads: 4, Radius: 30, Pickable: true,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Samples) error {
			for i := range out.Heights {
				x, z := out.At(i)
				out.Heights[i] = float32(math.Sin(x)*math.Cos(z)*min(z*z/40, 3) - 1)
			}
			return nil
		},
	}))
}

var scenesToPick = map[string]func(t *testing.T, r *render3d.Renderer, scope vkmem.Scope){
	"posed, mirrored and attached": func(t *testing.T, _ *render3d.Renderer, scope vkmem.Scope) {
		m := pickableFile(scope, gltfbuild.Character(4, 4))
		a := rt.Must(actor.New(scope, m, mgl32.Translate3D(0, -1, 0).Mul4(mgl32.Scale3D(-2, 1, 1))))
		rt.Check(t, rt.Place(scope, pickableShape(scope, model.Sphere(0.4, 6)), 0, 0, 0).Attach(a, m.Joints()[3].Joint))
		a.Pose(actor.Track{Clip: m.Clips()[0], Seconds: 1, Weight: 1})
	},
	"masked and morphed": func(_ *testing.T, _ *render3d.Renderer, scope vkmem.Scope) {
		// At a height of 0 its lower edge would be within 1/16 of a row of pixels' centres, which a device may snap it past.
		rt.Place(scope, pickableFile(scope, fence()), 0, -0.02, 0)
	},
	"hidden, flattened and turned away": func(_ *testing.T, _ *render3d.Renderer, scope vkmem.Scope) {
		card, reed := pickableShape(scope, model.Quad(1, 1)), pickableFile(scope, gltfbuild.Character(1, 4))
		rt.Place(scope, reed, 0, -1, 0).SetVisibility(reed.Joints()[1].Joint, actor.Hidden)
		rt.Place(scope, card, -1, 1, 0).SetHidden(true)
		rt.Place(scope, card, 1, 1, 0).SetMask(2)
		rt.Must(actor.New(scope, card, mgl32.Translate3D(-1, -1, 0).Mul4(mgl32.HomogRotate3DY(3))))
		rt.Must(actor.New(scope, card, mgl32.Translate3D(1, -1, 0).Mul4(mgl32.Scale3D(1, 1, 0))))
		rt.Place(scope, card, 0, 1.5, 0).SetOpacity(0)
		inside := model.Quad(1, 1)
		inside.Pickable = true
		rt.Place(scope, rt.Shape(scope, inside, model.MaterialConfig{CullFront: true}), 2, 0, 0)
		rt.Place(scope, card, 0.1, 0.3, 3.95) // This one is before the near plane.
	},
	"levels of detail": func(_ *testing.T, _ *render3d.Renderer, scope vkmem.Scope) {
		m := rt.Must(model.NewLevels(scope, "", model.Level{Model: pickableShape(scope, model.Quad(2, 0.3)), UpTo: 4.5}, model.Level{Model: pickableShape(scope, model.Quad(0.5, 2))}))
		rt.Place(scope, m, 0, 1, 0)
		rt.Place(scope, m, 0, -1, -1)
	},
	"terrain": func(t *testing.T, r *render3d.Renderer, scope vkmem.Scope) {
		ground := hills(scope)
		rt.Check(t, ground.Update(mgl32.Vec3{0, 0, 4}))
		rt.Check(t, ground.Wait(t.Context()))
	},
	"a fading layer after a shift": func(t *testing.T, r *render3d.Renderer, scope vkmem.Scope) {
		r.ShiftOrigin(mgl32.Vec3{101, 0, 50})
		layer := rt.Must(stream.NewLayer(scope, stream.Config{
			Models: []model.Model{pickableShape(scope, model.Box(1, 1, 1))}, CellSize: 4, Radius: 12, Fade: 8, MaxInstances: 1000, Pickable: true,
			Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
				out.Add(stream.Instance{Position: mgl32.Vec3{2, float32(cell.Z%3 - 1), 0}, Scale: 1.2, Rotation: mgl32.QuatRotate(0.5, mgl32.Vec3{0, 1, 0})})
				return nil
			},
		}))
		rt.Check(t, layer.Update(mgl32.Vec3{0, 0, 4}))
		rt.Check(t, layer.Wait(t.Context()))
	},
}

func TestRaysHitJustWhereThePictureShowsThings(t *testing.T) {
	area := image.Rect(0, 0, 64, 48)
	r := rt.Open(t, render3d.Config{Width: area.Dx(), Height: area.Dy(), Samples: 1})
	for name, fill := range scenesToPick {
		t.Run(name, func(t *testing.T) {
			scope := r.NewScope(name)
			defer scope.Release()
			fill(t, r, scope)
			if pickableBytes(r) == 0 {
				t.Error("nothing is counted")
			}
			eye := mgl32.Vec3{0.1, 0.3, 4}
			for _, camera := range []render3d.Camera{{Position: eye}, {Position: eye, OrthoHeight: 5, Direction: mgl32.Vec3{0, -0.1, -1}, Near: 0.2, Far: 12}} {
				var hits []bool
				for i := range area.Dx() * area.Dy() {
					_, ok := r.CastRay(render3d.RayThrough(camera, area, mgl32.Vec2{float32(i%area.Dx()) + 0.5, float32(i/area.Dx()) + 0.5}))
					hits = append(hits, ok)
				}
				picture := rt.Capture(t, r, &render3d.Frame{Camera: camera, Unlit: true, ToneMap: render3d.NoToneMap})
				shown, wrong := 0, 0
				for i, hit := range hits {
					drawn := picture.Pix[4*i] > 0
					if drawn {
						shown++
					}
					if drawn != hit {
						wrong++
					}
				}
				if shown < 20 || shown == len(hits) || wrong > 2 {
					t.Errorf("with a height of %g, %d pixels are shown, and %d rays disagree", camera.OrthoHeight, shown, wrong)
				}
			}
			ray, near := render3d.Ray{Origin: eye, Direction: mgl32.Vec3{0, -0.3, -1}}, make([]actor.Actor, 0, 8)
			alloctest.None(t, 1, 20, func() {
				r.CastRay(ray)
				r.AppendActorsInSphere(near, eye, 10, 0)
			})
		})
	}
	if bytes := pickableBytes(r); bytes != 0 {
		t.Errorf("%d bytes are still counted", bytes)
	}
}

func TestAHitSaysWhatItMetAndWhere(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope := r.NewScope("test")
	defer scope.Release()
	card := pickableShape(scope, model.Quad(2, 2))
	front, back := rt.Must(actor.New(scope, card, mgl32.Scale3D(2, 1, 1).Mul4(mgl32.HomogRotate3DY(math.Pi/4)))), rt.Place(scope, card, 0, 0, -3)
	rt.Place(scope, rt.Shape(scope, model.Quad(9, 9), model.MaterialConfig{}), 0, 0, 2) // It is not pickable.
	ray := render3d.Ray{Origin: mgl32.Vec3{0, 0.5, 5}, Direction: mgl32.Vec3{0, 0, -7}}
	hit, _ := r.CastRay(ray)
	if hit.Actor != front || hit.Model != card || hit.Distance != 5 || hit.Position.Sub(mgl32.Vec3{0, 0.5, 0}).Len() > 1e-6 ||
		hit.Normal.Sub(mgl32.Vec3{1, 0, 2}.Normalize()).Len() > 1e-6 || hit.UV.Sub(mgl32.Vec2{0.5, 0.25}).Len() > 1e-6 {
		t.Errorf("it is %+v", hit)
	}
	for name, c := range map[string]struct {
		change func(*render3d.Ray)
		want   actor.Actor
	}{
		"ignored":      {func(r *render3d.Ray) { r.Ignore = front }, back},
		"near":         {func(r *render3d.Ray) { r.Near = 6 }, back},
		"far":          {func(r *render3d.Ray) { r.Far = 4.9 }, actor.Actor{}},
		"mask":         {func(r *render3d.Ray) { r.Mask = 2 }, actor.Actor{}},
		"from behind":  {func(r *render3d.Ray) { r.Origin[2], r.Direction[2] = -5, 1 }, actor.Actor{}},
		"back faces":   {func(r *render3d.Ray) { r.Origin[2], r.Direction[2], r.BackFaces = -5, 1, true }, back},
		"no direction": {func(r *render3d.Ray) { r.Direction[2] = 0 }, actor.Actor{}},
		"not finite":   {func(r *render3d.Ray) { r.Origin[0] = float32(math.NaN()) }, actor.Actor{}},
	} {
		changed := ray
		c.change(&changed)
		if hit, ok := r.CastRay(changed); hit.Actor != c.want || ok != c.want.Valid() {
			t.Errorf("%s: it is %+v", name, hit)
		}
	}
}

func TestSearchesFollowMovesBetweenFramesAndFramesStillDrawThem(t *testing.T) {
	r := rt.Open(t, render3d.Config{Width: 16, Height: 16, Samples: 1})
	scope := r.NewScope("test")
	defer scope.Release()
	box, random, frame := pickableShape(scope, model.Box(1, 1, 1)), rand.New(rand.NewPCG(1, 2)), rt.Flat()
	actors := make([]actor.Actor, 500)
	for i := range actors {
		actors[i] = rt.Place(scope, box, 0, 0, 0)
	}
	for round := range 5 { // The first half keep moving, and so leave the tree for moving groups.
		for _, a := range actors[:len(actors)>>min(round, 1)] {
			a.SetTransform(mgl32.Translate3D(10+100*random.Float32(), 100*random.Float32(), -9*random.Float32()))
		}
		least, most := mgl32.Vec3{30, 20, -20}, mgl32.Vec3{70, 50, 5}
		found := r.AppendActorsInBox(nil, most, least, 0)
		for _, a := range actors {
			at := a.Transform().Col(3).Vec3()
			if hit, _ := r.CastRay(render3d.Ray{Origin: at.Add(mgl32.Vec3{0, 0, 20}), Direction: mgl32.Vec3{0, 0, -1}}); !hit.Actor.Valid() || hit.Distance > 19.501 {
				t.Fatalf("round %d: the ray at %v gives %+v", round, at, hit)
			}
			if within := at.X() > 29.5 && at.X() < 70.5 && at.Y() > 19.5 && at.Y() < 50.5; within != slices.Contains(found, a) {
				t.Fatalf("round %d: the box is wrong about %v", round, at)
			}
		}
		actors[499].SetTransform(mgl32.Translate3D(5*float32(round%2), 0, 0))
		near := r.AppendActorsInSphere(nil, mgl32.Vec3{1, 1, 0}, 0.75, 0)
		if drawn := rt.Capture(t, r, &frame).RGBAAt(8, 8).R > 0; drawn != (round%2 == 0) || drawn != (len(near) == 1) {
			t.Errorf("round %d: drawn is %v, and the sphere holds %v", round, drawn, near)
		}
	}
}

// raysFromAbove aims from where a player's camera would be at points on the ground within reach of the origin.
func raysFromAbove(reach float32) []render3d.Ray {
	rays, random := make([]render3d.Ray, 4096), rand.New(rand.NewPCG(3, 4))
	for i := range rays {
		eye, target := mgl32.Vec3{0, reach / 2, reach}, mgl32.Vec3{2*random.Float32() - 1, 0, 2*random.Float32() - 1}.Mul(reach)
		rays[i] = render3d.Ray{Origin: eye, Direction: target.Sub(eye)}
	}
	return rays
}

// BenchmarkRay's larger sizes should cost at most 3 times the smaller.
func BenchmarkRay(b *testing.B) {
	town := func(scope vkmem.Scope, side int) {
		house := pickableShape(scope, model.Box(2, 3, 2))
		for i := range side * side {
			rt.Place(scope, house, 4*float32(i%side-side/2), 0, 4*float32(i/side-side/2))
		}
	}
	mesh := func(scope vkmem.Scope, side int) {
		var g model.Geometry
		n := uint32(math.Round(float64(side)/math.Sqrt2)) + 1
		for i := range n * n {
			x, z := 200*float64(i%n)/float64(n-1)-100, 200*float64(i/n)/float64(n-1)-100
			if g.Positions = append(g.Positions, mgl32.Vec3{float32(x), float32(2 * math.Sin(x/5) * math.Cos(z/7)), float32(z)}); i%n > 0 && i/n > 0 {
				g.Indices = append(g.Indices, i-n-1, i-1, i, i-n-1, i, i-n)
			}
		}
		rt.Place(scope, pickableShape(scope, g), 0, 0, 0)
	}
	for _, c := range []struct {
		name string
		fill func(vkmem.Scope, int)
		side int
	}{{"actors=10000", town, 100}, {"actors=1000000", town, 1000}, {"triangles=10000", mesh, 100}, {"triangles=1000000", mesh, 1000}} {
		b.Run(c.name, func(b *testing.B) {
			r, rays := rt.OpenPlain(b, render3d.Config{}), raysFromAbove(90)
			scope := r.NewScope("bench")
			defer scope.Release()
			c.fill(scope, c.side)
			r.CastRay(rays[0])
			hits, i := 0, 0
			for ; b.Loop(); i++ {
				if _, ok := r.CastRay(rays[i%len(rays)]); ok {
					hits++
				}
			}
			b.ReportMetric(float64(hits)/float64(i), "hits/op")
			b.ReportMetric(float64(pickableBytes(r)), "host-B")
		})
	}
}
