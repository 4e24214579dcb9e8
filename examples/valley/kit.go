package main

import (
	_ "embed"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

//go:generate glslc -O --target-env=vulkan1.1 -I ../../shaders ground.frag -o ground.frag.spv
//go:generate glslc -O --target-env=vulkan1.1 -I ../../shaders water.frag -o water.frag.spv
var (
	//go:embed ground.frag.spv
	groundSPIRV []byte
	//go:embed water.frag.spv
	waterSPIRV []byte
)

// A kit is what all levels share. It outlives them, and so do the pipelines of its shaders.
type kit struct {
	ground, water     model.Shader
	paint             model.Material // shows the vertices' colours
	hiker, deer, bird figure
	folder            *folder // nil unless the assets come from files
}

func newKit(scope vkmem.Scope, assetsDir string) (k kit, err error) {
	if k.ground, err = model.NewShader(scope, model.ShaderConfig{Name: "ground", Fragment: groundSPIRV}); err != nil {
		return k, err
	}
	if k.water, err = model.NewShader(scope, model.ShaderConfig{Name: "water", Fragment: waterSPIRV}); err != nil {
		return k, err
	}
	if k.paint, err = model.NewMaterial(scope, model.MaterialConfig{Name: "paint"}); err != nil {
		return k, err
	}
	if k.deer, err = generateFigure(scope, "deer.gltf", deerRig(), 1, 6.5); err != nil {
		return k, err
	}
	if k.bird, err = generateFigure(scope, "bird.gltf", birdRig(), 3.5, 6); err != nil {
		return k, err
	}
	if assetsDir == "" {
		k.hiker, err = generateFigure(scope, "hiker.gltf", hikerRig(), 2, 6)
		return k, err
	}
	if k.folder, err = openFolder(scope, assetsDir); err != nil {
		return k, err
	}
	k.hiker = k.folder.knight
	return k, nil
}

func generateFigure(scope vkmem.Scope, name string, r *rig, walkSpeed, runSpeed float32) (f figure, err error) {
	f = figure{size: 1, walkSpeed: walkSpeed, runSpeed: runSpeed}
	if f.model, err = r.load(scope, name); err != nil {
		return f, err
	}
	return f, f.findClips("Idle", "Walk", "Run")
}
