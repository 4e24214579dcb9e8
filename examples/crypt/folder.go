package main

import (
	"os"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// loadFolder takes the hero, the monsters and some props from KayKit's files.
func (k *kit) loadFolder(scope vkmem.Scope, dir string) (err error) {
	load := func(name string) (m model.Model) {
		if err == nil {
			m, err = model.Loader{Pickable: true, Streamed: true}.Load(scope, os.DirFS(dir), name)
		}
		return m
	}
	// A character's file holds all that it could carry.
	character := func(name string, spares ...string) figure {
		f := figure{model: load(name), size: 0.85, strikeSeconds: 0.6, tip: vec{0, 1.4, 0}}
		for _, spare := range spares {
			if node, ok := f.model.Joint(spare); ok {
				f.spares = append(f.spares, node)
			}
		}
		if err == nil {
			err = f.find("handslot.r", "Idle", "Running_A", "1H_Melee_Attack_Slice_Horizontal", "Hit_A", "Death_A")
		}
		return f
	}
	k.hero = character("characters/Knight.glb", "1H_Sword_Offhand", "2H_Sword", "Rectangle_Shield", "Round_Shield", "Spike_Shield")
	for piece, name := range [armourCount]string{helm: "Knight_Helmet", cuirass: "Knight_Cape", shield: "Badge_Shield"} {
		k.builtIn[piece], _ = k.hero.model.Joint(name)
	}
	mage := character("characters/Mage.glb", "Spellbook", "Spellbook_open", "1H_Wand")
	for _, f := range k.monsters {
		*f = mage
	}
	k.props['b'], k.props['c'] = prop{load("props/barrel_large.glb"), 0.48}, prop{load("props/chest.glb"), 0.75}
	return err
}
