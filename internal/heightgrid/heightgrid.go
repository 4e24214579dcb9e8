// Package heightgrid turns a square of heights into a mesh that meets its neighbours.
//
// Two things close the seams. Along an edge that meets a cell of twice the size, the indices skip
// every other vertex, so both cells draw the same line. And a short skirt hangs from every edge, for
// what that cannot mend: rounding, and neighbours that were filled before and after a change.
package heightgrid

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// MaxQuads keeps the vertices within 16-bit indices.
	MaxQuads = 128
	// IndexLists is the number of sets of sides.
	IndexLists = 16
	// WrapTiles is the period of the texture coordinates that cells start from.
	WrapTiles = 64

	skirtSpacings = 2
)

// A Grid is the even number of quads along a cell's side.
type Grid int

// Vertices counts the surface's vertices, which come first, and the skirt's.
func (g Grid) Vertices() int { return int((g+1)*(g+1) + 4*g) }

// Samples counts the heights of a cell, with a border of one.
func (g Grid) Samples() int { return int((g + 3) * (g + 3)) }

// Sample is the position in a cell's samples of those at i along X and j along Z, each from -1.
func (g Grid) Sample(i, j int) int { return (j+1)*(int(g)+3) + i + 1 }

// Layout describes a cell's vertices as if they began a buffer. It has no place for the indices,
// which cells share.
func (g Grid) Layout() meshpack.Layout {
	l := meshpack.Layout{Features: shader.UV | shader.Extras, Topology: asset.Triangles, Vertices: uint32(g.Vertices()), Indices: uint32(6 * (g*g + 4*g))}
	l.Bytes = uint64(l.Vertices) * uint64(l.Format().Stride())
	return l
}

// A vertex has the format of a cell's layout.
type vertex struct {
	meshpack.Base
	uv    mgl32.Vec2
	extra meshpack.Extra
}

// rim is the kth vertex round the edge, starting along +X from the corner.
func (g Grid) rim(k int) (i, j int) {
	n := int(g)
	switch along := k % n; k / n % 4 {
	case 0:
		return along, 0
	case 1:
		return n, along
	case 2:
		return n - along, n
	default:
		return 0, n - along
	}
}

// rimIndex undoes rim.
func (g Grid) rimIndex(i, j int) int {
	switch n := int(g); {
	case j == 0:
		return i
	case i == n:
		return n + j
	case j == n:
		return 3*n - i
	default:
		return 4*n - j
	}
}

// AppendIndices adds the triangles of a cell whose neighbours are coarser on some sides. Every list
// has the same length: a skipped vertex is replaced by the one before it, which flattens a triangle.
func (g Grid) AppendIndices(list []uint16, coarser cells.Sides) []uint16 {
	n := int(g)
	snap := func(i, j int) (int, int) { return g.snap(i, j, coarser) }
	top := func(i, j int) uint16 {
		i, j = snap(i, j)
		return uint16(j*(n+1) + i)
	}
	hem := func(i, j int) uint16 { return uint16((n+1)*(n+1) + g.rimIndex(snap(i, j))) }
	for j := range n {
		for i := range n {
			list = append(list, top(i, j), top(i, j+1), top(i+1, j+1), top(i, j), top(i+1, j+1), top(i+1, j))
		}
	}
	for k := range 4 * n {
		a, b := top(g.rim(k)), top(g.rim(k+1))
		list = append(list, a, b, hem(g.rim(k+1)), a, hem(g.rim(k+1)), hem(g.rim(k)))
	}
	return list
}

// snap returns the vertex that is drawn in place of another.
func (g Grid) snap(i, j int, coarser cells.Sides) (snappedI, snappedJ int) {
	n := int(g)
	if j == 0 && coarser&cells.LowZ != 0 || j == n && coarser&cells.HighZ != 0 {
		i &^= 1
	}
	if i == 0 && coarser&cells.LowX != 0 || i == n && coarser&cells.HighX != 0 {
		j &^= 1
	}
	return i, j
}

// A Surface is one cell's samples and where they lie.
type Surface struct {
	Heights    []float32
	Weights    []mgl32.Vec4
	X, Z, Side float64 // its corner and its size, in metres
	TileSize   float64 // metres for each repeat of a texture
}

// Pack writes a cell's vertices, relative to its corner, and returns the box around them.
func (g Grid) Pack(dst []byte, s *Surface) affine.Box {
	vertices, n := vk.Slice[vertex](dst), int(g)

	// Whole tiles are taken off in double precision, so that coordinates are as fine far out as near.
	u, v := math.Mod(s.X/s.TileSize, WrapTiles), math.Mod(s.Z/s.TileSize, WrapTiles)
	spacing, box := s.Side/float64(n), affine.NoBox
	for j := range n + 1 {
		for i := range n + 1 {
			at, sample := j*(n+1)+i, g.Sample(i, j)
			x, z := float64(i)*spacing, float64(j)*spacing
			normal := mgl32.Vec3{
				s.Heights[g.Sample(i-1, j)] - s.Heights[g.Sample(i+1, j)],
				float32(2 * spacing),
				s.Heights[g.Sample(i, j-1)] - s.Heights[g.Sample(i, j+1)],
			}
			vertices[at] = vertex{
				meshpack.Base{Position: mgl32.Vec3{float32(x), s.Heights[sample], float32(z)}, Normal: normal.Normalize()},
				mgl32.Vec2{float32(u + x/s.TileSize), float32(v + z/s.TileSize)},
				meshpack.Extra{Color: meshpack.Halves(shares(s.Weights[sample]))},
			}
			box.AddPoint(vertices[at].Position)
		}
	}
	for k := range 4 * n {
		i, j := g.rim(k)
		at, above := (n+1)*(n+1)+k, j*(n+1)+i
		vertices[at] = vertices[above]
		vertices[at].Position[1] -= float32(skirtSpacings * spacing)
		box.AddPoint(vertices[at].Position)
	}
	return box
}

// shares makes weights add up to 1. Where none is usable, the first layer has it all.
func shares(weights mgl32.Vec4) mgl32.Vec4 {
	var sum float64
	for i, w := range weights {
		if !(w > 0 && w <= math.MaxFloat32) {
			weights[i] = 0
		}
		sum += float64(weights[i])
	}
	if sum == 0 {
		return mgl32.Vec4{1}
	}
	for i, w := range weights {
		weights[i] = float32(float64(w) / sum)
	}
	return weights
}
