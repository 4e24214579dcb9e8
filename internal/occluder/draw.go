package occluder

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
)

// Faces are the sides of a shape's triangles that the device draws.
type Faces uint8

// The faces. Seen from the front, a triangle's corners run anticlockwise.
const (
	Front Faces = 1 << iota
	Back
)

// drawing is the scratch of Draw.
//
// Triangles that covered only the cells wholly inside them would leave a crack along every edge. So a shape
// is drawn a patch at a time, a patch being connected triangles that face the same way. A cell that a
// triangle touches and the patch's outline does not is wholly covered, no farther away than the
// farthest of the triangles that touch it.
type drawing struct {
	// Filled counts the cells that have been drawn into since Begin, each as often as it was.
	Filled int

	projected [MostTriangles]projected
	pending   [MostTriangles]int16
	// patch holds the complement of the bits of each depth, so that the farthest is the greatest and 0 is untouched.
	patch  [rows][columns]uint32
	region image.Rectangle // of patch, that is touched
	spans  [rows]span      // of the polygon being filled
}

type projected struct {
	corners [3]mgl64.Vec4
	depth   mgl64.Vec3 // Its depth is the product of this and (x, y, 1).
	face    Faces      // 0 if it is seen edge on
	reached bool
}

type span struct{ left, right float64 }

// Draw adds a shape, which is placed within its model and then in the world.
func (b *Buffer) Draw(s *Shape, world, placement *affine.Matrix, faces Faces) {
	if !s.linked {
		s.link()
	}
	toEye := affine.WideMat4(world.Mat4())
	toEye.SetCol(3, toEye.Col(3).Sub(affine.Wide(b.view.Eye).Vec4(0)))
	toCells := b.toCells.Mul4(toEye).Mul4(affine.WideMat4(placement.Mat4()))
	for i := range s.triangles {
		b.projected[i].set(&s.triangles[i].corners, &toCells)
	}
	for i := range s.triangles {
		if t := &b.projected[i]; t.face&faces != 0 && !t.reached {
			b.drawPatch(s, int16(i))
		}
	}
}

func (t *projected) set(corners *[3]mgl32.Vec3, m *mgl64.Mat4) {
	var p [3]mgl64.Vec3 // x, y and w
	for i := range corners {
		x, y, z, c := float64(corners[i][0]), float64(corners[i][1]), float64(corners[i][2]), &t.corners[i]
		for k := range c {
			c[k] = m[k]*x + m[4+k]*y + m[8+k]*z + m[12+k]
		}
		p[i] = mgl64.Vec3{c[0], c[1], c[3]}
	}
	// The determinant has the sign of the area on the screen, even with a corner behind the eye.
	opposite := p[1].Cross(p[2])
	determinant := p[0].Dot(opposite)
	if t.face, t.reached = 0, false; !(determinant*determinant > 1e-22*p[0].LenSqr()*p[1].LenSqr()*p[2].LenSqr()) {
		return
	}
	if t.face = Front; determinant > 0 {
		t.face = Back
	}
	t.depth = opposite.Mul(t.corners[0][2]).Add(p[2].Cross(p[0]).Mul(t.corners[1][2])).Add(p[0].Cross(p[1]).Mul(t.corners[2][2])).Mul(1 / determinant)
}

func (b *Buffer) drawPatch(s *Shape, first int16) {
	b.region, b.projected[first].reached = image.Rectangle{}, true
	for pending := append(b.pending[:0], first); len(pending) > 0; {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		t := &b.projected[index]
		var outline [3]bool
		for k, other := range s.triangles[index].across {
			if outline[k] = other == noTriangle || b.projected[other].face != t.face; !outline[k] && !b.projected[other].reached {
				b.projected[other].reached, pending = true, append(pending, other)
			}
		}
		b.drawTriangle(t, outline)
	}
	for y := b.region.Min.Y; y < b.region.Max.Y; y++ {
		patch := b.patch[y][b.region.Min.X:b.region.Max.X]
		cells := b.cells[y][b.region.Min.X:][:len(patch)]
		for x, stored := range patch {
			// An untouched cell comes out negative.
			cells[x] = math.Float32frombits(uint32(max(int32(^stored), int32(math.Float32bits(cells[x])))))
		}
		clear(patch)
	}
	b.Filled += b.region.Dx() * b.region.Dy()
}

