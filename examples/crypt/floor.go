package main

import (
	"bytes"
	"errors"
	"testing/fstest"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// These are the bits of masks.
const (
	seenMask    = 1 << iota // what the player sees, and casts shadows
	detailMask              // what the player sees, and casts none
	sceneryMask             // what stands still: probes see it, and it takes stains
	cutawayMask             // what lamps and probes see, and the player does not
	mapMask
	monsterMask
)

// A stage is how far a floor has loaded.
type stage int

const (
	drafting stage = iota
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
	drafted   chan *draft
	draft     *draft // only while it is uploaded
	uploaded  int    // chunks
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

// newFloor starts to draft a floor on another goroutine.
func newFloor(parent vkmem.Scope, index int, q quality) *floor {
	f := &floor{index: index, scope: parent.NewScope(plans[index].name), drafted: make(chan *draft, 1)}
	f.scope.SetHidden(true)
	go func() { f.drafted <- newDraft(index, q.textureSide) }()
	return f
}

// load does one frame's share of the loading.
func (f *floor) load(g *game, wait bool) error {
	switch f.stage {
	case drafting:
		if !wait && len(f.drafted) == 0 {
			return nil
		}
		f.draft, f.stage = <-f.drafted, uploading
		f.layout, f.materials = f.draft.layout, g.kit.materials
		return f.weave()
	case uploading:
		for end := min(f.uploaded+chunksPerFrame, len(f.draft.chunks)); f.uploaded < end; f.uploaded++ {
			if err := f.place(f.draft.chunks[f.uploaded], "walls", detailMask|sceneryMask); err != nil {
				return err
			}
		}
		if f.uploaded < len(f.draft.chunks) {
			return nil
		}
		if err := f.furnish(&g.kit); err != nil {
			return err
		}
		f.draft = nil
		return f.light(g.bakes, g.quality)
	case baking:
		if f.bounce.BakeProgress() == 1 && f.reflection.BakeProgress() == 1 {
			f.stage = ready
			f.scope.SetHidden(true)
		}
	}
	return nil
}

const chunksPerFrame = 4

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

func (f *floor) weave() error {
	if f.draft.err != nil {
		return f.draft.err
	}
	pattern, err := tex.Upload(f.scope, f.draft.weave, tex.Config{})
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
	for _, s := range f.draft.casters {
		if err := f.place(s, "furniture", seenMask|sceneryMask); err != nil {
			return err
		}
	}
	for _, s := range f.draft.props {
		if err := f.stand(k.props[s.mark], s, seenMask|sceneryMask); err != nil {
			return err
		}
	}
	f.horde, f.loot = make([]monster, len(f.monsters)), make([]item, len(f.items))
	f.walk, f.chase, f.pilot = newRoute(&f.ground), newRoute(&f.ground), newRoute(&f.ground)
	return errors.Join(f.place(f.draft.cutaway, "cutaway", cutawayMask), f.place(f.draft.minimap, "minimap", mapMask), f.stains.load(f.scope, k, f.stairs))
}

func (f *floor) bakeNames() (bounce, reflection string) {
	return f.name + " bounce", f.name + " reflection"
}

// light lights the lamps, and loads the floor's bakes if it has been visited. Otherwise it starts to bake them.
func (f *floor) light(bakes fstest.MapFS, q quality) (err error) {
	f.torches = make([]lighting.Lamp, len(f.lamps))
	for i := range f.lamps {
		f.lamps[i].Mask = seenMask | cutawayMask
		if f.torches[i], err = lighting.NewLamp(f.scope, lighting.LampConfig{Name: "lamp", Light: f.lamps[i], Near: 0.2}); err != nil {
			return err
		}
	}
	bounce, reflection := f.bakeNames()
	if bakes[bounce] != nil {
		if f.bounce, err = lighting.LoadProbeVolume(f.scope, bakes, bounce); err == nil {
			f.reflection, err = lighting.LoadReflectionProbe(f.scope, bakes, reflection)
		}
		f.stage = ready
		return err
	}

	least, most := f.origin, f.origin.Add(vec{cellMetres * float32(f.size().X), 3, cellMetres * float32(f.size().Y)})
	if f.bounce, err = lighting.NewProbeVolume(f.scope, lighting.ProbeVolumeConfig{Name: bounce, Min: least, Max: most, Spacing: q.probeSpacing}); err != nil {
		return err
	}
	// One picture, taken by the altar or the first window, serves all the floor's metal and glass.
	most[1] = wallHeight
	eye := f.windows[0].Add(vec{0, -0.7, 3})
	if f.reflection, err = lighting.NewReflectionProbe(f.scope, lighting.ReflectionProbeConfig{Name: reflection, Min: least, Max: most, Offset: eye.Sub(blend(least, most, 0.5))}); err != nil {
		return err
	}
	// Probes in a hidden scope are not baked. The floor lies far from the one in play, so it stays unseen.
	f.scope.SetHidden(false)
	f.stage = baking
	config := lighting.BakeConfig{Mask: sceneryMask | cutawayMask, Bounces: 2}
	return errors.Join(f.bounce.Bake(config), f.reflection.Bake(config))
}

// keepBakes saves the floor's light for the next visit. It waits for the device, so it suits a moment when the screen is dark.
func (f *floor) keepBakes(bakes fstest.MapFS) error {
	bounce, reflection := f.bakeNames()
	if bakes[bounce] != nil {
		return nil
	}
	var volume, picture bytes.Buffer
	if err := errors.Join(f.bounce.Save(&volume), f.reflection.Save(&picture)); err != nil {
		return err
	}
	bakes[bounce], bakes[reflection] = &fstest.MapFile{Data: volume.Bytes()}, &fstest.MapFile{Data: picture.Bytes()}
	return nil
}

// flicker changes only the brightness of the flames, so their shadows are kept.
func (f *floor) flicker(seconds float32) error {
	for i, light := range f.lamps {
		if light.Kind != model.PointLight {
			continue
		}
		light.Intensity *= 1 + 0.16*noise(seconds/32, 0, 256, i)
		if err := f.torches[i].SetLight(light); err != nil {
			return err
		}
	}
	return nil
}

// heightAt is 0 but on the stairs.
func (l *layout) heightAt(at vec) float32 {
	if way := at.Sub(l.stairs); abs(way[0]) < cellMetres/2 && abs(way[2]) < cellMetres/2 {
		return -stairsDepth * (way[2]/cellMetres + 0.5)
	}
	return 0
}
