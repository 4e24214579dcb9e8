package main

import (
	"errors"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// These are the bits of masks.
const (
	seenMask    = 1 << iota // what the player sees and lamps take as casters
	detailMask              // what the player sees and lamps leave out
	sceneryMask             // what stands still: probes see it, and it takes stains
	cutawayMask             // what lamps and probes see, and the player does not
	mapMask
	monsterMask
)

const chunksPerFrame = 4

// A stage is how far a floor has loaded.
type stage int

const (
	generating stage = iota
	uploading
	baking
	ready
)

// A floor is one level of the crypt. Releasing its scope frees all of it.
type floor struct {
	layout
	index int
	scope vkmem.Scope

	stage     stage
	generated chan *floorData
	data      *floorData // only while it is uploaded
	uploaded  int        // chunks
	materials materials

	torches    []lighting.Lamp // one for each of the layout's lamps
	bounce     lighting.ProbeVolume
	reflection lighting.ReflectionProbe

	stains stains
	horde  []monster
	loot   []item
	// The hero follows a route to where the player clicked, and monsters one to the hero.
	walk, chase, pilot route
}

// newFloor starts to generate a floor on another goroutine.
func newFloor(parent vkmem.Scope, index int, q quality) *floor {
	f := &floor{index: index, scope: parent.NewScope(plans[index].name), generated: make(chan *floorData, 1)}
	f.scope.SetHidden(true)
	go func() { f.generated <- newFloorData(index, q.textureSide) }()
	return f
}

// load does one frame's share of the loading.
func (f *floor) load(g *game, wait bool) error {
	switch f.stage {
	case generating:
		if !wait && len(f.generated) == 0 {
			return nil
		}
		f.data, f.stage = <-f.generated, uploading
		f.layout, f.materials = f.data.layout, g.kit.materials
		return f.uploadCloth()
	case uploading:
		for end := min(f.uploaded+chunksPerFrame, len(f.data.chunks)); f.uploaded < end; f.uploaded++ {
			if err := f.place(f.data.chunks[f.uploaded], "walls", detailMask|sceneryMask); err != nil {
				return err
			}
		}
		if f.uploaded < len(f.data.chunks) {
			return nil
		}
		if err := f.furnish(&g.kit); err != nil {
			return err
		}
		f.data = nil
		return f.light(g.bakes, g.quality)
	case baking:
		if f.bounce.BakeProgress() == 1 && f.reflection.BakeProgress() == 1 {
			f.stage = ready
			f.scope.SetHidden(true)
		}
	}
	return nil
}

// finish does all that is left of the loading.
func (f *floor) finish(g *game) (err error) {
	for f.stage != ready && err == nil {
		if err = f.load(g, true); err == nil && f.stage == baking {
			err = g.r.FinishBakes(&g.frame)
		}
	}
	return err
}

// progress runs from 0 to 1.
func (f *floor) progress() float32 {
	if f.stage < baking {
		return 0.1 * float32(f.stage)
	}
	return 0.2 + 0.8*f.bounce.BakeProgress()
}

func (f *floor) uploadCloth() error {
	if f.data.err != nil {
		return f.data.err
	}
	pattern, err := tex.Upload(f.scope, f.data.weave, tex.Config{})
	if err == nil {
		f.materials[cloth], err = model.NewMaterial(f.scope, model.MaterialConfig{Name: "cloth", BaseColorMap: pattern})
	}
	return err
}

func (f *floor) place(s *shape, name string, mask uint32) error {
	m, err := s.upload(f.scope, name, &f.materials)
	if err != nil {
		return err
	}
	return f.stand(prop{m, 1}, spot{}, mask)
}

func (f *floor) stand(p prop, s spot, mask uint32) error {
	a, err := actor.New(f.scope, p.model, placed(s.at, s.heading).Mul4(scaled(p.size)))
	if err == nil {
		a.SetMask(mask)
	}
	return err
}

func (f *floor) furnish(k *kit) error {
	for _, s := range f.data.casters {
		if err := f.place(s, "furniture", seenMask|sceneryMask); err != nil {
			return err
		}
	}
	for _, s := range f.data.props {
		if err := f.stand(k.props[s.mark], s, seenMask|sceneryMask); err != nil {
			return err
		}
	}
	f.horde, f.loot = make([]monster, len(f.monsters)), make([]item, len(f.items))
	f.walk, f.chase, f.pilot = newRoute(&f.ground), newRoute(&f.ground), newRoute(&f.ground)
	return errors.Join(f.place(f.data.cutaway, "cutaway", cutawayMask), f.place(f.data.minimap, "minimap", mapMask), f.stains.load(f.scope, k, f.stairs))
}
