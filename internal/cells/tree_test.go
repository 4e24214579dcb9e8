package cells

import (
	"testing"

	"pgregory.net/rapid"
)

// covered maps each smallest cell to the leaf over it.
func covered(t *rapid.T, tree *Tree, s *Schedule) map[Cell]Leaf {
	over := map[Cell]Leaf{}
	for _, leaf := range tree.Leaves(s) {
		c := tree.cells[leaf.Rank]
		if e := s.Entry(s.Wanted()[leaf.Rank]); e.Place != Kept || e.Held != c {
			t.Fatalf("%v is drawn from %+v", c, e)
		}
		for i := range int32(1) << (2 * c.Level) {
			unit := Cell{X: c.X<<c.Level + i>>c.Level, Z: c.Z<<c.Level + i&(1<<c.Level-1)}
			if other, twice := over[unit]; twice {
				t.Fatalf("%v and %v overlap", c, tree.cells[other.Rank])
			}
			over[unit] = leaf
		}
	}
	return over
}

func checkSeams(t *rapid.T, tree *Tree, over map[Cell]Leaf) {
	for unit, leaf := range over {
		c := tree.cells[leaf.Rank]
		for i, step := range steps {
			next, ok := over[Cell{X: unit.X + step.x, Z: unit.Z + step.z}]
			if !ok || next.Rank == leaf.Rank {
				continue
			}
			if up := tree.cells[next.Rank].Level - c.Level; up > 1 || (up == 1) != (leaf.Coarser&(1<<i) != 0) {
				t.Fatalf("%v, with coarser sides %04b, meets %v", c, leaf.Coarser, tree.cells[next.Rank])
			}
		}
	}
}

func TestGroundOnceDrawnHasNoHolesOverlapsOrSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit, levels := rapid.IntRange(1, 200).Draw(t, "limit"), rapid.IntRange(1, 4).Draw(t, "levels")
		radius, detail := rapid.Float64Range(0, 12).Draw(t, "radius"), rapid.Float64Range(1, 2).Draw(t, "detail")
		tree, w := NewTree(levels, limit), newWorld(t, Limits{Nested: true, Chunks: limit, Pages: limit, Fills: 5}, onePage)
		var before map[Cell]Leaf
		for range 8 {
			if rapid.Bool().Draw(t, "move") {
				focus := drawPoint(t, 10)
				wanted, _ := tree.Around(focus, radius, detail)
				w.Want(focus, wanted)
			}
			for range rapid.IntRange(0, 80).Draw(t, "fills") {
				for w.begin() {
					continue
				}
				if len(w.filling) > 0 {
					w.end(rapid.IntRange(0, len(w.filling)-1).Draw(t, "fill"), false)
				}
			}
			w.check()
			now := covered(t, &tree, w.Schedule)
			checkSeams(t, &tree, now)
			for unit := range before {
				_, wanted := tree.ranks.find(Cell{unit.X >> tree.topLevel, unit.Z >> tree.topLevel, tree.topLevel})
				if _, drawn := now[unit]; wanted && !drawn {
					t.Fatalf("a hole opened at %v", unit)
				}
			}
			before = now
		}
	})
}

func TestFourKilometresNeedAFewHundredCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const limit = 512
		tree, focus := NewTree(7, limit), drawPoint(t, 1000)
		wanted, beyond := tree.Around(focus, 4096/32, 1.5)
		w := newWorld(t, Limits{Nested: true, Chunks: limit, Pages: limit, Fills: 1}, onePage)
		w.Want(focus, wanted)
		if fills := w.settle(oldest); beyond != 0 || fills != len(wanted) {
			t.Fatalf("%d fills of %d cells, and %d beyond", fills, len(wanted), beyond)
		}
		for _, leaf := range tree.Leaves(w.Schedule) {
			if c := wanted[leaf.Rank]; c.Level > 0 && c.Square(true).Distance(focus) < 1.5*float64(int(1)<<c.Level) {
				t.Fatalf("%v is too coarse for %v", c, focus)
			}
		}
	})
}

func TestTooFewChunksCostDetailAndAreCounted(t *testing.T) {
	tree := NewTree(7, 100)
	wanted, beyond := tree.Around(Point{0.5, 0.5}, 128, 1.5)
	if len(wanted) > 100 || beyond == 0 || wanted[len(wanted)-1].Level == 0 {
		t.Errorf("%d cells, down to %v, and %d beyond", len(wanted), wanted[len(wanted)-1], beyond)
	}
}
