package scene

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/table"
)

// Probes is the table of Probes.
type Probes struct {
	ProbeVolumes     table.Of[struct{}]
	ReflectionProbes table.Of[struct{}]
}

func (s *Scene) openProbes(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) error {
	return errors.Join(
		s.Probes.ProbeVolumes.Open(l, ledger.ProbeVolume, sizes[ledger.ProbeVolume], func(*struct{}) {}, nil),
		s.Probes.ReflectionProbes.Open(l, ledger.ReflectionProbe, sizes[ledger.ReflectionProbe], func(*struct{}) {}, nil),
	)
}

func (s *Scene) closeProbes(*gpu.Device) { s.Probes = Probes{} }

func (s *Scene) trimProbes() {}

func (s *Scene) shiftProbes(mgl32.Vec3) {}
