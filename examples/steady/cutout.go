package main

import (
	"image"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

func dissolve(s *fixture) (round, error) {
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
