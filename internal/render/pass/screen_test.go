package pass_test

import (
	"bytes"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/pass"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/render3d"
)

func TestScreensReadWhatEarlierOnesDrewAndLeaveNoSet(t *testing.T) {
	store := &rt.Must(stage.Of(seal.Open(rt.Open(t, render3d.Config{}).Root()))).Resources
	d, b := store.Device, pass.Builder{Device: store.Device, Pipelines: store.Pipelines}
	defer b.Trim()
	add := pass.ScreenProgram("add", rt.Must(os.ReadFile("testdata/add.frag.spv")), 1)
	shape := gpu.ImageShape{
		Format: vk.FormatR8g8b8a8Unorm, Width: 2, Height: 1,
		Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst,
	}
	result, back := rt.Must(d.NewImage(shape, meter.Textures, "result")), rt.Must(d.NewBuffer(gpu.ToHost, 8, meter.Staging))
	defer d.RetireImage(&result)
	defer d.Retire(&back)
	shape.Width, shape.Height, shape.Levels = 4, 4, 3

	// There are more runs than a pool has sets, so sets that outlived their run would call for another pool.
	var pools []int64
	for range 70 {
		rt.Check(t, d.Uploader.Clear(&result))
		chain, output := b.Graph.Transient("chain", shape), b.Graph.Import(&result)
		draw := func(target graph.Target, area image.Rectangle, from graph.Resource, level int, blend gpu.Blend, added mgl32.Vec4) {
			s := pass.Screen{Name: "add", Program: add, Area: area, Target: target, Blend: blend}
			s.Inputs[0] = pass.Input{Image: from, Sampler: store.Fallbacks.Nearest, OneLevel: true, Level: level}
			b.DrawScreen(&s, vk.BytesOf(&added))
		}
		draw(graph.Target{Image: chain, Level: 1, Load: graph.Overwrite}, shape.Bounds(1), output, 0, gpu.Replace, mgl32.Vec4{0.2})
		draw(graph.Target{Image: chain, Level: 2, Load: graph.Overwrite}, shape.Bounds(2), chain, 1, gpu.Replace, mgl32.Vec4{0, 0.4})
		draw(graph.Target{Image: output}, result.Bounds(0), chain, 2, gpu.Replace, mgl32.Vec4{0, 0, 1, 0.8})
		draw(graph.Target{Image: output}, image.Rect(1, 0, 2, 1), chain, 1, gpu.OverColor, mgl32.Vec4{3: 1})
		rt.Check(t, b.RunNow())
		d.Uploader.Transition(&result, gpu.CopySource)
		d.Uploader.Encoder().CopyImageToBuffer(back.Whole(), &result)
		rt.Check(t, d.Uploader.Download(&back))
		if got, want := back.Bytes()[:8], []byte{51, 102, 255, 204, 51, 0, 0, 204}; !bytes.Equal(got, want) {
			t.Fatalf("the texels are %v, want %v", got, want)
		}
		var m meter.Device
		d.ReadMeters(&m)
		pools = append(pools, m.Objects[vk.KindDescriptorPool].Live)
	}
	if slices.Max(pools) != pools[0] {
		t.Errorf("the descriptor pools went from %d to %d", pools[0], slices.Max(pools))
	}
}
