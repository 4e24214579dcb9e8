package resource_test

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A replacing builds a level around version 0 or 1 of a resource, and returns the call that replaces that with the other.
type replacing func(level vkmem.Scope, frame *render3d.Frame, version int) (replace func(scope vkmem.Scope, version int) error)

type replaceable[T any] interface{ Replace(T) error }

func replacer[T replaceable[T]](first T, load func(vkmem.Scope, int) (T, error)) func(vkmem.Scope, int) error {
	return func(scope vkmem.Scope, version int) error {
		next, err := load(scope, version)
		if err != nil {
			return err
		}
		return first.Replace(next)
	}
}

func checkerFile(side int, a, b color.NRGBA) fstest.MapFS {
	return fstest.MapFS{"a.png": {Data: gltfbuild.PNG(gltfbuild.Checker(side, 4, a, b))}}
}

// textureUsers has an opaque, a masked and a blended material, a normal map, a decal and a billboard.
func textureUsers(load func(vkmem.Scope, int) (tex.Texture, error)) replacing {
	return func(level vkmem.Scope, frame *render3d.Frame, version int) func(vkmem.Scope, int) error {
		texture := rt.Must(load(level, version))
		for i, config := range []model.MaterialConfig{
			{BaseColorMap: texture, Unlit: true}, {BaseColorMap: texture, Unlit: true, Alpha: model.Masked},
			{BaseColorMap: texture, Unlit: true, Alpha: model.Blended}, {NormalMap: texture},
		} {
			rt.Place(level, rt.Shape(level, model.Quad(0.4, 0.4), config), float32(i)/2-0.75, 0.5, 0)
		}
		rt.Place(level, rt.Shape(level, model.Quad(0.8, 0.8), model.MaterialConfig{}), -0.5, -0.5, 0)
		box := mgl32.Translate3D(-0.5, -0.5, 0).Mul4(mgl32.Scale3D(0.6, 0.6, 1))
		rt.Must(lighting.NewDecal(level, lighting.DecalConfig{BaseColorMap: texture}, box))
		frame.Sun, frame.ExposureStops = render3d.Daylight().Sun, -15
		frame.Sun.Towards = mgl32.Vec3{0.6, 0, 0.8}
		frame.Billboards = []render3d.BillboardBatch{{Texture: texture, Billboards: []render3d.Billboard{
			{Position: mgl32.Vec3{0.5, -0.5, 0}, Size: mgl32.Vec2{0.5, 0.5}, Color: mgl32.Vec4{1, 1, 1, 1}},
		}}}
		return replacer(texture, load)
	}
}

func sizesAndFormats(scope vkmem.Scope, version int) (tex.Texture, error) {
	if version == 0 {
		return tex.Load(scope, checkerFile(64, color.NRGBA{255, 0, 0, 255}, color.NRGBA{}), "a.png", tex.Config{})
	}
	return tex.New(scope, tex.Pixels{Width: 20, Height: 8, Format: tex.RG8, Data: bytes.Repeat([]byte{60, 200}, 160)}, tex.Config{})
}

func streamedOrQueued(scope vkmem.Scope, version int) (tex.Texture, error) {
	files := checkerFile(128, color.NRGBA{0, uint8(255 * version), 255, 255}, color.NRGBA{})
	return tex.Upload(scope, rt.Must(tex.Decoder{Streamed: version == 0}.Decode(context.Background(), files, "a.png")), tex.Config{})
}

// puppet has an "arm" with a tile, which is blue in "Winter", and which "Bleach" turns white. Version 1
// has other colours, a larger tile, a "hat", and its nodes in another order. Only version 0 has a "tail".
func puppet(version int) fstest.MapFS {
	var f gltfbuild.File
	v := float32(version)
	tile, own := f.Quad(), gltfbuild.Unlit(1-v, v, 0, 1)
	own.PBR.BaseColorMap = f.AddPNG(gltfbuild.Checker(8, 1, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 255, 255}))
	own.Name = "cloth"
	tile.Material = new(f.AddMaterial(own))
	f.AddVariant("Winter", &tile, f.AddMaterial(gltfbuild.Unlit(0, v, 1, 1)))
	mesh, size := f.AddMesh(tile), 0.06+0.04*v
	if version == 1 {
		f.AddNode(gltfbuild.Node{Name: "hat", Mesh: &mesh, Translation: mgl32.Vec3{0, 0.15, 0}, Scale: mgl32.Vec3{0.03, 0.03, 1}})
	}
	arm := f.AddNode(gltfbuild.Node{Name: "arm", Translation: mgl32.Vec3{0.1 * v, 0, 0}})
	f.AddChild(arm, gltfbuild.Node{Name: "sleeve", Mesh: &mesh, Scale: mgl32.Vec3{size, size, 1}})
	if version == 0 {
		f.AddNode(gltfbuild.Node{Name: "tail", Translation: mgl32.Vec3{-0.2, 0, 0}})
	}
	f.AddClip("Bleach", gltfbuild.Track{Path: "/materials/0/pbrMetallicRoughness/baseColorFactor", Seconds: []float32{0}, Values: []float32{1, 1, 1, 1}})
	return fstest.MapFS{"puppet.glb": {Data: f.GLB()}}
}

