package meshpack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

// IsSolid reports whether a geometry is made of closed shells that face outwards, and keeps its
// shape. A ray from outside then meets a front face first, so its shadow needs no back faces.
//
// In a closed shell each edge is run along once in each direction. So a sum of hashes of the edges,
// whose sign follows their direction, comes back to zero where a shell's triangles end. Shells whose
// triangles are mixed are judged as one.
func IsSolid(g *asset.Geometry) bool {
	count := len(g.Indices)
	if count == 0 {
		count = len(g.Positions)
	}
	if g.Topology != asset.Triangles || count < 3 || len(g.Joints[0])+len(g.Targets) > 0 {
		return false
	}
	var (
		edges  uint64
		apex   mgl32.Vec3 // The shell's volume is summed over tetrahedra that meet here.
		volume float64
	)
	for i := 0; i+2 < count; i += 3 {
		corner := func(k int) mgl32.Vec3 { return g.Positions[at(g.Indices, i+k, uint32(i+k))] }
		a, b, c := corner(0), corner(1), corner(2)
		if edges == 0 {
			apex, volume = a, 0
		}
		ha, hb, hc := hashPoint(a), hashPoint(b), hashPoint(c)
		edges += hashEdge(ha, hb) + hashEdge(hb, hc) + hashEdge(hc, ha)
		volume += float64(a.Sub(apex).Dot(b.Sub(a).Cross(c.Sub(a))))
		if edges == 0 && !(volume >= 0) {
			return false
		}
	}
	return edges == 0
}

func hashPoint(p mgl32.Vec3) uint64 {
	bits := func(x float32) uint64 { return uint64(math.Float32bits(x + 0)) } // Adding 0 turns -0 into 0.
	return scramble(scramble(bits(p[0])<<32|bits(p[1])) + bits(p[2]))
}

// hashEdge changes sign when its ends are swapped.
func hashEdge(from, to uint64) uint64 { return scramble(3*from+to) - scramble(3*to+from) }

func scramble(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	x = (x ^ x>>32) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}
