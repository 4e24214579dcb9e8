package gpu

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"testing"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// These helpers make what lasts until the test ends.

func testShader(t *testing.T, d *Device, path string) vk.ShaderModule {
	code := must(os.ReadFile(path + ".spv"))
	words := make([]uint32, len(code)/4)
	must(binary.Decode(code, binary.LittleEndian, words))
	module := must(d.Compiler().NewShader(words))
	t.Cleanup(func() { d.VK.DestroyShaderModule(module) })
	return module
}

func testPipeline(t *testing.T, d *Device, state PipelineState, sets ...*SetLayout) Pipeline {
	state.Layout = must(d.NewPipelineLayout(sets...))
	p := must(d.Compiler().NewPipeline(&state))
	t.Cleanup(func() {
		d.RetirePipeline(p)
		d.VK.DestroyPipelineLayout(state.Layout)
	})
	return p
}

func testImage(t *testing.T, d *Device, shape ImageShape) *Image {
	shape.Usage |= vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst
	i := must(d.NewImage(shape, meter.Textures, "test"))
	t.Cleanup(func() { d.RetireImage(&i) })
	return &i
}

// wantTexels reads back an image of four bytes a texel.
func wantTexels(t *testing.T, d *Device, i *Image, want []byte) {
	t.Helper()
	back := must(d.NewBuffer(ToHost, uint64(len(want)), meter.Staging))
	defer d.Retire(&back)
	check(t, d.Uploader.Begin())
	d.Uploader.Transition(i, CopySource)
	d.Uploader.Encoder().CopyImageToBuffer(back.Whole(), i)
	check(t, d.Uploader.Download(&back))
	if got := back.Bytes()[:len(want)]; !bytes.Equal(got, want) {
		t.Errorf("the texels are %v, want %v", got, want)
	}
}

func TestOneDrawFillsSeveralAttachments(t *testing.T) {
	d, _ := open(t, lagging())
	formats := []vk.Format{vk.FormatR8g8b8a8Unorm, vk.FormatB8g8r8a8Unorm, vk.FormatR32Sfloat}
	p := testPipeline(t, d, PipelineState{
		Vertex: testShader(t, d, "../render/pass/screen.vert"), Fragment: testShader(t, d, "testdata/three.frag"),
		Topology: vk.PrimitiveTopologyTriangleList, Colors: formats,
	})
	pass := RenderPass{Area: image.Rect(0, 0, 2, 1)}
	var images []*Image
	for _, format := range formats {
		images = append(images, testImage(t, d, ImageShape{Format: format, Width: 2, Height: 1, Usage: vk.ImageUsageColorAttachment}))
	}
	check(t, d.Uploader.Begin())
	for n, i := range images {
		d.Uploader.Transition(i, ColorTarget)
		pass.Attach(Attachment{View: i.View, Load: Clear, Store: true, ClearColor: [4]float32{float32(n)}}, false)
	}
	e := d.Uploader.Encoder()
	e.BeginRenderPass(&pass)
	e.Scissor(image.Rect(0, 0, 1, 1)) // The second texel shows each attachment's own clear colour.
	e.BindPipeline(p)
	e.Draw(3, 1, 0)
	e.EndRenderPass()
	wantTexels(t, d, images[0], []byte{255, 0, 0, 255, 0, 0, 0, 0})
	wantTexels(t, d, images[1], []byte{0, 51, 0, 102, 0, 0, 255, 0})
	wantTexels(t, d, images[2], vk.Bytes([]float32{0.5, 2}))
}

func TestAComputeShaderFillsAVolumeFromAnArrayOfImages(t *testing.T) {
	const width, height, depth = 4, 2, 3
	d, _ := open(t, lagging())
	layout := must(d.NewSetLayout(
		Binding{Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageCompute, Count: depth},
		Binding{Type: vk.DescriptorTypeStorageImage, Stages: vk.ShaderStageCompute},
	))
	p := testPipeline(t, d, PipelineState{Compute: testShader(t, d, "testdata/volume.comp")}, layout)
	var descriptors []Descriptor
	var want []byte
	for z := range byte(depth) {
		slice := testImage(t, d, ImageShape{Format: vk.FormatR8g8b8a8Unorm, Width: 1, Height: 1, Usage: vk.ImageUsageSampled})
		check(t, d.Uploader.BeginImage(slice))
		check(t, d.Uploader.WriteImage(slice, 0, 0, slice.Bounds(0), Texels{Data: []byte{100 + z, 0, 0, 0}, StrideBytes: 4, BlockSide: 1, BlockBytes: 4}))
		d.Uploader.Transition(slice, Sampled)
		descriptors = append(descriptors, slice.Describe(must(d.Sampler(SamplerState{}))))
		for i := range byte(width * height) {
			want = append(want, 100+z, i%width, i/width, z)
		}
	}
	volume := testImage(t, d, ImageShape{
		Format: vk.FormatR8g8b8a8Unorm, Width: width, Height: height, Depth: depth, ViewType: vk.ImageViewType3d, Usage: vk.ImageUsageStorage,
	})
	set := must(layout.NewSet(append(descriptors, DescribeView(volume.View, Storage, 0))))
	defer d.RetireSet(&set)
	check(t, d.Uploader.Begin())
	d.Uploader.Transition(volume, Storage)
	e := d.Uploader.Encoder()
	e.BindPipeline(p)
	e.BindSet(0, set)
	e.Dispatch(width, height, depth)
	wantTexels(t, d, volume, want)
}
