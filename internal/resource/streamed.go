package resource

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/residency"
	"github.com/plateau/plateau/internal/texfile"
)

const (
	// A texture that could not grow is tried again after so many frames, and at each Settle.
	framesAfterBadRead, framesAfterNoMemory = 600, 30
	// After so many refusals of memory, the wait grows no longer, and the texture no longer counts as pending.
	mostRefusals = 4
	// shrinksPerFrame spreads the work of a plan that takes mips from many textures.
	shrinksPerFrame = 2
)

// A stream is what a streamed texture has besides its image, which holds its mips from Resident down.
type stream struct {
	residency.Texture
	source *texfile.Source
	srgb   bool
	pinned bool
	index  int // in the list of streams

	whole                   gpu.ImageShape
	imageBytes, cutoutBytes [residency.MaxLevels]int64 // with each level as the largest
	cutouts                 int                        // that Bytes counts

	load       *mipLoad
	retryAt    uint64 // the frame until which it is left as it is
	refusals   int    // of memory, since it last grew
	unreadable bool   // Its last read failed.
}

// streams are a store's streamed textures. While there are none, they cost nothing.
type streams struct {
	list     []*residency.Texture
	steps    int // of all of them
	loads    []*mipLoad
	planner  residency.Planner
	forecast forecast
	frame    uint64

	wantsRoom bool // Memory was refused although the budget had room, so blocks must have holes.
	// unusableBytes of the device's room proved not to be there. Plans leave them out until a frame, so that the most wanted mips get what is.
	unusableBytes int64
	unusableUntil uint64

	modelsPinned  bool // Some may be.
	uploadedBytes int64
	failures      []error
}

// A forecast holds a plan to the budgets of scopes.
type forecast struct {
	ledger.Forecast
	textures *ledger.Table
}

// Admit implements residency.Owner.
func (f *forecast) Admit(slot uint32, bytes int64) bool { return f.Add(f.textures, slot, bytes) }

// Streaming reports whether any texture is streamed.
func (s *Store) Streaming() bool { return len(s.streams.list) > 0 }

// FullSize is the size of the texture's largest mip, on the device or not.
func (t *Texture) FullSize() image.Point {
	if t.stream != nil {
		return t.stream.whole.Bounds(0).Size()
	}
	return t.Bounds(0).Size()
}

func (st *stream) shape(level int) gpu.ImageShape {
	shape, size := st.whole, st.whole.Bounds(level).Size()
	shape.Width, shape.Height, shape.Levels = size.X, size.Y, shape.Levels-level
	return shape
}

// startStreaming makes a texture that has its tail a streamed one.
func (s *Store) startStreaming(t *Texture, source *texfile.Source, srgb bool) (err error) {
	st := &stream{source: source, srgb: srgb, whole: t.ImageShape, index: len(s.streams.list)}
	st.whole.Width, st.whole.Height, st.whole.Levels = source.Width, source.Height, t.Levels+source.Tail
	if st.whole.Levels > residency.MaxLevels {
		return fmt.Errorf("a size of %d×%d is too large to stream", source.Width, source.Height)
	}
	st.ID, st.Tail, st.Resident, st.Held = t.self.Slot(), source.Tail, source.Tail, source.Tail
	for level := 0; level <= st.Tail && err == nil; level++ {
		st.imageBytes[level], err = s.Device.ImageBytes(st.shape(level))
		if source.Stored == 1 && err == nil { // Only such a texture gets cut-out mips.
			st.cutoutBytes[level], err = s.Device.ImageBytes(t.cutoutShapeFor(st.shape(level)))
		}
	}
	if err != nil {
		return err
	}
	all := &s.streams
	st.Bytes, t.stream = st.imageBytes, st
	all.list, all.steps = append(all.list, &st.Texture), all.steps+st.Tail
	all.planner.Reserve(len(all.list), all.steps)
	return nil
}

func (s *Store) stopStreaming(st *stream) {
	all := &s.streams
	s.abandonLoad(st)
	last := all.list[len(all.list)-1]
	all.list[st.index], s.streamOf(last).index = last, st.index
	all.list, all.steps = slices.Delete(all.list, len(all.list)-1, len(all.list)), all.steps-st.Tail
	clear(all.planner.Missing)
	if all.planner.Missing = all.planner.Missing[:0]; len(all.list) == 0 {
		s.trimStreams()
	}
}

func (s *Store) trimStreams() {
	all := &s.streams
	all.list, all.planner, all.forecast = append([]*residency.Texture(nil), all.list...), residency.Planner{}, forecast{}
	all.planner.Reserve(len(all.list), all.steps)
}

