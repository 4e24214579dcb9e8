package main

import (
	"errors"
	"fmt"

	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// thinOut makes 12 MiB of textures in a scope, and releases all but one in eight.
func thinOut(scope vkmem.Scope) (err error) {
	var textures [48]tex.Texture
	for i := range textures {
		if textures[i], err = tex.New(scope, tex.Pixels{Width: 256, Height: 256}, tex.Config{Name: "tile", NoMips: true}); err != nil {
			return err
		}
	}
	for i, texture := range textures {
		if i%8 != 0 {
			texture.Release()
		}
	}
	return nil
}

func compactBlocks(s *fixture) (round, error) {
	var snapshot vkmem.Snapshot
	_, err := s.placeSign()
	return func() error {
		level := s.scope.NewScope("level")
		defer level.Release()
		if err := errors.Join(thinOut(level), s.renderer.Finish()); err != nil {
			return err
		}
		s.scope.ReadSnapshot(&snapshot)
		before := snapshot.Device.Holders.Spare
		if err := s.renderer.Trim(); err != nil {
			return err
		}
		if s.scope.ReadSnapshot(&snapshot); snapshot.Device.Holders.Spare > before-8<<20 {
			return fmt.Errorf("compaction left %d B spare of %d B", snapshot.Device.Holders.Spare, before)
		}
		return s.draw()
	}, err
}

func pressOnCap(s *fixture) (round, error) {
	const capBytes = 28 << 20
	var snapshot vkmem.Snapshot
	if _, err := s.placeSign(); err != nil {
		return nil, err
	}
	return func() error {
		level := s.scope.NewScope("level")
		defer level.Release()
		if err := thinOut(level); err != nil {
			return err
		}
		mural := tex.Pixels{Width: 2048, Height: 1280}
		if _, err := tex.New(level, mural, tex.Config{Name: "mural", NoMips: true}); err != nil {
			return err
		}
		if _, err := tex.New(level, mural, tex.Config{Name: "mural"}); !errors.Is(err, vkmem.ErrOutOfMemory) {
			return errors.Join(errors.New("a second mural was not refused for lack of memory"), err)
		}
		if s.scope.ReadSnapshot(&snapshot); snapshot.Device.PeakReservedBytes > capBytes {
			return fmt.Errorf("%d B were reserved under a cap of %d B", snapshot.Device.PeakReservedBytes, capBytes)
		}
		return s.draw()
	}, s.renderer.SetMemoryCap(capBytes)
}
