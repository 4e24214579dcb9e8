package scene_test

import (
	"errors"
	"testing"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func TestTheBakeAtlasPassesToTheFirstBakeThatCanAffordIt(t *testing.T) {
	r, frame := rt.Open(t, render3d.Config{}), rt.Flat()
	var (
		scopes  [3]vkmem.Scope
		volumes [3]lighting.ProbeVolume
	)
	for i := range volumes {
		scopes[i] = r.NewScope("room")
		volumes[i] = rt.Must(lighting.NewProbeVolume(scopes[i], lighting.ProbeVolumeConfig{Max: rt.White, Spacing: 1}))
	}
	own := scopes[0].DeviceBytes()
	scopes[1].SetBudget(vkmem.Budget{DeviceBytes: own})
	if err := volumes[1].Bake(lighting.BakeConfig{}); !errors.Is(err, vkmem.ErrBudget) {
		t.Errorf("a bake with no room for the atlas gave %v", err)
	}
	for _, v := range volumes {
		rt.Check(t, v.Bake(lighting.BakeConfig{Bounces: 1}))
	}
	atlas := scopes[0].DeviceBytes() - own
	if atlas < 1<<20 {
		t.Fatalf("the atlas counts as %d B", atlas)
	}
	want := func(when string, bytes ...int64) {
		t.Helper()
		for i, scope := range scopes {
			if got := scope.DeviceBytes(); got != bytes[i] {
				t.Errorf("%s, scope %d has %d B, want %d", when, i, got, bytes[i])
			}
		}
	}
	want("at first", own+atlas, own, own)

	volumes[0].Release()
	rt.Check(t, r.Render(&frame))
	want("after the first volume has gone", 0, own, own+atlas)

	rt.Check(t, r.FinishBakes(&frame))
	rt.Check(t, r.Trim())
	want("after the bakes and a Trim", 0, own, own)
}
