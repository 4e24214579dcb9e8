package main

import (
	"bytes"
	"errors"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/lighting"
)

func bakeProbes(s *fixture) (round, error) {
	_, err := s.placeSign()
	least, most := mgl32.Vec3{-1, -1, -1}, mgl32.Vec3{1, 1, 1}
	config := lighting.BakeConfig{Bounces: 2}
	var file bytes.Buffer
	return func() error {
		scope := s.renderer.NewScope("room")
		defer scope.Release()
		volume, err := lighting.NewProbeVolume(scope, lighting.ProbeVolumeConfig{Name: "room", Min: least, Max: most})
		if err != nil {
			return err
		}
		reflection, err := lighting.NewReflectionProbe(scope, lighting.ReflectionProbeConfig{Name: "room", Min: least, Max: most})
		if err != nil {
			return err
		}
		file.Reset()
		if err := errors.Join(volume.Bake(config), reflection.Bake(config), s.draw(), s.renderer.FinishBakes(&s.frame), volume.Save(&file)); err != nil {
			return err
		}
		loaded, err := lighting.LoadProbeVolume(scope, fstest.MapFS{"room.probes": {Data: file.Bytes()}}, "room.probes")
		if err != nil {
			return err
		}
		loaded.MoveBy(mgl32.Vec3{2, 0, 0})
		reflection.MoveBy(mgl32.Vec3{0.5, 0, 0})
		// This bake is released before it ends.
		return errors.Join(volume.BakeRegion(least, least, config), s.draw())
	}, err
}
