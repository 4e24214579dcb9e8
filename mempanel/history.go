package mempanel

import (
	"time"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const (
	points = 64 // in each graph
	// Figures that change faster than this cannot be read.
	refreshInterval = 250 * time.Millisecond
	// A longer gap between two calls is a panel that was hidden, not a frame.
	longestFrame = 2 * time.Second
)

// A series is the latest points of a graph.
type series struct {
	values [points]int64
	count  int
}

func (s *series) add(value int64) {
	if s.count == points {
		s.count = copy(s.values[:], s.values[1:])
	}
	s.values[s.count] = value
	s.count++
}

func (s *series) all() []int64 { return s.values[:s.count] }

type meter struct {
	name  string
	bytes bool // otherwise a count
	read  func(*vkmem.Snapshot) vkmem.Reading
}

func known(value int64) vkmem.Reading { return vkmem.Reading{Value: value, Available: true} }

var meters = [...]meter{
	{"device", true, func(s *vkmem.Snapshot) vkmem.Reading { return known(s.Device.UsedBytes) }},
	{"Go heap", true, func(s *vkmem.Snapshot) vkmem.Reading { return known(s.GoHeapBytes) }},
	{"C heap", true, func(s *vkmem.Snapshot) vkmem.Reading { return s.CHeapBytes }},
	{"callbacks", true, func(s *vkmem.Snapshot) vkmem.Reading {
		return vkmem.Reading{Value: s.Callbacks.LiveBytes, Available: s.Callbacks.Available}
	}},
	{"footprint", true, func(s *vkmem.Snapshot) vkmem.Reading { return s.FootprintBytes }},
	{"records", false, func(s *vkmem.Snapshot) vkmem.Reading { return known(s.Records.Total.Live) }},
	{"objects", false, func(s *vkmem.Snapshot) vkmem.Reading { return known(s.LiveObjects()) }},
}

// A history holds all that the panel shows.
type history struct {
	span     time.Duration
	snapshot vkmem.Snapshot
	blocks   blockMap
	stats    render3d.Stats
	meters   [len(meters)]series
	frames   series // in nanoseconds

	meanFrame, worstFrame time.Duration // 0 until a frame has been timed

	lastFrame, lastRefresh, nextPoint time.Time
}

// frame notes that a frame is being drawn, and reports whether it is time to record.
func (h *history) frame(now time.Time) (due bool) {
	if took := now.Sub(h.lastFrame); took < longestFrame {
		h.frames.add(int64(took))
	}
	h.lastFrame = now
	return h.meanFrame == 0 || now.Sub(h.lastRefresh) >= refreshInterval || !now.Before(h.nextPoint)
}

// record takes in the snapshot, which has just been read.
func (h *history) record(now time.Time, stats render3d.Stats) {
	h.stats, h.lastRefresh = stats, now
	var sum, worst int64
	for _, took := range h.frames.all() {
		sum, worst = sum+took, max(worst, took)
	}
	h.meanFrame, h.worstFrame = time.Duration(sum/int64(max(h.frames.count, 1))), time.Duration(worst)

	// Points are evenly spaced in time, so a slow frame adds several. After a pause as long as the
	// graph, nothing in it is current.
	if now.Sub(h.nextPoint) > h.span {
		h.meters, h.nextPoint = [len(meters)]series{}, now
	}
	for ; !now.Before(h.nextPoint); h.nextPoint = h.nextPoint.Add(max(h.span/points, 1)) {
		for i, m := range meters {
			if reading := m.read(&h.snapshot); reading.Available {
				h.meters[i].add(reading.Value)
			}
		}
	}
}
