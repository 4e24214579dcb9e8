package main

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

const metalness, metalRoughness = 0.75, 0.36

// A figure is a model that walks and fights.
type figure struct {
	model                           model.Model
	size                            float32
	idle, run, strike, flinch, fall model.Clip
	strikeSeconds                   float64 // how much of its clip a blow plays
	hand                            model.Joint
	tip                             vec           // of its weapon, from the hand
	spares                          []model.Joint // nodes that are not drawn
}

func (f *figure) find(hand, idle, run, strike, flinch, fall string) (err error) {
	clip := func(name string) model.Clip {
		c, ok := f.model.Clip(name)
		if !ok && err == nil {
			err = fmt.Errorf("%s has no clip named %s", f.model.Name(), name)
		}
		return c
	}
	f.idle, f.run, f.strike, f.flinch, f.fall = clip(idle), clip(run), clip(strike), clip(flinch), clip(fall)
	f.hand, _ = f.model.Joint(hand)
	return err
}

func (f *figure) newActor(scope vkmem.Scope) (actor.Actor, error) {
	a, err := actor.New(scope, f.model, mgl32.Ident4())
	if err != nil {
		return a, err
	}
	for _, spare := range f.spares {
		a.SetVisibility(spare, actor.Hidden)
	}
	return a, nil
}

// A prop is a model that stands about.
type prop struct {
	model model.Model
	size  float32
}

// A kit is what all floors share.
type kit struct {
	sprites
	materials materials // but for the cloth, which each floor weaves
	hero      figure
	monsters  map[byte]*figure // by their marks in a plan
	props     map[byte]prop
	armour    [armourCount]model.Model
	// builtIn has the nodes of a hero whose own file holds its armour.
	builtIn [armourCount]model.Joint
}

func newKit(scope vkmem.Scope, textureSide int, assetsDir string) (k kit, err error) {
	if k.sprites, err = newSprites(scope); err != nil {
		return k, err
	}
	if err = k.mixMaterials(scope, textureSide); err != nil {
		return k, err
	}
	for piece, each := range armoury {
		r := &rig{shape: newShape()}
		each.build(r)
		if k.armour[piece], err = r.load(scope, each.name+".gltf"); err != nil {
			return k, err
		}
	}
	potion, err := potionShape().upload(scope, "potion", &k.materials)
	if err != nil {
		return k, err
	}
	k.props, k.monsters = map[byte]prop{'p': {potion, 1.2}}, map[byte]*figure{'s': {}, 'g': {}, 'K': {}}
	if assetsDir == "" {
		return k, k.generate(scope)
	}
	if err = k.loadFolder(scope, assetsDir); err != nil {
		err = fmt.Errorf("-assets %s: %w", assetsDir, err)
	}
	return k, err
}

func (k *kit) mixMaterials(scope vkmem.Scope, textureSide int) (err error) {
	configs := [...]model.MaterialConfig{
		matte:   {Name: "matte", Roughness: 0.8},
		metal:   {Name: "metal", Metallic: metalness, Roughness: metalRoughness},
		glowing: {Name: "glow", BaseColor: mgl32.Vec4{glowGain, glowGain, glowGain, 1}, Unlit: true, NoShadows: true},
		glass:   {Name: "glass", Roughness: 0.08, IOR: 1.7, Transmission: model.Transmission{Strength: 0.92, Thickness: 0.12}},
	}
	for s := matte; s < cloth && err == nil; s++ {
		if b, ok := bonds[s]; ok {
			k.materials[s], err = b.material(scope, textureSide)
		} else {
			k.materials[s], err = model.NewMaterial(scope, configs[s])
		}
	}
	return err
}

// generate makes what -assets would load.
func (k *kit) generate(scope vkmem.Scope) error {
	barrel, noBarrel := barrelShape().upload(scope, "barrel", &k.materials)
	chest, noChest := chestShape().upload(scope, "chest", &k.materials)
	k.props['b'], k.props['c'] = prop{barrel, 1}, prop{chest, 1.1}
	rigged := func(f *figure, name string, r *rig) (err error) {
		*f = figure{size: 1.12, strikeSeconds: 1, tip: vec{0, 0, swordMetres}}
		if f.model, err = r.load(scope, name); err != nil {
			return err
		}
		return f.find("hand.r", "Idle", "Run", "Strike", "Flinch", "Fall")
	}
	return errors.Join(noBarrel, noChest, rigged(&k.hero, "hero.gltf", heroRig()), rigged(k.monsters['s'], "skeleton.gltf", skeletonRig()),
		rigged(k.monsters['g'], "ghoul.gltf", ghoulRig()), rigged(k.monsters['K'], "king.gltf", kingRig()))
}
