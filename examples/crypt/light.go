package main

import (
	"bytes"
	"errors"
	"testing/fstest"

	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
)

func (f *floor) bakeNames() (bounce, reflection string) {
	return f.name + " bounce", f.name + " reflection"
}

// light makes the lamps, and loads the floor's bakes if it has been visited. Otherwise it starts to bake them.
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
