package mempanel

import (
	"slices"
	"testing"
	"time"

	"github.com/plateau/plateau/render3d"
)

func TestGraphsAreEvenInTimeWhateverTheFrameRate(t *testing.T) {
	l, start := history{span: points * time.Second}, time.Unix(1000, 0)
	readings := 0
	play := func(from, to, step time.Duration) {
		for at := from; at <= to; at += step {
			if l.frame(start.Add(at)) {
				l.snapshot.Device.UsedBytes = int64(at / time.Second)
				l.record(start.Add(at), render3d.Stats{})
				readings++
			}
		}
	}
	want := func(values ...int64) {
		t.Helper()
		if got := l.meters[0].all(); !slices.Equal(got, values) {
			t.Errorf("the graph is %v, want %v", got, values)
		}
	}
	play(0, 3*time.Second, 10*time.Millisecond)
	want(0, 1, 2, 3)
	if l.meanFrame != 10*time.Millisecond || l.worstFrame != l.meanFrame || readings > 20 {
		t.Errorf("frames take %v and at worst %v, and the meters were read %d times", l.meanFrame, l.worstFrame, readings)
	}
	if l.meters[2].count != 0 {
		t.Error("a meter that is unavailable has a graph")
	}

	play(6*time.Second, 6*time.Second, 1)
	want(0, 1, 2, 3, 6, 6, 6)
	if l.worstFrame != 10*time.Millisecond {
		t.Errorf("the time that it was hidden counts as a frame of %v", l.worstFrame)
	}
	play(7*time.Second, 100*time.Second, time.Second)
	if got := l.meters[0].all(); len(got) != points || got[0] != 101-points || got[points-1] != 100 {
		t.Errorf("the full graph is %v", got)
	}
	play(time.Hour, time.Hour, 1)
	want(3600)
}
