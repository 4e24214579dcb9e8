package leaktest

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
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
	if f := result.Findings; len(f) == 0 || !strings.HasPrefix(f[0].String(), "renderer: +1 a round, made at leaktest/renderer_test.go:25\n") ||
		slices.ContainsFunc(f[1:], func(f Finding) bool { return f.Site != "leaktest/renderer_test.go:27" }) {
		t.Errorf("got %v", result.Findings)
	}
}

func TestLeaksAtCloseDoNotCoverADevicesError(t *testing.T) {
	for _, objectLeaks := range []bool{false, true} {
		r := Renderer(t, func(c *render3d.Config) { c.Width, c.Height = 8, 4 })
		if r.Size() != image.Pt(8, 4) {
			t.Errorf("its size is %v", r.Size())
		}
		s, err := stage.Of(seal.Open(r.NewScope("held")))
		if err == nil && objectLeaks {
			_, err = s.Device.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo})
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := r.Close(); !errors.Is(err, vkmem.ErrLeaked) || onlyLeaks(err) == objectLeaks {
			t.Errorf("onlyLeaks is %v for: %v", onlyLeaks(err), err)
		}
	}
}
