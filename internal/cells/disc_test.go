package cells

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawPoint(t *rapid.T, reach int) Point {
	eighths := rapid.IntRange(-8*reach, 8*reach)
	return Point{float64(eighths.Draw(t, "x")) / 8, float64(eighths.Draw(t, "z")) / 8}
}

func TestDiscListsTheNearestCellsWithinTheRadius(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit, focus := rapid.IntRange(1, 200).Draw(t, "limit"), drawPoint(t, 3)
		radius := float64(rapid.IntRange(0, 100).Draw(t, "radius")) / 8
		var within []float64
		for i := range int32(40 * 40) {
			if d := (Cell{X: i%40 - 20, Z: i/40 - 20}).Square(false).Distance(focus); d < radius {
				within = append(within, d)
			}
		}
		slices.Sort(within)
		disc := NewDisc(limit)
		space := cap(disc.found)
		wanted, beyond := disc.Around(focus, radius, []float64{2, 4})
		if len(wanted) != min(limit, len(within)) || len(wanted)+beyond != len(within) || cap(disc.found) != space {
			t.Fatalf("%d cells and %d beyond, of %d", len(wanted), beyond, len(within))
		}
		for i, c := range wanted {
			if d := c.Square(false).Distance(focus); d != within[i] || c.Level != min(int32(d/2), 2) || slices.Index(wanted, c) != i {
				t.Fatalf("cell %d is %v at %v, want one at %v", i, c, d, within[i])
			}
		}
	})
}

func TestDiscSurvivesAbsurdRadiiAtTheEdgeOfTheWorld(t *testing.T) {
	disc := NewDisc(10)
	for radius, want := range map[float64]int{math.Inf(1): 10, 1e30: 10, -1: 0, math.NaN(): 0} {
		if wanted, beyond := disc.Around(Point{MaxCoordinate, -MaxCoordinate}, radius, nil); len(wanted) != want || beyond < 0 {
			t.Errorf("radius %v: %d cells and %d beyond", radius, len(wanted), beyond)
		}
	}
}