// drawTriangle cuts a triangle off a little beyond the near plane, where the cut becomes part of the outline.
func (b *Buffer) drawTriangle(t *projected, outline [3]bool) {
	nearest := 1 - 0x1p-6
	if b.view.Orthographic {
		nearest = 1 - 0x1p-14
	}
	var (
		points   [4]mgl64.Vec2
		outlined [4]bool // the edge that starts at each point
		count    int
		farthest = 1.0
	)
	add := func(c mgl64.Vec4, onOutline bool) {
		scale := 1 / c[3]
		points[count], outlined[count], farthest = mgl64.Vec2{c[0] * scale, c[1] * scale}, onOutline, min(farthest, c[2]*scale)
		count++
	}
	for k := range t.corners {
		from, to := &t.corners[k], &t.corners[(k+1)%3]
		fromBeyond, toBeyond := nearest*from[3]-from[2], nearest*to[3]-to[2]
		if fromBeyond > 0 {
			add(*from, outline[k])
		}
		if fromBeyond > 0 != (toBeyond > 0) {
			add(from.Add(to.Sub(*from).Mul(fromBeyond/(fromBeyond-toBeyond))), outline[k] || fromBeyond > 0)
		}
	}
	if count == 0 {
		return
	}
	// Half a pixel allows for how the device rounds. The outline gets a little more, so that it is sure to enclose the rest.
	b.fill(points[:count], 0.5, t.depth, max(farthest, 0))
	for k := range count {
		if outlined[k] {
			b.fill([]mgl64.Vec2{points[k], points[(k+1)%count]}, 0.51, mgl64.Vec3{}, 0)
		}
	}
}

// fill pushes each cell of the patch that is within some pixels of a convex polygon, or of a line,
// back to the farthest that a plane is in that cell, but not beyond a limit.
func (b *Buffer) fill(points []mgl64.Vec2, pixels float64, plane mgl64.Vec3, limit float64) {
	padX, padY := pixels*b.pixel[0], pixels*b.pixel[1]
	least, most := points[0][1], points[0][1]
	for _, p := range points[1:] {
		least, most = min(least, p[1]), max(most, p[1])
	}
	top, bottom := touched(least-padY, most+padY, rows)
	for y := top; y < bottom; y++ {
		b.spans[y] = span{math.MaxFloat64, -math.MaxFloat64}
	}
	for i := 1; i < len(points); i++ {
		b.trace(points[i-1], points[i], padY)
	}
	if len(points) > 2 {
		b.trace(points[len(points)-1], points[0], padY)
	}

	corner := plane[2] + (plane[0]+plane[1])/2 - math.Abs(plane[0])*(0.5+padX) - math.Abs(plane[1])*(0.5+padY)
	limitBits := int32(math.Float32bits(float32(limit)))
	first, end := columns, 0
	for y := top; y < bottom; y++ {
		left, right := touched(b.spans[y].left-padX, b.spans[y].right+padX, columns)
		if left >= right {
			continue
		}
		first, end = min(first, left), max(end, right)
		depth, patch := corner+plane[0]*float64(left)+plane[1]*float64(y), b.patch[y][left:right]
		for x := range patch {
			patch[x] = max(patch[x], ^uint32(max(int32(math.Float32bits(float32(depth))), limitBits)))
			depth += plane[0]
		}
	}
	if first < end {
		b.region = b.region.Union(image.Rect(first, top, end, bottom))
	}
}

// trace widens the span of each row to hold the part of an edge that is within pad of that row.
func (b *Buffer) trace(from, to mgl64.Vec2, pad float64) {
	if from[1] > to[1] {
		from, to = to, from
	}
	slope := (to[0] - from[0]) / (to[1] - from[1]) // It is not used if the edge is level.
	at := func(y, ifLevel float64) float64 {
		switch {
		case from[1] == to[1]:
			return ifLevel
		case y <= from[1]:
			return from[0]
		case y >= to[1]:
			return to[0]
		}
		return from[0] + slope*(y-from[1])
	}
	top, bottom := touched(from[1]-pad, to[1]+pad, rows)
	for y := top; y < bottom; y++ {
		left, right := at(float64(y)-pad, from[0]), at(float64(y+1)+pad, to[0])
		if left > right {
			left, right = right, left
		}
		s := &b.spans[y]
		if left < s.left {
			s.left = left
		}
		if right > s.right {
			s.right = right
		}
	}
}
