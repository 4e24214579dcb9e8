package vkmem

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/plateau/plateau/internal/meter"
)

func TestWatchWarnsOnlyOfSustainedGrowth(t *testing.T) {
	for name, c := range map[string]struct {
		usedBytes func(second int64) int64
		warnings  int
	}{
		"leak":                  {func(s int64) int64 { return s }, 2},
		"leak under a sawtooth": {func(s int64) int64 { return s + s%50*1000 }, 2},
		"sawtooth":              {func(s int64) int64 { return s % 50 * 1000 }, 0},
		"level load":            {func(s int64) int64 { return min(max(s-300, 0), 60) << 20 }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := stocked(t)
			h.Set(func(d *meter.Device) { d.HasCallbacks, d.UsedBytes = false, 0 })
			synctest.Test(t, func(t *testing.T) {
				var log strings.Builder
				ctx, stop := context.WithCancel(t.Context())
				go Watch(ctx, WatchConfig{Logger: slog.New(slog.NewTextHandler(&log, nil))})
				time.Sleep(time.Second / 2)
				for second := range int64(20*60 - 1) {
					h.Set(func(d *meter.Device) { d.UsedBytes = c.usedBytes(second + 1) })
					time.Sleep(time.Second)
				}
				stop()
				synctest.Wait()
				lines, warnings := strings.Count(log.String(), "callback_bytes=unavailable"), strings.Count(log.String(), "meter=device_bytes")
				if lines != 240 || warnings != c.warnings {
					t.Errorf("%d lines and %d warnings, want 240 and %d", lines, warnings, c.warnings)
				}
			})
		})
	}
}
