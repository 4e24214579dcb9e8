package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// addQuad adds the rectangle with the given centre and half sides. It faces along right × up.
func (g *Geometry) addQuad(centre, right, up, normal mgl32.Vec3) {
	first := uint32(len(g.Positions))
	for _, uv := range [...]mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		g.Positions = append(g.Positions, centre.Add(right.Mul(2*uv[0]-1)).Add(up.Mul(1-2*uv[1])))
		g.Normals, g.UVs = append(g.Normals, normal), append(g.UVs, uv)
	}
	g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
}

// Quad returns a rectangle that is centred on the origin and faces +Z. A texture stands upright on it.
func Quad(width, height float32) (g Geometry) {
	g.addQuad(mgl32.Vec3{}, mgl32.Vec3{width / 2, 0, 0}, mgl32.Vec3{0, height / 2, 0}, mgl32.Vec3{0, 0, 1})
	return g
}

// Box returns a box that is centred on the origin. Each face shows a whole texture.
func Box(width, height, depth float32) (g Geometry) {
	half := func(v mgl32.Vec3) mgl32.Vec3 {
		return mgl32.Vec3{v[0] * width / 2, v[1] * height / 2, v[2] * depth / 2}
	}
	for _, normal := range [...]mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		up := mgl32.Vec3{0, 1 - mgl32.Abs(normal.Y()), -normal.Y()}
		g.addQuad(half(normal), half(up.Cross(normal)), half(up), normal)
	}
	return g
}

// Sphere returns a sphere that is centred on the origin, with the given number of bands from pole to
// pole, at least 2. A texture wraps once around it.
func Sphere(radius float32, bands int) (g Geometry) {
	bands = max(bands, 2)
	around := 2 * bands
	for band := 0; band <= bands; band++ {
		for step := 0; step <= around; step++ {
			uv := mgl32.Vec2{float32(step) / float32(around), float32(band) / float32(bands)}
			ring, y := math.Sincos(math.Pi * float64(uv[1]))
			sin, cos := math.Sincos(2 * math.Pi * float64(uv[0]))
			normal := mgl32.Vec3{float32(ring * sin), float32(y), float32(ring * cos)}
			g.Positions, g.Normals, g.UVs = append(g.Positions, normal.Mul(radius)), append(g.Normals, normal), append(g.UVs, uv)
			if here, below := uint32(len(g.Positions)-1), uint32(len(g.Positions)+around); band < bands && step < around {
				g.Indices = append(g.Indices, here, below, below+1, here, below+1, here+1)
			}
		}
	}
	return g
}
