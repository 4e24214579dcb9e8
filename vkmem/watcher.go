package vkmem

import (
	"cmp"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/plateau/plateau/internal/procmem"
)

const (
	// Parts are slow to read, so a period has only about this many readings of them.
	partReadingsPerPeriod = 8
	// Each reading keeps this many parts of a meter, and as many groups. A part that leaks becomes one of the largest.
	mostPartsRead = 128
	// A meter follows at most this many parts, which bounds the watch's memory.
	mostPartsFollowed = 4 * mostPartsRead
	// A meter gives at most this many warnings at once.
	mostWarnings = 5
)

// A watchedMeter is one key of the log line, with the series of its total and of its parts.
type watchedMeter struct {
	name             string
	threshold, noise int64
	read             func(*Inventory) Reading

	total series
	parts map[partKey]*watchedPart
}

type watchedPart struct {
	series
	key  partKey
	last part
}

type watcher struct {
	meters           []*watchedMeter
	period           time.Duration
	samplesPerPeriod int
	samples          int // in the present period
	collects         bool
}

func newWatcher(t Thresholds, interval time.Duration, samplesPerPeriod int) *watcher {
	w := &watcher{period: time.Duration(samplesPerPeriod) * interval, samplesPerPeriod: samplesPerPeriod, collects: t.GoBytes >= 0}
	add := func(name string, threshold, noise int64, read func(*Inventory) Reading) {
		// A threshold below the default makes smaller steps count.
		threshold = cmp.Or(threshold, leastSteps*noise)
		noise = min(noise, max(threshold/leastSteps, 0))
		w.meters = append(w.meters, &watchedMeter{name, threshold, noise, read, newSeries(), map[partKey]*watchedPart{}})
	}
	// Chunks are capped by their layers.
	add(meterRecords, t.Records, 0, func(v *Inventory) Reading {
		return Reading{v.Snapshot.Records.Total.Live - v.Snapshot.Records.Chunks.Live, true}
	})
	add(meterObjects, t.Objects, 0, func(v *Inventory) Reading { return Reading{v.Snapshot.LiveObjects(), true} })
	add(meterCallbacks, t.CallbackBytes, 4<<10, func(v *Inventory) Reading {
		return Reading{v.Snapshot.Callbacks.LiveBytes, v.Snapshot.Callbacks.Available}
	})
	add(meterDevice, t.DeviceBytes, 0, func(v *Inventory) Reading { return Reading{v.Snapshot.Device.UsedBytes, true} })
	add("reserved_bytes", t.DeviceBytes, 0, func(v *Inventory) Reading { return Reading{v.Snapshot.Device.ReservedBytes, true} })
	add(meterGo, t.GoBytes, 64<<10, func(v *Inventory) Reading { return Reading{v.Snapshot.GoLiveBytes, true} })
	add("c_heap_bytes", t.CHeapBytes, 64<<10, func(v *Inventory) Reading { return v.Snapshot.CHeapBytes })
	add("footprint_bytes", -1, 0, func(v *Inventory) Reading { return v.Snapshot.FootprintBytes })
	add(meterMapped, t.MappedBytes, max(procmem.MappedNoiseBytes, 64<<10), func(v *Inventory) Reading { return v.MappedBytes })
	add(meterFiles, t.Files, 0, func(v *Inventory) Reading { return v.Files })
	// The runtime starts a thread now and then, and keeps it.
	add("threads", cmp.Or(t.Threads, 8), 0, func(v *Inventory) Reading { return v.Threads })
	add(meterGoroutines, t.Goroutines, 0, func(v *Inventory) Reading { return v.Goroutines })
	return w
}

// place gives the half of the period that the next sample is in, and its number within that half.
func (w *watcher) place() (half, inHalf int) {
	secondHalf := (w.samplesPerPeriod + 1) / 2
	return w.samples / secondHalf, w.samples % secondHalf
}

// skip passes over samples for which there was no time, so that slow readings do not stretch a period.
// It stops at the first sample of a half and at the last of a period, which do more than the others.
func (w *watcher) skip(missed int) {
	for range missed {
		if _, inHalf := w.place(); inHalf == 0 || w.samples == w.samplesPerPeriod-1 {
			return
		}
		w.samples++
	}
}

