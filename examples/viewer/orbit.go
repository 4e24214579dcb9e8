package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

const (
	fovDegrees   = 40
	zoomPerNotch = 1.15
	maxPitch     = math.Pi/2 - 0.01
)

// An orbit is a camera that circles a subject which fills the unit sphere.
type orbit struct {
	target     mgl32.Vec3
	yaw, pitch float32 // in radians
	zoom       float32 // at 1, the sphere just fits the window
}

var home = orbit{yaw: 0.5, pitch: 0.35, zoom: 0.9}

// axes are the camera's own: to the right, up, and from the target back to the eye.
func (o *orbit) axes() (right, up, back mgl32.Vec3) {
	return mgl32.Rotate3DY(o.yaw).Mul3(mgl32.Rotate3DX(-o.pitch)).Cols()
}

// extent returns how far the eye is from the target, and how high the view is there.
func (o *orbit) extent(size image.Point) (distance, height float32) {
	tangent := math.Tan(fovDegrees * math.Pi / 360)
	narrower := tangent * min(float64(size.X)/float64(size.Y), 1)
	distance = 1 / (o.zoom * float32(math.Sin(math.Atan(narrower))))
	return distance, 2 * distance * float32(tangent)
}

// steer follows the mouse, and returns the camera.
func (o *orbit) steer(win *window.Window, size image.Point) render3d.Camera {
	if win.Pressed(window.KeyF) {
		*o = home
	}
	o.zoom = mgl32.Clamp(o.zoom*float32(math.Pow(zoomPerNotch, float64(win.Wheel().Y()))), 0.1, 500)
	distance, height := o.extent(size)
	// A drag can end, or even begin and end, within one slow frame.
	dragging := func(button window.Key) bool { return win.Held(button) || win.Released(button) }
	switch drag := win.Motion().Mul(1 / float32(size.Y)); {
	case dragging(window.MouseLeft):
		o.yaw -= drag.X() * math.Pi
		o.pitch = mgl32.Clamp(o.pitch+drag.Y()*math.Pi, -maxPitch, maxPitch)
	case dragging(window.MouseRight), dragging(window.MouseMiddle):
		right, up, _ := o.axes()
		o.target = o.target.Sub(right.Mul(drag.X() * height)).Add(up.Mul(drag.Y() * height))
	}
	_, up, back := o.axes()
	return render3d.Camera{Position: o.target.Add(back.Mul(distance)), Direction: back.Mul(-1), Up: up, FovDegrees: fovDegrees, Near: distance / 100}
}

// keyLight is the way to a light over the camera's left shoulder, so that every side can be seen.
func (o *orbit) keyLight() mgl32.Vec3 {
	right, up, back := o.axes()
	return back.Sub(right.Mul(0.7)).Add(up.Mul(0.6))
}
