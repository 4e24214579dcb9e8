package main

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const levelTextureSide = 1024

// noisyPNG returns a picture that compresses about as badly as a photograph.
func noisyPNG(seed int) []byte {
	picture, random := image.NewNRGBA(image.Rect(0, 0, levelTextureSide, levelTextureSide)), rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range picture.Pix {
		x, y := i/4%levelTextureSide, i/4/levelTextureSide
		if picture.Pix[i] = 255; i%4 < 3 {
			picture.Pix[i] = uint8((x*(1+i%4)+y*(1+seed%3))/24 + random.IntN(8))
		}
	}
	return gltfbuild.PNG(picture)
}

// buildLevel returns a file with the given number of models, each with a texture of its own, and those textures.
func buildLevel(models int) (level []byte, images [][]byte) {
	var file gltfbuild.File
	g := newGrid(models, 140)
	_, x, y := g.pose(0)
	for i := range models {
		images = append(images, noisyPNG(i))
		material, quad := gltfbuild.Matte(1, 1, 1), file.Quad()
		material.PBR.BaseColorMap = file.AddMap(gltfbuild.Image{BufferView: new(file.AddView(images[i])), MimeType: "image/png"})
		quad.Material = new(file.AddMaterial(material))
		side := 0.4 * g.spacing
		file.AddNode(gltfbuild.Node{
			Mesh:        new(file.AddMesh(quad)),
			Translation: mgl32.Vec3{x + g.spacing*float32(i%g.columns), y + g.spacing*float32(i/g.columns), 0}, Scale: mgl32.Vec3{side, side, side},
		})
	}
	return file.GLB(), images
}

// timeLoads takes a level from its file to a finished frame, once for each frame asked for. The game
// thread's share is all but the decoding. For comparison, image/png decodes the level's images in turn.
func timeLoads(r *render3d.Renderer, parent vkmem.Scope, frame *render3d.Frame, o options, figures *result) error {
	level, images := buildLevel(o.actors)
	files := fstest.MapFS{"level.glb": {Data: level}}
	var (
		whole, cpu, decoding, serial samples
		scope                        vkmem.Scope
		allocated                    uint64
	)
	for round := range 1 + o.frames {
		if round == 1 { // the first one compiles shaders
			whole, cpu, decoding, serial, allocated = nil, nil, nil, nil, 0
		}
		scope.Release()
		scope = parent.NewScope("level")
		runtime.GC()
		start := time.Now()
		for _, data := range images {
			if _, err := png.Decode(bytes.NewReader(data)); err != nil {
				return err
			}
		}
		serial.since(start)

		runtime.GC()
		before, start := allocations(), time.Now()
		doc, err := model.Decode(context.Background(), files, "level.glb")
		if err != nil {
			return err
		}
		decoding.since(start)
		decoded := time.Now()
		if err := show(r, scope, doc, frame); err != nil {
			return err
		}
		cpu.since(decoded)
		if err := r.Finish(); err != nil {
			return err
		}
		whole.since(start)
		allocated += allocations() - before
	}
	figures.FrameMS, figures.CPUMS, figures.DecodeMS, figures.ImagesMS = whole.median(), cpu.median(), decoding.median(), serial.median()
	figures.GoAllocsPerFrame, figures.Draws = float64(allocated)/float64(o.frames), r.Stats().Draws
	return nil
}

// show draws frames until a document is all uploaded.
func show(r *render3d.Renderer, scope vkmem.Scope, doc *model.Document, frame *render3d.Frame) error {
	m, err := model.Upload(scope, doc)
	if err != nil {
		return err
	}
	if _, err := actor.New(scope, m, mgl32.Ident4()); err != nil {
		return err
	}
	for pending := true; pending && err == nil; {
		pending, err = scope.PendingBytes() > 0, r.Render(frame)
	}
	return err
}
