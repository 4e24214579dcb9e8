package actor_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
)

// spin turns a node about an axis in a second.
func spin(node int, axis mgl32.Vec3, from, to float32) gltfbuild.Track {
	a, b := gltfbuild.Turn(from, axis), gltfbuild.Turn(to, axis)
	return gltfbuild.Track{Node: node, Path: "rotation", Seconds: []float32{0, 1}, Values: slices.Concat(a[:], b[:])}
}

func TestAdditiveTracksAddTheirDifferenceFromAReference(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	var f gltfbuild.File
	arm := f.AddNode(gltfbuild.Node{Name: "arm"})
	hand := f.AddChild(arm, gltfbuild.Node{Name: "hand", Translation: red})
	f.AddClip("Raise", spin(arm, blue, 0, math.Pi/2))
	f.AddClip("Swing", spin(arm, green, math.Pi/4, math.Pi*3/4))
	f.AddClip("Reach", slide(hand, red.Mul(2), red.Mul(3)))
	f.AddClip("Hold", slide(hand, red, red))
	f.AddClip("Grow", gltfbuild.Track{Node: arm, Path: "scale", Seconds: []float32{0, 1}, Values: []float32{2, 2, 2, 4, 4, 4}})
	m := load(r.Root(), f.GLB())
	add := func(name, reference string, weight float32) actor.Track {
		track := actor.Track{Clip: clip(m, name), Seconds: 1, Weight: weight, Additive: true}
		track.Reference, _ = m.Clip(reference)
		return track
	}
	raised, masked, late := at(m, "Raise", 1), add("Raise", "", 1), add("Reach", "Reach", 1)
	masked.Mask, late.ReferenceSeconds = m.JointMask(joint(m, "hand")), 0.75
	a := rt.Place(r.Root(), m, 0, 0, 0)
	for name, c := range map[string]struct {
		tracks []actor.Track
		want   mgl32.Vec3
	}{
		"from rest":                   {[]actor.Track{add("Reach", "", 1), raised}, green.Mul(3)},
		"from its own start":          {[]actor.Track{raised, add("Reach", "Reach", 1)}, green.Mul(2)},
		"from a later moment":         {[]actor.Track{late}, red.Mul(1.25)},
		"a channel that holds still":  {[]actor.Track{at(m, "Reach", 1), add("Hold", "Reach", 1)}, red.Mul(2)},
		"about the joint's own axes":  {[]actor.Track{raised, add("Swing", "Swing", 1)}, blue.Mul(-1)},
		"in part":                     {[]actor.Track{raised, add("Swing", "Swing", 0.5)}, mgl32.Vec3{0, 1, -1}.Normalize()},
		"exaggerated":                 {[]actor.Track{add("Raise", "", 2)}, red.Mul(-1)},
		"scales multiply":             {[]actor.Track{at(m, "Grow", 1), add("Grow", "Grow", 1)}, red.Mul(8)},
		"only the joints of its mask": {[]actor.Track{masked}, red},
	} {
		a.Pose(c.tracks...)
		wantNear(t, name, position(a.JointTransform(joint(m, "hand"))), c.want)
	}
}

// walker has hips 1 m up, in a rig that is turned and in centimetres. In a second, "Walk" takes them 2 m along +Z,
// "Climb" 1 m up, and "Corner" 1 m along +Z while they turn to face +X.
func walker() []byte {
	var f gltfbuild.File
	rig := f.AddNode(gltfbuild.Node{Rotation: gltfbuild.Turn(math.Pi/2, red), Scale: white.Mul(0.01)})
	rest := mgl32.Vec3{0, 0, -100}
	hips := f.AddChild(rig, gltfbuild.Node{Name: "hips", Translation: rest})
	nose := f.AddChild(hips, gltfbuild.Node{Name: "nose", Translation: green.Mul(100)})
	f.AddClip("Walk", slide(hips, rest, mgl32.Vec3{0, 200, -100}))
	f.AddClip("Climb", slide(hips, rest, rest.Mul(2)))
	f.AddClip("Corner", slide(hips, rest, mgl32.Vec3{0, 100, -100}), spin(hips, blue, 0, -math.Pi/2))
	f.AddClip("Sniff", slide(nose, black, red))
	return f.GLB()
}

