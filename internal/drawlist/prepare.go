package drawlist

import (
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

// A Combination is a model, perhaps with one material in place of its own.
type Combination struct {
	Model    uint32
	Material table.Ref
	Part     table.Ref // If it is present, the combination has only this part.
}

// Combinations returns those that actors and layers have, and each given model both as it is and in
// each kind of material that belongs to no model or terrain.
func Combinations(s *scene.Scene, models []uint32) map[Combination]bool {
	all := map[Combination]bool{}
	for _, each := range s.Actors.Prototypes {
		if each.Live() {
			all[Combination{Model: each.Model, Material: each.Material}] = true
		}
		for i, material := range each.Parts {
			if material != 0 {
				all[Combination{each.Model, material, table.RefTo(uint32(i))}] = true
			}
		}
	}
	for i := range s.Layers.Items {
		for _, p := range s.Layers.Items[i].Patches {
			all[Combination{Model: p.Model}] = true
		}
	}

	belongs := make([]bool, len(s.Resources.Materials.Items))
	for i := range s.Resources.Models.Items {
		for _, part := range s.Resources.Models.Items[i].Parts {
			belongs[part.Material] = true
		}
	}
	for i := range s.Terrains.Items {
		if p := &s.Terrains.Items[i].Example; p.Mesh != nil {
			belongs[p.Material] = true
		}
	}
	type kind struct {
		program  *pipeline.Program
		features shader.Features
		noShadow bool
	}
	overrides := map[kind]table.Ref{{}: 0}
	for i := range s.Resources.Materials.Items {
		if m := &s.Resources.Materials.Items[i]; m.Program != nil && m.Spec == nil && !belongs[i] {
			overrides[kind{m.Program, m.Features, m.NoShadow}] = table.RefTo(uint32(i))
		}
	}
	for _, model := range models {
		for _, material := range overrides {
			all[Combination{Model: model, Material: material}] = true
		}
	}
	return all
}

// Prepare builds the pipelines of terrain and of combinations, for a view's share of their keys: for
// plain and varied instances, and streamed ones if any layer exists. It lists nothing.
func (l *Lists) Prepare(all map[Combination]bool, key pipeline.Key) error {
	s, streams := l.scene, key.Features&shader.OutlinePass == 0
	l.query.Key, l.Blended, l.err = key, l.Blended[:0], nil
	for each := range all {
		m := &s.Resources.Models.Items[each.Model]
		for i := range m.Groups {
			if each.Part != 0 && each.Part.Slot() != uint32(i) {
				continue
			}
			for k := 0; each.Material == 0 && k < len(m.Parts[i].Variants); k++ {
				l.prepareActors(l.partSource(m, i, table.RefTo(m.Parts[i].Variants[k].Material)))
			}
			from := l.partSource(m, i, each.Material)
			if streams && each.Material == 0 && s.Layers.Live() > 0 {
				l.prepare(from, streamed)
			}
			l.prepareActors(from)
		}
	}
	for i := range s.Terrains.Items {
		if p := &s.Terrains.Items[i].Example; streams && p.Mesh != nil {
			l.prepare(l.meshSource(p.Mesh, p.Material), shader.Streamed)
		}
	}
	return l.err
}

// prepareActors builds a source's pipelines for each kind of instance. Flashes and fades use the same ones.
func (l *Lists) prepareActors(from source) {
	appears := l.scene.Actors.Appearances()&(scene.Flashing|scene.Faded) != 0 && Appearances(l.query.Key.Features) != 0
	for _, features := range kindFeatures[:2+oneIf(appears)] {
		l.prepare(from, features)
	}
}

// prepare builds the pipelines that draw a source in the current query.
func (l *Lists) prepare(from source, features shader.Features) {
	if _, key, result := l.pipeline(from, features); result != leftOut {
		l.prepassPipeline(from, key)
	}
}
