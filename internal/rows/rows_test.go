package rows

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// randomTransforms are of every kind: even, stretched, mirrored, sheared and tiny.
func randomTransforms(random *rand.Rand) []mgl32.Mat4 {
	value := func() float32 { return 4*random.Float32() - 2 }
	transforms := make([]mgl32.Mat4, 64)
	for i := range transforms {
		size := value() + 2.1
		scale := []mgl32.Mat4{
			mgl32.Scale3D(size, size, size), mgl32.Scale3D(-size, size, size), mgl32.Scale3D(size, size, 2*size),
			mgl32.ShearX3D(0.5, 0), mgl32.Scale3D(1e-4, 1e-4, 1e-4),
		}[random.IntN(5)]
		turn := mgl32.HomogRotate3D(value(), mgl32.Vec3{value(), value(), 1}.Normalize())
		transforms[i] = mgl32.Translate3D(1000*value(), value(), value()).Mul4(turn).Mul4(scale)
	}
	return transforms
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		transforms, members := randomTransforms(random), random.Uint64()|1<<random.IntN(64)
		got := slices.Repeat([]Row{{Pose: 7, Params: 9, Tint: [4]uint16{1, 2, 3, 4}}}, 64)
		want := slices.Clone(got)
		SetMatrices(got, transforms[:63])
		setMatricesGo(want, transforms[:63])
		if !slices.Equal(got, want) || got[5].Matrix.Mat4() != transforms[5] {
			t.Fatalf("rows differ:\n%v\n%v", got, want)
		}

		var fast, plain Bounds
		fast.Measure(got, members)
		measureGo(&plain, want, members)
		if fast.Least != plain.Least || fast.Most != plain.Most || fast.Poison != 0 ||
			fast.Mirrored != plain.Mirrored || fast.Uneven != plain.Uneven || !mgl32.FloatEqualThreshold(fast.Stretch2, plain.Stretch2, 1e-5) {
			t.Fatalf("measures differ:\n%+v\n%+v", fast, plain)
		}
	}
}

func TestAnyNumberThatIsNotFinitePoisonsABounds(t *testing.T) {
	for element := range 12 {
		for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
			all := make([]Row, 64)
			SetMatrices(all, randomTransforms(rand.New(rand.NewPCG(3, 4))))
			all[20].Matrix[element] = float32(bad)
			var fast, plain, without Bounds
			fast.Measure(all, math.MaxUint64)
			measureGo(&plain, all, math.MaxUint64)
			without.Measure(all, math.MaxUint64&^(1<<20))
			if fast.Poison == 0 || plain.Poison == 0 || without.Poison != 0 {
				t.Errorf("%v at %d: poison is %v, %v in Go, and %v without the row", bad, element, fast.Poison, plain.Poison, without.Poison)
			}
		}
	}
}

func BenchmarkBounds(b *testing.B) {
	all := make([]Row, 64)
	SetMatrices(all, randomTransforms(rand.New(rand.NewPCG(3, 4))))
	for name, take := range map[string]func(*Bounds, []Row, uint64){"native": measure, "go": measureGo} {
		b.Run(name, func(b *testing.B) {
			var s Bounds
			for b.Loop() {
				take(&s, all, math.MaxUint64)
			}
		})
	}
}
