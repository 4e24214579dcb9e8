package actor_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/callsite"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/goheap"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func joint(m model.Model, name string) model.Joint {
	j, ok := m.Joint(name)
	if !ok {
		panic("there is no joint " + name)
	}
	return j
}

func clip(m model.Model, name string) model.Clip {
	c, ok := m.Clip(name)
	if !ok {
		panic("there is no clip " + name)
	}
	return c
}

// tileOf adds an unlit square that covers 8×8 pixels of a flat frame.
func tileOf(f *gltfbuild.File, color mgl32.Vec3) gltfbuild.Primitive {
	const h = 0.125
	return gltfbuild.Primitive{
		Attributes: gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", -h, -h, 0, h, -h, 0, h, h, 0, -h, h, 0)},
		Indices:    new(f.AddIndices(0, 1, 2, 0, 2, 3)), Material: new(f.AddMaterial(gltfbuild.Unlit(color.Vec4(1).Elem()))),
	}
}

// skinned binds every corner of a tile to the same joints, four to a set.
func skinned(f *gltfbuild.File, p gltfbuild.Primitive, joints []uint16, weights []float32) gltfbuild.Primitive {
	for set := range len(joints) / 4 {
		p.Attributes[fmt.Sprint("JOINTS_", set)] = gltfbuild.AddNumbers(f, "VEC4", slices.Repeat(joints[4*set:][:4], 4)...)
		p.Attributes[fmt.Sprint("WEIGHTS_", set)] = f.AddFloats("VEC4", slices.Repeat(weights[4*set:][:4], 4)...)
	}
	return p
}

// slide moves a node from one place to another in a second.
func slide(node int, from, to mgl32.Vec3) gltfbuild.Track {
	return gltfbuild.Track{Node: node, Path: "translation", Seconds: []float32{0, 1}, Values: slices.Concat(from[:], to[:])}
}

// puppet has a rigid red tile on its joint "left" at (-0.5, 0), and a skinned green one on "right" at
// (0.5, 0). In a second, "Up" raises both by 0.5 and "Down" lowers them.
func puppet() []byte {
	var f gltfbuild.File
	l, r, up := mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{0, 0.5, 0}
	root := f.AddNode(gltfbuild.Node{Name: "root"})
	left := f.AddChild(root, gltfbuild.Node{Name: "left", Translation: l, Mesh: new(f.AddMesh(tileOf(&f, red)))})
	right := f.AddChild(root, gltfbuild.Node{Name: "right", Translation: r})
	f.AddNode(gltfbuild.Node{
		Mesh: new(f.AddMesh(skinned(&f, tileOf(&f, green), []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}))),
		Skin: new(f.AddSkin(gltfbuild.Skin{Joints: []int{right}})), Translation: mgl32.Vec3{7, 7, 0}, // which a skin ignores
	})
	f.AddClip("Up", slide(left, l, l.Add(up)), slide(right, r, r.Add(up)))
	f.AddClip("Down", slide(left, l, l.Sub(up)), slide(right, r, r.Sub(up)))
	return f.GLB()
}

