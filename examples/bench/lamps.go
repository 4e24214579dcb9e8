package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const roomMetres, wallMetres, cratesInARoom = 8, 3, 12

// rooms is a square of roofless rooms, all in view, each with a flickering light and a ring of crates.
type rooms struct{ shadows, walking bool }

func (o rooms) build(_ *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	centreOf := func(room int) mgl32.Vec3 {
		return mgl32.Vec3{float32(room%side) - float32(side-1)/2, 0, float32(room/side) - float32(side-1)/2}.Mul(roomMetres)
	}
	walker, err := furnishRooms(scope, count, centreOf)
	if err != nil {
		return nil, err
	}
	frame.Sun, frame.Camera = render3d.Sun{}, render3d.LookAt(mgl32.Vec3{0, 0.8, 0.6}.Mul(roomMetres*float32(side)), mgl32.Vec3{0, 0, float32(side)})
	frame.Sky.Zenith, frame.Sky.Horizon = frame.Sky.Zenith.Mul(0.1), frame.Sky.Horizon.Mul(0.1)
	lights, lamps := make([]model.Light, count), make([]lighting.Lamp, 0, count)
	for i := range lights {
		lights[i] = model.Light{Position: centreOf(i).Add(mgl32.Vec3{0, 2, 0}), Color: mgl32.Vec3{1, 0.6 + 0.1*float32(i%4), 0.4}, Range: 7}
		if !o.shadows {
			frame.Lights = lights
			continue
		}
		lamp, err := lighting.NewLamp(scope, lighting.LampConfig{Name: "torch", Light: lights[i]})
		if lamps = append(lamps, lamp); err != nil {
			return nil, err
		}
	}
	return func(f int) (err error) {
		for i := range lights {
			lights[i].Intensity = float32(18 + (f+i)%5)
		}
		for i := 0; err == nil && i < len(lamps); i++ {
			err = lamps[i].SetLight(lights[i])
		}
		if sin, cos := sincos(0.05 * float64(f)); o.walking || f == 0 {
			at := centreOf(count / 2).Add(mgl32.Vec3{roomMetres * 0.2 * cos, 0.9, roomMetres * 0.2 * sin})
			walker.SetTransform(mgl32.Translate3D(at.Elem()))
		}
		return err
	}, nil
}

// furnishRooms places the floors, the walls with their doorways and the crates, and returns an actor that can walk among them.
func furnishRooms(scope vkmem.Scope, count int, centreOf func(room int) mgl32.Vec3) (walker actor.Actor, err error) {
	box := func(name string, width, height, depth float32) model.Model {
		m, failure := shape(scope, model.Box(width, height, depth), model.MaterialConfig{Name: name, BaseColor: mgl32.Vec4{0.7, 0.7, 0.7, 1}})
		err = errors.Join(err, failure)
		return m
	}
	place := func(m model.Model, at mgl32.Vec3) (a actor.Actor) {
		if err == nil {
			a, err = actor.New(scope, m, mgl32.Translate3D(at.Elem()))
		}
		return a
	}
	floor, crate := box("floor", roomMetres, 0.25, roomMetres), box("crate", 0.5, 0.8, 0.5)
	north, west := box("wall", roomMetres-1.5, wallMetres, 0.25), box("wall", 0.25, wallMetres, roomMetres-1.5)
	for room := range count {
		centre := centreOf(room)
		place(floor, centre.Add(mgl32.Vec3{0, -0.125, 0}))
		place(north, centre.Add(mgl32.Vec3{-0.75, wallMetres / 2.0, -roomMetres / 2}))
		place(west, centre.Add(mgl32.Vec3{-roomMetres / 2, wallMetres / 2.0, -0.75}))
		for i := range cratesInARoom {
			sin, cos := sincos(2 * math.Pi * float64(i) / cratesInARoom)
			place(crate, centre.Add(mgl32.Vec3{2.6 * cos, 0.4, 2.6 * sin}))
		}
	}
	walker = place(box("walker", 0.4, 1.8, 0.4), mgl32.Vec3{})
	return walker, err
}
