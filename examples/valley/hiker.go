package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/render3d"
)

const (
	wadingMetres    = 1.05 // in deeper water the hiker floats
	boomMetres      = 8.5  // from the hiker to the camera, in the open
	shortBoomMetres = 2.8
	crownMetres     = 2.4 // the radius of a tree of size 1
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
	boom       float32 // in metres
}

// arrive stands the hiker by a level's fire, with the lake in view.
func (h *hiker) arrive(s *scatter) {
	h.walker = walker{figure: h.figure, actor: h.actor, at: s.site.Add(mgl64.Vec3{-0.6, campHeightMetres, 1.2}), heading: 1.15}
	h.yaw, h.pitch, h.boom = 0.02, 0.13, boomMetres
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
	if onJetty(toFloat32(h.at.Sub(s.site))) {
		h.at[1] = max(h.at[1], deckMetres)
	}
	// The camera ducks in quickly, and drifts back out.
	room, perSecond := h.roomBehind(s), float32(1)
	if room < h.boom {
		perSecond = 10
	}
	h.boom = mix(h.boom, room, min(perSecond*seconds, 1))
}

// roomBehind is how far back the camera can go before a tree's crown hides the hiker.
func (h *hiker) roomBehind(s *scatter) float32 {
	room, back := float32(boomMetres), ahead(h.yaw).Mul(-1)
	middle := h.at.Add(toFloat64(back.Mul(boomMetres / 2))).Mul(1.0 / plotMetres)
	for n := range int64(25) {
		t, ok := s.treeIn(int64(math.Floor(middle[0]))+n%5-2, int64(math.Floor(middle[2]))+n/5-2)
		to, radius := vec{float32(t.x - h.at[0]), 0, float32(t.z - h.at[2])}, crownMetres*t.size
		along := to.Dot(back)
		if inside := radius*radius - (to.Dot(to) - along*along); ok && along > 0 && inside > 0 {
			room = min(room, along-float32(math.Sqrt(float64(inside))))
		}
	}
	return max(room, shortBoomMetres)
}

// keepFrom pushes the hiker out of a circle.
func (h *hiker) keepFrom(x, z, metres float64) {
	if away := math.Hypot(h.at[0]-x, h.at[2]-z); away > 0 && away < metres {
		h.at[0], h.at[2] = x+(h.at[0]-x)*metres/away, z+(h.at[2]-z)*metres/away
	}
}

// camera looks over the hiker's shoulder, and stays above the ground and the water.
func (h *hiker) camera(l land, origin mgl64.Vec3) render3d.Camera {
	out := ease(shortBoomMetres, boomMetres, h.boom) // close in, it is also lower, to see beneath the crowns
	target := h.at.Add(toFloat64(ahead(h.yaw + math.Pi/2).Mul(mix(0.4, 0.9, out)).Add(up.Mul(mix(1.2, 2.1, out)))))
	eye := target.Add(toFloat64(up.Mul(sin(h.pitch)).Sub(ahead(h.yaw).Mul(cos(h.pitch))).Mul(h.boom)))
	eye[1] = max(eye[1], float64(max(l.floor(eye[0], eye[2]), 0))+0.8)
	camera := render3d.LookAt(toFloat32(eye.Sub(origin)), toFloat32(target.Sub(origin)).Add(up.Mul(mix(0.1, 0.45, out))))
	camera.FovDegrees, camera.Near = 52, 0.3
	return camera
}