func TestTracksBlendIntoThePoseThatIsDrawn(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), puppet())
	up, down, leftOnly := clip(m, "Up"), clip(m, "Down"), m.JointMask(joint(m, "left"))

	// Its nodes are in another order, and it is released before its clip is played.
	var f gltfbuild.File
	f.AddClip("Wave",
		slide(f.AddNode(gltfbuild.Node{Name: "right"}), black, mgl32.Vec3{0.5, 0.75, 0}),
		slide(f.AddNode(gltfbuild.Node{Name: "tail"}), black, white))
	library := load(r.Root(), f.GLB())
	wave := clip(library, "Wave")
	library.Release()

	a := rt.Place(r.Root(), m, 0, 0, 0)
	at := func(c model.Clip, seconds float64, weight float32) actor.Track {
		return actor.Track{Clip: c, Seconds: seconds, Weight: weight}
	}
	masked := func(weight float32, mask model.JointMask) actor.Track {
		return actor.Track{Clip: down, Seconds: 1, Weight: weight, Mask: mask}
	}
	for _, c := range []struct {
		name        string
		tracks      []actor.Track
		left, right float32
	}{
		{"half way", []actor.Track{at(up, 0.5, 1)}, 0.25, 0.25},
		{"no tracks", nil, 0, 0},
		{"clamped", []actor.Track{at(up, 9.5, 1)}, 0.5, 0.5},
		{"looped", []actor.Track{{Clip: up, Seconds: 1e6 + 0.5, Weight: 1, Loop: true}}, 0.25, 0.25},
		{"looped backwards", []actor.Track{{Clip: up, Seconds: -0.25, Weight: 1, Loop: true}}, 0.375, 0.375},
		{"a weight of 0 and a zero clip", []actor.Track{at(up, 1, 0), {Weight: 1}}, 0, 0},
		{"not a number", []actor.Track{at(up, math.NaN(), 1), at(down, 1, float32(math.NaN()))}, 0, 0},
		{"the rest makes up the weight", []actor.Track{at(up, 1, 0.5)}, 0.25, 0.25},
		{"cross-fade", []actor.Track{at(up, 1, 0.25), at(down, 1, 0.75)}, -0.25, -0.25},
		{"normalised", []actor.Track{at(up, 1, 2), at(up, 1, 1), at(down, 1, 1)}, 0.25, 0.25},
		{"a mask", []actor.Track{masked(1, leftOnly), at(up, 1, 1)}, -0.5, 0.5},
		{"its inverse, in part", []actor.Track{at(up, 1, 1), masked(0.75, leftOnly.Inverse())}, 0.5, -0.25},
		{"a mask takes in descendants", []actor.Track{masked(1, m.JointMask(joint(m, "root")))}, -0.5, -0.5},
		{"the origin's mask is every joint", []actor.Track{masked(1, m.JointMask(0))}, -0.5, -0.5},
		{"a clip from another file", []actor.Track{at(wave, 1, 1)}, 0, 0.75},
	} {
		t.Run(c.name, func(t *testing.T) {
			a.Pose(c.tracks...)
			p := flat(t, r)
			wantTile(t, p, -0.5, c.left, red)
			wantTile(t, p, 0.5, c.right, green)
			wantNear(t, "the joint", position(a.JointTransform(joint(m, "right"))), mgl32.Vec3{0.5, c.right, 0})
		})
	}

	t.Run("an override outlasts poses, and gives the joint back", func(t *testing.T) {
		turn, shift := mgl32.QuatRotate(math.Pi/2, blue), mgl32.Vec3{0.25, 0, 0}
		a.SetOverride(joint(m, "root"), actor.Override{Rotation: &turn})
		a.SetOverride(joint(m, "right"), actor.Override{Translation: &shift})
		shift = white
		a.Pose(at(up, 1, 1))
		p := flat(t, r)
		wantTile(t, p, -0.5, -0.5, red)
		wantTile(t, p, 0, 0.25, green)
		a.SetOverride(joint(m, "right"), actor.Override{})
		a.SetOverride(99, actor.Override{Translation: &shift})
		wantTile(t, flat(t, r), -0.5, 0.5, green)
	})
	t.Run("JointTransform is as of the latest calls, with no frame", func(t *testing.T) {
		one, other := rt.Place(r.Root(), m, 0, 0, 0), rt.Place(r.Root(), m, 0, 0, 5)
		left := joint(m, "left")
		wantNear(t, "at rest", position(one.JointTransform(left)), mgl32.Vec3{-0.5, 0, 0})
		one.Pose(at(up, 1, 1))
		other.Pose(at(down, 1, 1))
		wantNear(t, "posed", position(one.JointTransform(left)), mgl32.Vec3{-0.5, 0.5, 0})
		wantNear(t, "another", position(other.JointTransform(left)), mgl32.Vec3{-0.5, -0.5, 5})
		one.SetTransform(mgl32.Translate3D(10, 0, 0).Mul4(mgl32.Scale3D(2, 2, 2)))
		wantNear(t, "moved", position(one.JointTransform(left)), mgl32.Vec3{9, 1, 0})
		if one.JointTransform(0) != one.Transform() || one.JointTransform(99) != (mgl32.Mat4{}) || one.JointTransform(-1) != (mgl32.Mat4{}) {
			t.Error("joint 0 is not the origin, or one that is absent is not zero")
		}
	})
}

