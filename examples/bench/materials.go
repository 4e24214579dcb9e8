package main

import (
	"bytes"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const materialKinds = 20

// materialOfKind returns a material whose pipeline differs from that of every other kind.
func materialOfKind(kind int, texture tex.Texture) model.MaterialConfig {
	config := model.MaterialConfig{Name: "new", DoubleSided: kind&1 != 0, BaseColor: mgl32.Vec4{0.2, float32(kind) / materialKinds, 0.9, 1}}
	if kind&2 != 0 {
		config.Alpha = model.Masked
	}
	switch kind / 4 {
	case 0:
		config.Roughness = 0.4
	case 1:
		config.BaseColorMap = texture
	case 2:
		config.BaseColorMap, config.Roughness = texture, 0.4
	case 3:
		config.EmissiveMap, config.Emissive = texture, mgl32.Vec3{0.2, 0, 0}
	case 4:
		config.BaseColorMap, config.EmissiveMap, config.Emissive = texture, texture, mgl32.Vec3{0.2, 0, 0}
	}
	return config
}

// buildMaterials is the moving scene. After the warm-up, each frame brings a new kind of material into view.
func buildMaterials(r *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	moveCubes, err := buildMoving(r, scope, count, frame)
	if err != nil {
		return nil, err
	}
	texture, err := tex.New(scope, tex.Pixels{Width: 4, Height: 4, Data: bytes.Repeat([]byte{255}, 4*4*4)}, tex.Config{})
	if err != nil {
		return nil, err
	}
	var balls [materialKinds]actor.Actor
	for kind := range balls {
		ball, err := shape(scope, model.Sphere(2.5, 12), materialOfKind(kind, texture))
		if err == nil {
			balls[kind], err = actor.New(scope, ball, mgl32.Translate3D(0, 0, 1000))
		}
		if err != nil {
			return nil, err
		}
	}
	// The cubes are there from the start. Capture waits for their pipeline.
	_, err = r.Capture(frame)
	return func(f int) error {
		if kind := f - warmUpFrames; kind >= 0 && kind < materialKinds {
			balls[kind].SetTransform(mgl32.Translate3D(6*float32(kind)-57, 0, 10))
		}
		return moveCubes(f)
	}, err
}
