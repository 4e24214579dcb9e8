package cells

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/alloctest"
)

// A world drives a schedule, and keeps what a device would: whose data each page holds.
type world struct {
	*Schedule
	t       rapid.TB
	pages   func(Cell) int
	owners  [Nowhere]map[int]Cell
	filling []int
	held    int
	version int
	began   map[int]int // by slot: the version that its latest fill saw
}

func newWorld(t rapid.TB, l Limits, pages func(Cell) int) *world {
	w := &world{t: t, pages: pages, owners: [Nowhere]map[int]Cell{{}, {}}, began: map[int]int{}}
	w.Schedule = NewSchedule(l, func(int, Place) { w.held-- })
	return w
}

func (w *world) begin() bool {
	if len(w.filling) == w.limits.Fills {
		return false
	}
	slot, ok := w.Next()
	if ok {
		w.filling, w.began[slot] = append(w.filling, slot), w.version
	}
	return ok
}

func (w *world) pagesOf(e *Entry) (pages []int) {
	for rest := e.Chain; rest.Pages() > 0; {
		first, count := w.Arena(e.Place).Next(&rest)
		for i := range count {
			pages = append(pages, first+i)
		}
	}
	return pages
}

func (w *world) end(i int, fail bool) {
	slot := w.filling[i]
	w.filling = slices.Delete(w.filling, i, i+1)
	e := w.Entry(slot)
	if fail {
		w.Fail(slot)
		return
	}
	cell := Cell{e.Cell.X, e.Cell.Z, e.filledLevel}
	if place := w.Place(slot, w.pages(cell)); place != Nowhere {
		w.held++
		for _, page := range w.pagesOf(e) {
			w.owners[place][page] = cell
		}
	}
}

// settle ends fills in the order that pick chooses, until there are none.
func (w *world) settle(pick func(n int) int) (fills int) {
	for ; ; fills++ {
		for w.begin() {
			continue
		}
		if len(w.filling) == 0 {
			return fills
		}
		if fills > 10*w.limits.Slots()*w.limits.Fills {
			w.t.Fatalf("filling does not end")
		}
		w.end(pick(len(w.filling)), false)
	}
}

func oldest(int) int { return 0 }

func (w *world) check() {
	c, live := w.Counts(), 0
	if c.Kept > w.limits.Chunks || c.Scratch > w.limits.ScratchCells || c.Kept+c.Scratch != w.held {
		w.t.Fatalf("%+v, with %d held, under %+v", c, w.held, w.limits)
	}
	for slot := range w.entries {
		e := w.Entry(slot)
		if e.live {
			live++
		}
		if e.Place == Nowhere {
			continue
		}
		pages := w.pagesOf(e)
		if len(pages) != w.pages(e.Held) || e.Place == Scratch && e.rank == unknown {
			w.t.Fatalf("%+v has pages %v", e, pages)
		}
		for _, page := range pages {
			if w.owners[e.Place][page] != e.Held {
				w.t.Fatalf("%v has the data of %v", e.Held, w.owners[e.Place][page])
			}
		}
	}
	if live+len(w.spare) != len(w.entries) {
		w.t.Fatalf("%d live and %d spare slots of %d", live, len(w.spare), len(w.entries))
	}
}

var everywhere = Rect{Point{-1e9, -1e9}, Point{1e9, 1e9}}

func TestScheduleKeepsItsPromisesWhateverHappens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		upTo := func(name string, least, most int) int { return rapid.IntRange(least, most).Draw(t, name) }
		l := Limits{
			Chunks: upTo("chunks", 1, 30), Pages: upTo("pages", 1, 80),
			ScratchCells: upTo("scratch", 0, 10), ScratchPages: upTo("scratch pages", 0, 20), Fills: upTo("fills", 1, 6),
		}
		densest := upTo("densest", 1, 25)
		w := newWorld(t, l, func(c Cell) int { return int(uint32(c.X*7919+c.Z*104729+c.Level*31)>>2) % densest })
		disc := NewDisc(l.Wanted())
		t.Repeat(map[string]func(*rapid.T){
			"move": func(t *rapid.T) {
				focus := drawPoint(t, 6)
				wanted, _ := disc.Around(focus, rapid.Float64Range(0, 5).Draw(t, "radius"), []float64{1})
				w.Want(focus, wanted)
			},
			"begin": func(*rapid.T) {
				for w.begin() {
					continue
				}
			},
			"end": func(t *rapid.T) {
				if len(w.filling) > 0 {
					w.end(rapid.IntRange(0, len(w.filling)-1).Draw(t, "fill"), rapid.IntRange(0, 9).Draw(t, "luck") == 5)
				}
			},
			"invalidate": func(*rapid.T) {
				w.version++
				w.Invalidate(everywhere, 0)
			},
			"settle": func(t *rapid.T) {
				w.settle(func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "fill") })
				left := w.capacity()
				for _, slot := range w.Wanted() {
					switch e := w.Entry(slot); {
					case e.failed:
					case w.began[slot] != w.version || e.Place != Nowhere && e.Held != e.Cell:
						t.Fatalf("%+v is out of date", e)
					case e.Place == Nowhere && (left[Kept].holds(w.pages(e.Cell)) || left[Scratch].holds(w.pages(e.Cell))):
						t.Fatalf("%+v was dropped, and nearer cells leave it %+v", e, left)
					}
					left.subtract(w.Entry(slot))
				}
				if c := w.Counts(); c.Pending != 0 {
					t.Fatalf("settled with %+v", c)
				}
			},
			"": func(*rapid.T) { w.check() },
		})
	})
}

func onePage(Cell) int { return 1 }

func TestTheFarthestCachedCellIsEvictedFirst(t *testing.T) {
	w := newWorld(t, Limits{Chunks: 3, Pages: 3, Fills: 1}, onePage)
	visit := func(x int32) (fills int) {
		w.Want(Point{X: float64(x)}, []Cell{{X: x}})
		return w.settle(oldest)
	}
	for i, step := range []struct{ x, fills int32 }{{0, 1}, {50, 1}, {10, 1}, {1, 1}, {0, 0}, {10, 0}, {50, 1}} {
		if fills := visit(step.x); fills != int(step.fills) {
			t.Errorf("step %d, to %d, took %d fills", i, step.x, fills)
		}
	}
}

func TestCellsThatDoNotFitAreFilledOnlyOnce(t *testing.T) {
	w := newWorld(t, Limits{Chunks: 9, Pages: 4, ScratchCells: 3, ScratchPages: 2, Fills: 4}, onePage)
	disc := NewDisc(12)
	wanted, _ := disc.Around(Point{0.5, 0.5}, 1, nil)
	for _, want := range []int{9, 0} {
		w.Want(Point{0.5, 0.5}, wanted)
		if fills, c := w.settle(oldest), w.Counts(); fills != want || c != (Counts{Kept: 4, Scratch: 2, Dropped: 3}) {
			t.Errorf("%d fills, want %d; %+v", fills, want, c)
		}
	}
}

func TestWalkingAllocatesNothing(t *testing.T) {
	l := Limits{Chunks: 64, Pages: 100, ScratchCells: 32, ScratchPages: 20, Fills: 1}
	s, disc, focus := NewSchedule(l, func(int, Place) {}), NewDisc(l.Wanted()), Point{}
	alloctest.None(t, 1, 1, func() {
		for range 500 {
			focus.X++
			wanted, _ := disc.Around(focus, 4, nil)
			s.Want(focus, wanted)
			for slot, ok := s.Next(); ok; slot, ok = s.Next() {
				s.Place(slot, int(s.Entry(slot).Cell.X&3))
			}
		}
	})
}
