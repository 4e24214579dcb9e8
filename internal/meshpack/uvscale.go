package meshpack

import (
	"math"

	"github.com/plateau/plateau/internal/asset"
)

// MetresPerUV says, for each set of texture coordinates, how far a unit of them reaches over a mesh. It is that of the
// most stretched triangles, leaving out a twentieth of the area. It is 0 where that has no bound, or is not known.
type MetresPerUV [2]float32

// MeasureUVs looks at no more than so many of a geometry's triangles.
func MeasureUVs(g *asset.Geometry, mostTriangles int) (metres MetresPerUV) {
	for set := range g.UVs {
		if len(g.UVs[set]) > 0 && g.Topology == asset.Triangles {
			metres[set] = measureUVs(g, set, mostTriangles)
		}
	}
	return metres
}

func measureUVs(g *asset.Geometry, set, mostTriangles int) float32 {
	// Triangles go into bins by the exponent of their square metres for each square unit.
	var bins [256]struct{ area, most float32 }
	var total float32
	triangles := len(g.Indices) / 3
	if len(g.Indices) == 0 {
		triangles = len(g.Positions) / 3
	}
	for n, count := 0, min(triangles, mostTriangles); n < count; n++ {
		first := 3 * int(int64(n)*int64(triangles)/int64(count))
		i, j, k := at(g.Indices, first, uint32(first)), at(g.Indices, first+1, uint32(first+1)), at(g.Indices, first+2, uint32(first+2))
		p, uv := g.Positions, g.UVs[set]
		a, b := uv[j].Sub(uv[i]), uv[k].Sub(uv[i])
		if area := p[j].Sub(p[i]).Cross(p[k].Sub(p[i])).Len(); area > 0 {
			ratio := area / float32(math.Abs(float64(a[0]*b[1]-a[1]*b[0])))
			bin := &bins[uint8(math.Float32bits(ratio)>>23)]
			bin.area, bin.most, total = bin.area+area, max(bin.most, ratio), total+area
		}
	}
	const leftOut = 0.05
	above := bins[len(bins)-1].area // of those whose coordinates have no area
	for i := len(bins) - 2; i >= 0 && above <= leftOut*total; i-- {
		if above += bins[i].area; above > leftOut*total {
			return float32(math.Sqrt(float64(bins[i].most)))
		}
	}
	return 0
}
