package vkmem

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"time"
)

// WatchConfig configures [Watch].
type WatchConfig struct {
	// Interval is the time between samples. The default is 5 seconds.
	Interval time.Duration
	// Sustained is how long a meter must keep growing before a warning. The default is 10 minutes.
	Sustained time.Duration
	// Logger defaults to slog.Default().
	Logger *slog.Logger
}

// Watch samples the whole process until ctx is done. Run it in a goroutine of its own.
//
// Each sample is one line at level Info. A meter gets a warning when its lowest reading has risen in
// each quarter of the Sustained time, so that loading a level, or garbage between collections, does
// not cause one. While growth goes on, the warning repeats once in that time.
func Watch(ctx context.Context, config WatchConfig) {
	interval := cmp.Or(max(config.Interval, 0), 5*time.Second)
	sustained := cmp.Or(max(config.Sustained, 0), 10*time.Minute)
	w := watcher{log: cmp.Or(config.Logger, slog.Default()), samplesPerPeriod: max(int(sustained/interval/watchPeriods), 1)}
	w.period = time.Duration(w.samplesPerPeriod) * interval
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var s Snapshot
	for {
		ReadSnapshot(&s)
		w.observe(ctx, &s)
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

const watchPeriods = 4

var watched = [...]struct {
	name  string
	noise int64 // a rise no larger than this, from one period to the next, is no rise
	read  func(*Snapshot) Reading
}{
	// Chunks are capped by their layers.
	{"records", 0, func(s *Snapshot) Reading { return Reading{s.Records.Total.Live - s.Records.Chunks.Live, true} }},
	{"objects", 0, func(s *Snapshot) Reading { return Reading{s.LiveObjects(), true} }},
	{"callback_bytes", 4 << 10, func(s *Snapshot) Reading { return Reading{s.Callbacks.LiveBytes, s.Callbacks.Available} }},
	{"device_bytes", 0, func(s *Snapshot) Reading { return Reading{s.Device.UsedBytes, true} }},
	{"reserved_bytes", 0, func(s *Snapshot) Reading { return Reading{s.Device.ReservedBytes, true} }},
	{"go_bytes", 64 << 10, func(s *Snapshot) Reading { return Reading{s.GoLiveBytes, true} }},
	{"c_heap_bytes", 64 << 10, func(s *Snapshot) Reading { return s.CHeapBytes }},
	{"footprint_bytes", math.MaxInt64, func(s *Snapshot) Reading { return s.FootprintBytes }},
}

type watcher struct {
	log              *slog.Logger
	period           time.Duration
	samplesPerPeriod int
	samples          int
	floors           [len(watched)]floor
}

// A floor follows the lowest reading of each period.
type floor struct {
	lowest, previous int64
	runFrom          int64 // the floor of the first period in the present run
	run              int   // periods in a row, each above the one before
}

// endPeriod reports the growth of a run that has reached its full length.
func (f *floor) endPeriod(noise int64) (growth int64, sustained bool) {
	if f.run == 0 || f.lowest-f.previous <= noise {
		f.run, f.runFrom = 0, f.lowest
	}
	f.previous = f.lowest
	f.run = (f.run + 1) % watchPeriods
	return f.lowest - f.runFrom, f.run == 0
}

func (w *watcher) observe(ctx context.Context, s *Snapshot) {
	first := w.samples%w.samplesPerPeriod == 0
	w.samples++
	var line [len(watched)]slog.Attr
	for i, m := range watched {
		r, f := m.read(s), &w.floors[i]
		if !r.Available {
			line[i], f.run = slog.String(m.name, r.String()), 0
			continue
		}
		line[i] = slog.Int64(m.name, r.Value)
		if first || r.Value < f.lowest {
			f.lowest = r.Value
		}
		if w.samples%w.samplesPerPeriod != 0 {
			continue
		}
		if growth, sustained := f.endPeriod(m.noise); sustained {
			w.log.LogAttrs(ctx, slog.LevelWarn, "memory keeps growing",
				slog.String("meter", m.name), slog.Int64("growth", growth), slog.Duration("over", (watchPeriods-1)*w.period))
		}
	}
	w.log.LogAttrs(ctx, slog.LevelInfo, "memory", line[:]...)
}
