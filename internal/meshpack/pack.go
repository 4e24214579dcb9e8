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

// at returns an attribute of a vertex, or its default where the geometry lacks it.
func at[T any](attribute []T, i int, absent T) T {
	if i < len(attribute) {
		return attribute[i]
	}
	return absent
}

// Pack fills dst, which is l.Bytes long, for a layout as Plan gave it. It only writes, and in order,
// as dst may be write-combined memory.
func Pack(dst []byte, g *asset.Geometry, l *Layout) {
	packTargets(vk.Slice[mgl32.Vec3](dst[:l.MorphBytes()]), g, int(l.MorphStride/3))
	format := l.Format()
	stride, uv, extra, skin := format.Stride(), format.Offset(shader.UV), format.Offset(shader.Extras), format.Offset(shader.Skin)
	for i, position := range g.Positions {
		vertex := dst[l.VertexOffset+uint64(i)*uint64(stride):][:stride]
		vk.Slice[Base](vertex)[0] = Base{position, at(g.Normals, i, mgl32.Vec3{})}
		if l.Features&shader.UV != 0 {
			vk.Slice[mgl32.Vec2](vertex[uv:])[0] = at(g.UVs[0], i, mgl32.Vec2{})
		}
		if l.Features&shader.Extras != 0 {
			vk.Slice[Extra](vertex[extra:])[0] = Extra{at(g.UVs[1], i, mgl32.Vec2{}), packTangent(at(g.Tangents, i, mgl32.Vec4{})), Halves(at(g.Colors, i, mgl32.Vec4{1, 1, 1, 1}))}
		}
		if l.Features&shader.Skin != 0 {
			packInfluences(vk.Slice[Influences](vertex[skin:]), g, i)
		}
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

// Corner returns the position of the ith vertex that a packed mesh draws, for a layout as Plan gave it.
func Corner(packed []byte, l *Layout, i int) mgl32.Vec3 {
	if indices := packed[l.IndexOffset:]; l.Indices > 0 && l.WideIndices {
		i = int(vk.Slice[uint32](indices)[i])
	} else if l.Indices > 0 {
		i = int(vk.Slice[uint16](indices)[i])
	}
	return vk.Slice[Base](packed[l.VertexOffset+uint64(i)*uint64(l.Format().Stride()):])[0].Position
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

func packInfluences(dst []Influences, g *asset.Geometry, vertex int) {
	// Rounding the running sum makes the weights add up to exactly 1.
	var sum float32
	var given uint16
	for set := range dst {
		packed := Influences{Joints: g.Joints[set][vertex]}
		for k, weight := range g.Weights[set][vertex] {
			sum += max(weight, 0)
			packed.Weights[k] = uint16(min(sum, 1)*math.MaxUint16+0.5) - given
			given += packed.Weights[k]
		}
		dst[set] = packed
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
