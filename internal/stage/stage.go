// Package stage owns one renderer's device, ledger, resources and scene, and finds them from a handle.
package stage

import (
	"errors"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
)

// Config configures a stage and its device. A zero field means zero, not a
// default, unless its comment says otherwise.
type Config struct {
	Device    gpu.Config
	Ledger    ledger.Options
	Resources resource.Config // Its Anisotropy is 0 for what suits the device.

	// OnLowMemory, if set, is told when reclaiming has not made enough room.
	OnLowMemory func(error)
}

// A Stage owns the device, the ledger, the resources and the scene of one
// renderer.
type Stage struct {
	Device    *gpu.Device
	Ledger    *ledger.Ledger
	Resources resource.Store
	Scene     scene.Scene

	// Trimming, if set, lets the passes give their own spare memory back.
	Trimming func()

	onLowMemory func(error)
	trying      bool  // A call of Try is in progress.
	overBudget  int64 // how far beyond the driver's budget reclaiming left the renderer
}

// Open opens a device, and a stage on it. On failure nothing is left behind.
func Open(config Config) (_ *Stage, err error) {
	s := &Stage{onLowMemory: config.OnLowMemory}
	config.Device.Allocating = func() error {
		if s.Ledger == nil {
			return nil
		}
		return s.Ledger.Allocating()
	}
	if s.Device, err = gpu.Open(config.Device); err != nil {
		return nil, err
	}
	// Lavapipe's filter has no bound on its work: tiled ground seen edge-on takes it minutes a frame.
	if config.Resources.Anisotropy == 0 && s.Device.Caps.Type != "software" {
		config.Resources.Anisotropy = 8
	}
	config.Resources.Anisotropy = max(config.Resources.Anisotropy, 1)
	s.Ledger = ledger.New(s, config.Ledger)
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	if err = s.Resources.Open(s.Device, s.Ledger, config.Resources); err == nil {
		err = s.Scene.Open(&s.Resources, s.Ledger, &config.Resources.Sizes)
	}
	if err != nil {
		_ = s.Close(nil) // The first failure is the one to report.
		return nil, err
	}
	return s, nil
}

// Close frees every record, calls the function above so that the caller can
// free what it made on the device, and closes the device. It reports what was
// never released.
func (s *Stage) Close(above func()) error {
	d := s.Device
	d.VK.EnterPool()
	defer d.VK.LeavePool()
	d.Queue.Quiesce()
	leaked := s.Ledger.Close()
	s.Scene.Close(d)
	if above != nil {
		above()
	}
	s.Resources.Close()
	s.Trimming, s.onLowMemory = nil, nil
	return errors.Join(leaked, d.Close())
}

// Poll keeps uploads and retirement moving between frames, and waits for fills that were stopped.
func (s *Stage) Poll() {
	s.Scene.WaitForFills()
	s.Resources.UploadWithoutFrames()
	s.Device.Queue.Poll()
}

// PendingBytes is how much is still queued for the records within a scope.
func (s *Stage) PendingBytes(scope ledger.Handle) int64 {
	s.Poll()
	return s.Resources.PendingBytes(scope)
}

// ReadMeters reads the device's meters.
func (s *Stage) ReadMeters(m *meter.Device) { s.Device.ReadMeters(m) }

// VisitBlocks walks the device's blocks.
func (s *Stage) VisitBlocks(v meter.BlockVisitor) { s.Device.VisitBlocks(v) }

// Settle sends everything that is pending and waits until the meters show only what is alive.
func (s *Stage) Settle() error {
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	if err := s.Try(s.Resources.Settle); err != nil {
		return err
	}
	if err := s.compact(gpu.Bounded); err != nil {
		return err
	}
	if err := s.Resources.Flush(); err != nil { // Materials that moved need their pages again.
		return err
	}
	if err := s.Device.Queue.Settle(); err != nil {
		return err
	}
	return s.Device.Err()
}

// Trim gives spare memory back.
func (s *Stage) Trim() error {
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	if s.Trimming != nil {
		s.Trimming()
	}
	return errors.Join(s.Scene.Trim(), s.compact(gpu.Tight), s.Resources.Trim(), s.Device.Trim())
}

// compact finishes compaction, and leaves blocks that follow from what is alive.
func (s *Stage) compact(kind gpu.Compaction) error {
	if err := s.Resources.Compact(kind); err != nil {
		return err
	}
	return s.Resources.Compact(gpu.Repeatable)
}