func TestSkinsAndMorphsMoveVerticesAndBounds(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	run := subtests(t, r)
	// Each actor stands far outside the view, so only bounds that follow the pose let it be drawn.
	const away = 40
	play := func(t *testing.T, scope vkmem.Scope, f *gltfbuild.File, x, y float32) {
		t.Helper()
		m := load(scope, f.GLB())
		a := rt.Place(scope, m, -away, 0, 0)
		rt.Place(scope, m, 0, away, 0)
		if flat(t, r); r.Stats().Instances != 0 {
			t.Errorf("%d instances were drawn at rest", r.Stats().Instances)
		}
		a.Pose(actor.Track{Clip: m.Clips()[0], Seconds: 1, Weight: 1})
		if least, most := a.Bounds(); least[0] > x-0.12 || most[0] < x+0.12 || least[1] > y-0.12 || most[1] < y+0.12 {
			t.Errorf("its bounds are %v to %v", least, most)
		}
		wantTile(t, flat(t, r), x, y, red)
	}
	run("a node", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		f.AddClip("", slide(f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(tileOf(&f, red)))}), black, mgl32.Vec3{away, 0.5, 0}))
		play(t, scope, &f, 0, 0.5)
	})
	run("eight influences among 700 joints", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		var skin gltfbuild.Skin
		for range 700 {
			skin.Joints = append(skin.Joints, f.AddNode(gltfbuild.Node{}))
		}
		// Every joint pulls the tile up by 1/16, so that none can go missing.
		joints, weights := []uint16{1, 255, 256, 300, 699, 511, 512, 7}, []float32{0.25, 0.125, 0.125, 0.125, 0.125, 0.125, 0.0625, 0.0625}
		var tracks []gltfbuild.Track
		for i, j := range joints {
			tracks = append(tracks, slide(int(j), black, mgl32.Vec3{away, 1.0 / 16 / weights[i], 0}))
		}
		f.AddClip("", tracks...)
		f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(skinned(&f, tileOf(&f, red), joints, weights))), Skin: new(f.AddSkin(skin))})
		play(t, scope, &f, 0, 0.5)
	})
	morphed := func(f *gltfbuild.File, p gltfbuild.Primitive, targets ...mgl32.Vec3) *int {
		for _, by := range targets {
			p.Targets = append(p.Targets, gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", slices.Repeat(by[:], 4)...)})
		}
		return new(f.AddMesh(p))
	}
	weigh := func(node int, to ...float32) gltfbuild.Track {
		return gltfbuild.Track{Node: node, Path: "weights", Seconds: []float32{0, 1}, Values: append(make([]float32, len(to)), to...)}
	}
	run("ten morph targets, with weights outside 0 to 1", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		targets := slices.Repeat([]mgl32.Vec3{red}, 10)
		targets[1], targets[9] = red.Mul(-away/2), green
		node := f.AddNode(gltfbuild.Node{Mesh: morphed(&f, tileOf(&f, red), targets...)})
		f.AddClip("", weigh(node, 0, -2, 0, 0, 0, 0.25, 0, 0, 0, 0.5))
		play(t, scope, &f, 0.25, 0.5)
	})
	run("a morph comes before the skin", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		bone := f.AddNode(gltfbuild.Node{Rotation: gltfbuild.Turn(math.Pi/2, blue)})
		mesh := morphed(&f, skinned(&f, tileOf(&f, red), []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}), mgl32.Vec3{0.5, -away, 0})
		f.AddClip("", weigh(f.AddNode(gltfbuild.Node{Mesh: mesh, Skin: new(f.AddSkin(gltfbuild.Skin{Joints: []int{bone}}))}), 1))
		play(t, scope, &f, 0, 0.5)
	})
	run("each node has its own weights at rest", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		mesh := morphed(&f, tileOf(&f, red), red)
		f.Meshes[*mesh].Weights = []float32{0.5}
		f.AddNode(gltfbuild.Node{Mesh: mesh})
		f.AddNode(gltfbuild.Node{Mesh: mesh, Weights: []float32{-0.5}})
		rt.Place(scope, load(scope, f.GLB()), 0, 0, 0)
		p := flat(t, r)
		p.Want(16, 32, red)
		p.Want(32, 32, black)
		p.Want(48, 32, red)
	})
	run("a far level of detail follows the joints by name", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		f.AddNode(gltfbuild.Node{Name: "unknown"})
		// The finger, which the near level lacks, stays where it is on the hand.
		finger := f.AddChild(f.AddNode(gltfbuild.Node{Name: "right", Translation: mgl32.Vec3{0.5, 0, 0}}), gltfbuild.Node{Name: "finger", Translation: green.Mul(0.25)})
		mesh := f.AddMesh(skinned(&f, tileOf(&f, blue), []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}))
		f.AddNode(gltfbuild.Node{Mesh: &mesh, Skin: new(f.AddSkin(gltfbuild.Skin{Joints: []int{finger}}))})
		m := rt.Must(model.NewLevels(scope, "puppet", model.Level{Model: load(scope, puppet()), UpTo: 15}, model.Level{Model: load(scope, f.GLB())}))
		a := rt.Place(scope, m, 0, 0, 0)
		a.Pose(actor.Track{Clip: clip(m, "Up"), Seconds: 1, Weight: 1})
		near := flat(t, r)
		wantTile(t, near, 0.5, 0.5, green)
		a.SetTransform(mgl32.Translate3D(0, 0, -10))
		far := flat(t, r)
		if wantTile(t, far, 0.5, 0.75, blue); near.Count(blue)+far.Count(green)+far.Count(red) > 0 {
			t.Error("both levels are drawn at once")
		}
	})
}