func (s *Store) streamOf(t *residency.Texture) *stream { return s.Textures.Items[t.ID].stream }

// preparePlan brings what a plan reads up to date. It returns the budget, and the bytes that streaming has now.
func (s *Store) preparePlan() (budget residency.Budget, bytes int64) {
	all := &s.streams
	all.forecast.textures = s.Textures.Table
	all.forecast.Reset(s.Textures.Table)
	for _, each := range all.list {
		t := &s.Textures.Items[each.ID]
		st, own := t.stream, t.mipBytes()
		if st.cutouts != len(t.cutouts) {
			st.cutouts = len(t.cutouts)
			for level := range st.Bytes {
				st.Bytes[level] = st.imageBytes[level] + int64(st.cutouts)*st.cutoutBytes[level]
			}
		}
		st.Blocked, st.Held = all.frame < st.retryAt, st.Resident
		if bytes += own; st.load != nil {
			st.Held, bytes = st.load.level, bytes+st.load.image.Bytes()
		}
		if own != st.Bytes[st.Tail] {
			all.forecast.Admit(st.ID, min(st.Bytes[st.Tail]-own, 0))
		}
		// A decal's tile is drawn from the texture, at any time.
		st.Needs[residency.Pinned] = residency.Need{Whole: st.pinned || t.Tiles != [tileUses]Tile{}}
	}
	s.needPinnedModels()
	room := bytes + s.Device.Room()
	if all.frame < all.unusableUntil {
		room -= all.unusableBytes
	}
	return residency.Budget{Bytes: min(s.config.TextureBudgetBytes, room), GrowBytes: min(s.config.TextureBudgetBytes, room-max(room/16, 0))}, bytes
}

// stream does a frame's share of streaming.
func (s *Store) stream() error {
	all := &s.streams
	if len(all.list)+len(all.loads) == 0 {
		return nil
	}
	// Until then, the old images of textures that have moved would count as taken room.
	if err := s.followMoves(); err != nil {
		return err
	}
	all.frame++
	budget, _ := s.preparePlan()
	all.planner.Plan(all.list, budget, &all.forecast, all.frame)
	shrunk, err := s.shrinkAll(shrinksPerFrame)
	if err == nil && shrunk < shrinksPerFrame { // Nothing grows until its room is free.
		err = s.advanceLoads(s.config.UploadBytesPerFrame / streamedShare)
	}
	s.startLoads()
	return err
}

// settleStreams gives every streamed texture the mips that the last needs call for, and no others.
func (s *Store) settleStreams() error {
	all := &s.streams
	if len(all.list)+len(all.loads) == 0 {
		return nil
	}
	if err := s.finishUploads(s.uploads.issued()); err != nil {
		return err
	}
	for _, t := range all.list {
		st := s.streamOf(t)
		st.retryAt, st.refusals = 0, 0
	}
	all.unusableUntil = 0
	// A texture that finds no memory is tried again once the holes in blocks have been closed.
	for tries := 1; ; tries++ {
		all.wantsRoom = false
		if err := s.followSettledPlan(); err != nil || !all.wantsRoom {
			return err
		}
		if tries == mostRefusals {
			break
		}
		if err := s.closeHoles(); err != nil {
			return err
		}
		for _, t := range all.list {
			if st := s.streamOf(t); !st.unreadable {
				st.retryAt = 0
			}
		}
	}
	// A texture that the last try refused has settled too, even if the earlier tries never came to it.
	for _, t := range all.list {
		if st := s.streamOf(t); all.frame < st.retryAt {
			st.refusals = mostRefusals
		}
	}
	return nil
}

// closeHoles compacts as far as it can, with the headroom of the cap to move into.
func (s *Store) closeHoles() error {
	defer s.Device.KeepHeadroom(s.Device.KeepsHeadroom())
	s.Device.KeepHeadroom(false)
	return s.Compact(gpu.Tight)
}

func (s *Store) followSettledPlan() error {
	all := &s.streams
	for {
		if err := s.freeReplaced(); err != nil {
			return err
		}
		budget, _ := s.preparePlan()
		all.planner.PlanSettled(all.list, budget, &all.forecast, all.frame)
		shrunk, err := s.shrinkAll(math.MaxInt)
		if err != nil {
			return err
		}
		if s.startLoads(); shrunk > 0 {
			continue
		}
		if len(all.loads) == 0 {
			return nil
		}
		<-all.loads[0].done
		if err := s.advanceLoads(math.MaxInt64); err != nil {
			return err
		}
	}
}

// freeReplaced waits until the old images are freed, so that they do not pile up while no frames are drawn.
func (s *Store) freeReplaced() error {
	if err := s.followMoves(); err != nil {
		return err
	}
	return s.Device.Queue.Drain()
}

