// Package rendertest gives tests a renderer under the validation layer, and ways to check its pictures.
package rendertest

import (
	"cmp"
	"errors"
	"os"
	"testing"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Side is the default width and height of a test's picture.
const Side = 64

// Middle is the middle pixel of a default picture, along either axis.
const Middle = Side / 2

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
