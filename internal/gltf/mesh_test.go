package gltf

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestEveryModeBecomesAList(t *testing.T) {
	for mode, want := range map[int]asset.Geometry{
		gb.Points:        {Topology: asset.Points},
		gb.Lines:         {Topology: asset.Lines},
		gb.LineLoop:      {Topology: asset.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
		gb.LineStrip:     {Topology: asset.Lines, Indices: []uint32{0, 1, 1, 2, 2, 3}},
		gb.TriangleStrip: {Topology: asset.Triangles, Indices: []uint32{0, 1, 2, 1, 3, 2}},
		gb.TriangleFan:   {Topology: asset.Triangles, Indices: []uint32{1, 2, 0, 2, 3, 0}},
	} {
		f, p := quadFile()
		p.Mode, p.Indices = &mode, nil
		g := clean(t, f).Geometries[0]
		equal(t, asset.Geometry{Topology: g.Topology, Indices: g.Indices}, want)
	}
}

func TestWhatMakesNoWholePrimitiveIsDropped(t *testing.T) {
	f, p := quadFile()
	p.Indices = nil
	equal(t, len(repaired(t, f, "left out 1 vertices").Geometries[0].Normals), 3)
	p.Mode, p.Indices = new(gb.TriangleFan), new(f.AddIndices(0, 1))
	equal(t, len(repaired(t, f, "left out 2 vertices").Parts), 0)
	delete(p.Attributes, "POSITION")
	equal(t, len(clean(t, f).Parts), 0)
}

func TestAttributesAreWidenedOrLeftEmpty(t *testing.T) {
	f, p := quadFile()
	p.Attributes["TANGENT"] = f.AddFloats("VEC4", slices.Repeat([]float32{1, 0, 0, -1}, 4)...)
	p.Attributes["COLOR_0"] = 1
	g := clean(t, f).Geometries[0]
	near(t, g.Tangents[3][:], 1, 0, 0, -1)
	near(t, g.Colors[3][:], 0, 0, 1, 1)

	delete(p.Attributes, "NORMAL")
	p.Attributes["COLOR_0"] = gb.AddNumbers(f, "VEC4", slices.Repeat([]uint8{255, 51, 0, 102}, 4)...)
	g = repaired(t, f, "took its integers to be normalized").Geometries[0]
	equal(t, len(g.Normals)+len(g.Tangents), 0)
	near(t, g.Colors[0][:], 1, 0.2, 0, 0.4)

	f, p = quadFile()
	p.Attributes["TEXCOORD_0"] = f.AddFloats("VEC2", float32(math.NaN()), 1, 0, 0, 0, 0, 0, 0)
	near(t, repaired(t, f, "not finite").Geometries[0].UVs[0][0][:], 0, 1)
}

func TestPrimitivesOfTheSameDataShareAGeometry(t *testing.T) {
	f, p := quadFile()
	painted, points := *p, *p
	painted.Material, points.Mode = new(f.AddMaterial(gb.Matte(1, 0, 0))), new(gb.Points)
	f.AddNode(gb.Node{Mesh: new(f.AddMesh(painted, points))})
	f.AddNode(gb.Node{Mesh: new(0)})
	equal(t, clean(t, f).Parts, []asset.Part{
		{Material: -1, Skin: -1}, {Node: 1, Skin: -1}, {Node: 1, Geometry: 1, Material: -1, Skin: -1}, {Node: 2, Material: -1, Skin: -1},
	})
}

func TestAPrimitiveInALargeAccessorTakesOnlyItsOwnVertices(t *testing.T) {
	f, p := quadFile()
	numbers := make([]float32, 300)
	for i := range numbers {
		numbers[i] = float32(i / 3)
	}
	all := f.AddFloats("VEC3", numbers...)
	*p = gb.Primitive{Attributes: gb.Attributes{"POSITION": all, "NORMAL": all}, Targets: []gb.Attributes{{"POSITION": all}}}
	p.Indices = new(f.AddIndices(70, 5, 99, 70, 99, 8))
	g, want := clean(t, f).Geometries[0], []mgl32.Vec3{{70, 70, 70}, {5, 5, 5}, {99, 99, 99}, {8, 8, 8}}
	equal(t, g, asset.Geometry{Indices: []uint32{0, 1, 2, 0, 2, 3}, Positions: want, Normals: want, Targets: []asset.Target{{Positions: want}}})
}

func TestMorphWeightsComeFromTheNodeOrElseTheMesh(t *testing.T) {
	f, p := quadFile()
	p.Targets = []gb.Attributes{{"POSITION": 1}, {"NORMAL": 0, "TANGENT": 0}}
	f.Meshes[0].Weights = []float32{0.25, 0.5}
	f.AddNode(gb.Node{Mesh: new(0), Weights: []float32{1, 0}})
	doc := clean(t, f)
	g := doc.Geometries[0]
	equal(t, g.Targets, []asset.Target{{Positions: g.Normals}, {Normals: g.Positions}})
	near(t, slices.Concat(doc.Nodes[0].Weights, doc.Nodes[1].Weights), 0.25, 0.5, 1, 0)

	f.Nodes[1].Weights = []float32{1}
	near(t, repaired(t, f, "fitted 1 weights to 2").Nodes[1].Weights, 1, 0)
	f.Meshes[0].Primitives = append(f.Meshes[0].Primitives, f.Quad())
	equal(t, repaired(t, f, "has 0 of its mesh's 2 morph targets").Geometries[1].Targets, make([]asset.Target, 2))
}

// addInfluences gives each of a quad's vertices the same four joints and weights.
func addInfluences(f *gb.File, p *gb.Primitive, set int, joints []uint8, weights ...float32) {
	p.Attributes["JOINTS_"+strconv.Itoa(set)] = gb.AddNumbers(f, "VEC4", slices.Repeat(joints, 4)...)
	p.Attributes["WEIGHTS_"+strconv.Itoa(set)] = f.AddFloats("VEC4", slices.Repeat(weights, 4)...)
}

func TestJointWeightsSumToOneOverTheEightLargest(t *testing.T) {
	f, p := quadFile()
	f.Nodes[0].Skin = new(f.AddSkin(gb.Skin{Joints: make([]int, 12)}))
	equal(t, repaired(t, f, "is drawn rigid").Parts[0].Skin, -1)

	addInfluences(f, p, 0, []uint8{3, 4, 255, 0}, 1, 3, 0, 0)
	doc := repaired(t, f, "do not sum to 1")
	equal(t, doc.Geometries[0].Joints[0][0], [4]uint16{3, 4, 0, 0})
	near(t, doc.Geometries[0].Weights[0][0][:], 0.25, 0.75, 0, 0)
	equal(t, doc.Skins[0].InverseBind[11], affine.Identity)

	addInfluences(f, p, 0, []uint8{3, 4, 5, 6}, 0, 0, 0, 0)
	g := repaired(t, f, "do not sum to 1").Geometries[0]
	equal(t, g.Joints[0][0], [4]uint16{3})
	near(t, g.Weights[0][0][:], 1, 0, 0, 0)

	addInfluences(f, p, 0, []uint8{0, 1, 2, 3}, 0.1, 0.05, 0.1, 0.1)
	addInfluences(f, p, 1, []uint8{4, 5, 6, 7}, 0.1, 0.1, 0.04, 0.1)
	addInfluences(f, p, 2, []uint8{8, 9, 10, 11}, 0.05, 0.1, 0.06, 0.1)
	doc = clean(t, f)
	warned(t, doc, "8 largest")
	g = doc.Geometries[0]
	joints := slices.Concat(g.Joints[0][3][:], g.Joints[1][3][:])
	slices.Sort(joints)
	equal(t, joints, []uint16{0, 2, 3, 4, 5, 7, 9, 11})
	near(t, slices.Concat(g.Weights[0][3][:], g.Weights[1][3][:]), slices.Repeat([]float32{0.125}, 8)...)
}