// DropMips retires about so many bytes of streamed mips, the least wanted first, and reports whether it had any.
// No call may be in progress.
func (s *Store) DropMips(bytes int64) (dropped bool, err error) {
	all := &s.streams
	if !s.Streaming() {
		return false, nil
	}
	for _, t := range all.list {
		st := s.streamOf(t)
		dropped = dropped || st.load != nil
		s.abandonLoad(st)
	}
	_, has := s.preparePlan()
	all.planner.Plan(all.list, residency.Budget{Bytes: has - max(bytes, 1)}, &all.forecast, all.frame)
	shrunk, err := s.shrinkAll(math.MaxInt)
	return dropped || shrunk > 0, err
}

// shrinkAll gives up the loads that the plan has no use for, and takes mips from at most so many textures.
func (s *Store) shrinkAll(most int) (shrunk int, err error) {
	for _, t := range s.streams.list {
		if t.Target <= t.Held {
			continue
		}
		st := s.streamOf(t)
		if s.abandonLoad(st); t.Target <= t.Resident || shrunk == most {
			continue
		}
		err := s.shrink(st, t.Target)
		if errors.Is(err, meter.ErrOutOfMemory) { // The tail needs next to none.
			s.noteNoMemory(st)
			err = s.shrink(st, t.Tail)
		}
		if err == nil {
			shrunk++
		} else if !errors.Is(err, meter.ErrOutOfMemory) {
			return shrunk, err
		}
	}
	return shrunk, nil
}

// closeStreams waits for the goroutines of loads, which have all been abandoned.
func (s *Store) closeStreams() {
	for _, load := range s.streams.loads {
		<-load.done
	}
}

// noteNoMemory leaves a texture as it is for a while, which is longer after each refusal.
func (s *Store) noteNoMemory(st *stream) {
	st.retryAt, s.streams.wantsRoom = s.streams.frame+framesAfterNoMemory<<st.refusals, true
	if st.refusals = min(st.refusals+1, mostRefusals); st.refusals > 1 && s.Device.Cap() > 0 {
		s.streams.unusableBytes, s.streams.unusableUntil = max(s.Device.Room(), 0), s.streams.frame+framesAfterNoMemory<<(mostRefusals+1)
	}
}

// noteFailure keeps the error of a read for the game, unless one has been kept for the same file.
func (s *Store) noteFailure(st *stream, err error) {
	file := st.source.Range.File
	told := slices.ContainsFunc(s.streams.list, func(t *residency.Texture) bool {
		return s.streamOf(t).unreadable && s.streamOf(t).source.Range.File == file
	})
	if !told && !errors.Is(err, context.Canceled) {
		s.streams.failures = append(s.streams.failures, fmt.Errorf("streaming texture %q: %s: %w", s.Textures.Name(st.ID), file.Name, err))
	}
	st.unreadable, st.retryAt = true, s.streams.frame+framesAfterBadRead
}

// TakeStreamFailures returns the reads that have failed since it was last called.
func (s *Store) TakeStreamFailures() (failures []error) {
	failures, s.streams.failures = s.streams.failures, nil
	return failures
}

// SetTextureBudget changes the bound on streamed textures.
func (s *Store) SetTextureBudget(bytes int64) { s.config.TextureBudgetBytes = bytes }

// StreamStats describe streaming. Package render3d explains the fields.
type StreamStats struct {
	Streamed, Pending, Failed                              int
	BudgetBytes, ResidentBytes, NeededBytes, UploadedBytes int64
}

// StreamStats plans for the last needs, to tell what is left to do.
func (s *Store) StreamStats() StreamStats {
	all := &s.streams
	stats := StreamStats{Streamed: len(all.list), BudgetBytes: s.config.TextureBudgetBytes, UploadedBytes: all.uploadedBytes}
	if !s.Streaming() {
		return stats
	}
	budget, _ := s.preparePlan()
	all.planner.Plan(all.list, budget, &all.forecast, all.frame)
	stats.BudgetBytes = max(budget.Bytes, 0)
	for _, each := range all.list {
		t := &s.Textures.Items[each.ID]
		stats.ResidentBytes += t.mipBytes()
		stats.NeededBytes += each.Bytes[each.Needed]
		short := each.Needed < each.Resident
		if t.stream.unreadable {
			stats.Failed++
		} else if !each.Blocked && (each.Target != each.Resident || t.needsExactCutouts()) || short && (all.planner.Waiting || each.Blocked && t.stream.refusals < mostRefusals) {
			stats.Pending++
		}
	}
	return stats
}
