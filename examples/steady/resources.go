package main

import (
	"fmt"
	"image"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// These scenarios draw no frame, so uploads and releases must drain without one.

func remakeBuffer(s *fixture) (round, error) {
	box := model.Box(1, 1, 1)
	var mesh model.Mesh
	return func() (err error) {
		mesh.Release()
		mesh, err = model.NewMesh(s.scope, "box", box)
		return err
	}, nil
}

func remakeTexture(s *fixture) (round, error) {
	pixels := stripes(16)
	return func() error {
		texture, err := tex.New(s.scope, pixels, tex.Config{Name: "stripes"})
		texture.Release()
		return err
	}, nil
}

func uploadTexels(s *fixture) (round, error) {
	pixels := stripes(64)
	texture, err := tex.New(s.scope, pixels, tex.Config{Name: "canvas"})
	var snapshot vkmem.Snapshot
	return func() error {
		pixels.Data[0]++
		if err := texture.Update(0, image.Rectangle{Max: texture.Size()}, pixels.Data); err != nil {
			return err
		}
		if err := s.renderer.Finish(); err != nil {
			return err
		}
		if s.scope.ReadSnapshot(&snapshot); snapshot.Device.StagingInUseBytes != 0 {
			return fmt.Errorf("%d B of staging are in use after the upload finished", snapshot.Device.StagingInUseBytes)
		}
		return nil
	}, err
}
