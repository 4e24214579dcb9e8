package lighting

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A Lamp is a handle to a light that casts shadows. It lights every frame until it is released or its
// scope is hidden, and is not listed in the frame. The zero Lamp refers to nothing.
//
// Its shadow is kept until the lamp moves, or something within its range changes. All lamps share one
// atlas, by their size on screen. The atlas exists while any lamp does, and counts in the scope of one
// of them: at first, the one that was made first.
//
// A material whose shader is of version 1 is lit by lamps and casts their shadows, but receives none.
type Lamp struct{ sealedLamp }

type sealedLamp = seal.Box[ledger.Handle]

// LampConfig describes a lamp.
type LampConfig struct {
	Name string // in reports

	// Light is in the world, and its Mask also chooses the casters. Give it a Range: without one, whatever
	// moves where the light can be seen at all has its shadow drawn again. A directional light shines
	// everywhere, and has shadows within Range of its Position.
	Light model.Light

	// Carrier casts no shadow from this lamp, and nor does what is attached to it. The lamp does not follow it.
	Carrier actor.Actor

	// Near is the distance in metres within which nothing casts a shadow, such as a bulb's own glass; about 0.01.
	Near float32
}

// NewLamp makes a lamp that scope owns.
func NewLamp(scope vkmem.Scope, config LampConfig) (Lamp, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		light, err := lampLight(&config.Light)
		if err != nil {
			return ledger.Handle{}, err
		}
		if near := config.Near; near != 0 && !(near >= leastLampMetres && near <= mostLampMetres) {
			return ledger.Handle{}, fmt.Errorf("its Near is %g, and must be 0 or from %g to %g", near, leastLampMetres, mostLampMetres)
		}
		return s.Scene.NewLamp(seal.Open(scope), config.Name, light, config.Near, seal.Open(config.Carrier))
	})
	if err != nil {
		return Lamp{}, fmt.Errorf("lighting: lamp %q: %w", config.Name, err)
	}
	return Lamp{seal.Put(h)}, nil
}

// Within these, no square of a distance overflows or vanishes.
const leastLampMetres, mostLampMetres = 1e-9, 1e15

func lampLight(l *model.Light) (scene.Light, error) {
	light := scene.Light{
		Kind: asset.LightKind(l.Kind), Position: l.Position, Direction: affine.UnitOr(l.Direction, mgl32.Vec3{0, -1, 0}),
		Light: l.Color.Mul(l.Intensity), Range: l.Range, Mask: cmp.Or(l.Mask, scene.DefaultMask),
		InnerRadians: mgl32.DegToRad(l.InnerDegrees), OuterRadians: mgl32.DegToRad(l.OuterDegrees),
	}
	switch {
	case l.Kind > model.DirectionalLight:
		return light, fmt.Errorf("there is no kind of light %d", l.Kind)
	case !affine.Finite(l.Position) || !affine.Finite(l.Direction) || !affine.Finite(light.Light) || math.IsNaN(float64(l.Range)) || !affine.Finite(mgl32.Vec3{l.InnerDegrees, l.OuterDegrees}):
		return light, errors.New("its light is not finite")
	case l.Range <= 0 || l.Range > mostLampMetres:
		light.Range = 0
	default:
		light.Range = max(l.Range, leastLampMetres)
	}
	return light, nil
}

// SetLight changes the lamp's light. A change of only its colour or its intensity keeps its shadow, so a torch
// flickers for nothing. On failure the lamp is unchanged.
func (l Lamp) SetLight(light model.Light) error {
	s, err := stage.Of(seal.Open(l))
	if err != nil {
		return l.wrap(err)
	}
	translated, err := lampLight(&light)
	if err != nil {
		return l.wrap(err)
	}
	slot, _ := seal.Open(l).Slot()
	return l.wrap(s.Scene.SetLamp(slot, translated))
}

// SetCarrier changes [LampConfig.Carrier]. The zero Actor leaves nothing out, and nor does one that is later released.
func (l Lamp) SetCarrier(carrier actor.Actor) error {
	return l.wrap(stage.Change(seal.Open(l), func(s *stage.Stage, slot uint32) error { return s.Scene.SetCarrier(slot, seal.Open(carrier)) }))
}

func (l Lamp) wrap(err error) error {
	if err != nil {
		return fmt.Errorf("lighting: %v: %w", l, err)
	}
	return nil
}

// Valid reports whether the handle has been made and not yet released.
func (l Lamp) Valid() bool { return seal.Open(l).Valid() }

// String gives the kind and name, as in `lamp "torch"`. It is safe on any handle and goroutine.
func (l Lamp) String() string { return seal.Open(l).Describe("lamp") }

// LogValue makes package slog log the text of String.
func (l Lamp) LogValue() slog.Value { return slog.StringValue(l.String()) }

// Release invalidates the handle, and puts the light out. Releasing a zero or stale Lamp does nothing.
func (l Lamp) Release() { seal.Open(l).Release() }