func jointOf(m model.Model, name string) model.Joint {
	joint, ok := m.Joint(name)
	if !ok {
		panic("there is no joint " + name)
	}
	return joint
}

// dress places actors of a puppet: at rest, in a variant, with a driven material, and with an override. Two carry something.
func dress(level vkmem.Scope, m model.Model) (actors [4]actor.Actor) {
	for i := range actors {
		actors[i] = rt.Place(level, m, float32(i)/2-0.8, 0.6, 0)
	}
	bleach, _ := m.Clip("Bleach")
	err := actors[1].SetVariant("Winter")
	actors[2].Pose(actor.Track{Clip: bleach, Weight: 1})
	actors[0].SetOutline(actor.Outline{Color: rt.White, Width: 1})
	actors[1].SetFlash(mgl32.Vec3{0.3, 0, 0})
	actors[2].SetOpacity(0.5)
	actors[3].SetOverride(jointOf(m, "arm"), actor.Override{Translation: &mgl32.Vec3{0, -0.2, 0}})
	for _, parent := range []actor.Actor{actors[0], actors[3]} {
		prop := rt.Place(level, rt.Card(level, 0.07, mgl32.Vec3{1, 0, 1}), 0, 0, 0)
		err = errors.Join(err, prop.Attach(parent, jointOf(m, "arm")))
		prop.SetTransform(mgl32.Translate3D(0, -0.15, 0.1))
	}
	rt.Must(0, err)
	return actors
}

func modelUsers(shared bool) replacing {
	return func(level vkmem.Scope, _ *render3d.Frame, version int) func(vkmem.Scope, int) error {
		var loader model.Loader
		if shared {
			loader.TextureSet = rt.Must(model.NewTextureSet(level, "shared"))
		}
		load := func(scope vkmem.Scope, version int) (model.Model, error) {
			return loader.Load(scope, puppet(version), "puppet.glb")
		}
		m := rt.Must(load(level, version))
		dress(level, m)
		levels := rt.Must(model.NewLevels(level, "levels", model.Level{Model: m, UpTo: 1000}, model.Level{Model: rt.Card(level, 1, rt.White)}))
		rt.Place(level, levels, -0.5, -0.5, 0).Pose()
		layer := rt.Must(stream.NewLayer(level, stream.Config{
			Models: []model.Model{m}, CellSize: 100, Radius: 50, MaxChunks: 16, MaxInstances: 64, MaxCellInstances: 4, ScratchInstances: 16,
			Fill: func(_ context.Context, cell stream.Cell, out *stream.Batch) error {
				if cell.X == 0 && cell.Z == 0 {
					out.Add(stream.Instance{Position: mgl32.Vec3{0.5, -0.5, 0.1}})
				}
				return nil
			},
		}))
		rt.Must(0, errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(context.Background())))
		return replacer(m, load)
	}
}

// changedModels gives each actor another model, where the others replace one.
func changedModels(level vkmem.Scope, _ *render3d.Frame, version int) func(vkmem.Scope, int) error {
	first := rt.Must(model.Load(level, puppet(version), "puppet.glb"))
	defer first.Release()
	actors := dress(level, first)
	return func(_ vkmem.Scope, version int) error {
		next, err := model.Load(level, puppet(version), "puppet.glb")
		defer next.Release()
		for i := 0; i < len(actors) && err == nil; i++ {
			err = actors[i].SetModel(next)
		}
		return err
	}
}

