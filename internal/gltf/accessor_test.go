package gltf

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

// sparse adds four VEC3s, with values at indices over a view or over zeros.
func sparse(f *gb.File, view *int, indices []uint8, values ...float32) int {
	return f.AddAccessor(gb.Accessor{BufferView: view, ComponentType: gb.Float, Type: "VEC3", Count: 4, Sparse: &gb.Sparse{
		Count:   len(indices),
		Indices: gb.SparseData{BufferView: f.AddView(indices), ComponentType: gb.UnsignedByte},
		Values:  gb.SparseData{BufferView: f.AddView(gb.Bytes(values...))},
	}})
}

// compressedIndices adds 0, 1, 3, 2 in meshopt's sequence codec, with a fallback buffer that is not there.
func compressedIndices(f *gb.File) int {
	view := f.AddView([]byte{0xd1, 0, 4, 8, 2, 0, 0, 0, 0})
	stream := &gb.Meshopt{BufferView: f.BufferViews[view], Count: 4, Mode: "INDICES"}
	stream.ByteStride = 2
	f.BufferViews[view] = gb.BufferView{Buffer: 1, ByteLength: 8, Extensions: gb.ViewExtensions{MeshoptKHR: stream}}
	return f.AddAccessor(gb.Accessor{BufferView: &view, ComponentType: gb.UnsignedShort, Type: "SCALAR", Count: 4})
}

func checkComponents[N gb.Number](t *testing.T, stored [2]N, normalized ...float32) {
	t.Helper()
	f, p := quadFile()
	uvs := gb.AddNumbers(f, "VEC2", slices.Repeat(stored[:], 4)...)
	p.Attributes["TEXCOORD_1"] = uvs
	near(t, clean(t, f).Geometries[0].UVs[1][3][:], float32(stored[0]), float32(stored[1]))
	f.Accessors[uvs].Normalized = true
	near(t, clean(t, f).Geometries[0].UVs[1][3][:], normalized...)
}

func TestEveryComponentTypeIsRead(t *testing.T) {
	checkComponents(t, [2]int8{-128, 127}, -1, 1)
	checkComponents(t, [2]uint8{51, 255}, 0.2, 1)
	checkComponents(t, [2]int16{-32768, 16384}, -1, 0.5)
	checkComponents(t, [2]uint16{13107, 65535}, 0.2, 1)
	checkComponents(t, [2]float32{-2.5, 7}, -2.5, 7)
}

func TestInterleavedElementsMayEndWithoutPadding(t *testing.T) {
	var f gb.File
	view := f.AddView(gb.Bytes[int16](9, 1, 2, 3, 9, 9, 9, 4, 5, 6))
	f.BufferViews[view].ByteStride = 12
	positions := f.AddAccessor(gb.Accessor{BufferView: &view, ByteOffset: 2, ComponentType: gb.Short, Type: "VEC3", Count: 2})
	f.AddNode(gb.Node{Mesh: new(f.AddMesh(gb.Primitive{Attributes: gb.Attributes{"POSITION": positions}, Mode: new(gb.Lines)}))})
	equal(t, clean(t, &f).Geometries[0].Positions, []mgl32.Vec3{{1, 2, 3}, {4, 5, 6}})
}

func TestSparseValuesReplaceAViewsOrZeros(t *testing.T) {
	f, p := quadFile()
	p.Attributes["POSITION"] = sparse(f, new(0), []uint8{0, 2}, 1, 2, 3, 4, 5, 6)
	p.Attributes["NORMAL"] = sparse(f, nil, []uint8{3}, 0, 1, 0)
	p.Attributes["TEXCOORD_0"] = f.AddAccessor(gb.Accessor{ComponentType: gb.Float, Type: "VEC2", Count: 4})
	g := clean(t, f).Geometries[0]
	equal(t, g.Positions, []mgl32.Vec3{{1, 2, 3}, {1, -1, 0}, {4, 5, 6}, {-1, 1, 0}})
	equal(t, g.Normals, []mgl32.Vec3{3: {0, 1, 0}})
	equal(t, g.UVs[0], make([]mgl32.Vec2, 4))

	p.Attributes["POSITION"] = sparse(f, new(0), []uint8{2, 0, 2}, 9, 9, 9, 1, 2, 3, 4, 5, 6)
	equal(t, repaired(t, f, "sorted indices").Geometries[0].Positions, g.Positions)
}

func TestPatchesAreFoundInAnyOrderOfReading(t *testing.T) {
	a := accessor{patches: []patch{{index: 1}, {index: 2}, {index: 5}}}
	want := []int{0, 0, 1, 2, 2, 2, 3}
	for first := range want {
		for second := range want {
			equal(t, [2]int{a.seek(uint32(first)), a.seek(uint32(second))}, [2]int{want[first], want[second]})
		}
	}
}

func TestMeshoptViewsAreDecodedUnderEitherName(t *testing.T) {
	f, p := quadFile()
	p.Mode, p.Indices = new(gb.Points), new(compressedIndices(f))
	equal(t, clean(t, f).Geometries[0].Indices, []uint32{0, 1, 3, 2})
	e := &f.BufferViews[4].Extensions
	e.MeshoptEXT, e.MeshoptKHR = e.MeshoptKHR, nil
	equal(t, clean(t, f).Geometries[0].Indices, []uint32{0, 1, 3, 2})
}

