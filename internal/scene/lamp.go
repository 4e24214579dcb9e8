package scene

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/table"
)

// Lamps is the table of Lamps.
type Lamps struct {
	Lamps table.Of[struct{}]
}

func (s *Scene) openLamps(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) error {
	return errors.Join(
		s.Lamps.Lamps.Open(l, ledger.Lamp, sizes[ledger.Lamp], func(*struct{}) {}, nil),
	)
}

func (s *Scene) closeLamps(*gpu.Device) { s.Lamps = Lamps{} }

func (s *Scene) trimLamps() {}

func (s *Scene) shiftLamps(mgl32.Vec3) {}
