package render3d_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/half"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// readOne renders a frame with a request, and receives its picture.
func readOne(t *testing.T, r *render3d.Renderer, f *render3d.Frame, b render3d.Readback) (p render3d.Picture) {
	t.Helper()
	rt.Check(t, errors.Join(b.Request(0), r.Render(f), r.Finish()))
	if !rt.Must(b.Receive(&p)) {
		t.Fatal("no picture came after Finish")
	}
	return p
}

func TestEveryFrameIsReadBackInOrderWithoutAWait(t *testing.T) {
	// This device holds its work back until somebody waits for it.
	defer simulate.Start(simulate.Slow).Stop()
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	b := rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{}))
	shade := func(n uint64) mgl32.Vec3 { return mgl32.Vec3{float32(n) / 20, 0.5, 0} }
	var (
		p          render3d.Picture
		next, late uint64
	)
	receive := func() {
		for rt.Must(b.Receive(&p)) {
			side := 8 + int(next/5)
			corner := color.RGBA(p.Image().NRGBAAt(side-1, 7))
			if p.Tag != next || p.Image().Rect != image.Rect(0, 0, side, 8) || rt.Distance(corner, rt.Encode(shade(next))) > 1 {
				t.Fatalf("picture %d has the tag %d, the bounds %v and the colour %v", next, p.Tag, p.Image().Rect, corner)
			}
			next++
		}
	}
	const frames = 20
	for n := range uint64(frames) {
		frame.Background = shade(n)
		rt.Check(t, errors.Join(r.Resize(8+int(n/5), 8), b.Request(n), r.Render(&frame)))
		if receive(); b.Pending() > 0 {
			late++
		}
	}
	rt.Check(t, r.Finish())
	if receive(); next != frames || b.Pending() != 0 || late == 0 {
		t.Errorf("%d pictures came, %d are pending, and %d came after their frame", next, b.Pending(), late)
	}
}

func TestAReadbackGivesWhatCaptureDoesAndAllocatesNothing(t *testing.T) {
	r, frame := rt.OpenPlain(t, render3d.Config{}), rt.Flat()
	rt.Place(r.Root(), rt.Card(r.Root(), 1, rt.Red), 0.3, 0.4, 0)
	b := rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{}))
	p := readOne(t, r, &frame, b)
	if !bytes.Equal(p.Image().Pix, rt.Capture(t, r, &frame).Pix) {
		t.Error("the pictures differ")
	}
	target := rt.Must(tex.NewTargetWith(r.Root(), tex.TargetConfig{Width: 16, Height: 16, HDR: true, Mips: true}))
	frame.Views = []render3d.View{{Camera: frame.Camera, Target: target}}
	ofTarget := rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{Source: target}))
	alloctest.None(t, 20, 100, func() {
		rt.Check(t, errors.Join(b.Request(0), ofTarget.Request(0), r.Render(&frame)))
		for rt.Must(b.Receive(&p)) || rt.Must(ofTarget.Receive(&p)) {
			continue
		}
	})
}

func TestAnHDRTargetIsReadBackAsLightEvenAfterItsRelease(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	rt.Place(r.Root(), rt.Card(r.Root(), 4, mgl32.Vec3{5, 0.25, 0}), 0, 0, 0)
	target := rt.Must(tex.NewTargetWith(r.Root(), tex.TargetConfig{Width: 5, Height: 3, HDR: true, Mips: true}))
	b := rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{Source: target}))
	frame.ToneMap, frame.Views = render3d.ACES, []render3d.View{{Camera: frame.Camera, Target: target}}
	for range 2 {
		p := readOne(t, r, &frame, b)
		if p.Pixels.Format != tex.RGBA16F || len(p.Pixels.Data) != 5*3*8 || p.Image() != nil {
			t.Fatalf("got %+v", p)
		}
		for i, want := range [...]float32{5, 0.25, 0, 1} {
			if got := half.Float(binary.LittleEndian.Uint16(p.Pixels.Data[14*8+2*i:])); got != want {
				t.Errorf("channel %d is %g, want %g", i, got, want)
			}
		}
		target.Release()
		frame.Views = nil
	}
}

func TestAReadbackIsBoundedCountedAndReleased(t *testing.T) {
	const pictureBytes = 4 * rt.Side * rt.Side
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	scope := r.NewScope("video")
	b := rt.Must(render3d.NewReadback(scope, render3d.ReadbackConfig{Name: "video", Buffers: 2}))
	var p render3d.Picture

	// The second buffer is over the budget, which fails its picture and not its frame.
	scope.SetBudget(vkmem.Budget{DeviceBytes: pictureBytes})
	rt.Check(t, errors.Join(b.Request(7), b.Request(1)))
	if r.Render(&render3d.Frame{ToneMap: 99}) == nil || b.Pending() != 1 {
		t.Errorf("%d are pending after a frame that must fail", b.Pending())
	}
	rt.Check(t, errors.Join(r.Render(&frame), b.Request(2), r.Render(&frame), r.Finish()))
	if err := b.Request(3); !errors.Is(err, render3d.ErrReadbackFull) {
		t.Errorf("a third request gave %v", err)
	}
	if rt.Check(t, r.Trim()); !rt.Must(b.Receive(&p)) || p.Tag != 1 || scope.DeviceBytes() != pictureBytes {
		t.Errorf("the first picture has the tag %d, and the scope %d bytes", p.Tag, scope.DeviceBytes())
	}
	if ok, err := b.Receive(&p); ok || !errors.Is(err, vkmem.ErrBudget) || p.Tag != 2 || b.Pending() != 0 {
		t.Errorf("the second gave %t, %v and the tag %d", ok, err, p.Tag)
	}
	if rt.Check(t, r.Trim()); scope.DeviceBytes() != 0 {
		t.Errorf("Trim left %d bytes", scope.DeviceBytes())
	}

	rt.Check(t, errors.Join(b.Request(4), r.Render(&frame)))
	scope.Release()
	if _, err := b.Receive(&p); !errors.Is(err, vkmem.ErrStale) || !errors.Is(b.Request(5), vkmem.ErrStale) {
		t.Errorf("a stale handle gave %v", err)
	}

	plain := rt.Must(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1}, tex.Config{}))
	for _, config := range []render3d.ReadbackConfig{{Buffers: -1}, {Buffers: 17}, {Source: plain}} {
		if _, err := render3d.NewReadback(r.Root(), config); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
	plain.Release()

	b = rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{Name: "forgotten"}))
	rt.Check(t, errors.Join(b.Request(6), r.Render(&frame)))
	if err := r.Close(); !errors.Is(err, vkmem.ErrLeaked) || errors.Is(err, render3d.ErrValidation) {
		t.Errorf("Close gave %v", err)
	}
	if _, err := b.Receive(&p); !errors.Is(err, vkmem.ErrClosed) {
		t.Errorf("after Close, Receive gave %v", err)
	}
}
