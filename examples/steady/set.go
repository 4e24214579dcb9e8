package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Pixels are what a software driver spends its time on, and their number changes no meter's growth.
const sidePixels = 32

// A set is where one scenario plays: a renderer, a scope for what lasts between rounds, and a frame.
type set struct {
	renderer *render3d.Renderer
	scope    vkmem.Scope
	frame    render3d.Frame
	model    modelFile

	// A scenario may set these.
	options          []leaktest.Option
	withoutPipelines round // the control, for a round that builds pipelines
}

func openSet(model modelFile) (*set, error) {
	r, err := render3d.New(render3d.Config{Width: sidePixels, Height: sidePixels, Samples: 1, StagingBytes: 4 << 20, Track: true})
	if err != nil {
		return nil, err
	}
	s := &set{renderer: r, scope: r.NewScope("steady"), frame: render3d.Daylight(), model: model}
	s.frame.Sky.Drawn, s.frame.Sun.Shadows = false, render3d.Shadows{}
	s.frame.Camera = render3d.LookAt(mgl32.Vec3{0, 2, 5}, mgl32.Vec3{0, 1, 0})
	return s, nil
}

func (s *set) draw() error { return s.renderer.Render(&s.frame) }

// lookAt frames a box.
func (s *set) lookAt(least, most mgl32.Vec3) {
	centre, size := least.Add(most).Mul(0.5), max(most.Sub(least).Len(), 0.001)
	s.frame.Camera = render3d.LookAt(centre.Add(mgl32.Vec3{0, 0.6, 0.9}.Mul(size)), centre)
	s.frame.Camera.Near = size / 100
}

// close closes the renderer, and checks that it left nothing.
func (s *set) close() error {
	s.scope.Release()
	if err := s.renderer.Close(); err != nil {
		return err
	}
	var after vkmem.Snapshot
	s.renderer.Root().ReadSnapshot(&after)
	if after.LiveObjects() != 0 || after.Callbacks.LiveBytes != 0 || after.Device.ReservedBytes != 0 {
		return fmt.Errorf("closing the renderer left %d Vulkan objects, %d callback bytes and %d device bytes",
			after.LiveObjects(), after.Callbacks.LiveBytes, after.Device.ReservedBytes)
	}
	return nil
}
