package main

import (
	"context"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

// A level is one season's world. Its scope owns all of it, so one Release unloads it.
type level struct {
	scatter
	scope   vkmem.Scope
	kit     *kit
	quality quality
	builder modelBuilder
	built   int // of buildSteps

	streams []streamed
	water   actor.Actor
	props   []prop
	mage    actor.Actor // only with -assets
}

// streamed is a layer or a terrain.
type streamed interface {
	Update(focus mgl32.Vec3) error
	Wait(ctx context.Context) error
	Stats() stream.Stats
}

// A level is built in steps, so that frames go on while it loads.
var buildSteps = [...]func(*level) error{
	(*level).addGround, (*level).addWoods, (*level).addThicket, (*level).addMeadow, (*level).addCamp, (*level).addWater,
}

// newLevel returns a level that is hidden, and has yet to be built.
func newLevel(parent vkmem.Scope, s *season, k *kit, q quality, density float32) *level {
	scope := parent.NewScope(s.name)
	scope.SetHidden(true)
	return &level{
		scatter: scatter{
			land:    land{s, groundCellMetres / float64(q.groundQuads)},
			density: density, treeSizes: [3]float32{1, 1, 1}, stoneSizes: [2]float32{1, 1},
		},
		scope: scope, kit: k, quality: q, builder: modelBuilder{scope: scope, paint: k.paint},
	}
}

// build takes up to a number of the remaining steps.
func (l *level) build(steps int) error {
	for ; steps > 0 && l.built < len(buildSteps); steps, l.built = steps-1, l.built+1 {
		if err := buildSteps[l.built](l); err != nil {
			return err
		}
	}
	return nil
}

// progress is 1 once all is built, filled and uploaded.
func (l *level) progress() float32 {
	var drawn, pending int
	for _, s := range l.streams {
		stats := s.Stats()
		drawn, pending = drawn+stats.Drawn, pending+stats.Pending
	}
	if l.built == len(buildSteps) && pending == 0 && l.scope.PendingBytes() == 0 {
		return 1
	}
	return 0.99 * float32(l.built) / float32(len(buildSteps)) * mix(0.5, 1, float32(drawn)/float32(drawn+pending+1))
}

func (l *level) addGround() error {
	material, err := model.NewMaterial(l.scope, model.MaterialConfig{Name: "ground", Shader: l.kit.ground, Params: [8]mgl32.Vec4{
		rgb(l.grass).Vec4(0), rgb(l.meadow).Vec4(0), rgb(l.sand).Vec4(0), rgb(l.woodland).Vec4(0), rgb(l.rock).Vec4(l.snowLineMetres),
	}, Order: 1}) // after the plants, which hide much of it
	if err != nil {
		return err
	}
	terrain, err := stream.NewTerrain(l.scope, stream.TerrainConfig{
		Name: "ground", Material: material, Fill: l.fillGround, NoShadows: true,
		CellSize: groundCellMetres, Quads: l.quality.groundQuads, Radius: l.quality.groundReach, Detail: l.quality.groundDetail,
	})
	l.streams = append(l.streams, terrain)
	return err
}

// addLayer adds a layer that has at most so many instances in a square metre at a density of 1.
func (l *level) addLayer(config stream.Config, perSquareMetre float32) error {
	if l.builder.err != nil {
		return l.builder.err
	}
	// No cell is cut short, as each has room for all that could grow in it.
	config.MaxCellInstances = int(perSquareMetre*l.density*config.CellSize*config.CellSize) + 256
	across := config.Radius/config.CellSize + 1.5
	config.MaxInstances = int(math.Pi*across*across) * config.MaxCellInstances / 2
	layer, err := stream.NewLayer(l.scope, config)
	l.streams = append(l.streams, layer)
	return err
}

func (l *level) addWoods() error {
	w, nearMetres := &l.builder, 110*l.quality.reach
	generate := func(name string, grow func(vec, bool) *shape, color uint32) model.Model {
		return w.levels(name, w.model(name+" near", grow(rgb(color), true)), w.model(name+" far", grow(rgb(color), false)), nearMetres)
	}
	models := []model.Model{oakTree: generate("oak", oak, l.leaves[0]), birchTree: generate("birch", birch, l.leaves[1])}
	if f := l.kit.folder; f != nil {
		models[pineTree] = w.levels("pine", f.load(w, "nature/tree_single_B.gltf"), f.load(w, "nature/tree_single_A.gltf"), nearMetres)
		l.treeSizes[pineTree] = 7
	} else {
		models[pineTree] = generate("pine", pine, l.needles)
	}
	return l.addLayer(stream.Config{
		Name: "woods", Models: models, Fill: l.fillWoods,
		CellSize: woodCellMetres, Radius: 480 * l.quality.reach, Fade: 60 * l.quality.reach, Sway: 0.012,
	}, 0.25/(plotMetres*plotMetres))
}

func (l *level) addThicket() error {
	w := &l.builder
	models := []model.Model{bushPlant: w.model("bush", bush(rgb(l.leaves[0])))}
	if f := l.kit.folder; f != nil {
		models[boulderStone], l.stoneSizes[boulderStone] = f.load(w, "nature/rock_single_E.gltf"), 4
	} else {
		models[boulderStone] = w.model("boulder", boulder(rgb(l.rock)))
	}
	return l.addLayer(stream.Config{
		Name: "thicket", Models: models, Fill: l.fillThicket,
		CellSize: thicketCellMetres, Radius: 130 * l.quality.reach, Fade: 25 * l.quality.reach,
	}, 0.02)
}

func (l *level) addMeadow() error {
	w := &l.builder
	models := []model.Model{grassTuft: w.model("grass", tuft()), reedTuft: w.model("reeds", reeds(rgb(l.grass)))}
	for _, petals := range l.petals {
		models = append(models, w.model("flowers", flowers(rgb(petals), rgb(l.woodland))))
	}
	return l.addLayer(stream.Config{
		Name: "meadow", Models: models, Fill: l.fillMeadow, NoShadows: true,
		CellSize: meadowCellMetres, Radius: 46 * l.quality.reach, Fade: 16 * l.quality.reach, Sway: 0.4,
	}, tuftsPerSquareMetre)
}

// addWater adds the water: one sheet at height 0 that follows the hiker, and shows wherever the ground is lower.
func (l *level) addWater() error {
	material, err := model.NewMaterial(l.scope, model.MaterialConfig{
		Name: "water", Shader: l.kit.water, Alpha: model.Blended, ReadsBehind: true,
		Order:  -1, // before the smoke and sparks above it, wherever its centre is
		Params: [8]mgl32.Vec4{rgb(l.shallows).Vec4(0), rgb(l.deeps).Vec4(0)},
	})
	if err != nil {
		return err
	}
	var sheet shape
	reach := l.quality.groundReach
	sheet.quad(vec{-reach, 0, reach}, vec{reach, 0, reach}, vec{reach, 0, -reach}, vec{-reach, 0, -reach}, white)
	w := modelBuilder{scope: l.scope, paint: material}
	if m := w.model("water", &sheet); w.err == nil {
		l.water, w.err = actor.New(l.scope, m, mgl32.Ident4())
	}
	return w.err
}

// follow streams the level around a focus. With wait, every cell is in when it returns.
func (l *level) follow(focus vec, wait bool) (err error) {
	for _, s := range l.streams {
		if err = errors.Join(err, s.Update(focus)); wait && err == nil {
			err = s.Wait(context.Background())
		}
	}
	return err
}

// placeProps places the props again on arrival, since a transform that was set or shifted 100 km from the origin is a centimetre out.
func (l *level) placeProps(origin mgl64.Vec3) {
	for _, p := range l.props {
		p.actor.SetTransform(placement(toFloat32(p.at.Sub(origin)), p.heading, p.size))
	}
}

func (l *level) animate(focus vec, seconds float64) {
	l.water.SetTransform(mgl32.Translate3D(focus[0], 0, focus[2]))
	if f := l.kit.folder; f != nil {
		l.mage.Pose(actor.Track{Clip: f.sitting, Seconds: seconds, Weight: 1, Loop: true})
	}
}
