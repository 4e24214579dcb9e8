// Package meshpack lays a geometry out as the vertex shader reads it.
//
// A packed mesh is a few streams, one after another, so that a draw fetches only what its material
// uses. The streams present are a small set of bits, which is all that a pipeline needs to know.
package meshpack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/half"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// The streams, which are also the vertex bindings.
const (
	BaseStream = iota
	UVStream
	ExtraStream
	SkinStream
	StreamCount
)

// Base is a vertex of BaseStream. UVStream holds an mgl32.Vec2.
type Base struct{ Position, Normal mgl32.Vec3 }

// Extra is a vertex of ExtraStream.
type Extra struct {
	UV      mgl32.Vec2
	Tangent [4]int16  // normalised; w is 0 where there is none
	Color   [4]uint16 // halves
}

// Influences are four joints of a vertex. SkinStream has one or two for each.
type Influences struct{ Joints, Weights [4]uint16 }

// The sizes of the vertices of each stream.
const (
	BaseBytes       = 24
	UVBytes         = 8
	ExtraBytes      = 24
	InfluencesBytes = 16
)

// A Layout says where each part of a packed mesh is. Morph targets come first, where a descriptor
// can point at them.
type Layout struct {
	Features          shader.Features
	Topology          asset.Topology
	Vertices, Indices uint32
	Targets           uint32
	MorphStride       uint32 // floats for each vertex of a target: a position, a normal, a tangent
	WideIndices       bool
	Solid             bool // Plan leaves it false. See IsSolid.
	Streams           [StreamCount]uint64
	IndexOffset       uint64
	Bytes             uint64
}

// MorphBytes is the size of the morph targets.
func (l *Layout) MorphBytes() uint64 {
	return 4 * uint64(l.Targets) * uint64(l.Vertices) * uint64(l.MorphStride)
}

// Triangles counts the triangles that the mesh draws.
func (l *Layout) Triangles() int {
	switch {
	case l.Topology != asset.Triangles:
		return 0
	case l.Indices > 0:
		return int(l.Indices / 3)
	}
	return int(l.Vertices / 3)
}

// Plan chooses the layout of a geometry.
func Plan(g *asset.Geometry) Layout {
	l := Layout{
		Topology: g.Topology, Vertices: uint32(len(g.Positions)), Indices: uint32(len(g.Indices)), Targets: uint32(len(g.Targets)),
		// Metal always treats the index 0xffff as a restart.
		WideIndices: len(g.Positions) > math.MaxUint16,
	}
	for i := range g.Targets {
		l.Features |= shader.Morph
		l.MorphStride = max(l.MorphStride, 3, 6*uint32(min(len(g.Targets[i].Normals), 1)), 9*uint32(min(len(g.Targets[i].Tangents), 1)))
	}
	l.Bytes = l.MorphBytes()
	add := func(stream int, present bool, feature shader.Features, vertexBytes uint64) {
		if present {
			l.Features |= feature
			l.Streams[stream] = l.Bytes
			l.Bytes += vertexBytes * uint64(l.Vertices)
		}
	}
	add(BaseStream, true, 0, BaseBytes)
	add(UVStream, len(g.UVs[0]) > 0, shader.UV, UVBytes)
	add(ExtraStream, len(g.UVs[1])+len(g.Tangents)+len(g.Colors) > 0, shader.Extras, ExtraBytes)
	if len(g.Joints[1]) > 0 {
		add(SkinStream, true, shader.Skin|shader.Skin8, 2*InfluencesBytes)
	} else {
		add(SkinStream, len(g.Joints[0]) > 0, shader.Skin, InfluencesBytes)
	}
	l.IndexOffset = l.Bytes
	if l.WideIndices {
		l.Bytes += 4 * uint64(l.Indices)
	} else {
		// MoltenVK copies a byte at a time unless the size is a multiple of 4.
		l.Bytes += 2 * uint64(l.Indices+l.Indices%2)
	}

	switch {
	case len(g.Normals) > 0:
	case g.Topology == asset.Triangles:
		l.Features |= shader.Flat
	default: // glTF draws points and lines that have no normals without light
		l.Features |= shader.Unlit
	}
	if g.Topology == asset.Points {
		l.Features |= shader.Points
	}
	return l
}

