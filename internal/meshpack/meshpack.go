// Package meshpack lays a geometry out as the vertex shader reads it.
//
// A packed mesh is one stream of interleaved vertices, and then its indices. With a single stream,
// a base vertex is enough to tell apart the meshes that share a buffer.
package meshpack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
)

// A vertex is a Base, and then whichever of an mgl32.Vec2 of UVs, an Extra and Influences its Format has.
type (
	// Base is what every vertex has.
	Base struct{ Position, Normal mgl32.Vec3 }

	// Extra is the attributes that few meshes have.
	Extra struct {
		UV      mgl32.Vec2
		Tangent [4]int16  // normalised; w is 0 where there is none
		Color   [4]uint16 // halves
	}

	// Influences are four joints of a vertex. A skinned vertex has one or two.
	Influences struct{ Joints, Weights [4]uint16 }
)

// A Format says which parts a vertex has, in the bits of shader.UV, shader.Extras, shader.Skin and shader.Skin8.
type Format uint8

const baseBytes = 24

// optionalParts follow the Base in this order.
var optionalParts = [...]struct {
	feature shader.Features
	bytes   uint32
}{{shader.UV, 8}, {shader.Extras, 24}, {shader.Skin, 16}, {shader.Skin8, 16}}

// Offset is where the part for a feature starts within a vertex.
func (f Format) Offset(feature shader.Features) uint32 {
	offset := uint32(baseBytes)
	for _, part := range optionalParts {
		if part.feature == feature {
			break
		} else if shader.Features(f)&part.feature != 0 {
			offset += part.bytes
		}
	}
	return offset
}

// Stride is the size of a vertex.
func (f Format) Stride() uint32 { return f.Offset(0) }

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
	VertexOffset      uint64
	IndexOffset       uint64
	Bytes             uint64
}

// Format is that of the mesh's vertices.
func (l *Layout) Format() Format {
	return Format(l.Features & (shader.UV | shader.Extras | shader.Skin | shader.Skin8))
}

// Shareable reports whether the mesh can be drawn from a base vertex. Morph targets are found by the
// vertex's number, which must then start from 0.
func (l *Layout) Shareable() bool { return l.Indices > 0 && l.Targets == 0 }

// Room is the size of a buffer in which [Layout.Align] can place the mesh, if the buffer starts at a multiple of 16 bytes.
func (l *Layout) Room() uint64 {
	if !l.Shareable() {
		return l.Bytes
	}
	stride := uint64(l.Format().Stride())
	return l.Bytes + stride - (16 - stride%16)
}

// Align places a shareable mesh in a buffer that starts at an offset, so that its vertices start at
// a multiple of their stride.
func (l *Layout) Align(offset uint64) {
	if l.Shareable() {
		stride := uint64(l.Format().Stride())
		start := (stride - offset%stride) % stride
		l.VertexOffset, l.IndexOffset = start, start+l.IndexOffset-l.VertexOffset
	}
}

// Start is where the mesh's packed bytes start in its buffer.
func (l *Layout) Start() uint64 { return l.VertexOffset - l.MorphBytes() }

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
	l.Features |= shader.If(len(g.UVs[0]) > 0, shader.UV) |
		shader.If(len(g.UVs[1])+len(g.Tangents)+len(g.Colors) > 0, shader.Extras) |
		shader.If(len(g.Joints[0]) > 0, shader.Skin) |
		shader.If(len(g.Joints[1]) > 0, shader.Skin|shader.Skin8)
	l.VertexOffset = l.MorphBytes()
	l.Bytes = l.VertexOffset + uint64(l.Format().Stride())*uint64(l.Vertices)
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
