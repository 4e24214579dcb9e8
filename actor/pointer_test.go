package actor_test

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// drive takes what a pointer names from the first half of the values to the second, in a second.
func drive(pointer string, values ...float32) gltfbuild.Track {
	return gltfbuild.Track{Path: pointer, Seconds: []float32{0, 1}, Values: values}
}

func recolor(material int, from, to mgl32.Vec3) gltfbuild.Track {
	return drive(fmt.Sprintf("/materials/%d/pbrMetallicRoughness/baseColorFactor", material), slices.Concat(from[:], []float32{1}, to[:], []float32{1})...)
}

func blink(node int, from, to float32) gltfbuild.Track {
	track := drive(fmt.Sprintf("/nodes/%d/extensions/KHR_node_visibility/visible", node), from, to)
	track.Interpolation = "STEP"
	return track
}

func at(m model.Model, name string, seconds float64) actor.Track {
	return actor.Track{Clip: clip(m, name), Seconds: seconds, Weight: 1}
}

var hiddenAtRest = gltfbuild.NodeExtensions{Visibility: &gltfbuild.Visibility{}}

func glowing() []byte {
	var f gltfbuild.File
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(tileOf(&f, red)))})
	f.Materials[0].Name = "paint"
	f.AddClip("Green", recolor(0, red, green))
	f.AddClip("Blue", recolor(0, red, blue))
	return f.GLB()
}

func TestClipsDriveEachActorsMaterialsApart(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	run := subtests(t, r)
	run("at its own time, and blended", func(t *testing.T, scope vkmem.Scope) {
		m := load(scope, glowing())
		a, _, b := rt.Place(scope, m, -0.5, 0, 0), rt.Place(scope, m, 0, 0, 0), rt.Place(scope, m, 0.5, 0, 0)
		a.Pose(at(m, "Green", 0.5))
		b.Pose(at(m, "Green", 1), at(m, "Blue", 1))
		p := flat(t, r)
		wantTile(t, p, -0.5, 0, mgl32.Vec3{0.5, 0.5, 0})
		wantTile(t, p, 0, 0, red)
		wantTile(t, p, 0.5, 0, mgl32.Vec3{0, 0.5, 0.5})

		a.Pose()
		b.Pose(at(load(scope, glowing()), "Blue", 1)) // The material is found by its name.
		b.Bounds()                                    // This evaluates the pose before the frame does.
		rt.Check(t, r.Trim())
		p = flat(t, r)
		p.Want(16, 32, red)
		wantTile(t, p, 0.5, 0, blue)
	})
	run("with no garbage, set or pipeline in a frame", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		quad := f.Quad()
		quad.Material = new(f.AddMaterial(gltfbuild.Matte(1, 1, 1)))
		f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
		f.AddClip("Polish", drive("/materials/0/pbrMetallicRoughness/roughnessFactor", 1, 0), drive("/materials/0/emissiveFactor", 0, 0, 0, 0, 1, 0),
			drive("/materials/0/extensions/KHR_materials_clearcoat/clearcoatFactor", 0, 1),
			drive("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", 1, 0.5))
		m, frame := load(scope, f.GLB()), rt.Flat()
		a, track := rt.Place(scope, m, 0, 0, 0), at(m, "Polish", 0)
		play := func() {
			a.Pose(track)
			track.Seconds += 0.1
			rt.Check(t, r.Render(&frame))
		}
		made := func(step func()) (sets, pipelines int64) {
			_, setsBefore := rt.Objects(t, r, "VkDescriptorSet")
			_, pipelinesBefore := rt.Objects(t, r, "VkPipeline")
			for range 4 {
				step()
			}
			_, sets = rt.Objects(t, r, "VkDescriptorSet")
			_, pipelines = rt.Objects(t, r, "VkPipeline")
			return sets - setsBefore, pipelines - pipelinesBefore
		}
		play()
		stillSets, _ := made(func() { rt.Check(t, r.Render(&frame)) })
		if sets, pipelines := made(play); sets != stillSets || pipelines != 0 {
			t.Errorf("four frames made %d pipelines and %d sets, and still ones %d sets", pipelines, sets, stillSets)
		}
		alloctest.None(t, 4, 20, play)
		flat(t, r).Want(32, 32, mgl32.Vec3{0, 0.48, 0}) // The coat, now whole, holds back 4% of the glow.
	})
	run("and the transforms of its maps", func(t *testing.T, scope vkmem.Scope) {
		var f gltfbuild.File
		quad, material := f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)
		material.PBR.BaseColorMap = f.AddPNG(gltfbuild.Checker(16, 2, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}))
		material.PBR.BaseColorMap.Extensions.Transform = &gltfbuild.UVTransform{Scale: mgl32.Vec2{0.5, 0.5}}
		quad.Material = new(f.AddMaterial(material))
		f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
		f.AddClip("Slide", drive("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset", 0, 0, 1, 0))
		m := load(scope, f.GLB())
		a := rt.Place(scope, m, 0, 0, 0)
		flat(t, r).Want(48, 16, red)
		a.Pose(at(m, "Slide", 0.5))
		p := flat(t, r)
		p.Want(16, 16, blue)
		p.Want(48, 16, blue)
	})
}