// sharedSkeletons has a model that leads one actor, follows another, and has a limb that reaches for a target.
func sharedSkeletons(level vkmem.Scope, frame *render3d.Frame, version int) func(vkmem.Scope, int) error {
	load := func(scope vkmem.Scope, version int) (model.Model, error) {
		return model.Load(scope, fstest.MapFS{"a.glb": {Data: gltfbuild.Character(3+4*version, 2)}}, "a.glb")
	}
	frame.Sun, frame.ExposureStops = render3d.Daylight().Sun, -15
	m, other := rt.Must(load(level, version)), rt.Must(load(level, 1))
	for i, pair := range [][2]model.Model{{m, other}, {other, m}} {
		leader, follower := rt.Place(level, pair[0], float32(i), -1, 0), rt.Place(level, pair[1], 0, 0, 0)
		leader.Pose(actor.Track{Clip: other.Clips()[0], Seconds: 0.5, Weight: 1})
		leader.SetHidden(true)
		rt.Must(0, errors.Join(follower.ShareSkeleton(leader), leader.SetIK(jointOf(pair[0], "joint2"), actor.IK{Target: mgl32.Vec3{0.4, -0.6, 0}, Weight: 0.5})))
	}
	return replacer(m, load)
}

// shadowedByALamp has a floor that the camera sees, and a caster that it does not.
func shadowedByALamp(level vkmem.Scope, _ *render3d.Frame, version int) func(vkmem.Scope, int) error {
	load := func(scope vkmem.Scope, version int) (model.Model, error) {
		return model.Load(scope, puppet(version), "puppet.glb")
	}
	m := rt.Must(load(level, version))
	rt.Place(level, rt.Shape(level, model.Quad(2, 2), model.MaterialConfig{}), 0, 0, 0)
	rt.Place(level, m, 0, 0, 0.8)
	rt.Must(lighting.NewLamp(level, lighting.LampConfig{Light: model.Light{Position: mgl32.Vec3{0, 0, 1}, Color: rt.White, Intensity: 1e5, Range: 5}}))
	return replacer(m, load)
}

func spirvFile(name string) []byte { return rt.Must(os.ReadFile(name + ".spv")) }

func shaderUsers(level vkmem.Scope, _ *render3d.Frame, version int) func(vkmem.Scope, int) error {
	load := func(scope vkmem.Scope, version int) (model.Shader, error) {
		name := [...]string{"../../model/testdata/frozen/v1/probe.frag", "../../model/testdata/shaders/lit.frag"}[version]
		return model.NewShader(scope, model.ShaderConfig{Fragment: spirvFile(name)})
	}
	shader := rt.Must(load(level, version))
	for i := range 2 {
		config := model.MaterialConfig{Shader: shader, Emissive: mgl32.Vec3{0.5, float32(i), 0}, Params: [8]mgl32.Vec4{1: {0, 1}}}
		rt.Place(level, rt.Shape(level, model.Quad(0.8, 0.8), config), float32(i)-0.5, 0, 0)
	}
	return replacer(shader, load)
}

func passUsers(level vkmem.Scope, frame *render3d.Frame, version int) func(vkmem.Scope, int) error {
	load := func(scope vkmem.Scope, version int) (render3d.PassShader, error) {
		return render3d.NewPassShader(scope, "pass", spirvFile("../render/custom/testdata/"+[...]string{"affine", "normal"}[version]+".frag"))
	}
	shader := rt.Must(load(level, version))
	rt.Place(level, rt.Card(level, 1, rt.Red), 0, 0, 0)
	frame.Effects.Passes = []render3d.Pass{{Shader: shader, Params: [8]mgl32.Vec4{{0.5, 0.5, 0.5}}}}
	return replacer(shader, load)
}

// holdings are what a replacement must bring back to where they were.
func holdings(t *testing.T, r *render3d.Renderer, level vkmem.Scope) [4]int64 {
	t.Helper()
	images, _ := rt.Objects(t, r, "VkImage")
	modules, _ := rt.Objects(t, r, "VkShaderModule")
	_, used, _ := memory(r)
	return [...]int64{level.DeviceBytes(), images, modules, used}
}

func settledPicture(t *testing.T, r *render3d.Renderer, frame *render3d.Frame) rt.Picture {
	t.Helper()
	rt.Check(t, errors.Join(r.Render(frame), r.Settle()))
	return rt.Capture(t, r, frame)
}

