package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/render3d"
)

const (
	wadingMetres = 1.05 // in deeper water the hiker floats
	boomMetres   = 8.5  // from the hiker to the camera
)

// controls are what the player, or the tour, asks of one frame.
type controls struct {
	move       mgl32.Vec2 // to the camera's right, and away from it
	run        bool
	turn, tilt float32 // of the camera, in radians
	skipHours  float32
	loadSteps  int // towards a level that is loading
}

// The hiker is the player, and the camera that follows.
type hiker struct {
	walker
	yaw, pitch float32
}

// arrive stands the hiker by a level's fire, with the lake in view.
func (h *hiker) arrive(s *scatter) {
	h.walker = walker{figure: h.figure, actor: h.actor, at: s.site.Add(mgl64.Vec3{-0.6, campHeightMetres, 1.2}), heading: 1.15}
	h.yaw, h.pitch = 0.02, 0.13
}

func (h *hiker) step(s *scatter, c controls, seconds float32) {
	h.yaw, h.pitch = h.yaw+c.turn, mgl32.Clamp(h.pitch+c.tilt, -0.15, 1.2)
	heading, speed := h.heading, float32(0)
	if c.move != (mgl32.Vec2{}) {
		heading, speed = h.yaw+headingOf(float64(c.move[0]), float64(-c.move[1])), h.walkSpeed
		if c.run {
			speed = h.runSpeed
		}
	}
	h.steer(heading, speed*mix(1, 0.6, ease(0, -wadingMetres, float32(h.at[1]))), 8, seconds)
	h.advance(seconds)

	if t, ok := s.treeIn(int64(math.Floor(h.at[0]/plotMetres)), int64(math.Floor(h.at[2]/plotMetres))); ok {
		h.keepFrom(t.x, t.z, trunkMetres)
	}
	for _, o := range obstacles {
		h.keepFrom(s.site[0]+float64(o.at[0]), s.site[2]+float64(o.at[2]), o.metres)
	}
	h.at[1] = float64(max(s.floor(h.at[0], h.at[2]), -wadingMetres))
	if onJetty(narrow(h.at.Sub(s.site))) {
		h.at[1] = max(h.at[1], deckMetres)
	}
}

// keepFrom pushes the hiker out of a circle.
func (h *hiker) keepFrom(x, z, metres float64) {
	if away := math.Hypot(h.at[0]-x, h.at[2]-z); away > 0 && away < metres {
		h.at[0], h.at[2] = x+(h.at[0]-x)*metres/away, z+(h.at[2]-z)*metres/away
	}
}

// camera looks over the hiker's shoulder, and stays above the ground and the water.
func (h *hiker) camera(l land, origin mgl64.Vec3) render3d.Camera {
	target := h.at.Add(wide(ahead(h.yaw + math.Pi/2).Mul(0.9).Add(up.Mul(2.1))))
	eye := target.Add(wide(up.Mul(sin(h.pitch)).Sub(ahead(h.yaw).Mul(cos(h.pitch))).Mul(boomMetres)))
	eye[1] = max(eye[1], float64(max(l.floor(eye[0], eye[2]), 0))+0.8)
	camera := render3d.LookAt(narrow(eye.Sub(origin)), narrow(target.Sub(origin)).Add(up.Mul(0.45)))
	camera.FovDegrees, camera.Near = 52, 0.3
	return camera
}
