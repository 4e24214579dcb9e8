package leaktest

import (
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/render3d"
)

// A quietRenderer is a renderer that settles further than a game needs to, so
// that a software driver's meters repeat.
type quietRenderer struct{ *render3d.Renderer }

func (r quietRenderer) Settle() error {
	if err := r.Renderer.Settle(); err != nil {
		return err
	}
	if info := r.Info(); info.Type != render3d.SoftwareDevice || !info.Timestamps {
		return nil
	}
	s, err := stage.Of(seal.Open(r.Root()))
	const exercises = 8 // What each does is a race with the driver's threads.
	for i := 0; i < exercises && err == nil; i++ {
		err = s.Device.Uploader.Exercise()
	}
	if err != nil {
		return err
	}
	return r.Renderer.Settle()
}

func (r quietRenderer) waitForDevice() {
	if s, err := stage.Of(seal.Open(r.Root())); err == nil {
		_ = s.Device.Queue.Drain() // The Settle that ends the window reports a failure.
	}
}
