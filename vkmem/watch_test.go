package vkmem

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/procmem"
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

const ticksPerPeriod = 4

// watchPlay calls tick between the samples of a watch, on a clock that takes no real time.
// It returns what its function was given, and the warnings that were logged.
func watchPlay(t *testing.T, config WatchConfig, periods int, tick func(n int)) (warnings []Warning, log string) {
	synctest.Test(t, func(t *testing.T) {
		var text strings.Builder
		config.Interval, config.Sustained = time.Second, watchPeriods*ticksPerPeriod*time.Second
		config.Logger = slog.New(slog.NewTextHandler(&text, &slog.HandlerOptions{Level: slog.LevelWarn}))
		ctx, stop := context.WithCancel(t.Context())
		go WatchFunc(ctx, config, func(g Warning) { warnings = append(warnings, g) })
		time.Sleep(time.Second / 2)
		for n := range periods * ticksPerPeriod {
			tick(n)
			time.Sleep(time.Second)
		}
		stop()
		time.Sleep(time.Minute) // for the goroutines that tick started
		synctest.Wait()
		log = text.String()
	})
	return warnings, log
}

// here is the site of its caller's line.
func here() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("vkmem/%s:%d", filepath.Base(file), line)
}

func inMeter(warnings []Warning, meter string) []Warning {
	return slices.DeleteFunc(slices.Clone(warnings), func(g Warning) bool { return g.Meter != meter })
}

// wantNamed fails unless the meter has a warning that names the part, and none that names another.
func wantNamed(t *testing.T, warnings []Warning, meter, what, site string) Warning {
	t.Helper()
	named := slices.DeleteFunc(inMeter(warnings, meter), func(g Warning) bool { return g.What == "" })
	if len(named) == 0 || slices.ContainsFunc(named, func(g Warning) bool { return !strings.Contains(g.What, what) || g.Site != site }) {
		t.Fatalf("want %s at %q in %s, got %+v", what, site, meter, warnings)
	}
	return named[0]
}

func TestWatchNamesAResourceWithItsLineAndHolder(t *testing.T) {
	for what, name := range map[string]func(int) string{
		`texture "bark"`:      func(int) string { return "bark" },
		"texture of any name": func(n int) string { return fmt.Sprint("tile ", n) },
	} {
		h := ledgertest.New(t, ledger.Options{})
		var site string
		warnings, log := watchPlay(t, WatchConfig{}, 4, func(n int) {
			_, site = h.Make(ledger.Texture, h.Ledger.Root(), name(n), 1000), here()
			h.Set(func(d *meter.Device) {
				d.UsedBytes += 1000
				d.ReservedBytes += 1000
				d.HolderBytes[meter.Textures] += 1000
			})
			for i := 0; n == 6 && i < 100; i++ {
				h.Make(ledger.Mesh, h.Ledger.Root(), "a level's rock", 0)
			}
		})
		if g := wantNamed(t, warnings, "records", what, site); g.Amount != 12 || g.Over != 12*time.Second {
			t.Errorf("the warning is %+v", g)
		}
		if g := wantNamed(t, warnings, "device_bytes", what, site); g.Amount != 12000 || g.Holder != "textures" {
			t.Errorf("the warning is %+v", g)
		}
		if !strings.Contains(log, `msg="memory keeps growing" meter=device_bytes growth=12000 over=12s what=`) || !strings.Contains(log, site+" holder=textures") {
			t.Errorf("the log is\n%s", log)
		}
		_ = h.Ledger.Close()
	}
}

func TestWatchFindsALeakThatAReleaseHides(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{})
	var old []ledger.Handle
	for range 100 {
		old = append(old, h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 0))
	}
	var site string
	warnings, _ := watchPlay(t, WatchConfig{}, 5, func(n int) {
		old[n].Release()
		_, site = h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 0), here()
	})
	wantNamed(t, warnings, "records", `mesh "rock"`, site)
}

func TestWatchNamesALeakInTheGoHeap(t *testing.T) {
	// As in a game whose frames make no garbage, the runtime starts no collection itself.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var site string
	var blocks, old [160][]byte
	small := func(n int) {
		for i := range 4 {
			blocks[4*n+i], site = make([]byte, 256<<10), here()
		}
	}
	for _, c := range []struct {
		name    string
		periods int
		tick    func(n int)
	}{
		{"40 MiB in blocks", 10, small},
		{"a slice that doubles", 18, func(n int) {
			if n&(n+1) == 0 {
				blocks[0], site = make([]byte, (n+1)<<20), here()
			}
		}},
		{"hidden by a release", 10, func(n int) {
			for i := 0; n == 0 && i < 40; i++ {
				old[i] = make([]byte, 4<<20)
			}
			old[n] = nil
			blocks[n], site = make([]byte, 3<<20), here()
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			clear(blocks[:])
			warnings, _ := watchPlay(t, WatchConfig{}, c.periods, c.tick)
			wantNamed(t, warnings, "go_bytes", "TestWatchNamesALeakInTheGoHeap", site)
		})
	}
}