func TestRootMotionMovesFromThePoseToTheActor(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := load(r.Root(), walker())
	a, hips, nose := rt.Place(r.Root(), m, 0, 0, 0), joint(m, "hips"), joint(m, "nose")
	step := func(name string, seconds, step float64, weight float32) actor.Track {
		return actor.Track{Clip: clip(m, name), Seconds: seconds, StepSeconds: step, Weight: weight, Loop: true}
	}
	if a.Pose(step("Walk", 0.5, 0.5, 1)); a.RootMotion() != mgl32.Ident4() {
		t.Error("there is root motion without a root")
	}
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: nose, Vertical: true})
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: hips, Horizontal: true, Turning: true})
	walk := step("Walk", 0.5, 0.5, 1)
	once, sniff, climb, faster := step("Walk", 3, 2.5, 1), step("Sniff", 0.5, 0.5, 1), step("Climb", 0, 0, 0.25), walk
	once.Loop, sniff.Mask, climb.Mask, faster.Additive = false, m.JointMask(0), m.JointMask(hips), true
	for name, c := range map[string]struct {
		tracks       []actor.Track
		motion, hips mgl32.Vec3
	}{
		"a step":                  {[]actor.Track{step("Walk", 0.5, 0.25, 1)}, blue.Mul(0.5), green},
		"across three ends":       {[]actor.Track{step("Walk", 1e6+0.25, 2.5, 1)}, blue.Mul(5), green},
		"backwards":               {[]actor.Track{step("Walk", -0.25, -0.5, 1)}, blue.Mul(-1), green},
		"clamped":                 {[]actor.Track{once}, blue, green},
		"blended":                 {[]actor.Track{walk, step("Climb", 0.5, 0.5, 3)}, blue.Mul(0.25), green.Mul(1.375)},
		"under another's joints":  {[]actor.Track{walk, sniff}, blue, green},
		"under a mask, in part":   {[]actor.Track{walk, climb}, blue.Mul(0.75), green},
		"added to":                {[]actor.Track{walk, faster}, blue.Mul(2), green},
		"round a corner and back": {[]actor.Track{step("Corner", 2, 2, 1)}, mgl32.Vec3{1, 0, 1}, green},
		"not a number":            {[]actor.Track{step("Walk", 0.5, math.NaN(), 1)}, black, green},
	} {
		a.Pose(c.tracks...)
		wantNear(t, name+": the motion", position(a.RootMotion()), c.motion)
		wantNear(t, name+": the hips", position(a.JointTransform(hips)), c.hips)
	}

	// An actor that is moved by its root motion looks just as one that plays the clip whole.
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: hips, Horizontal: true, Vertical: true, Turning: true})
	whole := rt.Place(r.Root(), m, 0, 0, 0)
	for _, name := range []string{"Corner", "Climb"} {
		a.SetTransform(mgl32.Ident4())
		for i := 1.0; i < 8; i++ {
			a.Pose(step(name, i/8, 1.0/8, 1))
			wantNear(t, name+" in place", position(a.Transform().Inv().Mul4(a.JointTransform(nose))), mgl32.Vec3{0, 1, 1})
			a.SetTransform(a.Transform().Mul4(a.RootMotion()))
			whole.Pose(at(m, name, i/8))
			wantNear(t, name, position(a.JointTransform(nose)), position(whole.JointTransform(nose)))
		}
	}
	a.ConfigureRootMotion(actor.RootMotionConfig{})
	a.SetTransform(mgl32.Ident4())
	a.Pose(walk)
	wantNear(t, "the hips without a root", position(a.JointTransform(hips)), mgl32.Vec3{0, 1, 1})
}

