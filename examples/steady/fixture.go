package main

import (
	"errors"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Pixels are what a software driver spends its time on, and their number changes no meter's growth.
const sidePixels = 32

// A fixture is what one scenario plays with: a renderer, a scope for what lasts between rounds, and a frame.
type fixture struct {
	renderer *render3d.Renderer
	scope    vkmem.Scope
	frame    render3d.Frame
	model    modelFile

	// A scenario may set these.
	control  *control
	leftOver leftOver // by the renderers that its rounds close

	driverWarmUp int // more rounds of warm-up, which fill a cache that only this driver has
}

func openFixture(model modelFile) (*fixture, error) {
	r, err := render3d.New(render3d.Config{Width: sidePixels, Height: sidePixels, Samples: 1, StagingBytes: 4 << 20, Track: true})
	if err != nil {
		return nil, err
	}
	s := &fixture{renderer: r, scope: r.NewScope("steady"), frame: render3d.Daylight(), model: model}
	s.frame.Sky.Drawn, s.frame.Sun.Shadows = false, render3d.Shadows{}
	s.frame.Camera = render3d.LookAt(mgl32.Vec3{0, 2, 5}, mgl32.Vec3{0, 1, 0})
	return s, nil
}

func (s *fixture) draw() error { return s.renderer.Render(&s.frame) }

// drawsNewShaders says that each round draws with at least so many new pipelines. SwiftShader keeps the code
// of the last 1,024 that it drew with, released or not, so its warm-up must fill that cache.
func (s *fixture) drawsNewShaders(perRound int) {
	if strings.Contains(s.renderer.Info().Device, "SwiftShader") {
		s.driverWarmUp = 1024 / perRound
	}
}

// lookAt frames a box.
func (s *fixture) lookAt(least, most mgl32.Vec3) {
	centre, size := least.Add(most).Mul(0.5), max(most.Sub(least).Len(), 0.001)
	s.frame.Camera = render3d.LookAt(centre.Add(mgl32.Vec3{0, 0.6, 0.9}.Mul(size)), centre)
	s.frame.Camera.Near = size / 100
}

// close closes the renderer, and adds what it left over to left. Leftovers are
// reported as a leak, not as an error.
func (s *fixture) close(left *leftOver) error {
	s.scope.Release()
	err := s.renderer.Close()
	var after vkmem.Snapshot
	s.renderer.Root().ReadSnapshot(&after)
	left.add(&after)
	if errors.Is(err, render3d.ErrLeftOver) && !errors.Is(err, render3d.ErrValidation) && !errors.Is(err, vkmem.ErrLeaked) {
		return nil
	}
	return err
}
