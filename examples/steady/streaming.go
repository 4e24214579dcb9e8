package main

import (
	"errors"
	"image/color"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// streamMips walks up to one streamed painting that stays, and to one that comes and goes. The budget
// has room for the largest mip of only one.
func streamMips(s *fixture) (round, error) {
	var f gltfbuild.File
	quad, material := f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)
	material.AlphaMode, material.PBR.BaseColorMap = "MASK", f.AddPNG(gltfbuild.Checker(256, 32, color.NRGBA{200, 40, 40, 255}, color.NRGBA{}))
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	files, loader := fstest.MapFS{"painting.glb": {Data: f.GLB()}}, model.Loader{Streamed: true}
	s.renderer.SetTextureBudget(600 << 10)
	lasting, err := loader.Load(s.scope, files, "painting.glb")
	if err == nil {
		_, err = actor.New(s.scope, lasting, mgl32.Ident4())
	}
	visit := func(x float32) error {
		s.frame.Camera = render3d.LookAt(mgl32.Vec3{x, 0, 0.2}, mgl32.Vec3{x, 0, 0})
		if err := errors.Join(s.draw(), s.draw(), s.renderer.Settle()); err != nil {
			return err
		}
		if stats := s.renderer.TextureStats(); stats.ResidentBytes < 256*256*4 || stats.ResidentBytes > stats.BudgetBytes {
			return errors.New("the painting's largest mip is missing, or the budget was passed")
		}
		return nil
	}
	return func() error {
		scope := s.renderer.NewScope("exhibit")
		defer scope.Release()
		passing, err := loader.Load(scope, files, "painting.glb")
		if err == nil {
			_, err = actor.New(scope, passing, mgl32.Translate3D(10, 0, 0))
		}
		if err == nil {
			err = errors.Join(visit(10), visit(0))
		}
		passing.SetPinned(true) // It is released while it is being read.
		return errors.Join(err, s.draw())
	}, err
}
