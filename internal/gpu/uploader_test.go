package gpu

import (
	"bytes"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	return data
}

func TestWritesOfAnySizeArriveInOrderThroughASmallRing(t *testing.T) {
	const size = 2 * minRingBytes
	d, _ := open(t, lagging())
	target, back := must(d.NewBuffer(Local, size, meter.Meshes)), must(d.NewBuffer(ToHost, size, meter.Staging))
	defer d.Retire(&target)
	defer d.Retire(&back)
	source, want := noise(2*size), make([]byte, size)
	check(t, d.Uploader.Write(&target, 0, want))
	rapid.Check(t, func(t *rapid.T) {
		for range rapid.IntRange(1, 8).Draw(t, "writes") {
			length := rapid.IntRange(0, size).Draw(t, "length")
			at, data := rapid.IntRange(0, size-length).Draw(t, "at"), source[rapid.IntRange(0, size).Draw(t, "from"):][:length]
			check(t, d.Uploader.OrderCopies())
			check(t, d.Uploader.Write(&target, uint64(at), data))
			copy(want[at:], data)
			if rapid.Bool().Draw(t, "submit") {
				check(t, d.Queue.Submit())
			}
		}
		check(t, d.Uploader.OrderCopies())
		d.Uploader.Encoder().CopyBuffer(back.Span(0, 0), target.Span(0, size))
		check(t, d.Uploader.Download(&back))
		if !bytes.Equal(back.Bytes(), want) {
			t.Fatal("the buffer does not hold what was written")
		}
		if staged := meters(d).StagingInUseBytes; staged != 0 {
			t.Fatalf("%d bytes are still staged", staged)
		}
	})
}

func TestAnImageLargerThanTheRingArrivesWhole(t *testing.T) {
	const width, height, stride = 701, 599, 4*701 + 12
	d, _ := open(t, lagging())
	picture := must(d.NewImage(ImageShape{
		Format: vk.FormatR8g8b8a8Unorm, Width: width, Height: height, Usage: vk.ImageUsageSampled | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst,
	}, meter.Textures, "noise"))
	back, data := must(d.NewBuffer(ToHost, 4*width*height, meter.Staging)), noise(stride*height)
	defer d.RetireImage(&picture)
	defer d.Retire(&back)
	check(t, d.Uploader.Begin())
	d.Uploader.Transition(&picture, CopyTarget)
	check(t, d.Uploader.WriteImage(&picture, 0, 0, image.Rect(0, 0, width, height), Texels{Data: data, StrideBytes: stride, BlockSide: 1, BlockBytes: 4}))
	d.Uploader.Transition(&picture, CopySource)
	d.Uploader.Encoder().CopyImageToBuffer(back.Whole(), &picture)
	check(t, d.Uploader.Download(&back))
	for y := range height {
		if !bytes.Equal(back.Bytes()[4*width*y:][:4*width], data[stride*y:][:4*width]) {
			t.Fatalf("row %d is wrong", y)
		}
	}
}

func TestAPieceLargerThanTheRingIsRefused(t *testing.T) {
	d, _ := open(t, lagging())
	if _, err := d.Uploader.Stage(new(Buffer), 0, minRingBytes+1); err == nil || !strings.Contains(err.Error(), "staging ring") {
		t.Errorf("got %v", err)
	}
}
