package stream

import (
	"errors"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/vk"
)

// The arena is read back through a window that fits in a pooled block of host memory. One as large
// as the arena would need a block of its own at every call.
const windowRows = 2 << 20 / scene.RowBytes

var (
	errInspecting    = errors.New("it cannot be updated or inspected from within Inspect")
	errClearedWithin = errors.New("it was cleared or released from within Inspect")
)

func (s *scatter) inspect(visit func(Cell, []Instance)) error {
	if s.inspecting {
		return errInspecting
	}
	if s.schedule == nil {
		return nil
	}
	if s.inspected == nil {
		s.inspected, s.fetched = make([]Instance, s.cellRows), make([]int, 0, s.limits.Slots())
	}
	s.inspecting = true
	defer func() { s.inspecting = false }()
	s.stage.Enter()
	defer s.stage.Leave()

	window, err := s.newBuffer(gpu.ToHost, uint64(max(windowRows, s.cellRows))*scene.RowBytes, meter.Staging)
	if err != nil {
		return err
	}
	defer s.stage.Device.Retire(&window)
	for next := 0; next < s.limits.Slots(); {
		if next, err = s.fetch(&window, next); err != nil {
			return err
		}
		rows := vk.Slice[scene.Row](window.Bytes())
		for _, slot := range s.fetched {
			instances := s.decode(slot, rows)
			if visit(publicCell(s.schedule.Entry(slot).Held), instances); s.schedule == nil {
				return errClearedWithin
			}
			rows = rows[len(instances):]
		}
	}
	return nil
}

// fetch copies cells into the window end to end, from a slot on, and lists them in s.fetched.
// It returns the first slot that did not fit.
func (s *scatter) fetch(window *gpu.Buffer, slot int) (next int, err error) {
	device := s.stage.Device
	if err := device.Uploader.OrderCopies(); err != nil {
		return 0, err
	}
	s.fetched = s.fetched[:0]
	for at := uint64(0); slot < s.limits.Slots(); slot++ {
		if s.schedule.Entry(slot).Place == cells.Nowhere {
			continue
		}
		var left uint32
		for _, p := range s.partsOf(slot) {
			left += p.count
		}
		if at+uint64(left)*scene.RowBytes > window.Size {
			break
		}
		for place := s.rowsOf(slot); left > 0; {
			first, count := place.next(left)
			device.Uploader.Encoder().CopyBuffer(window.Span(at, 0), s.record().Instances.Span(uint64(first)*scene.RowBytes, uint64(count)*scene.RowBytes))
			at, left = at+uint64(count)*scene.RowBytes, left-count
		}
		s.fetched = append(s.fetched, slot)
	}
	return slot, device.Uploader.Download(window)
}

// decode reads a cell's instances from the start of rows.
func (s *scatter) decode(slot int, rows []scene.Row) []Instance {
	n := 0
	for model, p := range s.partsOf(slot) {
		for range p.count {
			s.inspected[n].decode(&rows[n], model)
			n++
		}
	}
	return s.inspected[:n:n]
}
