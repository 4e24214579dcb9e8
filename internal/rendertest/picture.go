package rendertest

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
)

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

// Mean is the mean linear light in one channel of a picture.
func (p Picture) Mean(channel int) (light float64) {
	for i := channel; i < len(p.Pix); i += 4 {
		light += Decode(p.Pix[i])
	}
	return light / float64(len(p.Pix)/4)
}
