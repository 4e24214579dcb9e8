package affine

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

var (
	numbers = rapid.Map(rapid.IntRange(-300, 300), func(n int) float32 { return float32(n) / 100 })
	vectors = rapid.Custom(func(t *rapid.T) mgl32.Vec3 {
		return mgl32.Vec3(rapid.SliceOfN(numbers, 3, 3).Draw(t, "xyz"))
	})
	rotations = rapid.Map(vectors, func(v mgl32.Vec3) mgl32.Quat {
		return mgl32.AnglesToQuat(v[0], v[1], v[2], mgl32.XYZ)
	})
	matrices = rapid.Map(rapid.SliceOfN(numbers, 12, 12), func(v []float32) Matrix { return Matrix(v) })
)

func checkClose(t rapid.TB, got, want []float32) {
	t.Helper()
	for i := range want {
		if off := float64(got[i] - want[i]); math.IsNaN(off) || math.Abs(off) > 1e-4 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestMatrixIsStoredRowByRow(t *testing.T) {
	full := mgl32.Mat4FromRows(mgl32.Vec4{1, 2, 3, 4}, mgl32.Vec4{5, 6, 7, 8}, mgl32.Vec4{9, 10, 11, 12}, mgl32.Vec4{3: 1})
	m := FromMat4(&full)
	if m != (Matrix{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}) || m.Mat4() != full || m.Translation() != (mgl32.Vec3{4, 8, 12}) {
		t.Errorf("got %v", m)
	}
	if Identity.Mat4() != mgl32.Ident4() {
		t.Errorf("Identity = %v", Identity)
	}
}

func TestComposeScalesThenRotatesThenTranslates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		move, turn, scale := vectors.Draw(t, "move"), rotations.Draw(t, "turn"), vectors.Draw(t, "scale")
		m := Compose(move, turn, scale)
		got := m.Mat4()
		want := mgl32.Translate3D(move.Elem()).Mul4(turn.Mat4()).Mul4(mgl32.Scale3D(scale.Elem()))
		checkClose(t, got[:], want[:])
		checkClose(t, []float32{m.Stretch()}, []float32{max(abs(scale[0]), abs(scale[1]), abs(scale[2]))})
	})
}

func TestMatricesActAsTheirFullForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, p := matrices.Draw(t, "a"), matrices.Draw(t, "b"), vectors.Draw(t, "p")
		point, wantPoint := a.Point(p), a.Mat4().Mul4x1(p.Vec4(1))
		checkClose(t, point[:], wantPoint[:3])
		if det := a.Mat4().Det(); abs(det) > 1e-4 && a.Mirrors() != (det < 0) {
			t.Fatalf("Mirrors = %v with a determinant of %v", a.Mirrors(), det)
		}
		want := a.Mat4().Mul4(b.Mat4())
		a.SetProduct(&a, &b)
		got := a.Mat4()
		checkClose(t, got[:], want[:])
	})
}

func TestStretchBoundsEveryVectorUnderShear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, v := matrices.Draw(t, "m"), vectors.Draw(t, "v")
		linear := m.Mat4().Mat3()
		// Power iteration turns v towards the direction that is stretched most.
		for i := 0; i < 10 && v.Len() > 1e-6; i++ {
			image := linear.Mul3x1(v.Normalize())
			if image.Len() > m.Stretch()*1.0001 {
				t.Fatalf("a unit vector becomes %v long, above %v", image.Len(), m.Stretch())
			}
			v = linear.Transpose().Mul3x1(image)
		}
	})
}
