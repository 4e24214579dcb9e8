package pass

import (
	"errors"
	"time"

	"github.com/plateau/plateau/internal/vk"
)

// A Pass is a part of a frame that is labelled and timed.
type Pass uint8

// The passes.
const (
	Gather Pass = iota
	Shadow
	Scene
	Composite
	Overlaid
	PassCount
)

var labels = [PassCount]*byte{vk.CString("gather"), vk.CString("shadows"), vk.CString("scene"), vk.CString("composite"), vk.CString("overlay")}

const maxStamps = 64

// A timer stamps the start of a frame and the end of each of its passes.
type timer struct {
	pool   vk.QueryPool
	stamps uint32 // written by the slot's last frame
	passes [maxStamps]Pass
	ticks  [maxStamps]uint64
}

func (r *Renderer) timed() bool { return r.frame.Timed && r.device.Info.Timestamps }

// planTimer makes the pools of all slots together, so that the count of objects does not depend on
// how many frames were timed.
func (r *Renderer) planTimer() (err error) {
	for i := range r.slots {
		if t := &r.slots[i].timer; r.timed() && t.pool == 0 && err == nil {
			t.pool, err = r.device.VK.CreateQueryPool(&vk.QueryPoolCreateInfo{
				SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: maxStamps,
			})
		}
	}
	return r.device.Check(err)
}

func (r *Renderer) startTimer() {
	if r.timed() {
		r.device.VK.CmdResetQueryPool(r.device.Commands(), r.slot().timer.pool, 0, maxStamps)
		r.stamp(0)
	}
}

func (r *Renderer) stamp(p Pass) {
	if t := &r.slot().timer; r.timed() && t.stamps < maxStamps {
		r.device.VK.CmdWriteTimestamp2(r.device.Commands(), vk.PipelineStage2AllCommands, t.pool, t.stamps)
		t.passes[t.stamps] = p
		t.stamps++
	}
}

func (r *Renderer) beginPass(p Pass) { r.device.BeginLabel(labels[p]) }

func (r *Renderer) endPass(p Pass) {
	r.device.EndLabel()
	r.stamp(p)
}

// readTimes collects the stamps of the slot's last frame, which has finished.
func (r *Renderer) readTimes() error {
	d, t := r.device, &r.slot().timer
	ticks := t.ticks[:t.stamps]
	if t.stamps = 0; len(ticks) == 0 {
		return nil
	}
	err := d.VK.GetQueryPoolResults(t.pool, 0, uint32(len(ticks)), vk.Bytes(ticks), 8, vk.QueryResult64)
	if errors.Is(err, vk.NotReady) {
		return nil
	} else if err != nil {
		return d.Check(err)
	}
	clear(r.Stats.Times[:])
	for i := 1; i < len(ticks); i++ {
		if ticks[i] > ticks[i-1] { // the counter may wrap
			r.Stats.Times[t.passes[i]] += time.Duration(float64(ticks[i]-ticks[i-1]) * float64(d.Info.Limits.TimestampPeriod))
		}
	}
	return nil
}
