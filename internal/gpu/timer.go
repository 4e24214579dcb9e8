package gpu

import (
	"errors"
	"time"

	"github.com/plateau/plateau/internal/vk"
)

const maxStamps = 256

// A Timer stamps the start of a frame and the end of each of its passes. The zero Timer has yet to be opened.
type Timer struct {
	pool   vk.QueryPool
	stamps uint32
	passes [maxStamps]string
	ticks  [maxStamps]uint64
}

// Open makes the timer's queries, unless it has them. It needs Caps.Timestamps.
func (t *Timer) Open(d *Device) (err error) {
	if t.pool == 0 {
		t.pool, err = d.VK.CreateQueryPool(&vk.QueryPoolCreateInfo{
			SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: maxStamps,
		})
	}
	return d.Check(err)
}

// Close frees the queries, which no unfinished submission may use.
func (t *Timer) Close(d *Device) {
	d.VK.DestroyQueryPool(t.pool)
	t.pool = 0
}

// StartTimer times the passes of the rest of this command buffer.
func (e *Encoder) StartTimer(t *Timer) {
	e.api.CmdResetQueryPool(e.commands, t.pool, 0, maxStamps)
	e.timer, t.stamps = t, 0
	e.stamp()
}

func (e *Encoder) stamp() {
	if t := e.timer; t != nil && t.stamps < maxStamps {
		e.api.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommands, t.pool, t.stamps)
		t.passes[t.stamps] = e.pass
		t.stamps++
	}
}

// PassTimes are what the passes of each name took on the device, in the order in which they first ran.
// Unused entries have no name.
type PassTimes [32]struct {
	Name string
	Time time.Duration
}

func (p *PassTimes) add(name string, t time.Duration) {
	for i := range p {
		if p[i].Name == name || p[i].Name == "" {
			p[i].Name, p[i].Time = name, p[i].Time+t
			return
		}
	}
}

// Read overwrites times with those of the timer's last frame, which must have finished. It leaves
// them alone if that frame was not timed, or has been read.
func (t *Timer) Read(d *Device, times *PassTimes) error {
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
	*times = PassTimes{}
	for i := 1; i < len(ticks); i++ {
		elapsed := max(ticks[i], ticks[i-1]) - ticks[i-1] // The counter may wrap.
		times.add(t.passes[i], time.Duration(float64(elapsed)*float64(d.Caps.Limits.TimestampPeriod)))
	}
	return nil
}