// checkReplacing compares a level whose resource was replaced with one that was built with the new version.
func checkReplacing(t *testing.T, r *render3d.Renderer, build replacing, failing bool) {
	t.Helper()
	var want [2]rt.Picture
	fresh, frame := r.NewScope("fresh"), rt.Flat()
	build(fresh, &frame, 1)
	want[1] = settledPicture(t, r, &frame)
	fresh.Release()

	level, elsewhere := r.NewScope("level"), r.NewScope("elsewhere")
	defer level.Release()
	defer elsewhere.Release()
	frame = rt.Flat()
	replace := build(level, &frame, 0)
	if want[0] = settledPicture(t, r, &frame); want[0].Differing(want[1]) < 20 {
		t.Fatal("the versions look alike")
	}
	shows := func(version int, when string) {
		t.Helper()
		if n := settledPicture(t, r, &frame).Differing(want[version]); n > 0 || elsewhere.DeviceBytes() != 0 {
			t.Fatalf("%s, %d pixels are not those of version %d, and the loading scope has %d B", when, n, version, elsewhere.DeviceBytes())
		}
	}
	for _, version := range []int{1, 0} {
		rt.Check(t, r.Render(&frame)) // It is in flight during the call.
		rt.Check(t, replace(elsewhere, version))
		shows(version, "after a replacement")
	}
	before := holdings(t, r, level)
	for n := 1; failing; n++ {
		r.FailAllocation(n)
		err := replace(elsewhere, 1)
		if r.FailAllocation(0); err == nil {
			_ = r.Render(&frame) // It reports a copy of a driven material that could not be made.
			rt.Check(t, replace(elsewhere, 0))
			break
		} else if !errors.Is(err, vkmem.ErrInjected) {
			t.Fatal(err)
		}
		if shows(0, "after "+err.Error()); holdings(t, r, level) != before {
			t.Fatalf("after %v, the holdings are %v, and were %v", err, holdings(t, r, level), before)
		}
	}
	rt.Check(t, errors.Join(replace(level, 1), r.Render(&frame), replace(level, 0)))
	if shows(0, "at the end"); holdings(t, r, level) != before {
		t.Errorf("the holdings are %v, and were %v", holdings(t, r, level), before)
	}
}

func TestUsersFollowAReplacementAndAFailedOneChangesNothing(t *testing.T) {
	r := rt.Open(t, render3d.Config{DecalAtlasSide: 128})
	for name, build := range map[string]replacing{
		"texture": textureUsers(sizesAndFormats), "streamed texture": textureUsers(streamedOrQueued),
		"model": modelUsers(false), "shared textures": modelUsers(true), "actor's model": changedModels, "lamp": shadowedByALamp,
		"shared skeletons": sharedSkeletons, "shader": shaderUsers, "pass": passUsers,
	} {
		t.Run(name, func(t *testing.T) { checkReplacing(t, r, build, true) })
	}
}

func TestReplacingOnOtherDevices(t *testing.T) {
	for name, device := range map[string]simulate.Device{"least": simulate.Least, "moltenvk": simulate.MoltenVK, "discrete": simulate.Discrete} {
		t.Run(name, func(t *testing.T) {
			simulateFor(t, device)
			r := rt.Open(t, render3d.Config{DecalAtlasSide: 128})
			checkReplacing(t, r, textureUsers(streamedOrQueued), false)
			checkReplacing(t, r, modelUsers(false), false)
		})
	}
}

func TestAJointKeepsItsMeaningAcrossReplacements(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	load := func(version int) model.Model { return rt.Must(model.Load(r.Root(), puppet(version), "puppet.glb")) }
	m := load(0)
	a, prop := rt.Place(r.Root(), m, 0, 0, 0), rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Red), 0, 0, 0)
	arm, tail := jointOf(m, "arm"), jointOf(m, "tail")
	rt.Check(t, prop.Attach(a, tail))
	a.SetOverride(tail, actor.Override{Scale: &mgl32.Vec3{1, 1, 1}})
	rt.Check(t, m.Replace(load(1)))
	if x := a.JointTransform(arm).At(0, 3); x != 0.1 || jointOf(m, "arm") != arm || m.JointNames()[arm-1] != "arm" {
		t.Errorf("the arm is at %g, and is joint %d of %q", x, arm, m.JointNames())
	}
	if a.JointTransform(tail) != (mgl32.Mat4{}) || prop.Transform().At(0, 3) != -0.2 || prop.Attach(a, tail) == nil {
		t.Errorf("the tail that has gone is at %v, and its prop at %v", a.JointTransform(tail), prop.Transform())
	}
	if y := a.JointTransform(jointOf(m, "hat")).At(1, 3); y != 0.15 {
		t.Errorf("the hat is at %g", y)
	}
	rt.Check(t, m.Replace(load(0)))
	if x := a.JointTransform(tail).At(0, 3); x != -0.2 {
		t.Errorf("the tail came back at %g", x)
	}

	models, turn := [...]model.Model{m, load(1)}, 0
	alloctest.None(t, 4, 20, func() {
		turn++
		rt.Check(t, a.SetModel(models[turn%2]))
	})
}

