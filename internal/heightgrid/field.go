package heightgrid

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/raycast"
)

// A Field is the ground of one cell as it is drawn. Its Surface needs no weights.
type Field struct {
	Surface
	Grid    Grid
	Coarser cells.Sides
}

// Cast finds the nearest triangle that a ray from the cell's corner meets, and shortens the ray to
// it. The box is the one that Pack gave.
func (f *Field) Cast(ray *raycast.Ray, box affine.Box, faces raycast.Faces) (hit raycast.Hit, found bool) {
	n := int(f.Grid)
	spacing := f.Side / float64(n)
	vertex := func(i, j int) mgl32.Vec3 {
		i, j = f.Grid.snap(i, j, f.Coarser)
		return mgl32.Vec3{float32(float64(i) * spacing), f.Heights[f.Grid.Sample(i, j)], float32(float64(j) * spacing)}
	}
	test := func(triangles ...[3]mgl32.Vec3) {
		for i := range triangles {
			if t, _, ok := ray.Triangle(&triangles[i], faces); ok {
				ray.Far, hit.Corners, found = t, triangles[i], true
			}
		}
	}
	row, drop := box, mgl32.Vec3{0, float32(skirtSpacings * spacing), 0}
	for j := range n {
		// A quad whose vertices are snapped reaches one step further back.
		row.Min[2], row.Max[2] = float32(float64(j-1)*spacing), float32(float64(j+1)*spacing)
		enter, leave, ok := ray.Span(&row)
		if !ok {
			continue
		}
		from, to := ray.At(enter).X()/spacing, ray.At(leave).X()/spacing
		for i := max(int(min(from, to))-1, 0); i <= min(int(max(from, to))+1, n-1); i++ {
			low, high := vertex(i, j), vertex(i+1, j+1)
			test([3]mgl32.Vec3{low, vertex(i, j+1), high}, [3]mgl32.Vec3{low, high, vertex(i+1, j)})
		}
	}
	for side := range 4 {
		skirt := affine.NoBox
		skirt.AddPoint(vertex(f.Grid.rim(side * n)))
		skirt.AddPoint(vertex(f.Grid.rim(side*n + n)))
		skirt.Min[1], skirt.Max[1] = box.Min[1], box.Max[1]
		_, _, ok := ray.Span(&skirt)
		for k := side * n; ok && k < side*n+n; k++ {
			a, b := vertex(f.Grid.rim(k)), vertex(f.Grid.rim(k+1))
			test([3]mgl32.Vec3{a, b, b.Sub(drop)}, [3]mgl32.Vec3{a, b.Sub(drop), a.Sub(drop)})
		}
	}
	if found {
		at := ray.At(ray.Far)
		hit.UV = mgl32.Vec2{
			float32(math.Mod(f.X/f.TileSize, WrapTiles) + at.X()/f.TileSize), float32(math.Mod(f.Z/f.TileSize, WrapTiles) + at.Z()/f.TileSize),
		}
	}
	return hit, found
}
