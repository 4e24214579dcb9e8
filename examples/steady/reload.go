package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

// reloadInPlace replaces a texture, a shader and a model that are in use, and has an actor change its model and back.
func reloadInPlace(s *fixture) (round, error) {
	file, code := showpiece(), model.ShaderConfig{Name: "tinted", Fragment: tintedSPIRV}
	texture, err1 := tex.New(s.scope, stripes(16), tex.Config{Name: "poster"})
	shader, err2 := model.NewShader(s.scope, code)
	figure, err3 := file.load(s.scope)
	poster, err4 := newShape(s.scope, model.Quad(1, 1), model.MaterialConfig{Name: "poster", BaseColorMap: texture, Alpha: model.Masked})
	tinted, err5 := newShape(s.scope, model.Quad(1, 1), model.MaterialConfig{Name: "tinted", Shader: shader})
	if err := cmp.Or(err1, err2, err3, err4, err5); err != nil {
		return nil, err
	}
	hero, err1 := actor.New(s.scope, figure, mgl32.Ident4())
	held, err2 := actor.New(s.scope, poster, mgl32.Ident4())
	_, err3 = actor.New(s.scope, tinted, mgl32.Translate3D(1, 0, 0))
	if err := cmp.Or(err1, err2, err3); err != nil {
		return nil, err
	}
	foot, _ := figure.Joint("foot")
	s.lookAt(figure.Bounds())
	s.drawsNewShaders(1)
	return func() error {
		for _, side := range [...]int{32, 16} {
			next, err := tex.New(s.scope, stripes(side), tex.Config{})
			if err := cmp.Or(err, texture.Replace(next), s.draw()); err != nil {
				return err
			}
		}
		nextShader, err := model.NewShader(s.scope, code)
		if err := cmp.Or(err, shader.Replace(nextShader)); err != nil {
			return err
		}
		hero.Pose(actor.Track{Clip: figure.Clips()[0], Seconds: 1, Weight: 1})
		next, err := file.load(s.scope)
		return cmp.Or(err, hero.SetVariant("Velvet"), held.Attach(hero, foot), figure.Replace(next), s.draw(), hero.SetModel(poster), hero.SetModel(figure))
	}, nil
}
