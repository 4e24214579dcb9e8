package render3d

import (
	"cmp"
	"fmt"
	"image"
	"log/slog"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// ErrReadbackFull is returned by [Readback.Request] while every buffer holds a picture that has not been received.
var ErrReadbackFull = resource.ErrReadbackFull

// A Readback is a handle to a queue of pictures on their way from the device, for screenshots and
// video. None of its methods waits. The zero Readback refers to nothing.
type Readback struct{ sealedReadback }

type sealedReadback = seal.Box[ledger.Handle]

// ReadbackConfig says what is read back.
type ReadbackConfig struct {
	Name   string      // in reports
	Source tex.Texture // a target, which the read-back holds; zero for the output, with its overlay
	// Buffers is how many pictures can be pending, up to 16. Each takes a picture's bytes of device
	// memory from its first use. 0 means 3, which is enough to read every frame.
	Buffers int
}

const usualReadbackBuffers, mostReadbackBuffers = 3, 16

// A Picture is storage that a game owns and a [Readback] fills. The zero Picture is ready for use.
type Picture struct {
	// Pixels are in sRGB as tex.RGBA8, or from an HDR target as tex.RGBA16F. Alpha is straight.
	Pixels tex.Pixels
	Tag    uint64 // as given to [Readback.Request]
}

// Image returns an image that shares the picture's storage, or nil if the picture is of half floats.
func (p *Picture) Image() *image.NRGBA {
	if p.Pixels.Format != tex.RGBA8 {
		return nil
	}
	return &image.NRGBA{Pix: p.Pixels.Data, Stride: 4 * p.Pixels.Width, Rect: image.Rect(0, 0, p.Pixels.Width, p.Pixels.Height)}
}

// NewReadback makes a read-back. Its buffers count against its scope.
func NewReadback(scope vkmem.Scope, config ReadbackConfig) (Readback, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		if config.Buffers < 0 || config.Buffers > mostReadbackBuffers {
			return ledger.Handle{}, fmt.Errorf("it asks for %d buffers, and can have from 1 to %d", config.Buffers, mostReadbackBuffers)
		}
		source, err := table.RefOf(s.Resources.Textures.Table, seal.Open(config.Source))
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewReadback(seal.Open(scope), config.Name, source, cmp.Or(config.Buffers, usualReadbackBuffers))
	})
	if err != nil {
		return Readback{}, fmt.Errorf("render3d: read-back %q: %w", config.Name, err)
	}
	return Readback{seal.Put(h)}, nil
}

// Request asks for the source as the next frame leaves it. The tag, such as a frame's number or time,
// comes back with the picture. A request outlasts frames that fail or are not drawn, as while the
// window is minimised, and a second one before that frame only changes the tag.
func (b Readback) Request(tag uint64) error {
	s, err := stage.Of(seal.Open(b))
	if err == nil {
		slot, _ := seal.Open(b).Slot()
		err = s.Resources.Readbacks.Items[slot].Request(tag)
	}
	if err == ErrReadbackFull { //nolint:errorlint // A game may meet this in every frame, so it is not wrapped, which would allocate.
		return err
	}
	return b.wrap(err)
}

// Receive copies the oldest picture into p and reports true, or reports false if the device has not
// finished one. A picture is finished two frames after its own at the latest, and after [Renderer.Finish].
// It has the size that its frame had. Receive allocates only if p's storage is too small for it.
//
// A request whose buffer could not be made, as over a budget, does not fail its frame. Receive returns
// its error in its turn, and then sets only p's Tag.
func (b Readback) Receive(p *Picture) (ok bool, err error) {
	if p == nil {
		return false, fmt.Errorf("render3d: %v: the picture is nil", b)
	}
	info := resource.PictureInfo{Tag: p.Tag}
	var failed error // A request's error is kept from Change, which would try again and take the next picture.
	err = stage.Change(seal.Open(b), func(s *stage.Stage, slot uint32) error {
		ok, failed = s.Resources.Receive(&s.Resources.Readbacks.Items[slot], &info, &p.Pixels.Data)
		return nil
	})
	if p.Tag = info.Tag; ok {
		p.Pixels = tex.Pixels{Width: info.Size.X, Height: info.Size.Y, Data: p.Pixels.Data}
		if info.Float {
			p.Pixels.Format = tex.RGBA16F
		}
	}
	return ok, b.wrap(cmp.Or(err, failed))
}

// Pending counts the pictures that were requested and have not been received. It is 0 for a stale handle.
func (b Readback) Pending() int {
	if s, slot := stage.Find(seal.Open(b)); s != nil {
		return s.Resources.Readbacks.Items[slot].Pending()
	}
	return 0
}

func (b Readback) wrap(err error) error {
	if err != nil {
		return fmt.Errorf("render3d: %v: %w", b, err)
	}
	return nil
}

// Valid reports whether the handle has been made and not yet released.
func (b Readback) Valid() bool { return seal.Open(b).Valid() }

// String gives the kind and name, as in `readback "video"`. It is safe on any handle and goroutine.
func (b Readback) String() string { return seal.Open(b).Describe("readback") }

// LogValue makes package slog log the text of String.
func (b Readback) LogValue() slog.Value { return slog.StringValue(b.String()) }

// Release invalidates the handle, and drops the pictures that are pending. Releasing a zero or stale Readback does nothing.
func (b Readback) Release() { seal.Open(b).Release() }
