package leaktest

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func TestATidyRoundPassesOnARealRenderer(t *testing.T) {
	r := Renderer(t)
	valley := r.NewScope("valley") // left for the cleanup
	Check(t, r, 50, func() { valley.NewScope("cave").Release() })
}

func TestARendererThatARoundLeavesOpenIsCaught(t *testing.T) {
	result, err := Run(Renderer(t), 1, func() error {
		r, err := render3d.New(render3d.Config{})
		if err == nil {
			t.Cleanup(func() { _ = r.Close() })
		}
		return err
	}, WarmUp(0), ExtraWindows(0))
	if err != nil {
		t.Fatal(err)
	}
	if result.Passed() || result.Findings[0].String() != "renderer: +1 a round, made at leaktest/renderer_test.go:19" {
		t.Errorf("got %v", result.Findings)
	}
}

func TestLeaksAtCloseDoNotCoverADevicesError(t *testing.T) {
	if !onlyLeaks(errors.Join(vkmem.ErrLeaked)) || onlyLeaks(errors.Join(vkmem.ErrLeaked, errors.New("validation"))) {
		t.Error("onlyLeaks is wrong")
	}
}
