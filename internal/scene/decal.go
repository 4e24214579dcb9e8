package scene

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/table"
)

// Decals is the table of Decals.
type Decals struct {
	Decals table.Of[struct{}]
}

func (s *Scene) openDecals(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) error {
	return errors.Join(
		s.Decals.Decals.Open(l, ledger.Decal, sizes[ledger.Decal], func(*struct{}) {}, nil),
	)
}

func (s *Scene) closeDecals(*gpu.Device) { s.Decals = Decals{} }

func (s *Scene) trimDecals() {}

func (s *Scene) shiftDecals(mgl32.Vec3) {}
