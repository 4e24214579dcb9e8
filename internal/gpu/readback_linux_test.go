package gpu_test

import (
	"errors"
	"image"
	"image/color"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/xtest"
	"github.com/plateau/plateau/render3d"
)

func TestAWindowIsReadBackInRGBAOnceItHasAPicture(t *testing.T) {
	surface := xtest.Start(t).NewSurface(t, 40, 30)
	r, frame := rt.Open(t, render3d.Config{Surface: surface}), rt.Flat()
	frame.Background = rt.Red
	b := rt.Must(render3d.NewReadback(r.Root(), render3d.ReadbackConfig{}))
	var p render3d.Picture
	rt.Check(t, errors.Join(b.Request(0), r.Render(&frame), r.Finish()))
	rt.Must(b.Receive(&p))
	if got := p.Image().NRGBAAt(39, 29); got != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("red came back as %v", got)
	}
	surface.Reported = image.Point{}
	rt.Check(t, errors.Join(b.Request(1), r.Render(&frame), r.Finish()))
	if rt.Must(b.Receive(&p)) {
		t.Error("a minimised window gave a picture")
	}
	surface.Resize(50, 20)
	rt.Check(t, errors.Join(r.Render(&frame), r.Render(&frame), r.Finish()))
	if !rt.Must(b.Receive(&p)) || p.Tag != 1 || p.Image().Rect.Max != image.Pt(50, 20) {
		t.Errorf("the restored window gave the tag %d and the bounds %v", p.Tag, p.Image().Rect)
	}
}
