// Package slicing finds the slices of a view that spheres touch, so that a pixel visits only the lights or decals near it.
//
// The view is cut into slices along each axis, and each slice has a bit for each sphere. That costs
// a few dozen writes a sphere, where a list for each cell of the grid would cost thousands.
// shaders/plateau/v2/slices.glsl reads the result.
package slicing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/projection"
)

const slicesPerAxis = 32

// A reach is the part of the view that a sphere touches.
type reach struct {
	x, y  [2]int     // slices
	depth [2]float32 // metres
}

// A Grid collects the spheres of one view. It keeps its storage.
type Grid struct {
	reaches  []reach
	farthest float32
	words    []uint32
}

// Masks are the bits of every slice. They are valid until the grid is next used.
type Masks struct {
	Words         []uint32 // never empty
	WordsPerSlice uint32
	Depth         mgl32.Vec2 // The slice in depth is log2(distance)*x + y.
}

// Reset empties the grid.
func (g *Grid) Reset() { g.reaches, g.farthest = g.reaches[:0], 0 }

// Add gives the next bit to a sphere whose centre is relative to the camera. It reports false, and
// gives none, if the sphere is out of view or not finite.
func (g *Grid) Add(view *projection.Projection, centre mgl32.Vec3, radius float32) bool {
	z := centre.Dot(view.Forward)
	near, far := max(z-radius, view.Near), z+radius
	if !(radius > 0 && radius < math.MaxFloat32 && far > near) {
		return false
	}
	touched := reach{depth: [2]float32{near, far}}
	if view.Orthographic {
		near, far = 1, 1
	}
	across := func(at, half float32) ([2]int, bool) {
		low, high := min((at-radius)/near, (at-radius)/far)/half, max((at+radius)/near, (at+radius)/far)/half
		return [2]int{sliceOf((low + 1) * slicesPerAxis / 2), sliceOf((high + 1) * slicesPerAxis / 2)}, low < 1 && high > -1
	}
	var inX, inY bool
	touched.x, inX = across(centre.Dot(view.Right), view.HalfWidth)
	touched.y, inY = across(-centre.Dot(view.Up), view.HalfHeight)
	if inX && inY {
		g.reaches, g.farthest = append(g.reaches, touched), max(g.farthest, touched.depth[1])
	}
	return inX && inY
}

// Masks sets the bits of the spheres that were added.
func (g *Grid) Masks() Masks {
	// Depth slices grow by a constant ratio, over the last ten doublings before the farthest sphere.
	const doublings = 10
	scale := float32(slicesPerAxis) / doublings
	offset := slicesPerAxis - scale*log2(g.farthest)
	words := (len(g.reaches) + 31) / 32
	size := 3*slicesPerAxis*words + 4
	g.words = slices.Grow(g.words[:0], size)[:size]
	clear(g.words)
	for i, reach := range g.reaches {
		depth := [2]int{sliceOf(log2(reach.depth[0])*scale + offset), sliceOf(log2(reach.depth[1])*scale + offset)}
		for axis, ends := range [...][2]int{reach.x, reach.y, depth} {
			for slice := ends[0]; slice <= ends[1]; slice++ {
				g.words[(axis*slicesPerAxis+slice)*words+i/32] |= 1 << (i % 32)
			}
		}
	}
	return Masks{g.words, uint32(words), mgl32.Vec2{scale, offset}}
}

func log2(x float32) float32 { return float32(math.Log2(float64(max(x, 1e-20)))) }

func sliceOf(x float32) int { return int(min(max(x, 0), slicesPerAxis-1)) }
