package gltf

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

// paths spells out each node after its ancestors.
func paths(doc *asset.Document) (all []string) {
	for _, n := range doc.Nodes {
		if n.Parent >= 0 {
			n.Name = all[n.Parent] + "/" + n.Name
		}
		all = append(all, n.Name)
	}
	return all
}

func TestADocumentHoldsOneSceneAndItsJoints(t *testing.T) {
	f, p := quadFile()
	addInfluences(f, p, 0, []uint8{0, 0, 0, 0}, 1, 0, 0, 0)
	f.Nodes = []gb.Node{
		{Name: "body", Mesh: new(0), Skin: new(f.AddSkin(gb.Skin{Joints: []int{2}}))}, {Name: "hero", Children: []int{0}},
		{Name: "joint"}, {Name: "prop", Mesh: new(0)}, {Name: "rig", Mesh: new(0), Children: []int{2, 3}},
	}
	f.Scenes = []gb.Scene{{Name: "first", Nodes: []int{4}}, {Name: "second", Nodes: []int{1}}}
	equal(t, paths(clean(t, f)), []string{"rig", "rig/joint", "rig/prop"})

	f.Scene = new(1)
	doc := clean(t, f)
	equal(t, doc.Scenes, []string{"first", "second"})
	equal(t, paths(doc), []string{"hero", "hero/body", "rig", "rig/joint"})
	equal(t, doc.Parts, []asset.Part{{Node: 1, Material: -1}})
	equal(t, doc.Skins[0].Joints, []int{3})

	doc, err := readBytes(f.GLB(), Options{Scene: new(0)})
	equal(t, err, nil)
	equal(t, len(doc.Parts), 2)
	_, err = readBytes(f.GLB(), Options{Scene: new(2)})
	refused(t, err, ErrInvalid, "scene: index 2 is out of range: scenes has 2")

	f.Scenes[1].Nodes = []int{0, 1}
	equal(t, len(repaired(t, f, "is not a root").Parts), 1)
	f.Scenes[1].Nodes = nil
	doc = clean(t, f)
	equal(t, [2]int{len(doc.Nodes), len(doc.Parts)}, [2]int{5, 0})
	f.Scenes, f.Scene = []gb.Scene{}, nil
	equal(t, len(clean(t, f).Parts), 3)
}

func TestALongChainOfNodesIsNotTooDeep(t *testing.T) {
	f, _ := quadFile()
	for i := range 20_000 {
		f.AddChild(i, gb.Node{})
	}
	equal(t, clean(t, f).Nodes[20_000].Parent, 19_999)
}

func TestAMatrixIsKeptOnlyForShear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var f gb.File
	for range 500 {
		axis := mgl32.Vec3{random.Float32() - 0.5, float32(random.IntN(2)), float32(random.IntN(2))}.Normalize()
		scale := func() float32 { return []float32{1, -1, 0.001, -3, 40}[random.IntN(5)] }
		m := affine.Compose(mgl32.Vec3{1, 2, 3}, mgl32.QuatRotate(float32(random.IntN(12))*math.Pi/6, axis), mgl32.Vec3{scale(), scale(), scale() * float32(random.IntN(2))})
		f.AddNode(gb.Node{Matrix: m.Mat4()})
	}
	for i, n := range clean(t, &f).Nodes {
		m := affine.Compose(n.Rest.Translation, n.Rest.Rotation, n.Rest.Scale)
		got := m.Mat4()
		near(t, got[:], f.Nodes[i].Matrix[:]...)
		equal(t, n.Matrix, nil)
	}
	shear := mgl32.ShearX3D(0.01, 0)
	equal(t, clean(t, &gb.File{Nodes: []gb.Node{{Matrix: shear}}}).Nodes[0].Matrix, new(affine.FromMat4(&shear)))
}

func TestARestRotationIsNormalized(t *testing.T) {
	node := gb.Node{Translation: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.Vec4{0, 3, 0, 4}}
	equal(t, clean(t, &gb.File{Nodes: []gb.Node{node}}).Nodes[0].Rest,
		anim.Transform{Translation: node.Translation, Rotation: mgl32.Quat{V: mgl32.Vec3{0, 0.6, 0}, W: 0.8}, Scale: mgl32.Vec3{1, 1, 1}})
}

func TestInstancesComposeTheirAttributes(t *testing.T) {
	f, _ := quadFile()
	all := gb.Attributes{
		"TRANSLATION": f.AddFloats("VEC3", 1, 2, 3, 0, 0, 0),
		"SCALE":       f.AddFloats("VEC3", 1, 1, 1, 2, 3, 4),
		"ROTATION":    gb.AddNumbers[int8](f, "VEC4", 0, 0, 0, 127, 0, 0, 90, 90),
	}
	f.Accessors[all["ROTATION"]].Normalized = true
	f.Nodes[0].Extensions.Instances = &gb.Instances{Attributes: all}
	got := clean(t, f).Parts[0].Instances
	near(t, got[0][:], 1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3)
	near(t, got[1][:], 0, -3, 0, 0, 2, 0, 0, 0, 0, 0, 4, 0)
	all["_ID"] = 3
	_, err := readBytes(f.GLB(), Options{})
	refused(t, err, ErrInvalid, "attributes._ID: has 6 elements, and another attribute has 2")
}

func TestCamerasAndLightsHaveTheirDefaults(t *testing.T) {
	var f gb.File
	f.AddCamera(gb.Camera{Name: "eye", Type: "perspective", Perspective: gb.Projection{YFov: 1, ZNear: 0.5}}, gb.Node{})
	f.AddCamera(gb.Camera{Type: "orthographic", Orthographic: gb.Projection{XMag: 1, YMag: 2, ZFar: 9}}, gb.Node{})
	f.AddCamera(gb.Camera{Type: "perspective"}, gb.Node{})
	f.AddLight(gb.Light{Type: "spot"}, gb.Node{})
	f.AddLight(gb.Light{Name: "lamp", Type: "point", Color: mgl32.Vec3{1, 0, 0}, Intensity: new(float32(0)), Range: 3}, gb.Node{})
	f.AddLight(gb.Light{Type: "directional"}, gb.Node{})
	doc, white := repaired(t, &f, "cameras[2]: left out"), mgl32.Vec3{1, 1, 1}
	equal(t, doc.Cameras, []asset.Camera{{Name: "eye", FovYRadians: 1, Near: 0.5}, {Node: 1, Height: 4, Far: 9}})
	equal(t, doc.Lights, []asset.Light{
		{Node: 3, Kind: asset.Spot, Color: white, Intensity: 1, OuterRadians: math.Pi / 4},
		{Name: "lamp", Node: 4, Color: mgl32.Vec3{1, 0, 0}, Range: 3},
		{Node: 5, Kind: asset.Directional, Color: white, Intensity: 1},
	})
}
