package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
)

// The focus is rounded to this many steps a cell, so that most frames have nothing to plan.
const focusSteps = 8

// content is what a layer and a terrain do differently. The tasks it is given are its own.
type content interface {
	newTask() cells.Task
	// prepare readies a task for a worker.
	prepare(cells.Task)
	// furnish writes the data that a new arena holds besides its cells.
	furnish() error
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

	// These exist from the start to a Clear, and again from the next Update.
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
		err = s.content.furnish()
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

func (s *streamer) evicted(slot int, from cells.Place) {
	if from == cells.Kept {
		s.stage.Scene.Chunks.Drop(s.chunks[slot])
	}
	s.stats.Evictions++
	s.redraw = true
}

// point is a position of the game's, in cells.
func (s *streamer) point(p mgl32.Vec3) cells.Point {
	origin := &s.stage.Scene.Origin
	return cells.Point{X: (float64(p[0]) + origin[0]) / s.cellSize, Z: (float64(p[2]) + origin[2]) / s.cellSize}
}

var errInspecting = errors.New("it cannot be updated or inspected from within Inspect")

func (s *streamer) update(at mgl32.Vec3) error {
	focus := s.point(at)
	switch {
	case s.inspecting:
		return s.named(errInspecting)
	case !(math.Abs(focus.X) < cells.MaxCoordinate && math.Abs(focus.Z) < cells.MaxCoordinate):
		return s.named(fmt.Errorf("the focus %v is not within %d cells of the origin", at, cells.MaxCoordinate))
	}
	s.stage.Enter()
	defer s.stage.Leave()
	if s.workers == nil {
		if err := s.start(); err != nil {
			return s.named(err)
		}
	}
	focus = cells.Point{X: math.Round(focus.X*focusSteps) / focusSteps, Z: math.Round(focus.Z*focusSteps) / focusSteps}
	s.replan = s.replan || !s.focused || focus != s.focus
	s.focus, s.focused = focus, true
	s.plan()
	defer s.publish()

	var failures error
	s.workers.Gather()
	// Each cell displaces only those that are wanted less, so none overwrites what this loop copied.
	var spent int64
	uploadedBefore := s.stats.UploadedBytes
	for job := s.workers.Best(s.schedule); job != nil; job = s.workers.Best(s.schedule) {
		bytes := s.cost(job)
		if spent > 0 && spent+bytes > s.budgetBytes {
			break
		}
		fillErr, err := s.take(job, s.stats.UploadedBytes == uploadedBefore)
		if failures = errors.Join(failures, fillErr, err); err != nil {
			return failures
		}
		spent += bytes
	}
	s.dispatch()
	return failures
}

func (s *streamer) wait(ctx context.Context) error {
	if s.inspecting {
		return s.named(errInspecting)
	}
	if !s.focused {
		return nil
	}
	s.stage.Enter()
	defer s.stage.Leave()
	s.plan()
	defer s.publish()

	// Taking cells in the order that they began makes the outcome the same on every run.
	var failures error
	for {
		s.dispatch()
		job, err := s.workers.Oldest(ctx)
		if job == nil {
			return failures
		}
		if err != nil {
			return errors.Join(failures, s.named(fmt.Errorf("waiting for %v: %w", publicCell(job.Cell), err)))
		}
		fillErr, err := s.take(job, true)
		// A Fill that fails for one cell usually fails for hundreds, and Stats counts them.
		if failures = cmp.Or(failures, fillErr); err != nil {
			return errors.Join(failures, err)
		}
	}
}

func (s *streamer) plan() {
	if s.replan {
		var wanted []cells.Cell
		wanted, s.beyond = s.content.plan(s.focus, s.radius/s.cellSize)
		s.schedule.Want(s.focus, wanted)
		s.replan, s.redraw = false, true
	}
}

func (s *streamer) dispatch() {
	for task := s.workers.Idle(); task != nil; task = s.workers.Idle() {
		slot, ok := s.schedule.Next()
		if !ok {
			return
		}
		s.content.prepare(task)
		s.workers.Start(slot, s.schedule.Entry(slot).Cell)
		s.stats.Fills++
	}
}

// cost is the most that taking a finished job can upload.
func (s *streamer) cost(job *cells.Job) (bytes int64) {
	if job.Err == nil && s.schedule.Rank(job.Slot) >= 0 {
		_, bytes = s.content.measure(job.Task)
	}
	return bytes
}

// take ends a finished job. It returns the game's error separately from the
// renderer's; after the renderer's, the cell will be filled again. If order is
// set, its copies wait for those recorded before.
func (s *streamer) take(job *cells.Job, order bool) (fillErr, err error) {
	defer s.workers.Recycle(job)
	if job.Err != nil {
		s.schedule.Fail(job.Slot)
		return s.named(fmt.Errorf("%v: %w", publicCell(job.Cell), job.Err)), nil
	}
	pages, bytes := s.content.measure(job.Task)
	place := s.schedule.Place(job.Slot, pages)
	if place == cells.Nowhere {
		return nil, nil
	}
	if order && bytes > 0 {
		err = s.stage.Device.Uploader.OrderCopies()
	}
	if err == nil {
		err = s.content.store(job.Slot, job.Task)
	}
	if err == nil && place == cells.Kept {
		s.makeChunkRoom(job.Slot)
		s.chunks[job.Slot], err = s.stage.Scene.Chunks.CreatePart(s.table.Table, s.slot, "")
	}
	if err != nil {
		s.schedule.Unplace(job.Slot)
		return nil, s.named(fmt.Errorf("keeping %v: %w", publicCell(job.Cell), err))
	}
	s.stats.UploadedBytes += bytes
	s.redraw = true
	return nil, nil
}

// makeChunkRoom frees a record for a slot if the renderer's pool of chunks is full. A cached cell goes
// first, of this streamer or else of any other, and then a cell of this one that is wanted less.
func (s *streamer) makeChunkRoom(slot int) {
	if !s.stage.Scene.Chunks.Full() || s.EvictCached() {
		return
	}
	for _, table := range [...]*table.Of[scene.Layer]{&s.stage.Scene.Layers, &s.stage.Scene.Terrains} {
		for i := range table.Items {
			if source := table.Items[i].Source; source != nil && source.EvictCached() {
				return
			}
		}
	}
	s.schedule.EvictAfter(s.schedule.Rank(slot))
}

// EvictCached is called by any streamer of the stage that needs a chunk's record.
func (s *streamer) EvictCached() bool {
	return s.schedule != nil && !s.inspecting && s.schedule.EvictCached()
}

// publish updates the layer's record, so that the passes see what changed.
func (s *streamer) publish() {
	if s.redraw {
		record := s.record()
		s.stats.Drawn, s.stats.Instances = 0, 0
		record.Patches, s.redraw = s.content.draw(record.Patches[:0]), false
	}
}

// invalidate marks the cells that touch an area to be filled again. It takes
// how far a cell's fill reads past its edges, as a share of its side.
func (s *streamer) invalidate(area Area, margin float64) {
	if s.schedule == nil {
		return
	}
	a, b := s.point(area.Min), s.point(area.Max)
	s.schedule.Invalidate(cells.Rect{
		Min: cells.Point{X: min(a.X, b.X), Z: min(a.Z, b.Z)}, Max: cells.Point{X: max(a.X, b.X), Z: max(a.Z, b.Z)},
	}, margin)
}

func (s *streamer) setRadius(metres float32) {
	if !(metres > 0) {
		metres = 0
	}
	radius := float64(min(metres, maxMetres))
	s.radius, s.replan = radius, s.replan || radius != s.radius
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

// sourceOf returns the streamer behind a live handle, or nil.
func sourceOf(h ledger.Handle, terrain bool) scene.Source {
	if !h.Valid() {
		return nil
	}
	s, err := stage.Of(h)
	if err != nil {
		return nil
	}
	table := &s.Scene.Layers
	if terrain {
		table = &s.Scene.Terrains
	}
	if slot, ok := table.SlotOf(h); ok {
		return table.Items[slot].Source
	}
	return nil
}

// staleError explains a handle that sourceOf refused.
func staleError(h ledger.Handle) error {
	return fmt.Errorf("stream: %w", cmp.Or(h.Err(), ledger.ErrStale))
}
