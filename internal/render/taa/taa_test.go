package taa_test

import (
	"context"
	"image"
	"image/color"
	"math"
	"os"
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

// pixel is the width of a pixel of a flat frame, in metres.
const pixel = 2.0 / rt.Side

var white = model.MaterialConfig{Unlit: true}

func smoothed(r *render3d.Renderer) render3d.Frame {
	f := rt.Flat()
	f.Effects.TemporalAA, f.History = true, rt.Must(render3d.NewHistory(r.Root(), "view"))
	return f
}

// play draws frames, calling step before each, and returns the last.
func play(t *testing.T, r *render3d.Renderer, f *render3d.Frame, frames int, step func(i int)) (p rt.Picture) {
	t.Helper()
	for i := range frames {
		if step != nil {
			step(i)
		}
		p = rt.Capture(t, r, f)
	}
	return p
}

// slab covers the left of a flat frame, up to a tilted edge.
var slab = model.Geometry{Positions: []mgl32.Vec3{{-4, -2, 0}, {-0.72, -2, 0}, {-0.28, 2, 0}, {-4, 2, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}

// painted is the slab with a black half beside it, so that the edge is within one surface.
var painted = model.Geometry{
	Positions: append(slices.Clone(slab.Positions), slab.Positions[1], mgl32.Vec3{4, -2, 0}, mgl32.Vec3{4, 2, 0}, slab.Positions[2]),
	Colors:    slices.Concat(slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, 4), slices.Repeat([]mgl32.Vec4{{3: 1}}, 4)),
	Indices:   []uint32{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
}

// edge fits a line to where the light ends in each row. It returns its mean place and the most that a row strays from it, in pixels.
func edge(p rt.Picture) (mean, strays float64) {
	const margin, rows = 4, rt.Side - 8
	var ends [rows]float64
	var slope, spread float64
	for y := range ends {
		for x := range rt.Side {
			ends[y] += rt.Decode(p.RGBAAt(x, margin+y).G)
		}
		from := float64(y) - (rows-1)/2.0
		mean, slope, spread = mean+ends[y]/rows, slope+from*ends[y], spread+from*from
	}
	for y, end := range ends {
		strays = max(strays, math.Abs(end-mean-slope/spread*(float64(y)-(rows-1)/2.0)))
	}
	return mean, strays
}

// rigged loads one or two quads, painted as the slab is, that its one clip slides a metre to the right in a second, by a "skin", a "morph" or a "node".
func rigged(scope vkmem.Scope, g model.Geometry, level float32, by string) (slide func(metres float32)) {
	var f gltfbuild.File
	var corners, colors []float32
	for i, p := range g.Positions {
		corners, colors = append(corners, p[:]...), append(colors, painted.Colors[i][:]...)
	}
	p := gltfbuild.Primitive{
		Attributes: gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", corners...), "COLOR_0": f.AddFloats("VEC4", colors...)},
		Indices:    new(f.AddIndices(painted.Indices[:len(g.Positions)*3/2]...)), Material: new(f.AddMaterial(gltfbuild.Unlit(level, level, level, 1))),
	}
	node, track := gltfbuild.Node{}, gltfbuild.Track{Path: "translation", Seconds: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, 0}}
	switch by {
	case "skin":
		p.Attributes["JOINTS_0"] = gltfbuild.AddNumbers(&f, "VEC4", make([]uint16, 4*len(g.Positions))...)
		p.Attributes["WEIGHTS_0"] = f.AddFloats("VEC4", slices.Repeat([]float32{1, 0, 0, 0}, len(g.Positions))...)
		node.Skin = new(f.AddSkin(gltfbuild.Skin{Joints: []int{f.AddNode(gltfbuild.Node{Name: "joint"})}}))
	case "morph":
		p.Targets = []gltfbuild.Attributes{{"POSITION": f.AddFloats("VEC3", slices.Repeat([]float32{1, 0, 0}, len(g.Positions))...)}}
		track.Path, track.Values = "weights", []float32{0, 1}
	}
	node.Mesh = new(f.AddMesh(p))
	f.AddNode(node)
	f.AddClip("slide", track)
	m := rt.Must(model.Load(scope, fstest.MapFS{"rig.glb": {Data: f.GLB()}}, "rig.glb"))
	a, clip := rt.Place(scope, m, 0, 0, 0), m.Clips()[0]
	return func(metres float32) { a.Pose(actor.Track{Clip: clip, Seconds: float64(metres), Weight: 1}) }
}

func TestAStillEdgeIsStraightAndDoesNotShimmer(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Shape(r.Root(), slab, white), 0, 0, 0)
	f := rt.Flat()
	if _, strays := edge(rt.Capture(t, r, &f)); strays < 0.25 {
		t.Fatalf("with no anti-aliasing the edge strays only %.3f pixel", strays)
	}
	for _, c := range []struct {
		scale           float32
		samples, frames int
	}{{1, 1, 16}, {1, 4, 16}, {0.5, 1, 64}, {2, 1, 16}} {
		r.SetRenderScale(c.scale)
		r.SetSamples(c.samples)
		f = smoothed(r)
		mean, strays := edge(play(t, r, &f, c.frames, nil))
		// At any scale, it gets as many samples for each pixel to settle.
		last, shimmer := play(t, r, &f, 4*c.frames, nil), 0.0
		for range 16 {
			next := rt.Capture(t, r, &f)
			shimmer, last = max(shimmer, trail(next, last, last.Rect)), next
		}
		t.Logf("%+v: at %.3f, strays %.3f, shimmers by %.3f", c, mean, strays, shimmer)
		if strays > 0.1 || math.Abs(mean-16) > 0.1 || shimmer > 0.01 {
			t.Errorf("%+v: the edge is at %.3f, want 16, strays %.3f pixel, and shimmers by %.3f of white", c, mean, strays, shimmer)
		}
	}
}

func TestAWireThinnerThanAPixelDoesNotFlicker(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(0.3*pixel, 4), white), 0.5*pixel, 0, 0)
	f := smoothed(r)
	play(t, r, &f, 64, nil)
	for range 16 {
		if light := rt.Capture(t, r, &f).Mean(1) * rt.Side; light < 0.2 || light > 0.4 {
			t.Fatalf("a wire of 0.3 pixel shows as %.2f", light)
		}
	}
}

