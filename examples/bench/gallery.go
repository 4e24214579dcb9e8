package main

import (
	"errors"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const (
	galleryPaintings = 384 // 2 GiB
	galleryCapBytes  = 256 << 20
	bayMetres        = 4 // A bay has a painting on each side.
	framesPerBay     = 16
	galleryFrames    = galleryPaintings / 2 * framesPerBay
)

// buildGallery is a walk down a corridor of streamed paintings.
func buildGallery(r *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	floor, err := shape(scope, model.Box(3.2, 0.1, bayMetres), model.MaterialConfig{Name: "floor", BaseColor: mgl32.Vec4{0.5, 0.5, 0.5, 1}})
	for i := 0; i < count && err == nil; i++ {
		var canvas model.Model
		var texture tex.Texture
		z := -bayMetres * float32(i/2)
		if texture, err = (tex.Decoder{Streamed: true}).Load(scope, paintings{}, strconv.Itoa(i), tex.Config{}); err == nil {
			canvas, err = shape(scope, model.Box(0.02, 3, 3), model.MaterialConfig{Name: "painting", BaseColorMap: texture})
		}
		if err == nil {
			_, err = actor.New(scope, canvas, mgl32.Translate3D(3*float32(i%2)-1.5, 1.6, z))
		}
		if err == nil && i%2 == 0 {
			_, err = actor.New(scope, floor, mgl32.Translate3D(0, 0, z))
		}
	}
	walk := func(f int) error {
		frame.Camera = render3d.Camera{Position: mgl32.Vec3{0, 1.6, bayMetres * (1 - float32(f%(max(count/2, 1)*framesPerBay))/framesPerBay)}}
		return nil
	}
	return walk, errors.Join(err, walk(0), r.SettleTextures(frame))
}

// standStill lets streaming catch up with the last camera, and counts what is uploaded after that.
func standStill(r *render3d.Renderer, frame *render3d.Frame, figures *result) (err error) {
	const stillFrames = 60
	for r.TextureStats().Pending > 0 && err == nil {
		err = r.Render(frame)
	}
	figures.StreamedBytes = r.TextureStats().UploadedBytes
	for i := 0; i < stillFrames && err == nil; i++ {
		err = r.Render(frame)
	}
	figures.StillUploadBytes = new(r.TextureStats().UploadedBytes - figures.StreamedBytes)
	return err
}
