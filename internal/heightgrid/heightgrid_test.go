package heightgrid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/vk"
)

// pack makes a cell of the plane y = x/2, with a metre between samples.
func pack(g Grid, x float64) []vertex {
	s := Surface{Heights: make([]float32, g.Samples()), Weights: make([]mgl32.Vec4, g.Samples()), X: x, Side: float64(g), TileSize: 3}
	for i := range s.Heights {
		s.Heights[i] = float32(i%(int(g)+3)-1) / 2
	}
	layout := g.Layout()
	memory := make([]byte, layout.Bytes)
	g.Pack(memory, &s)
	return vk.Slice[vertex](memory)
}

func TestEveryIndexListCoversTheCellOnceAndSkipsOnlyWhereAsked(t *testing.T) {
	for _, g := range []Grid{2, 4, 32, MaxQuads} {
		vertices := pack(g, 0)
		n := float32(g)
		for coarser := range cells.Sides(IndexLists) {
			list := g.AppendIndices(nil, coarser)
			var area, skirt float32
			var oddOn cells.Sides
			for i := 0; i < len(list); i += 3 {
				a, b, c := vertices[list[i]].Position, vertices[list[i+1]].Position, vertices[list[i+2]].Position
				normal := b.Sub(a).Cross(c.Sub(a)).Mul(0.5)
				outwards := normal[0]*(a[0]-n/2) + normal[2]*(a[2]-n/2)
				if normal[1] < 0 || normal[1] == 0 && outwards < 0 {
					t.Fatalf("%d quads, sides %04b: triangle %d faces %v", g, coarser, i/3, normal)
				}
				if area += normal[1]; normal[1] == 0 {
					skirt += normal.Len()
				}
				for _, p := range []mgl32.Vec3{a, b, c} {
					for side, on := range []bool{p[0] == 0, p[0] == n, p[2] == 0, p[2] == n} {
						if on && int(p[0]+p[2])%2 == 1 {
							oddOn |= 1 << side
						}
					}
				}
			}
			if len(list) != int(g.Layout().Indices) || area != n*n || skirt != 4*n*skirtSpacings || oddOn != coarser^15 {
				t.Errorf("%d quads, sides %04b: %d indices, area %v, skirt %v, odd vertices on %04b", g, coarser, len(list), area, skirt, oddOn)
			}
		}
	}
}

func TestNormalsFollowTheSlopeRightToTheEdge(t *testing.T) {
	vertices := pack(4, 0)
	for i, v := range vertices {
		if want := (mgl32.Vec3{-1, 2, 0}).Normalize(); v.Normal.Sub(want).Len() > 1e-6 {
			t.Errorf("vertex %d has normal %v, want %v", i, v.Normal, want)
		}
	}
}

func TestTextureCoordinatesStayFineAndContinuousFarOut(t *testing.T) {
	for _, x := range []float64{0, -32, 1e5, -1e9} {
		cell := pack(32, x)
		next := pack(32, x+32)
		step, jump := cell[1].uv[0]-cell[0].uv[0], math.Remainder(float64(next[0].uv[0]-cell[32].uv[0]), WrapTiles)
		if math.Abs(float64(step)-1.0/3) > 1e-4 || math.Abs(jump) > 1e-4 {
			t.Errorf("at %v: a metre is %v tiles, and the next cell jumps by %v", x, step, jump)
		}
	}
}

func TestWeightsBecomeShares(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range [][2]mgl32.Vec4{{{}, {1}}, {{0, 6, 2}, {0, 0.75, 0.25}}, {{nan, -1, inf, 2}, {3: 1}}, {{3e38, 3e38}, {0.5, 0.5}}} {
		if got := shares(c[0]); got != c[1] {
			t.Errorf("%v gives %v, want %v", c[0], got, c[1])
		}
	}
}