// A camera's motion comes from depth alone. Every other way to move an edge must give the same picture.
func TestAnEdgeIsFollowedHoweverItMoves(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	var f render3d.Frame
	shaded := func(s vkmem.Scope) actor.Actor {
		sliding := rt.Must(model.NewShader(s, model.ShaderConfig{Vertex: rt.Must(os.ReadFile("testdata/slide.vert.spv"))}))
		return rt.Place(s, rt.Shape(s, painted, model.MaterialConfig{Unlit: true, Shader: sliding}), 0, 0, 0)
	}
	type mover func(vkmem.Scope) (slide func(metres float32))
	follow := func(set mover) rt.Picture {
		scope := r.NewScope("mover")
		defer scope.Release()
		f = smoothed(r)
		slide := set(scope)
		return play(t, r, &f, 24, func(i int) { slide(1.37 * pixel * float32(i)) })
	}
	panned := follow(func(s vkmem.Scope) func(float32) {
		rt.Place(s, rt.Shape(s, painted, white), 0, 0, 0)
		f.Camera = render3d.Camera{Position: mgl32.Vec3{0, 0, 1}, FovDegrees: 90}
		return func(x float32) { f.Camera.Position[0] = -x }
	})
	// A pixel in motion remembers fewer frames, so the edge is to stray half as much as with no anti-aliasing.
	if mean, strays := edge(panned); math.Abs(mean-(16+23*1.37)) > 0.15 || strays > 0.145 {
		t.Errorf("the edge is at %.3f, and strays %.3f pixel", mean, strays)
	}
	// The wind bends the top of the slab and leaves its foot, which is a shear.
	sheared := follow(func(s vkmem.Scope) func(float32) {
		a := rt.Place(s, rt.Shape(s, painted, white), 0, 0, 0)
		return func(x float32) { a.SetTransform(mgl32.Mat4{0: 1, 4: x / 4, 5: 1, 10: 1, 12: x / 2, 15: 1}) }
	})
	for name, set := range map[string]mover{
		"actor": func(s vkmem.Scope) func(float32) {
			a := rt.Place(s, rt.Shape(s, painted, white), 0, 0, 0)
			return func(x float32) { a.SetTransform(mgl32.Translate3D(x, 0, 0)) }
		},
		"shifted origin": func(s vkmem.Scope) func(float32) {
			a, by := rt.Place(s, rt.Shape(s, painted, white), 0, 0, 0), mgl32.Vec3{1, 0, 0}
			return func(x float32) {
				r.ShiftOrigin(by)
				f.Camera.Position, by = f.Camera.Position.Sub(by), by.Mul(-1)
				a.SetTransform(mgl32.Translate3D(x+f.Camera.Position[0], 0, 0))
			}
		},
		"skin":  func(s vkmem.Scope) func(float32) { return rigged(s, painted, 1, "skin") },
		"morph": func(s vkmem.Scope) func(float32) { return rigged(s, painted, 1, "morph") },
		"node":  func(s vkmem.Scope) func(float32) { return rigged(s, painted, 1, "node") },
		"shader's time": func(s vkmem.Scope) func(float32) {
			shaded(s)
			return func(x float32) { f.Seconds = float64(x) }
		},
		"shader's parameters": func(s vkmem.Scope) func(float32) {
			a := shaded(s)
			return func(x float32) { a.SetParams(mgl32.Vec4{x}) }
		},
		"wind": func(s vkmem.Scope) func(float32) {
			layer := rt.Must(stream.NewLayer(s, stream.Config{
				Models: []model.Model{rt.Shape(s, painted, white)}, Sway: 1, CellSize: 1000, Radius: 1, MaxInstances: 16,
				Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
					if x, z := out.Corner(); x == 0 && z == 0 {
						out.Add(stream.Instance{})
					}
					return nil
				},
			}))
			rt.Check(t, layer.Update(mgl32.Vec3{}))
			rt.Check(t, layer.Wait(t.Context()))
			return func(x float32) { f.Wind[0] = x / 0.8 }
		},
	} {
		want := panned
		if name == "wind" {
			want = sheared
		}
		if most := trail(follow(set), want, want.Rect); most > 0.02 {
			t.Errorf("%s: the picture differs by %.3f", name, most)
		}
	}
}

