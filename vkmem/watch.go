package vkmem

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/plateau/plateau/internal/ledger"
)

// WatchConfig configures [Watch] and [WatchFunc].
type WatchConfig struct {
	// Interval is the time between samples. The default is 5 seconds.
	Interval time.Duration
	// Sustained is how long a meter must keep growing before a warning. The default is 10 minutes.
	Sustained time.Duration
	// Logger defaults to slog.Default().
	Logger *slog.Logger
	// Thresholds are the least growth that earns a warning.
	Thresholds Thresholds
	// Untracked stops the watch from having every renderer remember the line that makes each resource,
	// which costs a walk of the call stack. Only renderers with Config.Track then give lines.
	Untracked bool
}

// Thresholds are the least sustained growth of each meter that earns a warning, in its own unit.
// Zero is the default, and a negative number turns the meter's warnings off.
type Thresholds struct {
	Records       int64 // the default is any growth
	Objects       int64 // the default is any growth
	CallbackBytes int64 // the default is 12 KiB
	DeviceBytes   int64 // for used and for reserved bytes; the default is any growth
	// GoBytes is 192 KiB by default. If it is negative, the watch also starts no collection.
	GoBytes     int64
	CHeapBytes  int64 // the default is 192 KiB
	MappedBytes int64 // the default is 192 KiB, or more where the meter is not exact
	Files       int64 // the default is any growth
	Threads     int64 // the default is 8
	Goroutines  int64 // the default is any growth
}

// A Warning describes one thing that [Watch] has seen growing.
type Warning struct {
	// Meter is a key of the watch's log line, such as "records" or "go_bytes".
	Meter string
	// Amount is the growth, in the meter's unit, during the time Over. With a What it is that part's
	// growth alone, which for "go_bytes" is estimated from the runtime's sampled heap profile.
	Amount int64
	Over   time.Duration
	// What names the thing that grew, as in `actor "calf"`. It is "" if the meter
	// has no parts, or none of them explains the growth.
	What string
	// Scope owns the resource, and Site is the line that made it, as in "herd.go:26". Either may be "".
	Scope, Site string
	// Holder, for "device_bytes", names the [Holders] that grew, as in "textures".
	Holder string
}

// Watch samples the whole process until ctx is done. Run it in a goroutine of its own.
//
// Each sample is one line at level Info. A meter, or one line's part of it, gets a warning when its
// lowest reading has risen in each quarter of the Sustained time, or in four like steps further apart.
// Garbage, loading a level, or a cache that fills in half that time does not cause one. The warning
// names what grew. While growth goes on, it repeats at most once in the Sustained time.
//
// Only a collection shows what is alive in the Go heap, so Watch starts eight in the Sustained time.
func Watch(ctx context.Context, config WatchConfig) { WatchFunc(ctx, config, nil) }

// WatchFunc is like [Watch], and also calls warn, if it is not nil, with each warning.
// The call is made on the watch's own goroutine, and holds up its next sample.
func WatchFunc(ctx context.Context, config WatchConfig, warn func(Warning)) {
	interval := cmp.Or(max(config.Interval, 0), 5*time.Second)
	sustained := cmp.Or(max(config.Sustained, 0), 10*time.Minute)
	log := cmp.Or(config.Logger, slog.Default())
	if !config.Untracked {
		defer ledger.TrackAll()()
	}
	w := newWatcher(config.Thresholds, interval, max(int(sustained/interval/watchPeriods), 1))
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		began := time.Now()
		line, warnings := w.sample()
		for _, g := range warnings {
			log.LogAttrs(ctx, slog.LevelWarn, "memory keeps growing", g.attrs()...)
			if warn != nil {
				warn(g)
			}
		}
		log.LogAttrs(ctx, slog.LevelInfo, "memory", line...)
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		w.skip(int(time.Since(began)/interval) - 1)
	}
}

func (g Warning) attrs() []slog.Attr {
	attrs := []slog.Attr{slog.String("meter", g.Meter), slog.Int64("growth", g.Amount), slog.Duration("over", g.Over)}
	for _, name := range [...][2]string{{"what", g.What}, {"scope", g.Scope}, {"site", g.Site}, {"holder", g.Holder}} {
		if name[1] != "" {
			attrs = append(attrs, slog.String(name[0], name[1]))
		}
	}
	return attrs
}
