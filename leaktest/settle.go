package leaktest

import (
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/render3d"
)

// A quietRenderer settles further than a game needs to, so that the C heap repeats.
type quietRenderer struct{ *render3d.Renderer }

func (r quietRenderer) Settle() error {
	if err := r.Renderer.Settle(); err != nil {
		return err
	}
	if info := r.Info(); info.Type != "software" || !info.Timestamps {
		return nil
	}
	if err := r.dropBins(); err != nil {
		return err
	}
	return r.Renderer.Settle()
}

// Lavapipe bins triangles into one of a few scenes, and takes the next only while those before are
// being drawn. Timestamps in a row reach the later ones if they win that race, so it is run many times.
const stampsInARow, binAttempts = 4, 16

// dropBins has lavapipe free the last frames' binned triangles, which can be megabytes of C heap.
// It keeps them until it next needs their scene, and a timestamp is the least work that needs one.
func (r quietRenderer) dropBins() error {
	s, err := stage.Of(ledger.Handle(r.Root()))
	if err != nil {
		return err
	}
	d := s.Device
	for range binAttempts {
		pool, err := d.VK.CreateQueryPool(&vk.QueryPoolCreateInfo{
			SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: stampsInARow,
		})
		if err != nil {
			return d.Check(err)
		}
		if err = d.Begin(); err == nil {
			d.VK.CmdResetQueryPool(d.Commands(), pool, 0, stampsInARow)
			for i := range uint32(stampsInARow) {
				d.VK.CmdWriteTimestamp2(d.Commands(), vk.PipelineStage2AllCommands, pool, i)
			}
			err = d.Drain()
		}
		if d.VK.DestroyQueryPool(pool); err != nil {
			return err
		}
	}
	return nil
}
