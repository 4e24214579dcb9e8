package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
)

const (
	cellMetres   = 8
	chunkCap     = 256
	instanceCap  = 2048
	denseCount   = 512 // nine such cells overflow the arena
	densePeriod  = 100 // cells along the walk from one dense stretch to the next
	denseStretch = 3
)

// population is the number of instances in a cell.
func population(c stream.Cell) int {
	if c.X%densePeriod >= densePeriod-denseStretch {
		return denseCount
	}
	return 1 + (c.X*c.X+c.Z*c.Z)%5
}

// spot is where a cell's ith instance lies. No two cells near each other agree on any.
func spot(c stream.Cell, i int) mgl32.Vec3 {
	return mgl32.Vec3{float32(c.X%4096) / 512, float32(i) / denseCount, float32(c.Z+2) + float32(i%4)/4}
}

func scatter(_ context.Context, c stream.Cell, out *stream.Batch) error {
	for i := range population(c) {
		out.Add(stream.Instance{Position: spot(c, i)})
	}
	return nil
}

// An audit compares what the device holds with what was scattered.
type audit struct {
	cells int
	err   error
}

func (a *audit) visit(c stream.Cell, instances []stream.Instance) {
	a.cells++
	if len(instances) != population(c) {
		a.err = fmt.Errorf("the chunk of %v has %d instances, not %d", c, len(instances), population(c))
	}
	for i := 0; i < len(instances) && a.err == nil; i++ {
		if got := instances[i].Position; got != spot(c, i) {
			a.err = fmt.Errorf("the chunk of %v has instance %d at %v, not %v", c, i, got, spot(c, i))
		}
	}
}

// walk puts the camera in the nth cell along +X, and returns the middle of that cell.
func (s *fixture) walk(n int) mgl32.Vec3 {
	at := mgl32.Vec3{(float32(n) + 0.5) * cellMetres, 0, cellMetres / 2}
	s.frame.Camera = render3d.LookAt(at.Add(mgl32.Vec3{0, 8, 24}), at)
	return at
}

func enterCell(s *fixture) (round, error) {
	sign, err := newSign(s.scope)
	if err != nil {
		return nil, err
	}
	layer, err := stream.NewLayer(s.scope, stream.Config{
		Name: "signs", Models: []model.Model{sign}, Fill: scatter, CellSize: cellMetres, Radius: cellMetres,
		MaxChunks: chunkCap, MaxInstances: instanceCap, MaxCellInstances: denseCount, ScratchInstances: 2 * denseCount,
	})
	var n int
	var filled, overflowed bool
	return func() error {
		n++
		if err := cmp.Or(layer.Update(s.walk(n)), layer.Wait(context.Background()), s.draw()); err != nil {
			return err
		}
		var a audit
		if err := layer.Inspect(a.visit); err != nil || a.err != nil {
			return cmp.Or(err, a.err)
		}
		stats := layer.Stats()
		filled, overflowed = filled || stats.Chunks == chunkCap, overflowed || stats.Scratch > 0
		switch {
		case stats.Chunks > chunkCap || a.cells != stats.Chunks+stats.Scratch:
			return fmt.Errorf("the device holds %d cells, and the layer counts %d kept and %d in scratch", a.cells, stats.Chunks, stats.Scratch)
		case n > densePeriod && (!filled || !overflowed):
			return errors.New("the walk did not both reach the chunk cap and overflow the arena")
		}
		return nil
	}, err
}

func hills(_ context.Context, _ stream.Cell, out *stream.Samples) error {
	for i := range out.Heights {
		x, z := out.At(i)
		out.Heights[i] = float32(math.Sin(x/9) + math.Cos(z/7))
	}
	return nil
}

func crossTerrain(s *fixture) (round, error) {
	grass, err := model.NewMaterial(s.scope, model.MaterialConfig{Name: "grass", BaseColor: mgl32.Vec4{0.2, 0.5, 0.1, 1}})
	if err != nil {
		return nil, err
	}
	terrain, err := stream.NewTerrain(s.scope, stream.TerrainConfig{
		Name: "hills", Material: grass, Fill: hills, CellSize: cellMetres, Quads: 2, Radius: 8 * cellMetres, Levels: 4, Detail: 1, MaxChunks: 128,
	})
	n := 0
	return func() error {
		n++
		return cmp.Or(terrain.Update(s.walk(n)), terrain.Wait(context.Background()), s.draw())
	}, err
}
