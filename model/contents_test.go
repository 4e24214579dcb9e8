package model_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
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

// kit has a wall, a door with a mirrored sign on it, and a spawn point.
func kit() fstest.MapFS {
	var f gltfbuild.File
	mesh := func(name, material string, color gltfbuild.Material) *int {
		quad := f.Quad()
		color.Name = material
		quad.Material = new(f.AddMaterial(color))
		index := f.AddMesh(quad)
		f.Meshes[index].Name = name
		return &index
	}
	bricks, planks := mesh("bricks", "clay", gltfbuild.Unlit(1, 0, 0, 1)), mesh("planks", "oak", gltfbuild.Unlit(0, 1, 0, 1))
	f.AddNode(gltfbuild.Node{Name: "wall", Mesh: bricks})
	door := f.AddNode(gltfbuild.Node{Name: "door", Mesh: planks, Translation: mgl32.Vec3{10, 0, 0}, Scale: mgl32.Vec3{0.5, 1, 1}})
	f.AddChild(door, gltfbuild.Node{Name: "sign", Mesh: planks, Translation: mgl32.Vec3{0, 2, 0}, Scale: mgl32.Vec3{-1, 1, 1}})
	f.AddNode(gltfbuild.Node{Name: "spawn", Translation: mgl32.Vec3{3, 0, 4}})
	text := f.GLTF()
	for name, extras := range map[string]string{"spawn": `{"monster":"orc"}`, "planks": `[1,2]`, "oak": `{"sound":"wood"}`, "wall": "null"} {
		text = bytes.Replace(text, []byte(`"`+name+`"`), []byte(`"`+name+`","extras":`+extras), 1)
	}
	return fstest.MapFS{"kit.gltf": {Data: text}}
}

func openKit() (level vkmem.Scope, m model.Model, done func()) {
	r := rt.Must(render3d.New(render3d.Config{}))
	level = r.NewScope("level")
	return level, rt.Must(model.Loader{Pickable: true}.Load(level, kit(), "kit.gltf")), func() {
		if level.Release(); r.Close() != nil {
			log.Fatal("the renderer did not close cleanly")
		}
	}
}

func ExampleModel_Joints() {
	_, dungeon, done := openKit()
	defer done()
	for _, joint := range dungeon.Joints() {
		if joint.Extras != nil {
			fmt.Println(joint.Name, joint.Transform.Col(3).Vec3(), string(joint.Extras))
		}
	}
	// Output: spawn [3 0 4] {"monster":"orc"}
}

func ExampleModel_Parts() {
	_, dungeon, done := openKit()
	defer done()
	materials := dungeon.Materials()
	for i, part := range dungeon.Parts() {
		material := materials[part.Material]
		fmt.Printf("%d %s %v %q %s %q\n", i, part.Name, part.Joints, string(part.Extras), material.Name, string(material.Extras))
	}
	// Output:
	// 0 bricks [1] "" clay ""
	// 1 planks [2 3] "[1,2]" oak "{\"sound\":\"wood\"}"
}

func ExampleModel_Geometry() {
	_, dungeon, done := openKit()
	defer done()
	collider, err := dungeon.Geometry(0)
	fmt.Println(len(collider.Indices)/3, "triangles", err)
	// Output: 6 triangles <nil>
}

func ExampleNewSubtree() {
	level, dungeon, done := openKit()
	defer done()
	joint, _ := dungeon.Joint("door")
	door, err := model.NewSubtree(level, "door", dungeon, joint)
	if err != nil {
		log.Print(err)
	}
	dungeon.Release()
	fmt.Println(door.Bounds())
	// Output: [-0.5 -1 0] [0.5 3 0]
}

func TestGeometryIsPlacedAndWindsForwards(t *testing.T) {
	level, m, done := openKit()
	defer done()
	g := rt.Must(m.Geometry(2))
	if len(g.Indices) != 12 || !slices.Contains(g.Positions, mgl32.Vec3{9.5, 3, 0}) || len(rt.Must(m.Geometry(0, 0)).Indices) != 6 {
		t.Errorf("the door is %v", g)
	}
	for corners := range slices.Chunk(g.Indices, 3) {
		if a, b, c := g.Positions[corners[0]], g.Positions[corners[1]], g.Positions[corners[2]]; b.Sub(a).Cross(c.Sub(a)).Z() <= 0 {
			t.Errorf("%v faces backwards", corners)
		}
	}
	_, noJoint := m.Geometry(5)
	_, noPart := m.Geometry(0, 2)
	_, noSubtree := model.NewSubtree(level, "", m, -1)
	_, notKept := rt.Must(model.Load(level, kit(), "kit.gltf")).Geometry(0)
	for want, err := range map[string]error{"no joint 5": noJoint, "no part 2": noPart, "no joint -1": noSubtree, "Pickable": notKept} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	m.Release()
	_, read := m.Geometry(0)
	if _, made := model.NewSubtree(level, "", m, 0); !errors.Is(read, vkmem.ErrStale) || !errors.Is(made, vkmem.ErrStale) || m.Joints() != nil || m.Parts() != nil || m.Materials() != nil {
		t.Errorf("a stale model gives %v and %v", read, made)
	}
}

func TestASubtreeOutlivesTheWholeAndPlaysItsClips(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, frame := r.NewScope("test"), rt.Flat()
	defer scope.Release()
	whole := rt.Must(model.Load(scope, kit(), "kit.gltf"))
	door := rt.Place(scope, rt.Must(model.NewSubtree(scope, "door", whole, 2)), 0, 0, 0)
	whole.Release()
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	picture := rt.Capture(t, r, &frame)
	if green := picture.Count(mgl32.Vec3{0, 1, 0}); green != picture.Rect.Dy()*picture.Rect.Dy()/2 || s.Records.Meshes.Live != 1 || s.Records.Materials.Live != 1 {
		t.Errorf("%d pixels are green, with %d meshes and %d materials", green, s.Records.Meshes.Live, s.Records.Materials.Live)
	}
	door.Release()

	reed := rt.Must(model.Load(scope, fstest.MapFS{"reed.glb": {Data: gltfbuild.Character(3, 4)}}, "reed.glb"))
	body, _ := reed.Joint("body")
	frame.Unlit = true
	posed := func(m model.Model) rt.Picture {
		a := rt.Place(scope, m, 0.5, -1, 0)
		defer a.Release()
		a.Pose(actor.Track{Clip: reed.Clips()[0], Seconds: 1, Weight: 1})
		return rt.Capture(t, r, &frame)
	}
	if n := posed(reed).Differing(posed(rt.Must(model.NewSubtree(scope, "body", reed, body)))); n != 0 {
		t.Errorf("%d pixels differ", n)
	}
}
