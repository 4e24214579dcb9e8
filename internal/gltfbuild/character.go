package gltfbuild

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	columnHeightMetres = 2
	columnRadiusMetres = 0.2
	columnSides        = 16
)

// Character returns a GLB of a skinned column, 2 m tall and 0.2 m in radius, that stands on the origin.
//
// Its joints, "joint0" and up, form a chain up +Y from the origin, 2/joints metres apart. The node "body" draws it.
// It has a base colour map and a metallic-roughness map, each textureSide square. Both clips last 2 s, start and
// end at rest, and share a quarter turn evenly among the joints at 1 s: "Bend" about +Z, which leans it
// towards -X, and "Twist" about +Y. Both arguments must be at least 1.
func Character(joints, textureSide int) []byte {
	var f File
	spacing := columnHeightMetres / float32(joints)
	chain := []int{f.AddNode(Node{Name: "joint0"})}
	inverseBind := []mgl32.Mat4{mgl32.Ident4()}
	for i := 1; i < joints; i++ {
		chain = append(chain, f.AddChild(chain[i-1], Node{Name: "joint" + strconv.Itoa(i), Translation: mgl32.Vec3{0, spacing, 0}}))
		inverseBind = append(inverseBind, mgl32.Translate3D(0, -spacing*float32(i), 0))
	}
	body := f.column(joints)
	body.Material = new(f.AddMaterial(Material{Name: "skin", PBR: PBR{
		BaseColorMap:         f.AddPNG(Checker(textureSide, 8, color.NRGBA{230, 120, 40, 255}, color.NRGBA{240, 230, 210, 255})),
		MetallicRoughnessMap: f.AddPNG(Checker(textureSide, 8, color.NRGBA{0, 220, 0, 255}, color.NRGBA{0, 120, 0, 255})),
	}}))
	skin := f.AddSkin(Skin{Joints: chain, InverseBindMatrices: new(f.AddMatrices(inverseBind...))})
	f.AddNode(Node{Name: "body", Mesh: new(f.AddMesh(body)), Skin: &skin})

	clip := func(name string, axis mgl32.Vec3) {
		rest, turned := Turn(0, axis), Turn(math.Pi/2/float32(joints), axis)
		var tracks []Track
		for _, node := range chain {
			tracks = append(tracks, Track{Node: node, Path: "rotation", Seconds: []float32{0, 1, 2}, Values: slices.Concat(rest[:], turned[:], rest[:])})
		}
		f.AddClip(name, tracks...)
	}
	clip("Bend", mgl32.Vec3{0, 0, 1})
	clip("Twist", mgl32.Vec3{0, 1, 0})
	return f.GLB()
}

// column adds a closed cylinder with a ring of vertices at each joint and at the top.
func (f *File) column(joints int) Primitive {
	var positions, normals, uvs, weights []float32
	var bones []uint16
	var indices []uint32
	const ringVertices = columnSides + 1 // the seam has two
	// ring takes a facing of 0 for the wall, and 1 or -1 for the rim of the top or bottom.
	ring := func(level int, facing float32) (first uint32) {
		first = uint32(len(positions) / 3)
		height := float32(level) / float32(joints)
		for side := range ringVertices {
			sin, cos := math.Sincos(2 * math.Pi * float64(side%columnSides) / columnSides)
			x, z, outward := float32(sin), float32(cos), 1-facing*facing
			positions = append(positions, x*columnRadiusMetres, height*columnHeightMetres, z*columnRadiusMetres)
			normals = append(normals, x*outward, facing, z*outward)
			uvs = append(uvs, float32(side)/columnSides, 1-height)
			if level == 0 || level == joints {
				bones, weights = append(bones, uint16(max(level-1, 0)), 0, 0, 0), append(weights, 1, 0, 0, 0)
			} else {
				bones, weights = append(bones, uint16(level-1), uint16(level), 0, 0), append(weights, 0.5, 0.5, 0, 0)
			}
		}
		return first
	}
	below := ring(0, 0)
	for level := 1; level <= joints; level++ {
		above := ring(level, 0)
		for s := range uint32(columnSides) {
			indices = append(indices, below+s, below+s+1, above+s+1, below+s, above+s+1, above+s)
		}
		below = above
	}
	bottom, top := ring(0, -1), ring(joints, 1)
	for s := uint32(1); s < columnSides-1; s++ {
		indices = append(indices, bottom, bottom+s+1, bottom+s, top, top+s, top+s+1)
	}
	return Primitive{
		Attributes: Attributes{
			"POSITION": f.AddFloats("VEC3", positions...), "NORMAL": f.AddFloats("VEC3", normals...),
			"TEXCOORD_0": f.AddFloats("VEC2", uvs...),
			"JOINTS_0":   AddNumbers(f, "VEC4", bones...), "WEIGHTS_0": f.AddFloats("VEC4", weights...),
		},
		Indices: new(f.AddIndices(indices...)),
	}
}
