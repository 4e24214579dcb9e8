package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
)

//go:embed tinted.frag.spv
var tintedSPIRV []byte

func rebuildPipeline(s *fixture) (round, error) {
	sign, err := s.placeSign()
	if err != nil {
		return nil, err
	}
	config := model.ShaderConfig{Name: "tinted", Fragment: bytes.Clone(tintedSPIRV)}
	generator := config.Fragment[8:12] // the word of the header that names the compiler
	// play makes and releases a shader, and draws with it unless it is given another.
	play := func(other model.Shader) error {
		// A pipeline cache knows a shader by its SPIR-V, and grows only for one that it has not seen.
		binary.LittleEndian.PutUint32(generator, binary.LittleEndian.Uint32(generator)+1)
		shader, err := model.NewShader(s.scope, config)
		if err != nil {
			return err
		}
		defer shader.Release()
		material, err := model.NewMaterial(s.scope, model.MaterialConfig{
			Name: "tinted", Shader: cmp.Or(other, shader), Params: [8]mgl32.Vec4{{9000, 3000, 1000}},
		})
		if err != nil {
			return err
		}
		defer material.Release()
		return cmp.Or(sign.SetMaterial(material), s.draw(), sign.SetMaterial(model.Material{}))
	}
	s.drawsNewShaders(1)
	kept, err := model.NewShader(s.scope, config)
	s.control = &control{without: "pipeline", play: func() error { return play(kept) }}
	return func() error { return play(model.Shader{}) }, err
}
