package vkmem

import (
	"math"
	"math/bits"
	"testing"
)

// firstWarning plays a curve for 64 periods of 30 samples, and gives the first period with sustained growth, or 0.
func firstWarning(curve func(periods float64) float64) int {
	s := newSeries()
	for period := range 64 {
		for i := range 30 {
			s.observe(i/15, int64(curve(float64(period)+float64(i)/30)))
		}
		if s.endPeriod(64 << 10); s.sustained() {
			return period + 1
		}
	}
	return 0
}

func TestASeriesTellsLeaksFromCostsThatEnd(t *testing.T) {
	const mib = 1 << 20
	ramp := func(p, from, length float64) float64 { return min(max((p-from)/length, 0), 1) * 40 * mib }
	for name, c := range map[string]struct {
		curve  func(p float64) float64
		within int // periods after the curve begins; 0 for never
	}{
		"steady leak":              {func(p float64) float64 { return p * mib }, 5},
		"leak below the noise":     {func(p float64) float64 { return p * 20e3 }, 18},
		"slice that doubles":       {func(p float64) float64 { return float64(int(1) << bits.Len(uint(p*mib))) }, 18},
		"leak in every sixth":      {func(p float64) float64 { return math.Floor(p/6) * mib }, 26},
		"leak in uneven steps":     {func(p float64) float64 { return p*mib + math.Floor(p/2)*9*mib }, 8},
		"leak after a level loads": {func(p float64) float64 { return p*mib + ramp(p, 0, 0.5) }, 7},
		"garbage":                  {func(p float64) float64 { return math.Mod(p, 0.37) * 90 * mib }, 0},
		"level load":               {func(p float64) float64 { return ramp(p, 2, 0.4) }, 0},
		"loads far apart": {func(p float64) float64 {
			return ramp(p, 0, 0.01) + ramp(p, 2, 0.01) + ramp(p, 20, 0.01) + ramp(p, 50, 0.01)
		}, 0},
		"levels come and go":                 {func(p float64) float64 { return ramp(math.Mod(p, 7), 1, 0.4) }, 0},
		"cache that fills":                   {func(p float64) float64 { return ramp(p, 1, 2) }, 0},
		"cache that fills slower and slower": {func(p float64) float64 { return -math.Expm1(-p) * 40 * mib }, 0},
	} {
		for tenths := range 10 {
			got := firstWarning(func(p float64) float64 { return c.curve(max(p-float64(tenths)/10, 0)) })
			if got > c.within || got == 0 && c.within > 0 {
				t.Errorf("%s, begun %d tenths into a period: a warning in period %d, want one within %d", name, tenths, got, c.within)
			}
		}
	}
}