// sample reads the process once. It returns the log line, and the warnings if a period has ended.
func (w *watcher) sample() (line []slog.Attr, warnings []Warning) {
	half, inHalf := w.place()
	if w.collects && inHalf == 0 {
		// A game that makes no garbage may not collect for minutes, and until then neither the live bytes nor the profile move.
		runtime.GC()
	}
	var v Inventory
	v.readMeters()
	var ps parts
	if inHalf%max(w.samplesPerPeriod/partReadingsPerPeriod, 1) == 0 {
		ps = processParts()
		ps.addRenderers(&v.Snapshot)
		groups := ps.groups()
		groups.keepLargest(mostPartsRead)
		ps.keepLargest(mostPartsRead)
		maps.Copy(ps, groups)
	}
	w.samples = (w.samples + 1) % w.samplesPerPeriod
	for _, m := range w.meters {
		r := m.read(&v)
		if !r.Available {
			line, m.total = append(line, slog.String(m.name, r.String())), newSeries()
			clear(m.parts)
			continue
		}
		line = append(line, slog.Int64(m.name, r.Value))
		if m.threshold < 0 {
			continue
		}
		m.total.observe(half, r.Value)
		if ps != nil {
			m.observeParts(half, ps, half+inHalf > 0)
		}
		if w.samples == 0 {
			m.endPeriod()
			warnings = append(warnings, m.warnings(w.period)...)
		}
	}
	return line, warnings
}

func (m *watchedMeter) observeParts(half int, ps parts, midPeriod bool) {
	for key := range ps {
		if key.meter != m.name || m.parts[key] != nil {
			continue
		}
		if len(m.parts) == mostPartsFollowed {
			// When the table is full, at least half of its parts are missing from
			// this reading, and can be dropped.
			maps.DeleteFunc(m.parts, func(key partKey, _ *watchedPart) bool { return ps[key].amount == 0 })
		}
		p := &watchedPart{series: newSeries(), key: key}
		// A part that appears was at 0 before, as far as the watch has seen.
		p.started = m.total.started
		if midPeriod {
			p.observe(0, 0)
		}
		m.parts[key] = p
	}
	for key, p := range m.parts {
		p.last = ps[key]
		p.observe(half, p.last.amount)
	}
}

func (m *watchedMeter) endPeriod() {
	m.total.endPeriod(m.noise)
	for key, p := range m.parts {
		if p.peak == 0 {
			delete(m.parts, key)
		} else {
			p.endPeriod(m.noise)
		}
	}
}

// warnings lists what is due at the end of a period: the parts that grow, or else the total.
func (m *watchedMeter) warnings(period time.Duration) (warnings []Warning) {
	totalGrows := m.total.sustained() && m.total.growth() >= m.threshold
	growing := m.growingParts(totalGrows)
	var holders []string
	var named []*watchedPart
	for _, p := range growing {
		if p.key.holder {
			holders = append(holders, p.key.what)
		} else {
			named = append(named, p)
		}
	}
	warn := func(s *series, key partKey) {
		if s.quiet == 0 {
			over := time.Duration(s.run.periods) * period
			warnings = append(warnings, Warning{m.name, s.growth(), over, key.what, key.scope, key.site, strings.Join(holders, ", ")})
			s.quiet, m.total.quiet = watchPeriods, watchPeriods
		}
	}
	for _, p := range named[:min(len(named), mostWarnings)] {
		warn(&p.series, p.key)
	}
	switch {
	case len(named) > 0:
	case totalGrows:
		warn(&m.total, partKey{})
	case len(growing) > 0 && m.total.quiet == 0:
		warn(&growing[0].series, partKey{})
	}
	return warnings
}

// growingParts lists the parts that explain a total that grows, and those that grow whatever the
// total does, since one line's release can hide another's leak. The largest growth is first.
func (m *watchedMeter) growingParts(totalGrows bool) (growing []*watchedPart) {
	ofMembers := map[partKey]int64{}
	for _, p := range m.parts {
		// A sampled part misses some steps, so a large share of the growth makes up for one.
		explains := totalGrows && p.idle <= p.run.longestGap &&
			(p.run.steps >= leastSteps || p.run.steps > 1 && p.last.variance > 0 && p.growth() > m.total.growth()/2)
		if explains || p.sustained() && p.growth() >= m.threshold && p.aboveChance(p.last.variance) {
			growing = append(growing, p)
			ofMembers[p.last.group] += p.growth()
		}
	}
	// A group is named only for growth that its members do not explain.
	growing = slices.DeleteFunc(growing, func(p *watchedPart) bool { return 2*ofMembers[p.key] > p.growth() })
	slices.SortFunc(growing, func(a, b *watchedPart) int { return cmp.Or(cmp.Compare(b.growth(), a.growth()), a.key.compare(b.key)) })
	return growing
}