func TestALimbReachesItsTarget(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := load(r.Root(), gltfbuild.Character(8, 1))
	a := rt.Place(r.Root(), m, 0, 0, 0)
	place := mgl32.Translate3D(5, 0, 1).Mul4(mgl32.HomogRotate3DY(1)).Mul4(mgl32.Scale3D(-4, 4, 4)) // Each bone is 1 m long.
	a.SetTransform(place)
	find := func(name string) mgl32.Vec3 { return position(a.JointTransform(joint(m, name))) }
	hip, end := find("joint1"), joint(m, "joint3")
	off := func(x, y, z float32) *mgl32.Vec3 { return new(hip.Add(mgl32.Vec3{x, y, z})) }
	const root2 = math.Sqrt2
	for name, c := range map[string]struct {
		ik        actor.IK
		knee, end *mgl32.Vec3
	}{
		"towards its pole":  {actor.IK{Target: *off(root2, 0, 0), Pole: off(0, 0, 9), Weight: 1}, off(root2/2, 0, root2/2), off(root2, 0, 0)},
		"right behind it":   {actor.IK{Target: *off(0, -root2, 0), Pole: off(-3, 0, 0), Weight: 1}, off(-root2/2, -root2/2, 0), off(0, -root2, 0)},
		"with no pole":      {actor.IK{Target: *off(0.3, 0.4, -0.5), Weight: 7}, nil, off(0.3, 0.4, -0.5)},
		"out of reach":      {actor.IK{Target: *off(0, 0, 9), Weight: 1}, off(0, 0, 1), off(0, 0, 2)},
		"at its own root":   {actor.IK{Target: hip, Pole: &hip, Weight: 1}, nil, &hip},
		"in part":           {actor.IK{Target: *off(1, 0, 0), Weight: 0.5}, nil, off(0.5, 1, 0)},
		"off":               {actor.IK{}, off(0, 1, 0), off(0, 2, 0)},
		"that is no number": {actor.IK{Target: mgl32.Vec3{float32(math.NaN())}, Weight: 1}, off(0, 1, 0), off(0, 2, 0)},
	} {
		rt.Check(t, a.SetIK(end, c.ik))
		knee := find("joint2")
		if c.knee != nil {
			wantNear(t, name+": the knee", knee, *c.knee)
		}
		wantNear(t, name+": the end", find("joint3"), *c.end)
		wantNear(t, name+": the bones", mgl32.Vec3{knee.Sub(hip).Len(), knee.Sub(*c.end).Len(), find("joint4").Sub(*c.end).Len()}, white)
		wantNear(t, name+": the hip", find("joint1"), hip)
	}

	rt.Check(t, a.SetIK(end, actor.IK{})) // The last case, which is any of them, may have left the next limb too short.
	a.Pose(at(m, "Bend", 1))
	hip = find("joint1")
	ik := actor.IK{Target: *off(1, 2, 1), Weight: 1, Middle: end, Upper: joint(m, "joint1"), Rotation: new(mgl32.QuatRotate(math.Pi/2, red))}
	rt.Check(t, a.SetIK(joint(m, "joint5"), ik))
	wantNear(t, "a bent limb with twist joints", find("joint5"), ik.Target)
	wantNear(t, "the way that its end points", find("joint6").Sub(ik.Target).Normalize(), mgl32.Vec3{0, 0, 1})
	if a.SetIK(joint(m, "joint2"), ik) == nil || a.SetIK(joint(m, "joint1"), actor.IK{Weight: 1}) == nil || a.SetIK(99, actor.IK{}) == nil {
		t.Error("joints that are no limb were accepted")
	}
}