// at returns an attribute of a vertex, or its default where the geometry lacks it.
func at[T any](attribute []T, i int, absent T) T {
	if i < len(attribute) {
		return attribute[i]
	}
	return absent
}

// Pack fills dst, which is l.Bytes long. It only writes, as dst may be write-combined memory.
func Pack(dst []byte, g *asset.Geometry, l *Layout) {
	packTargets(vk.Slice[mgl32.Vec3](dst[:l.MorphBytes()]), g, int(l.MorphStride/3))
	base := vk.Slice[Base](dst[l.Streams[BaseStream]:])
	for i, position := range g.Positions {
		base[i] = Base{position, at(g.Normals, i, mgl32.Vec3{})}
	}
	if l.Features&shader.UV != 0 {
		copy(vk.Slice[mgl32.Vec2](dst[l.Streams[UVStream]:]), g.UVs[0])
	}
	if l.Features&shader.Extras != 0 {
		extras := vk.Slice[Extra](dst[l.Streams[ExtraStream]:])
		for i := range g.Positions {
			extras[i] = Extra{at(g.UVs[1], i, mgl32.Vec2{}), packTangent(at(g.Tangents, i, mgl32.Vec4{})), Halves(at(g.Colors, i, mgl32.Vec4{1, 1, 1, 1}))}
		}
	}
	if l.Features&shader.Skin != 0 {
		packInfluences(vk.Slice[Influences](dst[l.Streams[SkinStream]:]), g)
	}
	if l.WideIndices {
		copy(vk.Slice[uint32](dst[l.IndexOffset:]), g.Indices)
		return
	}
	narrow := vk.Slice[uint16](dst[l.IndexOffset:])
	for i, index := range g.Indices {
		narrow[i] = uint16(index)
	}
}

// Halves converts a vector to half floats.
func Halves(v mgl32.Vec4) [4]uint16 {
	return [4]uint16{half.From(v[0]), half.From(v[1]), half.From(v[2]), half.From(v[3])}
}

func packTangent(t mgl32.Vec4) (packed [4]int16) {
	length := t.Vec3().Len()
	if !(length > 0) {
		return packed
	}
	for i := range 3 {
		packed[i] = int16(math.Round(float64(t[i] / length * math.MaxInt16)))
	}
	packed[3] = int16(math.Copysign(math.MaxInt16, float64(t[3])))
	return packed
}

func packTargets(dst []mgl32.Vec3, g *asset.Geometry, stride int) {
	for t := range g.Targets {
		target := &g.Targets[t]
		attributes := [...][]mgl32.Vec3{target.Positions, target.Normals, target.Tangents}
		for i := range g.Positions {
			for a := range stride {
				dst[(t*len(g.Positions)+i)*stride+a] = at(attributes[a], i, mgl32.Vec3{})
			}
		}
	}
}

func packInfluences(dst []Influences, g *asset.Geometry) {
	sets := 1 + min(len(g.Joints[1]), 1)
	for i := range g.Positions {
		// Rounding the running sum makes the weights add up to exactly 1.
		var sum float32
		var given uint16
		for set := range sets {
			packed := Influences{Joints: g.Joints[set][i]}
			for k, weight := range g.Weights[set][i] {
				sum += max(weight, 0)
				packed.Weights[k] = uint16(min(sum, 1)*math.MaxUint16+0.5) - given
				given += packed.Weights[k]
			}
			dst[i*sets+set] = packed
		}
	}
}

// Bounds is the box around a geometry's positions.
func Bounds(positions []mgl32.Vec3) affine.Box {
	box := affine.NoBox
	for _, p := range positions {
		box.AddPoint(p)
	}
	return box
}
