package main

import (
	"context"
	"errors"
	"log/slog"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/vkmem"
)

func TestAPlantedLeakIsNamedByTheWatchAndByDiff(t *testing.T) {
	g := openGame(t, rendertest.OpenPlain, "-frames", "1", "-plant", "record")
	before, after := filepath.Join(t.TempDir(), "before.json"), filepath.Join(t.TempDir(), "after.json")
	rendertest.Check(t, vkmem.ReadInventory().Save(before))

	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	config := vkmem.WatchConfig{Interval: 50 * time.Millisecond, Sustained: 2 * time.Second, Logger: slog.New(slog.DiscardHandler)}
	warned := make(chan vkmem.Warning, 1)
	go func() {
		var first vkmem.Warning
		vkmem.WatchFunc(ctx, config, func(growth vkmem.Warning) {
			if growth.Meter == "records" && growth.Site != "" && ctx.Err() == nil {
				first = growth
				stop()
			}
		})
		warned <- first
	}()
	for ctx.Err() == nil {
		rendertest.Check(t, g.plantLeak())
		rendertest.Check(t, g.step(controls{}, 1.0/60))
		rendertest.Check(t, g.r.Render(&g.frame))
	}
	leak := <-warned
	if leak.What != `actor "bird"` || leak.Scope != "creatures" || !strings.HasPrefix(leak.Site, "examples/valley/") {
		t.Fatalf("the watch names %+v", leak)
	}

	rendertest.Check(t, vkmem.ReadInventory().Save(after))
	out, err := exec.Command("go", "run", "../../cmd/plateau", "diff", "-limit", "records=0", before, after).CombinedOutput()
	lines := strings.Split(string(out), "\n")
	largest := slices.IndexFunc(lines, regexp.MustCompile(`^records +\+\d+ +\d+ +\d+ +\S`).MatchString)
	if !errors.As(err, new(*exec.ExitError)) || !strings.Contains(string(out), "past its limit of 0") ||
		largest < 0 || !strings.HasSuffix(lines[largest], `actor "bird" in "creatures", made at `+leak.Site) {
		t.Errorf("diff gives %v, and prints\n%s", err, out)
	}
}
