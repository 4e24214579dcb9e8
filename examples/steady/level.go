package main

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const levelColumns = 4

// loadLevel fills a scope with a texture, a mesh, a model from a file, actors and a layer.
func loadLevel(level vkmem.Scope, file modelFile) error {
	pixels := stripes(16)
	planks, err := tex.New(level, pixels, tex.Config{Name: "planks"})
	if err != nil {
		return err
	}
	if err := planks.Update(0, image.Rect(0, 0, 16, 1), pixels.Data[:4*16]); err != nil {
		return err
	}
	crate, err := newShape(level, model.Box(0.5, 0.5, 0.5), model.MaterialConfig{Name: "crate", BaseColorMap: planks})
	if err != nil {
		return err
	}
	people := level.NewScope("people")
	person, err := file.load(people)
	if err != nil {
		return err
	}
	if err := spawn(people, person, make([]actor.Actor, levelColumns), 0, levelColumns); err != nil {
		return err
	}
	crates, err := stream.NewLayer(level, stream.Config{
		Name: "crates", Models: []model.Model{crate}, CellSize: 2, Radius: 2, MaxChunks: 16, MaxInstances: 64,
		Fill: func(_ context.Context, _ stream.Cell, out *stream.Batch) error {
			out.Add(stream.Instance{})
			return nil
		},
	})
	if err != nil {
		return err
	}
	if err := crates.Update(mgl32.Vec3{}); err != nil {
		return err
	}
	return crates.Wait(context.Background())
}

func reloadLevel(s *fixture) (round, error) {
	file := character()
	s.renderer.SetSamples(4)
	s.lookAt(gridBounds(levelColumns))
	var snapshot vkmem.Snapshot
	return func() error {
		level := s.scope.NewScope("level")
		defer level.Release()
		if err := loadLevel(level, file); err != nil {
			return err
		}
		// Between windows the level is gone, so its holders are checked here.
		if level.ReadSnapshot(&snapshot); snapshot.Device.Holders.Other != 0 {
			return fmt.Errorf("no holder explains %d B of device memory", snapshot.Device.Holders.Other)
		}
		return s.draw()
	}, nil
}

func reopenRenderer(outer *fixture) (round, error) {
	outer.control = &control{without: "renderer", play: outer.drawBox}
	return func() error {
		s, err := openFixture(outer.model)
		if err != nil {
			return err
		}
		return cmp.Or(s.drawBox(), s.close(&outer.leftOver))
	}, nil
}

// drawBox makes a box, draws it and releases it.
func (s *fixture) drawBox() error {
	scope := s.scope.NewScope("box")
	defer scope.Release()
	// Every new renderer compiles its pipeline anew, and an unlit one is the quickest.
	box, err := newShape(scope, model.Box(1, 1, 1), model.MaterialConfig{Name: "box", Unlit: true})
	if err != nil {
		return err
	}
	if _, err := actor.New(scope, box, mgl32.Ident4()); err != nil {
		return err
	}
	return s.draw()
}
