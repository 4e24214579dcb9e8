//go:build linux && cgo

package main

import (
	"bytes"
	"image"
	"testing"

	"github.com/plateau/plateau/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

// showsLitBox wants an orange box in the middle whose top is not shaded as its side is, under a sky
// that reaches the corners.
func showsLitBox(p *image.RGBA) bool {
	size := p.Rect.Size()
	side, top := p.RGBAAt(size.X/2, size.Y*55/100), p.RGBAAt(size.X/2, size.Y*35/100)
	sky, ground := p.RGBAAt(size.X-1, 0), p.RGBAAt(size.X-1, size.Y-1)
	return side.R > side.G && side.G > side.B && top.R > top.G && top != side && sky.B > sky.R && ground.G > 40
}

func TestHelloSpinsALitBoxThroughAResizeUntilItIsClosed(t *testing.T) {
	program := xtest.Start(t).Run(t)
	win := program.Window("Hello")
	win.Resize(200, 150)
	win.AwaitPicture("a lit box", showsLitBox)
	win.Resize(320, 200)
	first := win.AwaitPicture("a lit box in the larger window", showsLitBox)
	win.AwaitPicture("the box to turn", func(p *image.RGBA) bool { return showsLitBox(p) && !bytes.Equal(p.Pix, first.Pix) })
	win.RequestClose()
	program.WantExit(0)
}
