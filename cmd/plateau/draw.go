package main

import (
	"errors"
	"fmt"
	"image"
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
		return nil, asRefusal(err)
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
			return nil, asRefusal(err)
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

// asRefusal reports a failed upload as an error in the file, unless the device
// caused it.
func asRefusal(err error) error {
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
