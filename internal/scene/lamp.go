package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/lampshadow"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

// A Light is a point, spot or directional light.
type Light struct {
	Kind                       asset.LightKind
	Position, Direction, Light mgl32.Vec3
	Range                      float32 // 0 for as far as it can be seen
	InnerRadians, OuterRadians float32
	Mask                       uint32
}

// A Lamp is a light that casts shadows, with what the atlas holds of them. A free one is zero.
type Lamp struct {
	Light   Light // not yet exposed
	Radius  float32
	Carrier ledger.Handle
	Hidden  bool

	Shape lampshadow.Shape
	Share lampshadow.Share
	Faces [lampshadow.MostFaces]Face

	// Extent stands in for the range of a lamp that has none. It is how far the light reached when it was last set much brighter or moved.
	Extent float32
	Reach  float32   // in the frame being planned
	Viewer table.Ref // the view of that frame in which it is largest
	Number table.Ref // among the lights of the view being planned
}

// A Face says what a tile of the atlas was drawn from.
type Face struct {
	Valid   float32 // The tile is right up to this distance from the lamp.
	Follows Follows
	Planned uint64 // the last frame that set out to draw it

	Eye, Wind  mgl32.Vec3
	Seconds    float64
	Generation uint64 // of the pipelines
}

// Lit reports whether the slot holds a lamp that is not hidden.
func (l *Lamp) Lit() bool { return l.Shape.Faces > 0 && !l.Hidden }

// Outdate has all of the lamp's faces drawn again.
func (l *Lamp) Outdate() { l.Faces = [lampshadow.MostFaces]Face{} }

// Lamps is the table of lamps. The atlas and the record of casters exist only while a lamp does.
type Lamps struct {
	table.Of[Lamp]
	Atlas gpu.Image

	side    int
	count   int
	charge  sharedCharge[Lamp] // of the atlas
	casters casters
}

const defaultAtlasSide, leastAtlasSide = 4096, 256

func (s *Scene) openLamps(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) error {
	lamps := &s.Lamps
	return lamps.Open(l, ledger.Lamp, sizes[ledger.Lamp], s.freeLamp, func(slot uint32, hidden bool) { lamps.Items[slot].Hidden = hidden })
}

// SetLampAtlasSide sets the side of the atlas, before any lamp is made. It is rounded down to a power of two that the device allows.
func (s *Scene) SetLampAtlasSide(side int) { s.Lamps.side = max(side, 0) }

// NewLamp makes a lamp, and the atlas with the first.
func (s *Scene) NewLamp(scope ledger.Handle, name string, light Light, radius float32, carrier ledger.Handle) (ledger.Handle, error) {
	l := &s.Lamps
	h, slot, err := l.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	l.count++
	l.Items[slot] = Lamp{Radius: radius, Hidden: l.Hidden(slot)}
	if err = errors.Join(s.SetLamp(slot, light), s.SetCarrier(slot, carrier)); err == nil && l.Atlas.Handle == 0 {
		if err = s.makeAtlas(slot); err != nil {
			err = fmt.Errorf("the atlas of shadows: %w", err)
		}
	}
	return table.Keep(h, err)
}

func (s *Scene) makeAtlas(slot uint32) (err error) {
	l, d := &s.Lamps, s.Resources.Device
	side := min(max(cmp.Or(l.side, defaultAtlasSide), leastAtlasSide), int(d.Caps.Limits.MaxImageDimension2D))
	side = 1 << (bits.Len(uint(side)) - 1)
	shape := gpu.ImageShape{
		Format: d.Caps.DepthFormat, Width: side, Height: side, Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
		ViewType: vk.ImageViewType2dArray, // As an array it shares the fallback of the sun's map.
	}.WithDefaults()
	if err := s.Resources.AffordImages(l.Table, slot, 0, shape); err != nil {
		return err
	}
	if l.Atlas, err = d.NewImage(shape, meter.Lighting, "lamp shadows"); err != nil {
		return err
	}
	return l.charge.assign(&l.Of, slot, 0, l.Atlas.Bytes())
}

// chargeAtlas offers the atlas to each lamp, while none is charged for it.
func (l *Lamps) chargeAtlas() {
	for slot := uint32(0); !l.charge.assigned() && int(slot) < len(l.Items); slot++ {
		if l.Items[slot].Shape.Faces > 0 {
			l.charge.offer(&l.Of, slot, 0, l.Atlas.Bytes())
		}
	}
}

func (s *Scene) freeLamp(lamp *Lamp) {
	l := &s.Lamps
	l.charge.forget(lamp)
	if l.count--; l.count == 0 {
		s.Resources.Device.RetireImage(&l.Atlas)
		s.forgetCasters()
	}
}

// SetLamp changes a lamp's light, whose values are finite. Its shadow is kept unless it would differ.
func (s *Scene) SetLamp(slot uint32, light Light) error {
	if light.Kind == asset.Directional && light.Range == 0 {
		return errors.New("a directional lamp needs a Range, within which it casts shadows")
	}
	lamp := &s.Lamps.Items[slot]
	shape := lampshadow.NewShape(light.Kind, light.Position, light.Direction, light.OuterRadians, s.nearPlane(lamp.Radius, light.Range), light.Range)
	if shape != lamp.Shape || light.Mask != lamp.Light.Mask {
		lamp.Shape, lamp.Extent = shape, 0
		lamp.Outdate()
	}
	lamp.Light = light
	return nil
}

// nearPlane returns the distance at which a lamp's shadow starts: its radius, or else as near as the precision of depth allows.
func (s *Scene) nearPlane(radius, reach float32) float32 {
	switch {
	case radius > 0:
		return radius
	case s.Resources.Device.Caps.DepthFormat == vk.FormatD16Unorm:
		return cmp.Or(reach/256, 0.1)
	case reach > 0:
		return min(reach/256, 0.01)
	}
	return 0.01
}

// SetCarrier leaves an actor, and all that is attached to it, out of a lamp's shadow. The zero handle leaves out none.
func (s *Scene) SetCarrier(slot uint32, carrier ledger.Handle) error {
	if _, err := table.RefOf(s.Actors.Table, carrier); err != nil {
		return fmt.Errorf("its carrier: %w", err)
	}
	if lamp := &s.Lamps.Items[slot]; lamp.Carrier != carrier {
		lamp.Carrier = carrier
		lamp.Outdate()
	}
	return nil
}

// Carried reports whether an actor is a lamp's carrier, or is attached to it.
func (s *Scene) Carried(lamp *Lamp, actor uint32) bool {
	if lamp.Carrier == (ledger.Handle{}) {
		return false
	}
	carrier, ok := s.Actors.SlotOf(lamp.Carrier)
	return ok && s.Actors.carries(carrier, actor)
}

func (s *Scene) trimLamps() { s.Lamps.casters, s.Actors.casters = casters{}, nil }

func (s *Scene) shiftLamps(by mgl32.Vec3) {
	for i := range s.Lamps.Items {
		if lamp := &s.Lamps.Items[i]; lamp.Shape.Faces > 0 {
			lamp.Light.Position = lamp.Light.Position.Sub(by)
			lamp.Shape.Position = lamp.Light.Position
		}
	}
	s.forgetCasters()
}
