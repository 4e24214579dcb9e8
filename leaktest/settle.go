package leaktest

import (
	"cmp"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/render3d"
)

// A quietRenderer settles further than a game needs to, so that a software driver's meters repeat.
type quietRenderer struct{ *render3d.Renderer }

func (r quietRenderer) Settle() error {
	if err := r.Renderer.Settle(); err != nil {
		return err
	}
	if info := r.Info(); info.Type != render3d.SoftwareDevice || !info.Timestamps {
		return nil
	}
	s, err := stage.Of(seal.Open(r.Root()))
	for i := 0; i < exercises && err == nil; i++ {
		err = exercise(s.Device)
	}
	if err != nil {
		return err
	}
	return r.Renderer.Settle()
}

func (r quietRenderer) waitForDevice() {
	if s, err := stage.Of(seal.Open(r.Root())); err == nil {
		_ = s.Device.Drain() // The Settle that ends the window reports a failure.
	}
}

// Both of the things that exercise is for are races with the driver's threads, so it is run several times.
const (
	exercises         = 8
	submissionsInARow = 4 // the most that a device has in flight
	stampsInARow      = 4
)

// exercise submits timestamps back to back, which brings lavapipe's memory to a level that repeats.
//
// It keeps a frame's binned triangles, which can be megabytes, in one of a few scenes until it next
// needs that scene. It takes a later scene only while the earlier ones are being drawn, and a
// timestamp is the least work that needs one. It also keeps a record for each submission that was
// ever in flight at once, so the greatest depth should be reached before the first reading.
//
// A scene is 64 KB and is never freed. Without the barrier, the scenes of all the submissions could
// be in use together, and on a busy machine their number would creep up like a leak.
func exercise(d *gpu.Device) error {
	pool, err := d.VK.CreateQueryPool(&vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: submissionsInARow * stampsInARow,
	})
	if err != nil {
		return d.Check(err)
	}
	for first := uint32(0); first < submissionsInARow*stampsInARow && err == nil; first += stampsInARow {
		if err = d.Begin(); err == nil {
			d.VK.CmdResetQueryPool(d.Commands(), pool, first, stampsInARow)
			d.Barrier(gpu.AnyWork, gpu.AnyWork)
			for i := range uint32(stampsInARow) {
				d.VK.CmdWriteTimestamp2(d.Commands(), vk.PipelineStage2AllCommands, pool, first+i)
			}
			err = d.Submit()
		}
	}
	err = cmp.Or(err, d.Drain())
	d.VK.DestroyQueryPool(pool)
	return err
}
