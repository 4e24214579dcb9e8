package stream_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

func TestALayerGivesUpItsCachedChunksForTheCapAndDrawsAsBefore(t *testing.T) {
	w := newWorld(t)
	density := func(c stream.Cell) int { return 1 + int(uint32(c.X*31+c.Z*17))%9 }
	l := w.layer(stream.Config{CellSize: 1, Radius: 3, Fill: signed(density)})
	var focus mgl32.Vec3
	for range 6 {
		focus[0] += 2
		settle(t, l, focus)
	}
	view := fromAbove(focus.Mul(2), 16)
	want, before := w.draw(view), l.Stats()
	var s vkmem.Snapshot
	check(t, w.r.Trim())
	w.read(&s)
	check(t, w.r.SetMemoryCap(s.Device.ReservedBytes-1<<20))
	after := l.Stats()
	if before.Cached == 0 || after.Cached != 0 || after.ArenaBytes > before.ArenaBytes*3/4 || after.Drawn != before.Drawn || after.Fills != before.Fills {
		t.Errorf("the layer went from %+v to %+v", before, after)
	}
	check(t, w.r.SetMemoryCap(0))
	if n := w.draw(view).Differing(want); n > 0 || want.Count(white) == 0 {
		t.Errorf("%d pixels differ, and %d show the layer", n, want.Count(white))
	}
	checkSigned(t, l, density)
	settle(t, l, mgl32.Vec3{})
	checkSigned(t, l, density)
	l.Clear()
	if settle(t, l, focus); l.Stats().ArenaBytes != before.ArenaBytes {
		t.Errorf("after Clear the arena has %d B", l.Stats().ArenaBytes)
	}
}
