package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/binary"
	"image"
	"image/color"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// placeSign gives the frame something to show.
func (s *set) placeSign() (actor.Actor, error) {
	sign, err := newSign(s.scope)
	if err != nil {
		return actor.Actor{}, err
	}
	s.lookAt(sign.Bounds())
	return actor.New(s.scope, sign, mgl32.Ident4())
}

func relight(s *set) (round, error) {
	dusk := tex.PaintPanorama(16, func(towards mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{3, 2, 2 + towards.Y()}.Mul(2000) })
	_, err := s.placeSign()
	return func() error {
		environment, err := tex.NewEnvironment(s.scope, dusk, tex.EnvironmentConfig{Name: "dusk", Side: 32})
		if err != nil {
			return err
		}
		defer environment.Release()
		s.frame.Sky.Environments[0] = render3d.SkyImage{Environment: environment, Intensity: 1}
		return s.draw()
	}, err
}

func dissolve(s *set) (round, error) {
	sign, err := s.placeSign()
	if err != nil {
		return nil, err
	}
	config := model.MaterialConfig{Name: "dissolving", Alpha: model.Masked}
	if config.BaseColorMap, err = tex.New(s.scope, stripes(16), tex.Config{Name: "dissolving"}); err != nil {
		return nil, err
	}
	material, err := model.NewMaterial(s.scope, config)
	if err != nil {
		return nil, err
	}
	n := 0
	return func() error {
		n++
		config.AlphaCutoff = float32(1+n%99) / 100
		if err := material.Update(config); err != nil {
			return err
		}
		if err := config.BaseColorMap.Update(0, image.Rect(0, 0, 1, 1), []byte{255, 255, 255, byte(n)}); err != nil {
			return err
		}
		return s.draw()
	}, sign.SetMaterial(material)
}

func puffSmoke(s *set) (round, error) {
	const count, columns, heights = 200, 15, 10
	texture, err := tex.New(s.scope, stripes(16), tex.Config{Name: "puff"})
	puffs := make([]render3d.Billboard, count)
	s.frame.Billboards = []render3d.BillboardBatch{{Billboards: puffs[:count/2], Texture: texture}, {Billboards: puffs[count/2:], Additive: true}}
	s.lookAt(gridBounds(columns))
	n := 0
	return func() error {
		n++
		for i := range puffs {
			puffs[i] = render3d.Billboard{
				Position: onGrid(i, columns, float32((n+i)%heights)/5).Col(3).Vec3(),
				Size:     mgl32.Vec2{1, 1}, TurnDegrees: float32(n % 360), Color: mgl32.Vec4{1, 1, 1, 0.5},
			}
		}
		return s.draw()
	}, err
}

//go:embed tinted.frag.spv
var tintedSPIRV []byte

func rebuildPipeline(s *set) (round, error) {
	sign, err := s.placeSign()
	if err != nil {
		return nil, err
	}
	config := model.ShaderConfig{Name: "tinted", Fragment: bytes.Clone(tintedSPIRV)}
	generator := config.Fragment[8:12] // the word of the header that names the compiler
	// play makes and releases a shader, and draws with it unless it is given another.
	play := func(other model.Shader) error {
		// A pipeline cache knows a shader by its SPIR-V, and grows only for one that it has not seen.
		binary.LittleEndian.PutUint32(generator, binary.LittleEndian.Uint32(generator)+1)
		shader, err := model.NewShader(s.scope, config)
		if err != nil {
			return err
		}
		defer shader.Release()
		material, err := model.NewMaterial(s.scope, model.MaterialConfig{
			Name: "tinted", Shader: cmp.Or(other, shader), Params: [8]mgl32.Vec4{{9000, 3000, 1000}},
		})
		if err != nil {
			return err
		}
		defer material.Release()
		return cmp.Or(sign.SetMaterial(material), s.draw(), sign.SetMaterial(model.Material{}))
	}
	// SwiftShader keeps the code of the last 1024 shaders that it drew with, released or not.
	if strings.Contains(s.renderer.Info().Device, "SwiftShader") {
		s.driverWarmUp = 1024
	}
	kept, err := model.NewShader(s.scope, config)
	s.control = &control{without: "pipeline", play: func() error { return play(kept) }}
	return func() error { return play(model.Shader{}) }, err
}

func resizeOutput(s *set) (round, error) {
	const sizes = 97
	s.renderer.SetSamples(4)
	_, err := s.placeSign()
	n := 0
	return func() error {
		// Lavapipe 26 keeps C heap for each size of image that it has seen, so the warm-up visits them all.
		n = (n + 1) % sizes
		return cmp.Or(s.renderer.Resize(1+n, 1+n*n%59), s.draw(), s.renderer.Resize(sidePixels, sidePixels), s.draw())
	}, err
}

func drawOverlay(s *set) (round, error) {
	const firstLetter, letters = 'À', 192
	font, err := overlay.NewFont(s.scope, overlay.FontConfig{SizePixels: 12, AtlasSide: 128})
	if err != nil {
		return nil, err
	}
	icon, err := tex.New(s.scope, stripes(8), tex.Config{Name: "icon"})
	var canvas overlay.Canvas
	s.frame.Overlay = []*overlay.List{&canvas.List}
	white, text, n := color.NRGBA{255, 255, 255, 255}, make([]byte, 0, 32), 0
	return func() error {
		n++
		canvas.Reset()
		canvas.Rect(image.Rect(1, 1, 31, 16), color.NRGBA{20, 40, 90, 200})
		canvas.Image(icon, image.Rect(2, 20, 10, 28), image.Rectangle{}, white)
		canvas.Line(mgl32.Vec2{12, 24}, mgl32.Vec2{30, float32(18 + n%12)}, 1, white)
		text = strconv.AppendInt(utf8.AppendRune(text[:0], firstLetter+rune(n%letters)), int64(100+n%900), 10)
		canvas.TextBytes(font, image.Pt(2, 2), white, text)
		return cmp.Or(canvas.Err(), s.draw())
	}, err
}