// face has a red tile and a green one. Both have the target "smile", which moves them right by 0.5. The red one
// also has "blink", which raises it by 0.5, as the clip "Blink" does.
func face() []byte {
	var f gltfbuild.File
	shift := func(x, y float32) gltfbuild.Attributes {
		return gltfbuild.Attributes{"POSITION": f.AddFloats("VEC3", slices.Repeat([]float32{x, y, 0}, 4)...)}
	}
	head, teeth := tileOf(&f, red), tileOf(&f, green)
	head.Targets, teeth.Targets = []gltfbuild.Attributes{shift(0, 0.5), shift(0.5, 0)}, []gltfbuild.Attributes{shift(0.5, 0)}
	f.AddNode(gltfbuild.Node{Name: "head", Mesh: new(f.AddMesh(head))})
	f.AddNode(gltfbuild.Node{Name: "teeth", Mesh: new(f.AddMesh(teeth)), Translation: green.Mul(-0.5)})
	f.Meshes[0].Extras, f.Meshes[1].Extras = []byte(`{"targetNames":["blink","smile"]}`), []byte(`{"targetNames":["smile",7]}`)
	f.AddClip("Blink", gltfbuild.Track{Path: "weights", Seconds: []float32{0, 1}, Values: []float32{0, 0, 1, 0}})
	return f.GLB()
}

func TestMorphWeightsAreSetFromCode(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), face())
	a, head := rt.Place(r.Root(), m, 0, 0, 0), joint(m, "head")
	if names := m.MorphTargets(head); !slices.Equal(names, []string{"blink", "smile"}) {
		t.Errorf("the targets are %q", names)
	}
	want := func(x, y float32) {
		t.Helper()
		p := flat(t, r)
		wantTile(t, p, x, y, red)
		wantTile(t, p, x, -0.5, green)
	}
	rt.Check(t, a.SetMorphWeightByName("smile", 1))
	a.Pose(at(m, "Blink", 0.5), actor.Track{Clip: clip(m, "Blink"), Seconds: 0.5, Weight: 1, Additive: true})
	want(0.5, 0.5)
	a.SetMorphWeight(head, 0, -0.5)
	a.SetMorphWeight(head, 2, 9)
	want(0.5, -0.25)
	a.ClearMorphWeights()
	want(0, 0.5)
	if a.SetMorphWeightByName("frown", 1) == nil {
		t.Error("an unknown target was accepted")
	}
}

func TestAnimationFromCodeAllocatesNothing(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m := load(r.Root(), gltfbuild.Character(4, 1))
	a, coat, head := rt.Place(r.Root(), m, 0, 0, 0), rt.Place(r.Root(), m, 0, 0, 0), rt.Place(r.Root(), load(r.Root(), face()), 0, 0, 0)
	bend, twist, tip, frame, seconds := clip(m, "Bend"), clip(m, "Twist"), joint(m, "joint3"), rt.Flat(), 0.0
	a.ConfigureRootMotion(actor.RootMotionConfig{Joint: joint(m, "joint0"), Horizontal: true, Turning: true})
	alloctest.None(t, 20, 20, func() {
		seconds += 0.3
		pole, turn := blue, mgl32.QuatIdent()
		a.Pose(actor.Track{Clip: bend, Seconds: seconds, StepSeconds: 0.3, Weight: 1, Loop: true},
			actor.Track{Clip: twist, Seconds: seconds, Weight: 1, Additive: true, Reference: twist})
		a.SetTransform(a.RootMotion())
		rt.Check(t, a.SetIK(tip, actor.IK{Target: green, Pole: &pole, Rotation: &turn, Weight: 1}))
		rt.Check(t, coat.ShareSkeleton(a))
		rt.Check(t, head.AttachByName(coat, "joint3"))
		rt.Check(t, head.SetMorphWeightByName("smile", float32(seconds)))
		a.SetVisibility(tip, actor.Hidden)
		rt.Check(t, r.Render(&frame))
		head.ClearMorphWeights()
		coat.Detach()
	})
}
