package stream_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

func TestABadConfigNamesItsField(t *testing.T) {
	w := newWorld(t)
	for want, spoil := range map[string]func(*stream.Config){
		"Fill":           func(c *stream.Config) { c.Fill = nil },
		"Models is 0":    func(c *stream.Config) { c.Models = nil },
		"Models[1]":      func(c *stream.Config) { c.Models = append(c.Models, model.Model{}) },
		"CellSize":       func(c *stream.Config) { c.CellSize = nan },
		"Radius":         func(c *stream.Config) { c.Radius = -1 },
		"Sway":           func(c *stream.Config) { c.Sway = nan },
		"MaxChunks":      func(c *stream.Config) { c.MaxChunks = -1 },
		"MaxInstances":   func(c *stream.Config) { c.MaxInstances = 1 << 30 },
		"LevelDistances": func(c *stream.Config) { c.LevelDistances = []float32{2, 1} },
	} {
		config := stream.Config{Name: "ferns", Models: []model.Model{w.tile}, Fill: signed(always(1))}
		spoil(&config)
		if l, err := stream.NewLayer(w.scope, config); l.Valid() || err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"ferns"`) {
			t.Errorf("%s: %v", want, err)
		}
	}
	for want, spoil := range map[string]func(*stream.TerrainConfig){
		"Fill":     func(c *stream.TerrainConfig) { c.Fill = nil },
		"material": func(c *stream.TerrainConfig) { c.Material = model.Material{} },
		"Quads":    func(c *stream.TerrainConfig) { c.Quads = 7 },
		"Detail":   func(c *stream.TerrainConfig) { c.Detail = 0.5 },
		"Levels":   func(c *stream.TerrainConfig) { c.Levels = 99 },
	} {
		config := stream.TerrainConfig{Material: w.white, Fill: shaped(hills)}
		spoil(&config)
		if ground, err := stream.NewTerrain(w.scope, config); ground.Valid() || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
	_, err := stream.NewLayer(newWorld(t).scope, stream.Config{Models: []model.Model{w.tile}, Fill: signed(always(1))})
	if !errors.Is(err, vkmem.ErrForeign) {
		t.Errorf("another renderer's model: %v", err)
	}
}

func TestEveryFailedAllocationRollsBack(t *testing.T) {
	w := newWorld(t)
	for name, create := range map[string]func(vkmem.Scope) (streaming, error){
		"layer": func(s vkmem.Scope) (streaming, error) {
			return stream.NewLayer(s, stream.Config{Models: []model.Model{w.tile}, Radius: 1, MaxInstances: 100, Fill: signed(always(2))})
		},
		"terrain": func(s vkmem.Scope) (streaming, error) {
			return stream.NewTerrain(s, stream.TerrainConfig{Material: w.white, Radius: 1, MaxChunks: 8, Fill: shaped(hills)})
		},
	} {
		var before, after vkmem.Snapshot
		w.read(&before)
		failures := 0
		for err := vkmem.ErrInjected; err != nil; failures++ {
			scope := w.scope.NewScope(name)
			w.r.FailAllocation(failures + 1)
			var s streaming
			if s, err = create(scope); err == nil {
				err = errors.Join(s.Update(mgl32.Vec3{}), s.Wait(t.Context()))
				w.r.FailAllocation(0)
				if settle(t, s, mgl32.Vec3{}); s.Stats().Drawn != 4 {
					t.Errorf("%s, after %v: %+v", name, err, s.Stats())
				}
			} else if len(scope.Records()) > 1 {
				t.Errorf("%s, after %v: %+v", name, err, scope.Records())
			}
			scope.Release()
			w.read(&after)
			if err != nil && !errors.Is(err, vkmem.ErrInjected) || after.Records.Total.Live != before.Records.Total.Live || after.Device.UsedBytes != before.Device.UsedBytes {
				t.Fatalf("%s, after %v:\n%v", name, err, vkmem.Compare(&before, &after))
			}
		}
		if failures < 6 {
			t.Errorf("%s: only %d allocations could fail", name, failures)
		}
		tight := w.scope.NewScope("tight")
		tight.SetBudget(vkmem.Budget{DeviceBytes: 100})
		if _, err := create(tight); !errors.Is(err, vkmem.ErrBudget) {
			t.Errorf("%s over budget: %v", name, err)
		}
	}
	awaitNoWorkers(t)
}