// chequer fills a flat frame with squares of about five pixels.
func chequer(r *render3d.Renderer, z float32) {
	const side = 5.3 * pixel
	squares := [...]model.Model{rt.Card(r.Root(), side, rt.Grey(0.02)), rt.Card(r.Root(), side, rt.Grey(0.9))}
	for i := range 15 * 15 {
		rt.Place(r.Root(), squares[i%2], side*float32(i%15-7), side*float32(i/15-7), z)
	}
}

// trail is the greatest difference in light between two pictures, within an area.
func trail(a, b rt.Picture, area image.Rectangle) (most float64) {
	light := func(c color.RGBA) float64 { return rt.Decode(c.G) }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			most = max(most, math.Abs(light(a.RGBAAt(x, y))-light(b.RGBAAt(x, y))))
		}
	}
	return most
}

// The actor is grey, which lies within the wall's colours, so clamping to those cannot hide a trail.
// The wall that it has uncovered must be the same whatever its shade.
func TestASkinnedActorLeavesNoTrailOnAChequeredWall(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	chequer(r, -0.05)
	square := model.Geometry{Positions: []mgl32.Vec3{{-0.75, -0.25, 0}, {-0.25, -0.25, 0}, {-0.25, 0.25, 0}, {-0.75, 0.25, 0}}}
	const speed, frames = 2, 16
	cross := func(level float32) rt.Picture {
		scope, f := r.NewScope("actor"), smoothed(r)
		defer scope.Release()
		slide := rigged(scope, square, level, "skin")
		play(t, r, &f, 16, nil)
		return play(t, r, &f, frames+1, func(i int) { slide(speed * pixel * float32(i)) })
	}
	dark, light := cross(0.15), cross(0.7)
	if most := trail(dark, light, image.Rect(0, 0, 8+speed*(frames-4), rt.Side)); most > 0.02 {
		t.Errorf("the trail differs by %.3f", most)
	}
	light.Want(48, 32, rt.Grey(0.7))
}

