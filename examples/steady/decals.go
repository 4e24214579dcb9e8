package main

import (
	"bytes"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// splatter puts decals on the floor of a yard. They share a texture that comes and goes with them,
// beside one decal that stays.
func splatter(s *fixture) (round, error) {
	const side = 32
	if err := s.placeYard(3); err != nil {
		return nil, err
	}
	s.frame.Views = []render3d.View{{Camera: render3d.LookAt(mgl32.Vec3{1, 3.5, 7}, mgl32.Vec3{0, 1, 0}), Mask: 3}}
	texels := bytes.Repeat([]byte{160, 10, 10, 200}, side*side)
	pixels, up := tex.Pixels{Width: side, Height: side, Data: texels}, mgl32.Vec3{0, 1, 0}
	at := func(turns float64, radius float32) mgl32.Mat4 {
		return lighting.DecalTransform(onCircle(turns, radius, 0), up, mgl32.Vec3{0.5, 0.5, 0.5}, float32(360*turns))
	}
	stain, err := tex.New(s.scope, pixels, tex.Config{Name: "stain"})
	if err != nil {
		return nil, err
	}
	_, err = lighting.NewDecal(s.scope, lighting.DecalConfig{Name: "stain", BaseColorMap: stain}, at(0, 0))
	var decals [40]lighting.Decal
	return func() error {
		scope := s.renderer.NewScope("splatter")
		defer scope.Release()
		splat, err := tex.New(scope, pixels, tex.Config{Name: "splat"})
		for i := 0; err == nil && i < len(decals); i++ {
			decals[i], err = lighting.NewDecal(scope, lighting.DecalConfig{Name: "splat", BaseColorMap: splat, Order: i % 3}, at(float64(i)/40, 2))
		}
		if err := errors.Join(err, s.draw()); err != nil {
			return err
		}
		for i, decal := range decals {
			decal.SetTransform(at(float64(i)/40, 3))
			decal.SetOpacity(0.5)
		}
		return errors.Join(splat.Update(0, image.Rect(0, 0, side, side), texels), s.draw())
	}, err
}
