package main

import (
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// The minimap is a second view, from straight above, into a texture that the HUD shows.
type minimap struct {
	target tex.Texture
	// Its look has no tone map, bloom or grading, so it does not change with the scene's.
	look render3d.Look
	dots []render3d.Billboard
}

func (m *minimap) load(scope vkmem.Scope, sidePixels int) (err error) {
	m.look, m.dots = render3d.Look{ToneMap: render3d.NoToneMap, Samples: 4}, make([]render3d.Billboard, 0, 32)
	m.target, err = tex.NewTarget(scope, "minimap", sidePixels, sidePixels)
	return err
}

// view is turned as the player's is.
func (m *minimap) view(focus vec) render3d.View {
	camera := render3d.Camera{Position: focus.Add(up.Mul(10)), Direction: up.Mul(-1), Up: ahead(cameraHeading).Mul(-1), OrthoHeight: 38, Far: 20}
	return render3d.View{Camera: camera, Target: m.target, Mask: mapMask, Look: &m.look, Background: vec{0.004, 0.004, 0.007}}
}

func (m *minimap) markers(g *game) render3d.BillboardBatch {
	m.dots = m.dots[:0]
	mark := func(at vec, metres float32, color vec) {
		m.dots = append(m.dots, render3d.Billboard{Position: vec{at[0], 1 + 0.01*float32(len(m.dots)), at[2]}, Size: vec2{metres, metres}, Color: color.Vec4(1)})
	}
	mark(g.floor.stairs, 2, vec{0.05, 0.55, 1})
	for i := range g.floor.loot {
		if it := &g.floor.loot[i]; it.actor.Valid() {
			mark(it.at, 1.1, vec{1, 0.65, 0.08})
		}
	}
	for i := range g.floor.horde {
		if each := &g.floor.horde[i]; each.alive() {
			mark(each.at, 1.2*each.stature, vec{0.9, 0.04, 0.03})
		}
	}
	mark(g.hero.at, 1.5, vec{1, 1, 1})
	return render3d.BillboardBatch{Billboards: m.dots, Texture: g.kit.disc, Mask: mapMask}
}
