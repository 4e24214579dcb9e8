package leaktest_test

import (
	"cmp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/plant"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

func loaderOffersLayerSettings(t *testing.T) bool {
	api := rendertest.Must(vk.Open())
	defer api.Close()
	offered, err := api.EnumerateInstanceExtensionProperties(nil)
	rendertest.Check(t, err)
	return slices.ContainsFunc(offered, func(e vk.ExtensionProperties) bool { return vk.GoString(e.ExtensionName[:]) == "VK_EXT_layer_settings" })
}

func TestCrowdRampIsFlat(t *testing.T) {
	const few, many, columns = 20, 2000, 50
	r := rendertest.OpenPlain(t, render3d.Config{Samples: 4})
	if got, want := r.Info().CommandPoolingOff, loaderOffersLayerSettings(t); got != want {
		t.Errorf("CommandPoolingOff is %v, want %v", got, want)
	}
	square := r.NewScope("square")
	person := rendertest.Must(model.Load(square, fstest.MapFS{"person.glb": {Data: gltfbuild.Character(1, 4)}}, "person.glb"))
	bend, _ := person.Clip("Bend")
	frame := render3d.Daylight()
	frame.Sun.Shadows = render3d.Shadows{}
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 60, 60}, mgl32.Vec3{})

	crowd := make([]actor.Actor, 0, many)
	drawWith := func(size int) {
		for i := len(crowd); i < size; i++ {
			crowd = append(crowd, rendertest.Place(square, person, float32(i%columns-columns/2), 0, float32(i/columns-columns/2)))
			crowd[i].Pose(actor.Track{Clip: bend, Seconds: float64(i) / many, Weight: 1})
		}
		for _, a := range crowd[size:] {
			a.Release()
		}
		crowd = crowd[:size]
		if rendertest.Check(t, r.Render(&frame)); r.Stats().Instances != size {
			t.Fatalf("%d of %d were drawn", r.Stats().Instances, size)
		}
	}
	leaktest.Check(t, r, rendertest.Count(50), func() { drawWith(many); drawWith(few) }, leaktest.WarmUp(4))
}

func TestCLeakIsBlamedOnTheCHeapAndEmptyFramesAreFlat(t *testing.T) {
	rendertest.OneRasterizer(t)
	r := rendertest.OpenPlain(t, render3d.Config{Width: 8, Height: 8, NoVSync: true})
	frame := rendertest.Flat()
	frames := rendertest.Count(100_000) / 3 // in each of three windows
	leaktest.Check(t, r, frames, func() { rendertest.Check(t, r.Render(&frame)) })

	leaks := plant.New(r.Root())
	defer leaks.Release()
	result := rendertest.Must(leaktest.Run(r, frames, func() error { return cmp.Or(r.Render(&frame), leaks.CHeap(64)) }))
	if !result.Growth.CHeap.Available || r.Info().Validation {
		t.Skipf("the C heap cannot be judged here: %v", result.Notes)
	}
	// malloc adds a header to each block.
	if f := result.Findings; len(f) != 1 || f[0].Meter != leaktest.CHeap || f[0].PerRound < 64 || f[0].PerRound > 96 {
		t.Errorf("got %v and %v", f, result.Notes)
	}
}
