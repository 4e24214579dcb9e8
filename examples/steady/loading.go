package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

func decodeDocument(s *fixture) (round, error) {
	return func() error {
		_, err := s.model.decode(context.Background())
		return err
	}, nil
}

func reloadModel(s *fixture) (round, error) {
	file := s.model
	if !file.chosen {
		file = showpiece()
	}
	return func() error {
		m, err := file.load(s.scope)
		if err != nil {
			return err
		}
		defer m.Release()
		level := s.scope.NewScope("actors")
		defer level.Release()
		least, most := m.Bounds()
		s.frame.Lights = s.frame.Lights[:0]
		for i, variant := range append(m.Variants(), "") {
			a, err := actor.New(level, m, mgl32.Translate3D(0, 0, float32(i)*(least.Z()-most.Z())))
			if err != nil {
				return err
			}
			if err := a.SetVariant(variant); err != nil {
				return err
			}
			if clips := m.Clips(); len(clips) > 0 {
				a.Pose(actor.Track{Clip: clips[0], Seconds: clips[0].Seconds() / float64(2+i), Weight: 1})
			}
			s.frame.Lights = a.AppendLights(s.frame.Lights)
		}
		s.lookAt(least, most)
		return s.draw()
	}, nil
}

// shareTextures loads the model twice into one set, which outlives both.
func shareTextures(s *fixture) (round, error) {
	textures, err := model.NewTextureSet(s.scope, "shared")
	loader := model.Loader{TextureSet: textures}
	return func() error {
		level := s.scope.NewScope("level")
		defer level.Release()
		for range 2 {
			if _, err := loader.Load(level, s.model.files, s.model.name); err != nil {
				return err
			}
		}
		return s.draw()
	}, err
}

// pictured is a quad whose base colour comes from a URI.
func pictured(name, uri string) modelFile {
	var f gltfbuild.File
	quad := f.Quad()
	quad.Material = new(f.AddMaterial(gltfbuild.Material{PBR: gltfbuild.PBR{BaseColorMap: f.AddMap(gltfbuild.Image{URI: uri})}}))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	return inMemory(name, f.GLB())
}

func mustFail(what string, got, want error) error {
	if !errors.Is(got, want) {
		return fmt.Errorf("%s gave %q, and not %q", what, fmt.Sprint(got), want.Error())
	}
	return nil
}

func failLoads(s *fixture) (round, error) {
	whole := character()
	data, err := fs.ReadFile(whole.files, whole.name)
	if err != nil {
		return nil, err
	}
	broken := []struct {
		modelFile
		want error
	}{
		{inMemory("cut.glb", data[:len(data)*3/4]), model.ErrInvalid},
		{pictured("no-image.glb", "missing.png"), fs.ErrNotExist},
		{pictured("bad-image.glb", gltfbuild.DataURI("image/png", []byte("\x89PNG\r\n\x1a\n"))), model.ErrInvalid},
	}
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()

	// The second load shows how many allocations one makes once the pools have what it needs.
	var before, after vkmem.Snapshot
	for range 2 {
		s.scope.ReadSnapshot(&before)
		m, err := whole.load(s.scope)
		if err != nil {
			return nil, err
		}
		s.scope.ReadSnapshot(&after)
		m.Release()
	}
	n := 0
	return func() error {
		for _, file := range broken {
			_, err := model.Loader{Strict: true}.Load(s.scope, file.files, file.name)
			if err := mustFail(file.name, err, file.want); err != nil {
				return err
			}
		}
		_, err := whole.decode(cancelled)
		if err := mustFail("a cancelled load", err, context.Canceled); err != nil {
			return err
		}
		n++
		s.renderer.FailAllocation(1 + n%int(after.Allocations-before.Allocations))
		_, err = whole.load(s.scope)
		return mustFail("a load without memory", err, vkmem.ErrInjected)
	}, nil
}