func TestNormalsFollowNodesSkinsAndMorphs(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	frame := rt.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{1, 0, 0.2}, Color: white, Lux: 2}
	lit := func(normal mgl32.Vec3, finish func(*gltfbuild.File, gltfbuild.Primitive) gltfbuild.Node) rt.Picture {
		scope := r.NewScope("lit")
		defer scope.Release()
		var f gltfbuild.File
		quad := f.Quad()
		quad.Attributes["NORMAL"], quad.Material = f.AddFloats("VEC3", slices.Repeat(normal[:], 4)...), new(f.AddMaterial(gltfbuild.Matte(1, 1, 1)))
		f.AddNode(finish(&f, quad))
		rt.Place(scope, load(scope, f.GLB()), 0, 0, 0)
		return rt.Capture(t, r, &frame)
	}
	rigid := func(f *gltfbuild.File, p gltfbuild.Primitive) gltfbuild.Node {
		return gltfbuild.Node{Mesh: new(f.AddMesh(p))}
	}
	// Stretching along X turns a normal away from X.
	steep, stretch := mgl32.Vec3{3, 0, 1}.Normalize(), mgl32.Vec3{6, 1, 1}
	want := lit(mgl32.Vec3{0.5, 0, 1}.Normalize(), rigid)
	if lit(steep, rigid).Differing(want) == 0 {
		t.Fatal("the normal does not show")
	}
	for name, finish := range map[string]func(*gltfbuild.File, gltfbuild.Primitive) gltfbuild.Node{
		"node": func(f *gltfbuild.File, p gltfbuild.Primitive) gltfbuild.Node {
			return gltfbuild.Node{Mesh: new(f.AddMesh(p)), Scale: stretch}
		},
		"mirrored skin": func(f *gltfbuild.File, p gltfbuild.Primitive) gltfbuild.Node {
			skin := f.AddSkin(gltfbuild.Skin{Joints: []int{f.AddNode(gltfbuild.Node{Scale: mgl32.Vec3{6, -1, 1}})}})
			return gltfbuild.Node{Mesh: new(f.AddMesh(skinned(f, p, []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}))), Skin: &skin}
		},
		"morph": func(f *gltfbuild.File, p gltfbuild.Primitive) gltfbuild.Node {
			p.Targets = []gltfbuild.Attributes{{"NORMAL": f.AddFloats("VEC3", slices.Repeat([]float32{0, 0, 10 * steep.Z()}, 4)...)}}
			return gltfbuild.Node{Mesh: new(f.AddMesh(p)), Weights: []float32{0.5}}
		},
	} {
		if got := lit(steep, finish); got.Differing(want) > 0 {
			t.Errorf("the %s shows %v, want %v", name, got.RGBAAt(32, 32), want.RGBAAt(32, 32))
		}
	}
}

