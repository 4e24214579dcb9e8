package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
)

func changeEquipment(s *fixture) (round, error) {
	const stepSeconds = 1.0 / 30
	body, err := character().load(s.scope)
	if err != nil {
		return nil, err
	}
	clothes, err := inMemory("coat.glb", gltfbuild.Character(3, 4)).load(s.scope)
	if err != nil {
		return nil, err
	}
	sign, err := newSign(s.scope)
	bend, _ := body.Clip("Bend")
	twist, _ := body.Clip("Twist")
	hips, _ := body.Joint("joint0")
	skin, _ := body.Joint("body")
	cuff, _ := clothes.Joint("joint2")
	s.lookAt(gridBounds(2))
	n := 0
	return func() error {
		n++
		scope := s.renderer.NewScope("outfit")
		defer scope.Release()
		var actors [3]actor.Actor
		for i, m := range [...]model.Model{body, clothes, sign} {
			var err error
			if actors[i], err = actor.New(scope, m, mgl32.Ident4()); err != nil {
				return err
			}
		}
		hero, coat, prop := actors[0], actors[1], actors[2]
		cloth, err := clothes.Material(scope, 0)
		if err != nil {
			return err
		}
		dyed, err := cloth.Copy(scope, model.MaterialChanges{DoubleSided: new(true)})
		if err != nil {
			return err
		}
		seconds, values := float64(n)*stepSeconds, dyed.Values()
		values.Emissive[0] = float32(n%10) / 10
		hero.SetVisibility(skin, actor.Hidden)
		hero.ConfigureRootMotion(actor.RootMotionConfig{Joint: hips, Horizontal: true, Turning: true})
		hero.Pose(
			actor.Track{Clip: twist, Seconds: seconds, StepSeconds: stepSeconds, Weight: 1, Loop: true},
			actor.Track{Clip: bend, Seconds: seconds, Weight: 0.5, Loop: true, Additive: true})
		hero.SetTransform(hero.RootMotion())
		err = errors.Join(
			coat.ShareSkeleton(hero), coat.SetPartMaterial(0, dyed), dyed.SetValues(values), prop.AttachByName(coat, "joint2"),
			coat.SetIK(cuff, actor.IK{Target: mgl32.Vec3{0.5, 1, 0}, Weight: 1}), s.draw())
		actors[n%2].Release()
		return errors.Join(err, s.draw())
	}, err
}
