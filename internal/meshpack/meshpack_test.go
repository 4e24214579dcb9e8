package meshpack

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

func pack(g *asset.Geometry) (Layout, []byte) {
	l := Plan(g)
	data := make([]byte, l.Bytes)
	Pack(data, g, &l)
	return l, data
}

func TestNoNarrowIndexIsTheRestartValue(t *testing.T) {
	for vertices, wide := range map[int]bool{0xffff: false, 0x10000: true} {
		last := uint32(vertices - 1)
		l, data := pack(&asset.Geometry{Positions: make([]mgl32.Vec3, vertices), Indices: []uint32{last, 0, 1}})
		if got := vk.Slice[uint16](data[l.IndexOffset:])[0]; l.WideIndices != wide || uint32(got) != last {
			t.Errorf("with %d vertices, wide is %t and the first index %d", vertices, l.WideIndices, got)
		}
	}
}

// A sum that is off by one part in 65,535 would move a vertex by that share of its distance from the camera.
func TestPackedWeightsAddUpToExactlyOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shares := rapid.SliceOfN(rapid.Float32Range(0, 1), 8, 8).Draw(t, "shares")
		shares[rapid.IntRange(0, 7).Draw(t, "not zero")] += 0.01
		var total float32
		for _, share := range shares {
			total += share
		}
		l, data := pack(&asset.Geometry{
			Positions: make([]mgl32.Vec3, 1), Joints: [2][][4]uint16{{{}}, {{}}},
			Weights: [2][]mgl32.Vec4{{mgl32.Vec4(shares[:4]).Mul(1 / total)}, {mgl32.Vec4(shares[4:]).Mul(1 / total)}},
		})
		sum := 0
		for i, share := range shares {
			weight := vk.Slice[Influences](data[l.Format().Offset(shader.Skin):])[i/4].Weights[i%4]
			if sum += int(weight); mgl32.Abs(float32(weight)-share/total*math.MaxUint16) > 1.1 {
				t.Fatalf("weight %d is %d, for %g", i, weight, share/total)
			}
		}
		if sum != math.MaxUint16 {
			t.Fatalf("they add up to %d", sum)
		}
	})
}

func TestAnAlignedMeshStartsAtAWholeVertexAndFitsItsRoom(t *testing.T) {
	for format := range shader.Features(16) {
		l := Layout{Features: format, Vertices: 3, Indices: 3}
		stride := uint64(l.Format().Stride())
		l.IndexOffset, l.Bytes = 3*stride, 3*stride+8
		for offset := uint64(0); offset < 16*stride; offset += 16 {
			if l.Align(offset); (offset+l.VertexOffset)%stride != 0 || l.Start()+l.Bytes > l.Room() || l.IndexOffset != l.VertexOffset+3*stride {
				t.Fatalf("at %d, with a stride of %d and room for %d: %+v", offset, stride, l.Room(), l)
			}
		}
	}
}
