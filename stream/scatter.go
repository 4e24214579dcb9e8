package stream

import (
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/arena"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

// With this many pages for each chunk, the ends of pages waste at most an eighth of the arena.
const pagesPerChunk = 8

// A scatter implements content for a layer. Its buffer is the arena's pages and
// then the scratch region's.
type scatter struct {
	streamer
	fill           func(context.Context, Cell, *Batch) error
	models         []uint32     // slots
	modelBoxes     []affine.Box // as the cells' bounds assume them
	levelDistances []float64    // in cells
	fade           float32
	pageRows       int
	cellRows       int
	disc           cells.Disc
	parts          []part     // for each slot of the schedule, one for each model
	inspected      []Instance // made by the first Inspect
	fetched        []int      // the slots in Inspect's window
}

func newScatter(scope ledger.Handle, config Config) (ledger.Handle, error) {
	s := &scatter{streamer: streamer{title: fmt.Sprintf("layer %q", config.Name)}}
	c, err := config.withDefaults()
	if err != nil {
		return ledger.Handle{}, s.named(err)
	}
	if s.stage, err = stage.Of(scope); err != nil {
		return ledger.Handle{}, s.named(err)
	}
	s.stage.Enter()
	defer s.stage.Leave()
	s.stage.Resources.Reshape()
	for i, m := range c.Models {
		slot, err := s.stage.Resources.Models.Resolve(seal.Open(m))
		if err != nil {
			s.dropHolds()
			return ledger.Handle{}, s.named(fmt.Errorf("its Models[%d]: %w", i, err))
		}
		s.stage.Resources.Models.Hold(slot)
		s.models, s.modelBoxes = append(s.models, slot), append(s.modelBoxes, s.stage.Resources.Models.Items[slot].Box)
	}
	for _, distance := range c.LevelDistances {
		s.levelDistances = append(s.levelDistances, float64(distance)/float64(c.CellSize))
	}
	s.table, s.content, s.fill, s.fade = &s.stage.Scene.Layers, s, c.Fill, c.Fade
	s.pickable = c.Pickable
	s.pageRows, s.cellRows = max(2*c.MaxInstances/(pagesPerChunk*c.MaxChunks), 1), c.MaxCellInstances
	s.limits = cells.Limits{
		Chunks: c.MaxChunks, Pages: s.pages(2 * c.MaxInstances),
		ScratchCells: (c.MaxChunks + 1) / 2, ScratchPages: s.pages(c.ScratchInstances),
	}
	pages := s.limits.Pages + s.limits.ScratchPages
	s.pageBytes = uint64(s.pageRows) * scene.RowBytes
	s.arenaBytes = uint64(pages) * s.pageBytes

	// A cell has a patch for each run of its pages, and one more wherever the model changes within a run.
	maxPatches := pages + s.limits.Wanted()*(len(s.models)-1)
	h, err := s.open(scope, settings{c.Name, c.CellSize, c.Radius, c.Workers, c.UploadBytesPerUpdate, c.Mask, c.NoShadows}, s, maxPatches)
	if err == nil {
		s.disc, s.parts = cells.NewDisc(s.limits.Wanted()), make([]part, s.limits.Slots()*len(s.models))
		s.record().Sway = c.Sway
	}
	return h, err
}

func (s *scatter) dropHolds() {
	for _, slot := range s.models {
		s.stage.Resources.Models.Drop(slot)
	}
}

// followModels refills every cell if a model has outgrown the bounds that cells were given.
func (s *scatter) followModels() {
	s.stage.Resources.Reshape()
	for i, slot := range s.models {
		now, grown := s.stage.Resources.Models.Items[slot].Box, s.modelBoxes[i]
		if now == grown || now.Empty() {
			continue
		}
		grown.AddPoint(now.Min)
		grown.AddPoint(now.Max)
		if grown != s.modelBoxes[i] {
			s.modelBoxes[i] = grown
			s.invalidate(Around(mgl32.Vec3{}, float32(math.Inf(1))), 0)
		}
	}
}

func (s *scatter) pages(rows int) int { return (rows + s.pageRows - 1) / s.pageRows }

func (s *scatter) partsOf(slot int) []part { return s.parts[slot*len(s.models):][:len(s.models)] }

func (s *scatter) newTask() cells.Task {
	return &layerTask{
		Batch: Batch{
			rows: make([]scene.Row, 0, s.cellRows), places: make([]uint32, 0, s.cellRows),
			parts: make([]part, len(s.models)), cellSize: s.cellSize,
		},
		fill: s.fill, modelBoxes: make([]affine.Box, len(s.models)), starts: make([]uint32, len(s.models)),
	}
}

func (s *scatter) prepare(task cells.Task) { copy(task.(*layerTask).modelBoxes, s.modelBoxes) }

func (s *scatter) writeShared() error { return nil }

func (s *scatter) keepForRays(keep bool) (bytes int64) {
	record := s.record()
	if record.Placements = nil; keep {
		record.Placements = make([]affine.Matrix, s.arenaBytes/scene.RowBytes)
	}
	return int64(len(vk.Bytes(record.Placements)))
}

func (s *scatter) plan(focus cells.Point, radius float64) ([]cells.Cell, int) {
	if record := s.record(); s.fade > 0 {
		// The fade's start and end must differ, however large the radius.
		record.FadeTo = max(float32(s.radius), minMetres)
		record.FadeFrom = min(max(record.FadeTo-s.fade, 0), 0.999*record.FadeTo)
	}
	return s.disc.Around(focus, radius, s.levelDistances)
}

func (s *scatter) measure(task cells.Task) (pages int, bytes int64) {
	rows := len(task.(*layerTask).rows)
	return s.pages(rows), int64(rows) * scene.RowBytes
}

func (s *scatter) store(slot int, task cells.Task) error {
	t := task.(*layerTask)
	for rows, place := t.rows, s.rowsOf(slot); len(rows) > 0; {
		first, count := place.next(uint32(len(rows)))
		if err := s.stage.Device.Uploader.Write(&s.record().Instances, uint64(first)*scene.RowBytes, vk.Bytes(rows[:count])); err != nil {
			return err
		}
		if s.pickable {
			for i := range count {
				s.record().Placements[first+i] = rows[i].Matrix
			}
		}
		rows = rows[count:]
	}
	copy(s.partsOf(slot), t.parts)
	s.stats.SkippedInstances += t.skipped
	return nil
}

func (s *scatter) draw(patches []scene.Patch) []scene.Patch {
	for _, slot := range s.schedule.Wanted() {
		e := s.schedule.Entry(slot)
		if e.Place == cells.Nowhere {
			continue
		}
		s.stats.Drawn++
		corner, place := mgl64.Vec3{float64(e.Held.X) * s.cellSize, 0, float64(e.Held.Z) * s.cellSize}, s.rowsOf(slot)
		for m, p := range s.partsOf(slot) {
			s.stats.Instances += int(p.count)
			for left := p.count; left > 0; {
				first, count := place.next(left)
				patches = append(patches, scene.Patch{Corner: corner, Box: p.box, First: first, Count: count, Stretch: p.stretch, Model: s.models[m]})
				left -= count
			}
		}
	}
	return patches
}

// A rowCursor walks the rows of the buffer that a cell's pages hold.
type rowCursor struct {
	arena               *arena.Arena
	rest                arena.Chain
	firstPage, pageRows int    // of the region
	at, end             uint32 // within the current run
}

func (s *scatter) rowsOf(slot int) rowCursor {
	e := s.schedule.Entry(slot)
	c := rowCursor{arena: s.schedule.Arena(e.Place), rest: e.Chain, pageRows: s.pageRows}
	if e.Place == cells.Scratch {
		c.firstPage = s.limits.Pages
	}
	return c
}

// next takes consecutive rows: at least one, and at most limit.
func (c *rowCursor) next(limit uint32) (first, count uint32) {
	if c.at == c.end {
		page, pages := c.arena.Next(&c.rest)
		c.at = uint32((c.firstPage + page) * c.pageRows)
		c.end = c.at + uint32(pages*c.pageRows)
	}
	first, count = c.at, min(limit, c.end-c.at)
	c.at += count
	return first, count
}
