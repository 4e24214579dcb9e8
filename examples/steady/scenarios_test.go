package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/vkmem"
)

func TestEveryScenarioIsFlatAndCleanUnderTheValidationLayer(t *testing.T) {
	args := []string{"-json"}
	if os.Getenv("PLATEAU_SOAK") == "" {
		args = append(args, "-rounds", "3")
	}
	lines := steadyWith(t, []string{
		"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
	}, args...).lines(t, exitFlat)
	if len(lines) != len(scenarios) {
		t.Fatalf("%d lines for %d scenarios", len(lines), len(scenarios))
	}
	for _, l := range lines {
		loaded := slices.ContainsFunc(l.Unjudged, func(n leaktest.Note) bool { return strings.Contains(n.Text, "validation layer") })
		if !l.Pass || l.Verdict != leaktest.Flat || l.OtherBytes != 0 || !loaded && l.Growth.CHeap.Available {
			t.Errorf("%+v", l)
		}
	}
}

// start sets a scenario up, and plays some of its rounds.
func start(t *testing.T, name string, rounds func(scenario) int) (*fixture, func()) {
	t.Helper()
	sc := scenarios[slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })]
	s := rendertest.Must(openFixture(character()))
	t.Cleanup(func() {
		if rendertest.Check(t, s.close(&s.leftOver)); s.leftOver != (leftOver{}) {
			t.Errorf("left over: %+v", s.leftOver)
		}
	})
	round := rendertest.Must(sc.setUp(s))
	play := func() { rendertest.Check(t, round()) }
	for range rounds(sc) {
		play()
	}
	return s, play
}

func warmUp(s scenario) int { return s.warmUp }

func TestWarmRoundsMakeNoGoAllocation(t *testing.T) {
	const rounds = 250
	for _, name := range []string{"frame", "actor", "buffer", "stream", "animation", "terrain", "billboards"} {
		t.Run(name, func(t *testing.T) {
			_, play := start(t, name, warmUp)
			alloctest.None(t, rounds, rounds, play)
		})
	}
}

func TestAWarmRoundOfStagingCreatesNoVulkanObject(t *testing.T) {
	s, play := start(t, "staging", warmUp)
	var before, after vkmem.Snapshot
	s.scope.ReadSnapshot(&before)
	for range 300 { // more than once around the ring
		play()
	}
	if s.scope.ReadSnapshot(&after); after.Objects != before.Objects {
		t.Errorf("objects changed:\n%s", vkmem.Compare(&before, &after))
	}
}

func TestScenariosThatDrawHaveSomethingInView(t *testing.T) {
	for name, least := range map[string]int{
		"frame": 520, "model": 6, "crowd": 20, "stream": 9, "level": levelColumns + 4, "animation": 18,
		"environment": 1, "terrain": 10, "lighting": 52, "pipeline": 1, "resize": 1,
	} {
		t.Run(name, func(t *testing.T) {
			if s, _ := start(t, name, func(scenario) int { return 1 }); s.renderer.Stats().Instances < least {
				t.Errorf("%d instances were drawn, want at least %d", s.renderer.Stats().Instances, least)
			}
		})
	}
	for _, name := range []string{"billboards", "overlay"} {
		t.Run(name, func(t *testing.T) {
			s, _ := start(t, name, func(scenario) int { return 1 })
			if lit := sidePixels*sidePixels - rendertest.Capture(t, s.renderer, &s.frame).Count(s.frame.Background); lit < 100 {
				t.Errorf("%d pixels were drawn", lit)
			}
		})
	}
}