// Billboards have no motion vectors, and a blend that trusted the past would all but hide a small fast one.
func TestASparkIsSeenAndStillGlassStaysSmooth(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	rt.Place(r.Root(), rt.Shape(r.Root(), slab, model.MaterialConfig{Unlit: true, Alpha: model.Blended}), 0, 0, 0)
	f := smoothed(r)
	if _, strays := edge(play(t, r, &f, 32, nil)); strays > 0.1 {
		t.Errorf("a blended edge strays %.3f pixel", strays)
	}
	sparks := []render3d.Billboard{{Size: mgl32.Vec2{3 * pixel, 3 * pixel}, Color: mgl32.Vec4{1, 1, 1, 1}}}
	f.Billboards = []render3d.BillboardBatch{{Billboards: sparks, Additive: true}}
	p := play(t, r, &f, 4, func(i int) { sparks[0].Position = mgl32.Vec3{(0.5 + 6*float32(i)) * pixel, -0.5 * pixel, 0} })
	if light := rt.Decode(p.RGBAAt(rt.Middle+18, rt.Middle).G); light < 0.7 {
		t.Errorf("the spark shows as %.2f", light)
	}
	p.Want(rt.Middle+12, rt.Middle, rt.Black)
}

func TestACutAndAShiftOfTheOriginLeaveNoTrail(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	chequer(r, 0)
	f, unshifted := smoothed(r), smoothed(r)
	first, want := rt.Capture(t, r, &unshifted), play(t, r, &unshifted, 16, nil)
	play(t, r, &f, 16, nil)
	by := mgl32.Vec3{1, 2, 3}
	r.ShiftOrigin(by)
	f.Camera.Position = f.Camera.Position.Sub(by)
	if most := trail(rt.Capture(t, r, &f), want, want.Rect); most > 0.02 {
		t.Errorf("a shift changed the picture by %.3f", most)
	}
	f.History.Cut()
	if most := trail(rt.Capture(t, r, &f), first, want.Rect); most > 0.02 || trail(first, want, want.Rect) < 0.1 {
		t.Errorf("after a cut, the picture differs from a first frame by %.3f", most)
	}
}

// Two like actors change places. If they have teleported or are new, nothing has moved and the blend goes on.
func TestTeleportedAndNewActorsHaveNoMotion(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := rt.Shape(r.Root(), slab, white)
	parents, f := [2]actor.Actor{}, smoothed(r)
	var children [2]actor.Actor
	for i := range parents {
		parents[i], children[i] = rt.Place(r.Root(), m, 0, 50, 0), rt.Place(r.Root(), m, 0, 0, 0)
		rt.Check(t, children[i].Attach(parents[i], 0))
		children[i].SetTransform(mgl32.Translate3D(0, -50, 0))
	}
	straight := func(step func(i int)) bool {
		_, strays := edge(play(t, r, &f, 16, step))
		return strays <= 0.1
	}
	swap := func(move func(actor.Actor, mgl32.Mat4)) func(int) {
		return func(i int) {
			move(parents[i%2], mgl32.Translate3D(0, 50, 0))
			move(parents[1-i%2], mgl32.Translate3D(-10, 50, 0))
		}
	}
	if moved, teleported := straight(swap(actor.Actor.SetTransform)), straight(swap(actor.Actor.Teleport)); moved || !teleported {
		t.Errorf("the edge is straight after moves: %t, and after teleports: %t", moved, teleported)
	}
	children[0].Release()
	if !straight(func(int) {
		// The slot that was freed last is taken first, so each takes the one that the other had.
		children[1].Release()
		parents[0].Release()
		children[1], parents[0] = rt.Place(r.Root(), m, 0, 0, 0), rt.Place(r.Root(), m, -10, 0, 0)
	}) {
		t.Error("a new actor moved from where its slot's last one was")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	slide, f := rigged(r.Root(), slab, 1, "skin"), smoothed(r)
	f.Effects.AutoExposure = render3d.AutoExposure{MinStops: -2, MaxStops: 2}
	alloctest.None(t, 20, 200, func() {
		f.Seconds += 0.004
		slide(float32(f.Seconds))
		rt.Check(t, r.Render(&f))
	})
}
