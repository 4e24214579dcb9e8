package main

import (
	"image"

	"github.com/plateau/plateau/render3d"
)

// The camera looks down from the south-east.
const cameraHeading, cameraPitch, cameraMetres = 0.55, 0.76, 19.5

func cameraOn(focus vec) render3d.Camera {
	focus = focus.Add(up.Mul(2))
	c := render3d.LookAt(focus.Add(ahead(cameraHeading).Mul(cameraMetres*cos(cameraPitch))).Add(up.Mul(cameraMetres*sin(cameraPitch))), focus)
	c.FovDegrees, c.Near, c.Far = 34, 4, 60
	return c
}

// A pick is what lies under the cursor.
type pick struct {
	monster *monster // nil for none
	ground  vec
}

func (g *game) pick(cursor vec2) (under pick) {
	ray := render3d.RayThrough(g.camera, image.Rectangle{Max: g.r.Size()}, cursor)
	if ray.Direction[1] >= 0 {
		return pick{ground: g.hero.at}
	}
	atHeight := func(y float32) vec { return ray.Origin.Add(ray.Direction.Mul((y - ray.Origin[1]) / ray.Direction[1])) }
	under.ground, ray.Mask = atHeight(0), monsterMask
	hit, _ := g.r.CastRay(ray)
	for i := range g.floor.horde {
		// A ray between a skeleton's ribs counts too, unless it hits another monster.
		if m := &g.floor.horde[i]; m.alive() && (m.actor == hit.Actor || under.monster == nil && apart(atHeight(1), m.at) < 0.6) {
			under.monster = m
		}
	}
	for i := range g.floor.loot {
		if it := &g.floor.loot[i]; it.actor.Valid() && apart(atHeight(0.85), it.at) < 0.7 {
			under.ground = it.at
		}
	}
	return under
}

// onScreen is where a place in the world appears.
func (g *game) onScreen(place vec) (vec2, bool) {
	return g.camera.Project(image.Rectangle{Max: g.r.Size()}, place)
}
