package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

//go:embed haze.frag.spv
var hazeSPIRV []byte

func chainPasses(s *fixture) (round, error) {
	if _, err := s.placeSign(); err != nil {
		return nil, err
	}
	s.renderer.SetSamples(4)
	spirv := bytes.Clone(hazeSPIRV)
	generator := spirv[8:12] // the word of the header that names the compiler
	passes := []render3d.Pass{{Params: [8]mgl32.Vec4{{0.5, 0.6, 0.7, 1}}}, {AfterToneMap: true}}
	views := []render3d.View{{Camera: s.frame.Camera}}
	// play makes and releases a shader and a view's target, and draws with that shader unless it is given another.
	play := func(other render3d.PassShader) error {
		scope := s.renderer.NewScope("passes")
		defer scope.Release()
		binary.LittleEndian.PutUint32(generator, binary.LittleEndian.Uint32(generator)+1)
		shader, err := render3d.NewPassShader(scope, "haze", spirv)
		if err != nil {
			return err
		}
		if views[0].Target, err = tex.NewTarget(scope, "monitor", 16, 16); err != nil {
			return err
		}
		for i := range passes {
			passes[i].Shader, passes[i].Textures[0] = cmp.Or(other, shader), views[0].Target
		}
		s.frame.Views, s.frame.Effects.Passes = views, passes
		err = cmp.Or(s.renderer.Resize(sidePixels/2, sidePixels), s.draw(), s.renderer.Resize(sidePixels, sidePixels), s.draw())
		s.frame.Views, s.frame.Effects.Passes = nil, nil
		return cmp.Or(err, s.draw())
	}
	s.drawsNewShaders(len(passes))
	kept, err := render3d.NewPassShader(s.scope, "haze", spirv)
	s.control = &control{without: "pipeline", play: func() error { return play(kept) }}
	return func() error { return play(render3d.PassShader{}) }, err
}