func TestBrokenReferencesNameTheirPlace(t *testing.T) {
	type (
		file = *gb.File
		prim = *gb.Primitive
	)
	nan := float32(math.NaN())
	for want, damage := range map[string]func(f file, p prim){
		"scene: index 3 is out of range":                            func(f file, _ prim) { f.Scenes, f.Scene = []gb.Scene{{}}, new(3) },
		"scenes[0].nodes: index 9":                                  func(f file, _ prim) { f.Scenes = []gb.Scene{{Nodes: []int{9}}} },
		"nodes[0].mesh: index -1":                                   func(f file, _ prim) { f.Nodes[0].Mesh = new(-1) },
		"nodes[0].skin: index 0":                                    func(f file, _ prim) { f.Nodes[0].Skin = new(0) },
		"nodes[0].camera: index 0":                                  func(f file, _ prim) { f.Nodes[0].Camera = new(0) },
		"nodes[0].children: index 1":                                func(f file, _ prim) { f.Nodes[0].Children = []int{1} },
		"nodes[0]: is its own ancestor: the nodes form a cycle":     func(f file, _ prim) { f.Nodes[0].Children = []int{0} },
		"nodes[1]: is its own ancestor":                             func(f file, _ prim) { f.AddChild(f.AddChild(0, gb.Node{}), gb.Node{Children: []int{1}}) },
		"nodes[2].children: nodes[1] is already a child":            func(f file, _ prim) { f.AddNode(gb.Node{Children: []int{f.AddChild(0, gb.Node{})}}) },
		"meshes[0].primitives[0].material: index 0":                 func(_ file, p prim) { p.Material = new(0) },
		"primitives[0].mode: 7 is unknown":                          func(_ file, p prim) { p.Mode = new(7) },
		"attributes.NORMAL: index 9":                                func(_ file, p prim) { p.Attributes["NORMAL"] = 9 },
		`attributes.POSITION: accessors[2] has type "VEC2"`:         func(_ file, p prim) { p.Attributes["POSITION"] = 2 },
		"accessors[1] has 3 elements, but there are 4 positions":    func(f file, _ prim) { f.Accessors[1].Count = 3 },
		"primitives[0].indices: index 4 is out of range":            func(f file, p prim) { p.Indices = new(f.AddIndices(0, 1, 4)) },
		"must hold unsigned integers":                               func(f file, _ prim) { f.Accessors[3].ComponentType = gb.Float },
		"accessors[0].componentType: 5124":                          func(f file, _ prim) { f.Accessors[0].ComponentType = 5124 },
		"accessors[0].count: -1":                                    func(f file, _ prim) { f.Accessors[0].Count = -1 },
		"accessors[0]: 2000000000 elements of 12 bytes":             func(f file, _ prim) { f.Accessors[0].Count = 2e9 },
		"at offset 1 are out of range: bufferViews[0] has 48 bytes": func(f file, _ prim) { f.Accessors[0].ByteOffset = 1 },
		"has a byteStride of 8":                                     func(f file, _ prim) { f.BufferViews[0].ByteStride = 8 },
		"bufferViews[3]: 25 bytes at offset 128 are out of range":   func(f file, _ prim) { f.BufferViews[3].ByteLength++ },
		"bufferViews[0].buffer: index 1":                            func(f file, _ prim) { f.BufferViews[0].Buffer = 1 },
		"accessors[4].sparse.indices: index 4":                      func(f file, p prim) { p.Attributes["NORMAL"] = sparse(f, nil, []uint8{4}, 0, 0, 0) },
		"accessors[4].sparse.values: 2 elements":                    func(f file, p prim) { p.Attributes["NORMAL"] = sparse(f, nil, []uint8{0, 1}, 0, 0, 0) },
		"accessors[0]: holds a number that is not finite":           func(f file, _ prim) { copy(f.Bin, gb.Bytes(nan)) },
		"materials[0].normalTexture.index: index 2":                 func(f file, p prim) { p.Material = new(f.AddMaterial(gb.Material{Normal: &gb.Map{Texture: 2}})) },
		"bufferViews[4]: meshopt: 9 compressed bytes cannot hold": func(f file, p prim) {
			p.Indices = new(compressedIndices(f))
			f.BufferViews[4].Extensions.MeshoptKHR.Count = 1e9
		},
		"joint 1 in JOINTS_0 is out of range: skins[0] has 1": func(f file, p prim) {
			f.Nodes[0].Skin = new(f.AddSkin(gb.Skin{Joints: []int{0}}))
			addInfluences(f, p, 0, []uint8{1, 0, 0, 0}, 1, 0, 0, 0)
		},
		"accessors[4]: its keyframe times go backwards": func(f file, _ prim) {
			f.AddClip("", gb.Track{Path: "scale", Seconds: []float32{1, 0}, Values: make([]float32, 6)})
		},
		"animations[0].samplers[0].output: accessors[5] has 1 elements, but 2 keyframes need 2": func(f file, _ prim) {
			f.AddClip("", gb.Track{Path: "scale", Seconds: []float32{0, 1}, Values: make([]float32, 3)})
		},
	} {
		f, p := quadFile()
		damage(f, p)
		_, err := readBytes(f.GLB(), Options{})
		refused(t, err, ErrInvalid, want)
	}
}
