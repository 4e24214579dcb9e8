package main

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/tex"
)

// picture makes a square image from channels that run from 0 to 1.
func picture(side int, texel func(x, y int) mgl32.Vec4) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, side, side))
	level := func(x float32) uint8 { return uint8(255*mgl32.Clamp(x, 0, 1) + 0.5) }
	for i := range side * side {
		c := texel(i%side, i/side)
		p.SetNRGBA(i%side, i/side, color.NRGBA{level(c[0]), level(c[1]), level(c[2]), level(c[3])})
	}
	return p
}

// streamed saves a picture as the file that a game would ship. The renderer reads its larger mips from that as views need them.
func streamed(name string, p image.Image) (*tex.Image, error) {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, p); err != nil {
		return nil, err
	}
	return tex.Decoder{Streamed: true}.Decode(context.Background(), fstest.MapFS{name: {Data: file.Bytes()}}, name)
}
