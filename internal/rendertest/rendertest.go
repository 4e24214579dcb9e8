// Package rendertest gives tests a renderer under the validation layer, and ways to check its pictures.
package rendertest

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Side is the default width and height of a test's picture.
const Side = 64

// Open opens a renderer under the validation layer, by default Side pixels square with one sample.
// It is closed when the test ends, which fails on any validation error, and unless objects and
// callback bytes are then exactly 0. What the test did not release is no failure.
func Open(t testing.TB, config render3d.Config) *render3d.Renderer {
	t.Helper()
	config.Validate = true
	return OpenPlain(t, config)
}

// OpenPlain is Open without asking for the validation layer, for tests that judge the C heap.
func OpenPlain(t testing.TB, config render3d.Config) *render3d.Renderer {
	t.Helper()
	config.Width, config.Height, config.Samples = cmp.Or(config.Width, Side), cmp.Or(config.Height, Side), cmp.Or(config.Samples, 1)
	r, err := render3d.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); errors.Is(err, render3d.ErrValidation) {
			t.Error(err)
		}
		var after vkmem.Snapshot
		r.Root().ReadSnapshot(&after)
		if after.LiveObjects() != 0 || after.Callbacks.LiveBytes != 0 || after.Device.ReservedBytes != 0 {
			t.Errorf("after Close:\n%s", after)
		}
	})
	return r
}

// OneRasterizer has the renderers that the test then opens draw on lavapipe's queue thread. A test
// of very many empty frames needs it, to keep clear of the driver's crash in docs/platforms.md.
func OneRasterizer(t testing.TB) { t.Setenv("LP_NUM_THREADS", "0") }

// Count is how many rounds a long scenario runs: all of them with PLATEAU_SOAK set, and otherwise a hundredth.
func Count(full int) int {
	if os.Getenv("PLATEAU_SOAK") != "" {
		return full
	}
	return max(full/100, 1)
}

// Must returns value, and panics on an error, which fails the test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Flat returns a dark frame with no tone map, whose orthographic camera looks down -Z from z = 10 and
// sees from -1 to 1.
func Flat() render3d.Frame {
	return render3d.Frame{Camera: render3d.Camera{Position: mgl32.Vec3{0, 0, 10}, OrthoHeight: 2}, ToneMap: render3d.NoToneMap}
}

// Shape makes a model of one geometry in one material, and releases the handles of both.
func Shape(scope vkmem.Scope, g model.Geometry, config model.MaterialConfig) model.Model {
	mesh, material := Must(model.NewMesh(scope, config.Name, g)), Must(model.NewMaterial(scope, config))
	defer mesh.Release()
	defer material.Release()
	return Must(model.New(scope, config.Name, model.Part{Mesh: mesh, Material: material}))
}

// Place makes an actor at a position.
func Place(scope vkmem.Scope, m model.Model, x, y, z float32) actor.Actor {
	return Must(actor.New(scope, m, mgl32.Translate3D(x, y, z)))
}

// A Picture is a captured frame.
type Picture struct {
	*image.RGBA
	t testing.TB
}

// Capture draws a frame. With PLATEAU_PICTURES set to a folder, the test's last picture is saved there.
func Capture(t testing.TB, r *render3d.Renderer, f *render3d.Frame) Picture {
	t.Helper()
	picture, err := r.Capture(f)
	Check(t, err)
	if folder := os.Getenv("PLATEAU_PICTURES"); folder != "" {
		file := Must(os.Create(filepath.Join(folder, strings.ReplaceAll(t.Name(), "/", "-")+".png")))
		Check(t, errors.Join(png.Encode(file, picture), file.Close()))
	}
	return Picture{picture, t}
}

// Encode returns the pixel for a linear colour.
func Encode(linear mgl32.Vec3) color.RGBA {
	channel := func(c float32) uint8 {
		v := min(max(float64(c), 0), 1)
		if v <= 0.0031308 {
			return uint8(12.92*v*255 + 0.5)
		}
		return uint8((1.055*math.Pow(v, 1/2.4)-0.055)*255 + 0.5)
	}
	return color.RGBA{channel(linear[0]), channel(linear[1]), channel(linear[2]), 255}
}

// Distance is the greatest difference between two pixels in any channel.
func Distance(a, b color.RGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}

const tolerance = 3

// Want fails the test unless a pixel shows a linear colour, within 3 levels of 255.
func (p Picture) Want(x, y int, linear mgl32.Vec3) {
	p.t.Helper()
	if got, want := p.RGBAAt(x, y), Encode(linear); Distance(got, want) > tolerance {
		p.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

// Count counts the pixels that show a linear colour.
func (p Picture) Count(linear mgl32.Vec3) int {
	want := Encode(linear)
	return p.count(func(x, y int) bool { return Distance(p.RGBAAt(x, y), want) <= tolerance })
}

// Differing counts the pixels that are not as in another picture of the same size.
func (p Picture) Differing(other Picture) int {
	return p.count(func(x, y int) bool { return Distance(p.RGBAAt(x, y), other.RGBAAt(x, y)) > tolerance })
}

func (p Picture) count(counts func(x, y int) bool) (n int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if counts(x, y) {
				n++
			}
		}
	}
	return n
}

// Objects returns the count of one type of Vulkan object, such as "VkImage", once the renderer has settled.
func Objects(t testing.TB, r *render3d.Renderer, kind string) (live, created int64) {
	t.Helper()
	Check(t, r.Settle())
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	for _, o := range s.Objects {
		if o.Type == kind {
			return o.Live, o.Created
		}
	}
	t.Fatalf("no type of object is called %s", kind)
	return 0, 0
}