func TestACopyOfAMaterialGoesWithItsActor(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), glowing())
	s, _ := stage.Find(seal.Open(m))
	materials := s.Resources.Materials.Table
	before, a := materials.Live(), rt.Place(r.Root(), m, 0, 0, 0)
	for _, step := range []struct {
		do     func()
		copies int
	}{{func() { a.Pose() }, 0}, {func() { a.Pose(at(m, "Green", 0)) }, 1}, {func() { a.Pose(at(m, "Blue", 1)) }, 1}, {a.Release, 0}} {
		if step.do(); materials.Live() != before+step.copies {
			t.Errorf("there are %d copies, want %d", materials.Live()-before, step.copies)
		}
		flat(t, r)
	}
}

func TestHiddenNodesHideAllBeneathThem(t *testing.T) {
	var f gltfbuild.File
	root := f.AddNode(gltfbuild.Node{Name: "root", Extensions: hiddenAtRest})
	f.AddChild(root, gltfbuild.Node{Translation: mgl32.Vec3{-0.5, 0, 0}, Mesh: new(f.AddMesh(tileOf(&f, red)))})
	bone := f.AddNode(gltfbuild.Node{Name: "bone", Translation: mgl32.Vec3{0.5, 0, 0}})
	f.AddChild(root, gltfbuild.Node{
		Name: "cloak", Skin: new(f.AddSkin(gltfbuild.Skin{Joints: []int{bone}})),
		Mesh: new(f.AddMesh(skinned(&f, tileOf(&f, green), []uint16{0, 0, 0, 0}, []float32{1, 0, 0, 0}))),
	})
	lamp := f.AddLight(gltfbuild.Light{Type: "spot", Spot: &gltfbuild.Spot{OuterRadians: 1}}, gltfbuild.Node{})
	f.Nodes[root].Children = append(f.Nodes[root].Children, lamp)
	f.AddClip("Appear", blink(root, 0, 1),
		drive("/extensions/KHR_lights_punctual/lights/0/intensity", 1, 5), drive("/extensions/KHR_lights_punctual/lights/0/color", 1, 1, 1, 0, 0, 1))

	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), f.GLB())
	a := rt.Place(r.Root(), m, 0, 0, 0)
	want := func(what string, reds, greens, lights int) {
		t.Helper()
		p := flat(t, r)
		if got := [3]int{p.Count(red), p.Count(green), len(a.AppendLights(nil))}; got != [3]int{reds, greens, lights} {
			t.Errorf("%s, the red pixels, green pixels and lights are %v", what, got)
		}
	}
	want("at rest", 0, 0, 0)
	a.Pose(at(m, "Appear", 0.9))
	want("before the key", 0, 0, 0)
	a.Pose(at(m, "Appear", 1))
	want("after the key", 64, 64, 1)
	if m.Triangles() != 4 {
		t.Errorf("the model has %d triangles", m.Triangles())
	}
	a.Pose(actor.Track{Clip: clip(m, "Appear"), Seconds: 1, Weight: 0.75})
	if l := a.AppendLights(nil); len(l) != 1 || l[0].Intensity != 4 || l[0].Color != (mgl32.Vec3{0.25, 0.25, 1}) || l[0].OuterDegrees != mgl32.RadToDeg(1) {
		t.Errorf("the lights are %+v", l)
	}

	s, slot := stage.Find(seal.Open(a))
	set := func(name string, v anim.Visibility) {
		rt.Check(t, s.Scene.SetVisibility(slot, int(joint(m, name))-1, v))
		a.SetOverride(joint(m, name), actor.Override{})
	}
	set("bone", anim.Hidden)
	want("with a joint of the skin hidden", 64, 64, 1)
	set("cloak", anim.Hidden)
	want("with the skinned node hidden", 64, 0, 1)
	a.Pose()
	set("root", anim.Shown)
	set("cloak", anim.AsAnimated)
	want("shown whatever the file says", 64, 64, 1)
}

func TestAHiddenWallNeitherOccludesNorShades(t *testing.T) {
	var f gltfbuild.File
	quad, pane := f.Quad(), gltfbuild.Unlit(1, 0, 0, 1)
	quad.Material = new(f.AddMaterial(pane))
	f.AddClip("Build", blink(f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad)), Scale: mgl32.Vec3{2, 2, 2}, Extensions: hiddenAtRest}), 0, 1))

	r := rt.Open(t, render3d.Config{})
	m := load(r.Root(), f.GLB())
	wall := rt.Place(r.Root(), m, 0, 0, 1)
	rt.Place(r.Root(), rt.Shape(r.Root(), model.Quad(0.5, 0.5), model.MaterialConfig{}), 0, 0, 0)
	rt.Must(lighting.NewLamp(r.Root(), lighting.LampConfig{Light: model.Light{Position: mgl32.Vec3{0, 0, 2}, Color: white, Intensity: 8, Range: 9}}))
	over, under := rt.Flat(), rt.Flat()
	under.Camera.Position[2] = 0.5
	for i, built := range []bool{false, true, false} {
		if i > 0 {
			wall.Pose(at(m, "Build", float64(i%2)))
		}
		if c := rt.Capture(t, r, &over).RGBAAt(32, 32); c.G > 100 == built {
			t.Errorf("step %d: from before the wall, the floor is %v", i, c)
		}
		if c := rt.Capture(t, r, &under).RGBAAt(32, 32); c.G > 100 == built {
			t.Errorf("step %d: from behind the wall, the floor is %v", i, c)
		}
	}
}