func TestWatchNamesGoroutinesAndFiles(t *testing.T) {
	const periods = 4
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var site string
	warnings, _ := watchPlay(t, WatchConfig{}, periods, func(n int) {
		file, err := os.Create(filepath.Join(dir, fmt.Sprint("save", n)))
		if err != nil {
			t.Error(err)
		}
		t.Cleanup(func() { file.Close() })
		site = func() string { go time.Sleep(time.Duration(periods*ticksPerPeriod-n) * time.Second); return here() }()
	})
	wantNamed(t, warnings, "goroutines", "TestWatchNamesGoroutinesAndFiles", site)
	if procmem.FilePaths() != nil && runtime.GOOS != "windows" {
		wantNamed(t, warnings, "files", fmt.Sprintf("files in %q", dir), "")
	}
}

func TestWatchIsSilentForGarbageALoadACacheAndItself(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{})
	random := rand.New(rand.NewPCG(1, 2))
	var level []byte
	var cache [2000][]byte
	var herds [40][]ledger.Handle
	warnings, _ := watchPlay(t, WatchConfig{}, 16, func(n int) {
		if n == 25 {
			level = make([]byte, 20<<20)
		}
		// The cache is full after two periods, and its entries are then replaced.
		for i := range 250 {
			cache[(n*250+i)%len(cache)] = make([]byte, 8<<10)
		}
		// Creatures move between herds, so each herd's size wanders while their sum holds.
		for i := range herds {
			for _, creature := range herds[i] {
				creature.Release()
			}
			herds[i] = herds[i][:0]
		}
		for range 800 {
			i := random.IntN(len(herds))
			herds[i] = append(herds[i], h.Make(ledger.Mesh, h.Ledger.Root(), fmt.Sprint("herd ", i), 0))
		}
	})
	if len(warnings) > 0 {
		t.Errorf("the warnings are %+v", warnings)
	}
	runtime.KeepAlive(level)
}

func TestThresholdsDelayOrSilenceAMeter(t *testing.T) {
	for threshold, want := range map[int64]int64{0: 12, 18: 20, 100: 0, -1: 0} {
		h := ledgertest.New(t, ledger.Options{})
		warnings, _ := watchPlay(t, WatchConfig{Thresholds: Thresholds{Records: threshold}, Untracked: true}, 6, func(int) {
			h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 0)
		})
		if got := inMeter(warnings, "records"); want == 0 && len(got) > 0 || want > 0 && (len(got) != 1 || got[0].Amount != want || got[0].Site != "") {
			t.Errorf("a threshold of %d gives %+v, want a growth of %d", threshold, got, want)
		}
		_ = h.Ledger.Close()
	}
}

// A slowLog takes ten seconds to write a line.
type slowLog struct{ each func() }

func (l slowLog) Write(line []byte) (int, error) {
	l.each()
	time.Sleep(10 * time.Second)
	return len(line), nil
}

func TestSlowSamplesDoNotStretchTheSustainedTime(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{})
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.NewTextHandler(slowLog{func() { h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 0) }}, nil))
		ctx, stop := context.WithTimeout(t.Context(), 15*time.Minute)
		defer stop()
		var warnings []Warning
		WatchFunc(ctx, WatchConfig{Interval: time.Second, Logger: log}, func(g Warning) { warnings = append(warnings, g) })
		if len(inMeter(warnings, "records")) != 1 {
			t.Errorf("the warnings are %+v", warnings)
		}
	})
}

func TestAWatchFollowsABoundedNumberOfParts(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{})
	w := newWatcher(Thresholds{GoBytes: -1}, time.Second, 8)
	var warnings []Warning
	for n := range 5 * 8 {
		level := h.Ledger.Root().NewScope("level")
		for i := range 600 {
			h.Make(ledger.Mesh, level, fmt.Sprint("rock ", n, i), 0)
		}
		h.Make(ledger.Mesh, h.Ledger.Root(), "the leak", 0)
		_, due := w.sample()
		warnings = append(warnings, due...)
		level.Release()
		if followed := len(w.meters[0].parts); followed > mostPartsFollowed {
			t.Fatalf("it follows %d parts", followed)
		}
	}
	wantNamed(t, warnings, "records", "the leak", "")
}