func TestPosingACrowdAgreesWithPosingEachAndAllocatesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	r := rt.OpenPlain(t, render3d.Config{Width: 128, Height: 128})
	m := load(r.Root(), gltfbuild.Character(30, 2))
	bend, twist, tip := clip(m, "Bend"), clip(m, "Twist"), joint(m, "joint29")
	crowd, hats, hat := make([]actor.Actor, 100), make([]actor.Actor, 100), tile(r.Root(), blue)
	for i := range crowd {
		crowd[i], hats[i] = rt.Place(r.Root(), m, float32(i%10*2-9), float32(i/10*2-10), 0), rt.Place(r.Root(), hat, 0, 0, 0)
		rt.Check(t, hats[i].Attach(crowd[i], tip))
	}
	frame := rt.Flat()
	frame.Camera.OrthoHeight, frame.Unlit = 20, true
	poseOne := func(i int, seconds float64) {
		share := float32(i%4+1) / 4
		crowd[i].Pose(actor.Track{Clip: bend, Seconds: seconds + float64(i)/50, Weight: share, Loop: true}, actor.Track{Clip: twist, Seconds: 1, Weight: 1 - share})
	}
	poseAll := func(seconds float64) {
		for i := range crowd {
			poseOne(i, seconds)
		}
	}

	poseAll(0.3)
	together := rt.Capture(t, r, &frame)
	var places []mgl32.Mat4
	for _, hat := range hats {
		places = append(places, hat.Transform())
	}
	poseAll(1.1)
	if rt.Capture(t, r, &frame).Differing(together) < 500 {
		t.Fatal("another moment looks the same")
	}
	for i := range crowd {
		if poseOne(i, 0.3); crowd[i].JointTransform(tip) != places[i] {
			t.Fatalf("actor %d alone has its tip at %v, and in the crowd at %v", i, crowd[i].JointTransform(tip), places[i])
		}
	}
	if n := rt.Capture(t, r, &frame).Differing(together); n > 0 {
		t.Errorf("%d pixels differ", n)
	}

	frame.Camera.OrthoHeight = 1 // drawing them all would only slow the test
	seconds, turn := 0.0, mgl32.QuatRotate(1, green)
	alloctest.None(t, 1, 40, func() {
		seconds += 0.016
		poseAll(seconds)
		crowd[0].SetOverride(tip, actor.Override{Rotation: &turn})
		crowd[0].JointTransform(tip)
		rt.Check(t, r.Render(&frame))
	})
}

func TestReleasingInMidBlendIsFlat(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	character, frame := gltfbuild.Character(60, 4), rt.Flat()
	frame.Unlit = true
	leaktest.Check(t, r, rt.Count(1000), func() {
		level := r.NewScope("level")
		m := load(level, character)
		a := rt.Place(level, m, 0, -1, 0)
		blend := func(share float32) {
			a.Pose(actor.Track{Clip: clip(m, "Bend"), Seconds: 1, Weight: share}, actor.Track{Clip: clip(m, "Twist"), Seconds: 1, Weight: 1 - share})
		}
		blend(0.4)
		rt.Check(t, r.Render(&frame))
		blend(0.5)
		level.Release()
	})
}

func TestTrimGivesBackWhatReleasedActorsKeptAndSparesTheRest(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	m := load(r.Root(), puppet())
	up := actor.Track{Clip: clip(m, "Up"), Seconds: 1, Weight: 1}
	defer goheap.ProfileAll()()
	var heap goheap.Reader
	keptBytes := func() (n int64) {
		for stack, bytes := range heap.Read().Bytes {
			if slices.ContainsFunc(stack.Frames, func(f callsite.Frame) bool { return f.ShortFunction() == "scene.(*Scene).Tracks" }) {
				n += bytes
			}
		}
		return n
	}
	before, level := keptBytes(), r.NewScope("level")
	const actors, tracks, leastTrackBytes = 100, 50, 24
	for range actors {
		rt.Place(level, m, 0, 0, 0).Pose(slices.Repeat([]actor.Track{up}, tracks)...)
	}
	survivor := rt.Place(r.Root(), m, 0, 0, 0)
	survivor.Pose(up)
	level.Release()
	spare := keptBytes()
	rt.Check(t, r.Trim())
	if freed := spare - keptBytes(); freed < actors*tracks*leastTrackBytes {
		t.Errorf("Trim freed %d B of %d B", freed, spare-before)
	}
	if y := survivor.JointTransform(joint(m, "left")).Col(3).Y(); y != 0.5 {
		t.Errorf("the survivor's joint is at %g", y)
	}
	survivor.Release()
	rt.Check(t, r.Trim())
	if n := keptBytes() - before; n > 0 {
		t.Errorf("with no actor left, %d B are kept", n)
	}
	rt.Place(r.Root(), m, 0, 0, 0).Pose(up)
	rt.Check(t, r.Render(&frame))
}
