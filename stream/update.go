package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/table"
)

// The focus is rounded to this many steps a cell, so that most frames have nothing to plan.
const focusSteps = 8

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
