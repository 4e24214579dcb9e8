package exposure_test

import (
	"math"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
)

func metered(r *render3d.Renderer, a render3d.AutoExposure) render3d.Frame {
	f := rt.Flat()
	f.Effects.AutoExposure, f.History = a, rt.Must(render3d.NewHistory(r.Root(), "view"))
	return f
}

// wantStops checks how far the middle of the picture is from a middle grey.
func wantStops(t *testing.T, r *render3d.Renderer, f *render3d.Frame, what string, want float64) {
	t.Helper()
	if got := math.Log2(rt.Decode(rt.Capture(t, r, f).RGBAAt(rt.Middle, rt.Middle).G) / 0.18); math.Abs(got-want) > 0.1 {
		t.Errorf("%s: the picture is %.2f stops from grey, want %.2f", what, got, want)
	}
}

func TestAnyLightBecomesGreyWithinTheBounds(t *testing.T) {
	r := rt.Open(t, render3d.Config{Samples: 4})
	for _, c := range []struct{ stops, want float64 }{{0, 0}, {-4.3, 0}, {3.1, 0}, {-7, -2}, {5, 1}} {
		scope, f := r.NewScope("card"), metered(r, render3d.AutoExposure{MinStops: -4, MaxStops: 5})
		// Neither the background nor a small lamp counts.
		f.Background = rt.Blue
		rt.Place(scope, rt.Card(scope, 1, rt.Grey(0.18*math.Exp2(c.stops))), 0, 0, 0)
		rt.Place(scope, rt.Card(scope, 0.125, rt.Grey(1000)), 0.25, 0.25, 1)
		wantStops(t, r, &f, "the first frame", c.want)
		rt.Capture(t, r, &f).Want(1, 1, rt.Blue)
		scope.Release()
	}
}

func TestItAdaptsAtItsSpeedsAndAtOnceAfterACut(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	card, f := rt.Place(r.Root(), rt.Card(r.Root(), 2, rt.White), 0, 0, 0), metered(r, render3d.AutoExposure{MinStops: -8, MaxStops: 8, UpSpeed: 0.5, DownSpeed: 2})
	light := func(stops float64) { card.SetTint(rt.Grey(math.Exp2(stops)).Vec4(1)) }
	wait := func(seconds float64, frames int) {
		for range frames {
			f.Seconds += seconds / float64(frames)
			rt.Check(t, r.Render(&f))
		}
	}
	wantStops(t, r, &f, "at first", 0)
	light(-3)
	wantStops(t, r, &f, "with no time gone", -3)
	wait(1, 10)
	wantStops(t, r, &f, "after a second in the dark", -2.5)
	wait(1, 1)
	wantStops(t, r, &f, "after one long frame", -2)
	card.SetHidden(true)
	wait(5, 2)
	card.SetHidden(false)
	wantStops(t, r, &f, "after seeing nothing", -2)
	f.History.Cut()
	wantStops(t, r, &f, "after a cut", 0)
	light(0)
	wait(0.5, 10)
	wantStops(t, r, &f, "after half a second in the light", 2)
	wait(3, 10)
	wantStops(t, r, &f, "in the end", 0)
}

func TestBadSettingsAreRefused(t *testing.T) {
	r, nan := rt.Open(t, render3d.Config{}), float32(math.NaN())
	for _, a := range []render3d.AutoExposure{{MinStops: 1}, {MaxStops: 17}, {MinStops: nan}, {MaxStops: 1, UpSpeed: -1}, {MaxStops: 1, DownSpeed: nan}} {
		if f := metered(r, a); r.Render(&f) == nil {
			t.Errorf("%+v was taken", a)
		}
	}
}
