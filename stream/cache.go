package stream

import (
	"github.com/plateau/plateau/internal/arena"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
)

// DropCache implements scene.Cache. It evicts the cached cells, and moves the rest to an arena with
// room for MaxInstances and the ends of their pages. The layer keeps that size until it is cleared.
func (s *scatter) DropCache() (bool, error) {
	if s.schedule == nil || s.inspecting || s.droppedPages > 0 {
		return false, nil
	}
	var wanted int
	for _, slot := range s.schedule.Wanted() {
		if e := s.schedule.Entry(slot); e.Place == cells.Kept {
			wanted += e.Chain.Pages()
		}
	}
	pages := max((5*s.limits.Pages+7)/8, wanted)
	if pages == s.limits.Pages {
		return false, nil
	}
	d, record := s.stage.Device, s.record()
	size := uint64(pages+s.limits.ScratchPages) * s.pageBytes
	buffer, err := d.NewBuffer(gpu.Local, size, meter.ChunkArenas)
	if gpu.IsShortage(err) {
		return false, nil
	}
	defer d.Retire(&buffer)
	if err == nil {
		err = d.Uploader.OrderCopies()
	}
	if err != nil {
		return false, s.named(err)
	}
	s.arenaBytes = size
	placements := record.Placements
	s.countPickable(s.keepForRays(s.pickable))
	copyPages := func(to, from, count int) {
		if s.pickable {
			copy(record.Placements[to*s.pageRows:], placements[from*s.pageRows:][:count*s.pageRows])
		}
		d.Uploader.Encoder().CopyBuffer(buffer.Span(uint64(to)*s.pageBytes, 0), record.Instances.Span(uint64(from)*s.pageBytes, uint64(count)*s.pageBytes))
	}
	copyPages(pages, s.limits.Pages, s.limits.ScratchPages)
	s.schedule.Shrink(pages, func(old *arena.Arena, rest arena.Chain, to int) {
		for rest.Pages() > 0 {
			from, count := old.Next(&rest)
			copyPages(to, from, count)
			to += count
		}
	})
	d.NameBuffer(&buffer, s.table.Name(s.slot))
	record.Instances, buffer = buffer, record.Instances
	s.droppedPages, s.limits.Pages, s.redraw = s.limits.Pages-pages, pages, true
	s.publish()
	return true, s.table.Charge(s.slot, int64(size))
}
