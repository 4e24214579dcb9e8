package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// Most of the scenery shares this image, of which each subfolder has a copy.
const atlasName = "hexagons_medieval.png"

// A folder is the assets of -assets: KayKit's characters, nature and props.
type folder struct {
	dir          string
	files        fs.FS
	loader       model.Loader
	knight, mage figure
	sitting      model.Clip
}

func openFolder(scope vkmem.Scope, dir string) (*folder, error) {
	f := &folder{dir: dir, files: os.DirFS(dir)}
	atlas, err := tex.Load(scope, f.files, "nature/"+atlasName, tex.Config{})
	if err != nil {
		return nil, fmt.Errorf("-assets %s: %w", dir, err)
	}
	f.loader.Textures = func(name string) (tex.Texture, bool) { return atlas, path.Base(name) == atlasName }

	w := &modelBuilder{scope: scope}
	f.knight = figure{
		model: f.load(w, "characters/Knight.glb"), size: 0.75, walkSpeed: 1.6, runSpeed: 5.5,
		spares: []string{"1H_Sword_Offhand", "2H_Sword", "Rectangle_Shield", "Round_Shield", "Spike_Shield"},
	}
	f.mage = figure{
		model: f.load(w, "characters/Mage.glb"), size: 0.75,
		spares: []string{"Spellbook", "Spellbook_open", "1H_Wand", "2H_Staff"},
	}
	if w.err != nil {
		return nil, w.err
	}
	// If the file lacks this clip, the figure stands instead.
	f.sitting, _ = f.mage.model.Clip("Sit_Floor_Idle")
	return f, f.knight.findClips("Idle", "Walking_A", "Running_A")
}

func (f *folder) load(w *modelBuilder, name string) model.Model {
	if w.err != nil {
		return model.Model{}
	}
	m, err := f.loader.Load(w.scope, f.files, name)
	if err != nil {
		w.err = fmt.Errorf("-assets %s: %w", f.dir, err)
	}
	return m
}
