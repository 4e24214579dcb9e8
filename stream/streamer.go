package stream

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
)

// content is what a layer and a terrain do differently. Each is given only the tasks that its own newTask made.
type content interface {
	newTask() cells.Task
	// prepare readies a task for a worker.
	prepare(cells.Task)
	// writeShared writes the data that all cells share into a new arena.
	writeShared() error
	// keepForRays makes or drops the host's copy of what the cells hold, and returns its size.
	keepForRays(keep bool) (bytes int64)
	// plan lists the wanted cells and counts those that it had to leave out. Radius is in cells.
	plan(focus cells.Point, radius float64) (wanted []cells.Cell, beyond int)
	// measure says what a finished task needs.
	measure(cells.Task) (pages int, bytes int64)
	// store copies a finished task to the pages of a slot.
	store(slot int, task cells.Task) error
	// draw appends the patches of the cells in view, and counts those in the streamer's stats.
	draw([]scene.Patch) []scene.Patch
	// dropHolds drops the references to the models and materials.
	dropHolds()
}

// A streamer keeps the cells around a focus on the device, for a layer or a terrain.
type streamer struct {
	stage   *stage.Stage
	table   *table.Of[scene.Layer]
	slot    uint32
	title   string // its kind and name, for errors
	content content

	cellSize, radius float64 // metres
	limits           cells.Limits
	workerCount      int
	arenaBytes       uint64
	pageBytes        uint64
	budgetBytes      int64
	pickable         bool
	pickableBytes    int64

	// Clear drops these, and the next Update makes them again.
	schedule *cells.Schedule
	workers  *cells.Workers
	chunks   []uint32 // the record of each kept cell, by slot of the schedule

	reservedChunks int // in the pool of chunk records
	droppedPages   int // that the arena has given up, for lack of device memory

	focus          cells.Point
	focused        bool
	replan, redraw bool
	inspecting     bool
	beyond         int // cells that the plan left out
	stats          Stats
}

// settings are the parts of a configuration that layers and terrains share.
type settings struct {
	name             string
	cellSize, radius float32
	workers          int
	budgetBytes      int64
	mask             uint32
	noShadows        bool
}

// open makes the record and the arena. The caller has set the limits and sizes, and holds what the
// content refers to; if open fails, those are let go.
func (s *streamer) open(scope ledger.Handle, set settings, source scene.Source, maxPatches int) (ledger.Handle, error) {
	s.cellSize, s.radius = float64(set.cellSize), float64(set.radius)
	s.budgetBytes = cmp.Or(set.budgetBytes, defaultBudgetBytes)
	// With at least two workers, one slow cell does not hold up all the others.
	s.workerCount = cmp.Or(set.workers, min(max(runtime.GOMAXPROCS(0)/2, 2), 4))
	s.limits.Fills = max(minFills, 2*s.workerCount)

	handle, slot, err := s.table.Create(scope, set.name)
	if err != nil {
		s.content.dropHolds()
		return ledger.Handle{}, s.named(err)
	}
	s.slot = slot
	*s.record() = scene.Layer{Source: source, Mask: cmp.Or(set.mask, 1), Hidden: s.table.Hidden(slot), NoShadows: set.noShadows}
	if err := s.start(); err != nil {
		handle.Release()
		return ledger.Handle{}, s.named(err)
	}
	s.record().Patches = make([]scene.Patch, 0, maxPatches)
	return handle, nil
}

// record returns the layer as the passes see it. The pointer is invalid once
// the pool grows.
func (s *streamer) record() *scene.Layer { return &s.table.Items[s.slot] }

func (s *streamer) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("stream: %s: %w", s.title, err)
}

// start takes all the memory that streaming will ever need, so that none depends on how the workers
// happen to be scheduled.
func (s *streamer) start() (err error) {
	if err := s.table.Charge(s.slot, int64(s.arenaBytes)); err != nil {
		return err
	}
	if err := s.stage.Scene.Chunks.Reserve(s.limits.Chunks); err != nil {
		s.stop()
		return err
	}
	s.reservedChunks = s.limits.Chunks
	if s.record().Instances, err = s.newBuffer(gpu.Local, s.arenaBytes, meter.ChunkArenas); err == nil {
		s.stage.Device.NameBuffer(&s.record().Instances, s.table.Name(s.slot))
		err = s.content.writeShared()
	}
	if err != nil {
		s.stop()
		return err
	}
	tasks := make([]cells.Task, s.limits.Fills)
	for i := range tasks {
		tasks[i] = s.content.newTask()
	}
	s.schedule, s.workers = cells.NewSchedule(s.limits, s.evicted), cells.NewWorkers(s.workerCount, tasks)
	s.chunks = make([]uint32, s.limits.Slots())
	s.countPickable(s.content.keepForRays(s.pickable))
	return nil
}

func (s *streamer) countPickable(bytes int64) {
	s.stage.Device.CountPickable(bytes - s.pickableBytes)
	s.pickableBytes = bytes
}

// newBuffer makes a buffer, and reclaims memory for it if it must.
func (s *streamer) newBuffer(place gpu.Place, bytes uint64, holder meter.Holder) (buffer gpu.Buffer, err error) {
	err = s.stage.Try(func() (err error) {
		buffer, err = s.stage.Device.NewBuffer(place, bytes, holder)
		return err
	})
	return buffer, err
}

// stop undoes start, or any part of it.
func (s *streamer) stop() {
	if s.workers != nil {
		s.stage.Scene.Fills.Stop(s.workers)
		for slot, chunk := range s.chunks {
			if s.schedule.Entry(slot).Place == cells.Kept {
				s.stage.Scene.Chunks.Drop(chunk)
			}
		}
	}
	s.stage.Scene.Chunks.Unreserve(s.reservedChunks)
	s.limits.Pages, s.arenaBytes = s.limits.Pages+s.droppedPages, s.arenaBytes+uint64(s.droppedPages)*s.pageBytes
	s.reservedChunks, s.droppedPages = 0, 0
	record := s.record()
	record.Patches = record.Patches[:0]
	s.countPickable(s.content.keepForRays(false))
	s.stage.Device.Retire(&record.Instances)
	_ = s.table.Charge(s.slot, 0) // only growth can be refused
	s.schedule, s.workers, s.chunks, s.focused = nil, nil, nil, false
	s.beyond, s.stats.Drawn, s.stats.Instances = 0, 0, 0
}

// Free is called by the scene when the record's last reference goes.
func (s *streamer) Free() {
	s.stop()
	s.content.dropHolds()
}

func (s *streamer) clear() {
	s.stage.Enter()
	defer s.stage.Leave()
	s.stop()
}

func (s *streamer) readStats() Stats {
	stats := s.stats
	if s.schedule == nil {
		return stats
	}
	c := s.schedule.Counts()
	stats.Chunks, stats.Cached, stats.Scratch = c.Kept, c.Cached, c.Scratch
	stats.Pending, stats.Dropped, stats.Failed = c.Pending, c.Dropped+s.beyond, c.Failed
	stats.ArenaBytes = int64(s.arenaBytes)
	for place := range cells.Nowhere {
		pages := s.schedule.Arena(place)
		stats.UsedBytes += int64(pages.Pages()-pages.FreePages()) * int64(s.pageBytes)
	}
	return stats
}
