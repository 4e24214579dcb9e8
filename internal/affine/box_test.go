package affine

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestBoxGrowsAroundPoints(t *testing.T) {
	b := NoBox
	if b.AddPoint(mgl32.Vec3{1, 2, 3}); b.Empty() || b.Radius() != 0 {
		t.Errorf("one point gives %v", b)
	}
	b.AddPoint(mgl32.Vec3{-1, 6, -1})
	if b != (Box{mgl32.Vec3{-1, 2, -1}, mgl32.Vec3{1, 6, 3}}) || b.Centre() != (mgl32.Vec3{0, 4, 1}) || b.Radius() != 3 {
		t.Errorf("got %v, centre %v, radius %v", b, b.Centre(), b.Radius())
	}
	if got := b.Padded(1); got != (Box{mgl32.Vec3{-2, 1, -2}, mgl32.Vec3{2, 7, 4}}) {
		t.Errorf("Padded = %v", got)
	}
}

func TestEmptyBoxStaysEmpty(t *testing.T) {
	b := NoBox.Padded(3e38)
	b.AddBox(&NoBox, &Matrix{3: 1})
	if b != NoBox || !b.Empty() || b.Radius() != 0 || b.Centre() != (mgl32.Vec3{}) {
		t.Errorf("got %v, centre %v, radius %v", b, b.Centre(), b.Radius())
	}
}

func TestAddBoxFitsTheTransformedCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, ends := matrices.Draw(t, "m"), rapid.SliceOfN(vectors, 2, 2).Draw(t, "ends")
		source, got := NoBox, NoBox
		source.AddPoint(ends[0])
		source.AddPoint(ends[1])
		got.AddPoint(vectors.Draw(t, "earlier"))
		want := got
		for corner := range 8 {
			want.AddPoint(m.Point(mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}))
		}
		got.AddBox(&source, &m)
		checkClose(t, got.Min[:], want.Min[:])
		checkClose(t, got.Max[:], want.Max[:])
	})
}
