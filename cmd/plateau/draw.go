package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// draw takes a picture of a model, and reports its triangles and what was picked.
func (o *options) draw(doc *model.Document, panorama, lut *tex.Image, report *renderReport) (picture image.Image, err error) {
	var unread error
	r, err := render3d.New(render3d.Config{
		Width: o.size.X, Height: o.size.Y, Samples: o.samples, Anisotropy: o.anisotropy, Device: o.device,
		TextureBudgetBytes: min(int64(o.textureMiB), 1<<40) << 20, OnTextureError: func(err error) { unread = refusal{err} },
	})
	if err != nil {
		return nil, err
	}
	scope := r.NewScope("render")
	defer func() {
		scope.Release()
		err = errors.Join(err, r.Close())
	}()

	m, err := model.Upload(scope, doc)
	if err != nil {
		return nil, blame(err)
	}
	subject, err := actor.New(scope, m, mgl32.Ident4())
	if err != nil {
		return nil, err
	}
	if err := subject.SetVariant(o.variant); err != nil {
		return nil, fmt.Errorf("-variant: %w", err)
	}
	if err := hideNodes(subject, m, o.hidden); err != nil {
		return nil, err
	}
	if o.clip != "" {
		clip, err := findClip(m, o.clip)
		if err != nil {
			return nil, err
		}
		subject.Pose(actor.Track{Clip: clip, Seconds: float64(o.seconds), Weight: 1})
	}
	frame := render3d.Frame{Background: o.background, ExposureStops: o.exposureStops, Unlit: o.baseColor, Effects: render3d.Effects{Bloom: o.bloom}}
	if lut != nil {
		if frame.Effects.Grading.LUT, err = tex.NewLUT(scope, "", lut); err != nil {
			return nil, blame(err)
		}
	}
	reach, err := o.aim(&frame.Camera, m, subject)
	if err != nil {
		return nil, err
	}
	if err := o.light(&frame, scope, subject, panorama); err != nil {
		return nil, err
	}
	if o.shadows {
		frame.Sun.Shadows.Distance = reach
		if err := castShadows(&frame, scope, subject); err != nil {
			return nil, err
		}
	}
	if err := r.SettleTextures(&frame); err != nil || unread != nil {
		return nil, errors.Join(err, unread)
	}
	if o.bounce {
		if err := bakeBounce(r, scope, subject, &frame); err != nil {
			return nil, err
		}
	}
	if frame.Effects.TemporalAA = o.taaFrames > 0; frame.Effects.TemporalAA {
		if frame.History, err = render3d.NewHistory(scope, "view"); err != nil {
			return nil, err
		}
	}
	for range o.taaFrames - 1 {
		if err := r.Render(&frame); err != nil {
			return nil, err
		}
	}
	picture, err = r.Capture(&frame)
	report.Triangles, report.Picks = m.Triangles(), o.castPicks(r, frame.Camera, m)
	return picture, err
}

// blame reports a failed upload as an error in the file, unless the device
// caused it.
func blame(err error) error {
	if errors.Is(err, vkmem.ErrOutOfMemory) || errors.Is(err, render3d.ErrDeviceLost) {
		return err
	}
	return refusal{err}
}

func findClip(m model.Model, name string) (model.Clip, error) {
	if clip, ok := m.Clip(name); ok {
		return clip, nil
	}
	clips := m.Clips()
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(clips) {
		return clips[i], nil
	}
	names := make([]string, len(clips))
	for i, clip := range clips {
		names[i] = clip.Name()
	}
	return model.Clip{}, fmt.Errorf("-clip: %s has no clip %q among its %d: %q", m.Name(), name, len(clips), names)
}

// aim sets the camera, and returns how far from it the posed model reaches.
func (o *options) aim(camera *render3d.Camera, m model.Model, subject actor.Actor) (reach float32, err error) {
	least, most := subject.Bounds()
	centre, radius := least.Add(most).Mul(0.5), length(most.Sub(least))/2
	if radius == 0 {
		radius = 1
	}
	target := centre
	if o.target != nil {
		target = *o.target
	}
	// The narrower of the two fields of view must hold the sphere around the model.
	tangent := math.Tan(float64(o.fovDegrees)*math.Pi/360) * min(float64(o.size.X)/float64(o.size.Y), 1)
	eye := target.Add(mgl32.Vec3{0.5, 0.35, 1}.Normalize().Mul((radius + length(target.Sub(centre))) / float32(math.Sin(math.Atan(tangent)))))
	if o.eye != nil {
		eye = *o.eye
	}
	if eye == target && o.camera == nil {
		return 0, errors.New("-eye and -target are the same point")
	}
	*camera = render3d.LookAt(eye, target)
	camera.FovDegrees = o.fovDegrees
	camera.Near = max(0.9*(centre.Sub(eye).Dot(camera.Direction.Mul(1/length(camera.Direction)))-radius), radius*1e-6)

	if o.camera != nil {
		viewpoints := m.Viewpoints()
		if *o.camera >= len(viewpoints) {
			return 0, fmt.Errorf("-camera: %s has %d cameras in its scene", m.Name(), len(viewpoints))
		}
		*camera = viewpoints[*o.camera].Camera
		at := subject.JointTransform(viewpoints[*o.camera].Joint)
		camera.Position, camera.Direction, camera.Up = at.Col(3).Vec3(), at.Col(2).Vec3().Mul(-1), at.Col(1).Vec3()
	}
	// Shadows fade out over the last part of their distance.
	return 1.2 * (length(centre.Sub(camera.Position)) + radius), nil
}

// length does not overflow or underflow, whatever the model's scale.
func length(v mgl32.Vec3) float32 {
	return float32(math.Hypot(math.Hypot(float64(v[0]), float64(v[1])), float64(v[2])))
}

func (o *options) light(frame *render3d.Frame, scope vkmem.Scope, subject actor.Actor, panorama *tex.Image) error {
	if frame.Sky.Drawn = o.sky; o.toneMap != nil {
		frame.ToneMap = *o.toneMap
	} else if o.baseColor {
		frame.ToneMap = render3d.NoToneMap
	}
	if o.sun == nil && o.environment == "" && !o.lights && o.ambient.radiance == nil {
		// The light is a studio's: a grey sky, and a key light over the camera's
		// left shoulder.
		back := frame.Camera.Direction.Mul(-1 / length(frame.Camera.Direction))
		frame.Sun = render3d.Sun{Towards: back.Add(mgl32.Vec3{-0.6 * back.Z(), 0.8, 0.6 * back.X()}), Color: mgl32.Vec3{1, 0.98, 0.95}, Lux: 2.2}
		frame.Sky.Zenith, frame.Sky.Horizon, frame.Sky.Ground = mgl32.Vec3{0.5, 0.54, 0.6}, mgl32.Vec3{0.6, 0.6, 0.6}, mgl32.Vec3{0.22, 0.21, 0.2}
	}
	o.ambient.apply(frame)
	if o.sun != nil {
		frame.Sun = *o.sun
	}
	if o.lights {
		frame.Lights = subject.AppendLights(nil)
	}
	if panorama == nil {
		return nil
	}
	environment, err := tex.NewEnvironment(scope, panorama, tex.EnvironmentConfig{})
	if err != nil {
		return blame(err)
	}
	frame.Sky.Environments[0] = render3d.SkyImage{Environment: environment, Intensity: 1}
	return nil
}
