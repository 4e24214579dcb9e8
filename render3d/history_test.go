package render3d_test

import (
	"errors"
	"strings"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

var effectsWithHistory = render3d.Effects{TemporalAA: true, AutoExposure: render3d.AutoExposure{MaxStops: 1}}

func TestAHistoryHoldsMemoryOnlyForTheEffectsThatAreOn(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, f := r.NewScope("views"), rt.Flat()
	f.History, f.Effects = rt.Must(render3d.NewHistory(scope, "player")), effectsWithHistory
	if rt.Check(t, r.Prepare(&f)); scope.DeviceBytes() != 0 {
		t.Errorf("before a frame it holds %d bytes", scope.DeviceBytes())
	}
	held := func() int64 {
		rt.Check(t, r.Render(&f))
		return scope.DeviceBytes()
	}
	small := held()
	rt.Check(t, r.Resize(2*rt.Side, rt.Side))
	if grown := held() - small; grown < 16*rt.Side*rt.Side {
		t.Errorf("twice the pixels took %d bytes more", grown)
	}
	if f.Effects.TemporalAA = false; held() == 0 || held() > small/4 {
		t.Errorf("for exposure alone it holds %d bytes", held())
	}
	if f.Effects = (render3d.Effects{}); held() != 0 {
		t.Errorf("with no effect it holds %d bytes", held())
	}

	f.Effects = effectsWithHistory
	scope.SetBudget(vkmem.Budget{DeviceBytes: small})
	if err := r.Render(&f); !errors.Is(err, vkmem.ErrBudget) || !strings.Contains(err.Error(), "player") {
		t.Errorf("beyond a budget: %v", err)
	}
	scope.SetBudget(vkmem.Budget{})
	held()
	if err := r.Close(); !errors.Is(err, vkmem.ErrLeaked) || !strings.Contains(err.Error(), `history "player"`) {
		t.Errorf("the leak is reported as: %v", err)
	}
}

func TestEachViewNeedsALiveHistoryOfItsOwn(t *testing.T) {
	r, f := rt.Open(t, render3d.Config{}), rt.Flat()
	f.Effects = effectsWithHistory
	if err := r.Render(&f); err == nil || !strings.Contains(err.Error(), "need a History") {
		t.Errorf("with none: %v", err)
	}
	first, second := rt.Must(render3d.NewHistory(r.Root(), "first")), rt.Must(render3d.NewHistory(r.Root(), "second"))
	f.Views = []render3d.View{{History: first}, {History: first}}
	if err := r.Render(&f); err == nil || !strings.Contains(err.Error(), `view 1: history "first"`) {
		t.Errorf("with one for two: %v", err)
	}
	f.Views[1].History = second
	rt.Check(t, r.Render(&f))
	second.Release()
	if err := r.Render(&f); !errors.Is(err, vkmem.ErrStale) {
		t.Errorf("with one that was released: %v", err)
	}
}
