//go:build linux && cgo

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func writeFile(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	rendertest.Check(t, os.WriteFile(path, data, 0o666))
	return path
}

// cover returns the box around the pixels that match, and their number.
func cover(p *image.RGBA, match func(color.RGBA) bool) (box image.Rectangle, count int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if match(p.RGBAAt(x, y)) {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return box, count
}

func count(p *image.RGBA, match func(color.RGBA) bool) int {
	_, n := cover(p, match)
	return n
}

func isOrange(c color.RGBA) bool { return int(c.R) > int(c.G)+30 && int(c.G) > int(c.B)+20 }
func isBlue(c color.RGBA) bool   { return int(c.B) > int(c.R)+80 }
func isAlarm(c color.RGBA) bool  { return rendertest.Distance(c, color.RGBA(alarm)) <= 1 }
func isEmpty(c color.RGBA) bool  { return rendertest.Distance(c, rendertest.Encode(background)) <= 1 }

func column(p *image.RGBA) image.Rectangle {
	box, _ := cover(p, isOrange)
	return box
}

// upright wants the character at rest, in the middle of a window that is drawn to its last pixel.
func upright(p *image.RGBA) bool {
	box, size := column(p), p.Rect.Size()
	offCentre := box.Min.X + box.Max.X - size.X
	return box.Dy() > size.Y*7/10 && box.Dy() < size.Y && box.Dy() > 3*box.Dx() && max(offCentre, -offCentre) < 10 && isEmpty(p.RGBAAt(size.X-1, size.Y-1))
}

func TestTheViewerAnswersTheMouseTheKeysAndTheDesktop(t *testing.T) {
	program := xtest.Start(t).Run(t, "-size", "320x240")
	whole := program.Window("^sample")
	var win *xtest.Window
	step := func(name string, test func(t *testing.T)) {
		if !t.Run(name, func(t *testing.T) { win = whole.In(t); test(t) }) {
			t.FailNow()
		}
	}
	titled := func(text string) {
		win.Await("the title to say "+text, func() bool { return strings.Contains(win.Title(), text) })
	}
	// The viewer has taken in all earlier events once it has answered a later one.
	paused := false
	togglePause := func() {
		paused = !paused
		win.Key("space")
		win.Await("the viewer to catch up", func() bool { return strings.Contains(win.Title(), "paused") == paused })
	}
	catchUp := func() { togglePause(); togglePause() }
	var rest *image.RGBA
	backAtRest := func() {
		win.AwaitPicture("the first picture again", func(p *image.RGBA) bool { return bytes.Equal(p.Pix, rest.Pix) })
	}

	step("sample", func(*testing.T) {
		win.AwaitPicture("the sample", func(p *image.RGBA) bool { return count(p, isOrange) > 1000 && count(p, isBlue) > 200 })
	})
	step("broken drop", func(t *testing.T) {
		win.Drop(nil, writeFile(t, "cut short.glb", gltfbuild.Character(2, 8)[:300]))
		win.AwaitPicture("an error beneath the sample", func(p *image.RGBA) bool { return count(p, isAlarm) > 3000 && count(p, isOrange) > 1000 })
		if output := program.Output(); !strings.Contains(output, "cut short.glb") {
			t.Errorf("the file is not named in %q", output)
		}
	})
	character := writeFile(t, "säule 100%.GLB", gltfbuild.Character(4, 32)) // The viewer watches it, so it outlasts the step.
	step("drop", func(t *testing.T) {
		win.Drop(nil, writeFile(t, "notes.txt", nil), character)
		titled("säule 100%.GLB: rest pose")
		win.AwaitPicture("the character alone", func(p *image.RGBA) bool { return upright(p) && count(p, isAlarm)+count(p, isBlue) == 0 })
	})
	step("resize", func(*testing.T) {
		for _, size := range []image.Point{{200, 300}, {1, 1}, {333, 111}, {400, 260}} {
			win.Resize(size.X, size.Y)
			catchUp()
		}
		win.AwaitPicture("the character in the larger window", upright)
		win.AwaitPicture("a picture that holds still", func(p *image.RGBA) bool {
			same := rest != nil && bytes.Equal(p.Pix, rest.Pix)
			rest = p
			return same && p.Rect.Dx() == 400
		})
	})
	step("orbit", func(*testing.T) {
		win.Drag(xtest.Left, image.Pt(300, 60), image.Pt(280, 135), catchUp)
		win.AwaitPicture("the character from above", func(p *image.RGBA) bool { return !column(p).Empty() && column(p).Dy() < column(rest).Dy()*6/10 })
	})
	step("frame", func(*testing.T) {
		win.Key("f")
		backAtRest()
	})
	step("zoom and pan", func(*testing.T) {
		win.Wheel(-5) // to half the size
		win.AwaitPicture("a smaller character", func(p *image.RGBA) bool {
			return column(p).Dy() > column(rest).Dy()*45/100 && column(p).Dy() < column(rest).Dy()*55/100
		})
		win.Drag(xtest.Right, image.Pt(200, 130), image.Pt(300, 130), catchUp)
		win.AwaitPicture("the character under the mouse", func(p *image.RGBA) bool { return image.Pt(300, 130).In(column(p)) && column(p).Min.X > 260 })
		win.Key("f")
		backAtRest()
	})
	step("clip", func(*testing.T) {
		win.Key("Right")
		titled("Bend (clip 1 of 2")
		win.AwaitPicture("the character to bend left", func(p *image.RGBA) bool { return column(p).Min.X < column(rest).Min.X-30 })
	})
	step("rest pose", func(*testing.T) {
		win.Key("Right")
		titled("Twist (clip 2 of 2")
		win.Key("Right")
		backAtRest()
	})
	step("settings", func(*testing.T) {
		win.Key("a", "v")
		win.AwaitPicture("harder edges", func(p *image.RGBA) bool { return upright(p) && !bytes.Equal(p.Pix, rest.Pix) })
		win.Key("a", "v")
		backAtRest()
	})
	step("effects", func(*testing.T) {
		win.Key("t", "b", "e")
		win.AwaitPicture("another look", func(p *image.RGBA) bool { return !bytes.Equal(p.Pix, rest.Pix) })
		win.Key("t", "b", "e")
		backAtRest()
	})
	step("minimise", func(*testing.T) {
		win.SetMinimised(true)
		catchUp()
		win.SetMinimised(false)
		backAtRest()
	})
	step("memory", func(*testing.T) {
		win.Resize(720, 480)
		win.Key("m", "h")
		win.AwaitPicture("the panel", func(p *image.RGBA) bool {
			right := p.SubImage(image.Rect(560, 0, 720, 200)).(*image.RGBA)
			colours := map[color.RGBA]bool{}
			for y := range right.Rect.Max.Y {
				for x := right.Rect.Min.X; x < right.Rect.Max.X; x++ {
					colours[right.RGBAAt(x, y)] = true
				}
			}
			return len(colours) > 50 && isEmpty(p.RGBAAt(719, 479))
		})
	})
	whole.Key("Escape")
	program.WantExit(0)
}

func TestFramesAndShotWriteTheLastFrameAtTheDesktopsDensity(t *testing.T) {
	server, shot := xtest.Start(t), filepath.Join(t.TempDir(), "shot.png")
	server.SetDPI(192)
	server.Run(t, "-frames", "1", "-size", "200x100", "-shot", shot, writeFile(t, "column.glb", gltfbuild.Character(4, 32))).WantExit(0)
	decoded := rendertest.Must(png.Decode(bytes.NewReader(rendertest.Must(os.ReadFile(shot)))))
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	if picture.Rect.Size() != image.Pt(400, 200) || !upright(picture) {
		t.Errorf("the shot is %v, with the character at %v", picture.Rect.Size(), column(picture))
	}
}

func TestWhatCannotBeShownIsRefusedWithItsCause(t *testing.T) {
	server, good := xtest.Start(t), writeFile(t, "good.glb", gltfbuild.Character(1, 8))
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"missing.glb"}, 1, "missing.glb"},
		{[]string{writeFile(t, "empty.gltf", nil)}, 1, "empty.gltf"},
		{[]string{"-size", "12x"}, 2, "1280x720"},
		{[]string{"-size", "0x5"}, 2, "1280x720"},
		{[]string{"-size", "99999x5"}, 2, "99999"},
		{[]string{"-frames", "-1"}, 2, "-frames"},
		{[]string{good, good}, 2, "one file"},
		{[]string{"-shot", good, good}, 2, "another file"},
		{[]string{"-h"}, 0, "Wheel: zoom"},
	} {
		if output := server.Run(t, c.args...).WantExit(c.code); !strings.Contains(output, c.want) {
			t.Errorf("%q printed %q, want %q in it", c.args, output, c.want)
		}
	}
	if output := (&xtest.Server{}).Run(t).WantExit(2); !strings.Contains(output, "DISPLAY") {
		t.Errorf("with no display it printed %q", output)
	}
}
