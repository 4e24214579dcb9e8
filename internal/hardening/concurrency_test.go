package hardening

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func TestTwoRenderersWorkAtOnce(t *testing.T) {
	shared := must(model.Decode(t.Context(), files, "light.glb"))
	var players, reader sync.WaitGroup
	done := make(chan struct{})
	reader.Go(func() {
		for s := new(vkmem.Snapshot); ; {
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
				vkmem.ReadSnapshot(s)
				vkmem.Records()
			}
		}
	})
	for _, colour := range []mgl32.Vec3{red, blue} {
		players.Go(func() {
			if err := playAlone(t, shared, colour); err != nil {
				t.Error(err)
			}
		})
	}
	players.Wait()
	close(done)
	reader.Wait()
}

// playAlone opens a renderer, plays levels whose pictures must be of one colour, and closes it.
func playAlone(t *testing.T, document *model.Document, colour mgl32.Vec3) (err error) {
	config := small()
	config.Validate, config.Track = true, true
	r, err := render3d.New(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	f := rendertest.Flat()
	f.Unlit = true
	for range 20 {
		level := r.NewScope("level")
		wall := card(level, 2, must(tex.New(level, plain(1, colour), tex.Config{})))
		rendertest.Place(level, wall, 0, 0, 5)
		column := must(model.Upload(level, document))
		rendertest.Place(level, column, 0, 0, 0).Pose(actor.Track{Clip: column.Clips()[0], Seconds: 1, Weight: 1})
		layer := must(stream.NewLayer(level, oneEach(wall)))
		layer.SetMask(0)
		err := errors.Join(layer.Update(black), layer.Wait(t.Context()), r.Render(&f))
		picture, captureErr := r.Capture(&f)
		level.Release()
		if err = errors.Join(err, captureErr); err != nil {
			return err
		}
		if got := picture.RGBAAt(8, 8); got != rendertest.Encode(colour) {
			return fmt.Errorf("the renderer of %v drew %v", colour, got)
		}
	}
	return nil
}
