package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// stains are a floor's decals. All are made while it loads, and the oldest is used again.
type stains struct {
	decals [20]lighting.Decal
	config lighting.DecalConfig
	made   int
}

func (s *stains) load(scope vkmem.Scope, k *kit, stairs vec) (err error) {
	s.config = lighting.DecalConfig{Name: "stain", BaseColorMap: k.splat, Roughness: 0.3, Mask: sceneryMask}
	for i := range s.decals {
		if s.decals[i], err = lighting.NewDecal(scope, s.config, mgl32.Ident4()); err != nil {
			return err
		}
	}
	s.clear()
	runes := lighting.DecalConfig{Name: "runes", BaseColorMap: k.runes, Emissive: vec{0.15, 1.1, 2}, Channels: lighting.DecalEmissive, Mask: sceneryMask}
	_, err = lighting.NewDecal(scope, runes, lighting.DecalTransform(stairs.Sub(vec{0, 0, 2.4}), up, vec{1.9, 1.9, 0.2}, 0))
	return err
}

func (s *stains) clear() {
	for _, d := range s.decals {
		d.SetOpacity(0)
	}
	s.made = 0
}

func (s *stains) add(at, normal, color vec, metres float32) error {
	d := s.decals[s.made%len(s.decals)]
	s.made++
	s.config.BaseColor = color.Vec4(1)
	d.SetTransform(lighting.DecalTransform(at, normal, vec{metres, metres, 0.4}, 137*float32(s.made)))
	d.SetOpacity(1)
	return d.Update(s.config)
}

// spatter stains the floor behind a body that was struck from a direction, and any wall that is near.
func (s *stains) spatter(r *render3d.Renderer, at, way, color vec, metres float32) error {
	if wall, ok := r.CastRay(render3d.Ray{Origin: at.Add(up.Mul(1.2)), Direction: way, Far: 2, Mask: sceneryMask}); ok {
		if err := s.add(wall.Position, wall.Normal, color, metres); err != nil {
			return err
		}
	}
	return s.add(at.Add(way.Mul(0.5)), up, color, metres)
}
