package gather_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// atPixel puts a card of side 1/32 on one pixel of rendertest.Flat's picture.
func atPixel(x, y int) mgl32.Mat4 {
	return mgl32.Translate3D((float32(x)+0.5)/rendertest.Middle-1, 1-(float32(y)+0.5)/rendertest.Middle, 0)
}

func TestOnlyActorsInViewAreDrawnAndInOneCall(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	dot := rendertest.Card(r.Root(), 1.0/rendertest.Middle, rendertest.White)
	for i := range 40 * 40 {
		rendertest.Must(actor.New(r.Root(), dot, atPixel(i%40*8-124, i/40*8-124)))
	}
	frame := rendertest.Flat()
	if lit, stats := rendertest.Capture(t, r, &frame).Count(rendertest.White), r.Stats(); lit != 64 || stats.Instances != 64 || stats.Draws != 1 {
		t.Errorf("%d pixels lit by %+v, want 64 instances in one draw", lit, stats)
	}
}

// Actors that keep moving are culled in moving groups, and those that rest by the tree. Whatever mix of the
// two they pass through, the picture must be that of their latest transforms.
func TestActorsAreDrawnWhereTheyAreHoweverTheyMove(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{Actors: render3d.Pool{Initial: 100}})
	dot, random := rendertest.Card(r.Root(), 1.0/rendertest.Middle, rendertest.White), rand.New(rand.NewPCG(5, 6))
	const count = 300
	actors, transforms, shown := make([]actor.Actor, count), make([]mgl32.Mat4, count), make([]bool, count)
	// Each has a pixel of its own, and is on it, mirrored on it, far away, or not finite.
	move := func(i int) {
		at := atPixel(i%60, i/60*2)
		kind := random.IntN(1000)
		switch shown[i] = kind >= 400; {
		case kind == 0:
			at[5] = float32(math.NaN())
		case kind < 400:
			at[12] += 100
		case kind < 600:
			at[0] = -1
		}
		transforms[i] = at
	}
	frame := rendertest.Flat()
	for step := range 120 {
		busy := step%50 < 12 // long enough for moving groups to form, and then to dissolve
		for i := range actors {
			switch {
			case !actors[i].Valid():
				move(i)
				actors[i] = rendertest.Must(actor.New(r.Root(), dot, transforms[i]))
			case random.IntN(400) == 0:
				actors[i].SetParams(mgl32.Vec4{1}) // which takes it out of any moving group
			case busy || random.IntN(100) == 0:
				if move(i); !busy {
					actors[i].SetTransform(transforms[i])
				}
			}
		}
		if busy {
			actor.SetTransforms(actors, transforms)
		}
		gone := random.IntN(count)
		actors[gone].Release()
		shown[gone] = false

		picture, want := rendertest.Capture(t, r, &frame), 0
		for i := range actors {
			if shown[i] {
				picture.Want(i%60, i/60*2, rendertest.White)
				want++
			}
		}
		if picture.Count(rendertest.White) != want || r.Stats().Instances != want {
			t.Fatalf("step %d: %d pixels and %d instances, want %d", step, picture.Count(rendertest.White), r.Stats().Instances, want)
		}
	}
}

func TestOnlyRowsThatChangedAreUploaded(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	dot, actors := rendertest.Card(r.Root(), 0.01, rendertest.White), make([]actor.Actor, 5000)
	for i := range actors {
		actors[i] = rendertest.Place(r.Root(), dot, 50, float32(i), 0)
	}
	frame := rendertest.Flat()
	staged := func() int64 {
		rendertest.Check(t, r.Settle())
		rendertest.Check(t, r.Render(&frame))
		var snapshot vkmem.Snapshot
		r.Root().ReadSnapshot(&snapshot)
		return snapshot.Device.StagingInUseBytes
	}
	all := staged()
	for _, i := range []int{7, 8, 4000} {
		actors[i].SetTransform(mgl32.Translate3D(60, 0, 0))
	}
	if some, none := staged(), staged(); all < 5000*64 || some != 3*64 || none != 0 {
		t.Errorf("staged %d bytes for all rows, %d for three and %d for none", all, some, none)
	}
}

func TestNormalsFollowAnUnevenScale(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	ball := rendertest.Must(actor.New(r.Root(), rendertest.Shape(r.Root(), model.Sphere(0.9, 24), model.MaterialConfig{}), mgl32.Ident4()))
	frame := rendertest.Flat()
	frame.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 0, 1}, Color: rendertest.White, Lux: math.Pi}
	// Two thirds of the way to its rim a sphere faces 42° away, and a flattened one hardly at all.
	rendertest.Capture(t, r, &frame).Want(51, rendertest.Middle, rendertest.Grey(0.96*0.736+0.008))
	ball.SetTransform(mgl32.Scale3D(1, 1, 0.01))
	rendertest.Capture(t, r, &frame).Want(51, rendertest.Middle, rendertest.Grey(0.97))
}

func TestAShiftedOriginDrawsTheSamePicture(t *testing.T) {
	r := rendertest.Open(t, render3d.Config{})
	square := rendertest.Card(r.Root(), 0.5, rendertest.Red)
	rendertest.Place(r.Root(), square, 100_000.25, 0, -50_000)
	frame := rendertest.Flat()
	frame.Camera.Position = mgl32.Vec3{100_000, 0, -49_990}
	far := rendertest.Capture(t, r, &frame)
	r.ShiftOrigin(mgl32.Vec3{100_000, 0, -50_000})
	frame = rendertest.Flat()
	if near := rendertest.Capture(t, r, &frame); near.Differing(far) > 0 || near.Count(rendertest.Red) != 16*16 {
		t.Errorf("%d pixels differ, and %d are red", near.Differing(far), near.Count(rendertest.Red))
	}
}
