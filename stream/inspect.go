package stream

import (
	"errors"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

var errClearedWithin = errors.New("it was cleared or released from within Inspect")

func (s *scatter) inspect(visit func(Cell, []Instance)) error {
	if s.inspecting {
		return errInspecting
	}
	if s.schedule == nil {
		return nil
	}
	if s.inspected == nil {
		s.inspected = make([]Instance, s.cellRows)
	}
	s.inspecting = true
	defer func() { s.inspecting = false }()
	s.stage.Enter()
	defer s.stage.Leave()

	device := s.stage.Device
	copied, err := device.NewBuffer(gpu.ToHost, s.arenaBytes, meter.Staging)
	if err != nil {
		return err
	}
	defer device.Retire(&copied)
	if err := device.OrderCopies(); err != nil {
		return err
	}
	device.Copy(&copied, 0, &s.record().Instances, 0, s.arenaBytes)
	device.Barrier(gpu.Copies, gpu.HostReads)
	if err := device.Download(&copied); err != nil {
		return err
	}

	rows := vk.Slice[stage.Row](copied.Bytes())
	for slot := range s.limits.Slots() {
		if e := s.schedule.Entry(slot); e.Place != cells.Nowhere {
			if visit(publicCell(e.Held), s.decode(slot, rows)); s.schedule == nil {
				return errClearedWithin
			}
		}
	}
	return nil
}

// decode reads a cell's instances from a copy of the buffer.
func (s *scatter) decode(slot int, rows []stage.Row) []Instance {
	n, place := 0, s.rowsOf(slot)
	for model, p := range s.partsOf(slot) {
		for range p.count {
			row, _ := place.next(1)
			s.inspected[n].decode(&rows[row], model)
			n++
		}
	}
	return s.inspected[:n:n]
}