func TestRaysAndPartsFollowAReplacement(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	load := func(version int) model.Model {
		return rt.Must(model.Loader{Pickable: true}.Load(r.Root(), puppet(version), "puppet.glb"))
	}
	m := load(0)
	a, sleeve := rt.Place(r.Root(), m, 0, 0, 0), jointOf(m, "sleeve")
	ray := render3d.Ray{Origin: mgl32.Vec3{0.15, 0, 1}, Direction: mgl32.Vec3{0, 0, -1}}
	if _, met := r.CastRay(ray); met {
		t.Fatal("the ray meets the first version")
	}
	rt.Check(t, a.SetPartMaterial(0, rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{BaseColor: mgl32.Vec4{0, 0, 1, 1}, Unlit: true}))))
	rt.Check(t, m.Replace(load(1)))
	if hit, met := r.CastRay(ray); !met || hit.Actor != a || hit.Model != m || hit.Joint != sleeve {
		t.Errorf("the ray met %+v, and the sleeve is joint %d", hit, sleeve)
	}
	if least, most := rt.Must(model.NewSubtree(r.Root(), "sleeve", m, sleeve)).Bounds(); len(rt.Must(m.Geometry(sleeve)).Indices) != 6 || least == most {
		t.Error("the sleeve has no triangles")
	}
	whole := rt.Capture(t, r, &frame).Count(rt.Blue)
	a.SetVisibility(sleeve, actor.Hidden)
	rt.Check(t, a.SetModel(load(0)))
	if left := rt.Capture(t, r, &frame).Count(rt.Blue); whole < 20 || left > 0 {
		t.Errorf("%d pixels kept the part's material, and %d show with the sleeve hidden", whole, left)
	}
}

func TestWhatCannotReplaceIsRefusedAndReleased(t *testing.T) {
	r, foreign := rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{})
	level := r.NewScope("level")
	blank := func(scope vkmem.Scope, side, layers int) tex.Texture {
		return rt.Must(tex.New(scope, tex.Pixels{Width: side, Height: side, Layers: layers}, tex.Config{Name: "blank"}))
	}
	texture, stale, used := blank(level, 4, 1), blank(level, 4, 1), blank(level, 8, 1)
	stale.Release()
	rt.Must(model.NewMaterial(level, model.MaterialConfig{BaseColorMap: used}))
	array := blank(level, 8, 2)
	level.SetBudget(vkmem.Budget{DeviceBytes: level.DeviceBytes() + 1000})
	for want, next := range map[string]tex.Texture{
		"zero value": {}, "released": stale, "another renderer": blank(foreign.Root(), 8, 1), "in use": used,
		"own kind": array, "over budget": blank(r.Root(), 64, 1),
	} {
		if err := texture.Replace(next); err == nil || !strings.Contains(err.Error(), want) || next.Valid() || texture.Size().X != 4 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if second := rt.Must(texture.Retain(r.Root())); texture.Replace(second) == nil || !second.Valid() {
		t.Error("a texture replaced itself")
	}
	if next := blank(r.Root(), 4, 1); !errors.Is(stale.Replace(next), vkmem.ErrStale) || next.Valid() {
		t.Error("a stale texture was replaced")
	}

	shader := func(folder string) model.Shader {
		return rt.Must(model.NewShader(r.Root(), model.ShaderConfig{Fragment: spirvFile("../../model/testdata/" + folder + "/probe.frag")}))
	}
	current := shader("frozen/v2")
	rt.Must(model.NewMaterial(r.Root(), model.MaterialConfig{Name: "sign", Shader: current, Unlit: true, ExactColor: true}))
	if err := current.Replace(shader("frozen/v1")); err == nil || !strings.Contains(err.Error(), `material "sign"`) {
		t.Errorf("a shader that its material cannot have gave %v", err)
	}
}
