package stage

import (
	"errors"
	"fmt"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
)

const (
	// Each round of dropping mips asks for twice as much as the last, so this many reach any size.
	maxDropRounds = 24
	// While the renderer stays beyond the driver's budget, it reclaims again each time it is this much further.
	overBudgetStepBytes = 32 << 20
)

// Try runs a call that leaves nothing behind when it fails. If device memory runs short, Try reclaims
// some and runs the call again. Memory is only reclaimed between the tries, so nothing moves or is
// freed while a call points at it.
func (s *Stage) Try(call func() error) error {
	if s.trying {
		return call()
	}
	d := s.Device
	s.trying = true
	defer func() {
		s.trying = false
		d.KeepHeadroom(false)
		d.Withhold(false)
	}()
	d.KeepHeadroom(true)
	err := call()
	if !gpu.IsShortage(err) {
		return err
	}
	d.Withhold(true)
	// lacking is what the call had taken when it failed, and what it then asked for.
	lacking := func() int64 {
		short, _ := errors.AsType[*gpu.Shortage](err)
		return short.Bytes + max(short.LiveBytes-d.LiveBytes(), 0)
	}
	// Nothing is dropped for a call that no amount of room would help.
	if d.Cap() == 0 || lacking() <= d.Cap() {
		failed := s.reclaim(lacking, func() bool {
			d.KeepHeadroom(true)
			err = call()
			return !gpu.IsShortage(err)
		})
		if failed != nil || !gpu.IsShortage(err) {
			return errors.Join(failed, err)
		}
	}
	s.Ledger.Notify(s.onLowMemory, err)
	if d.Cap() == 0 {
		return err
	}
	d.KeepHeadroom(false)
	return call()
}

// reclaim frees device memory, first in the ways that cost the game least, until there is enough or no more can be freed.
func (s *Stage) reclaim(lacking func() int64, enough func() bool) error {
	for step := range 2 + maxDropRounds {
		s.Device.KeepHeadroom(false)
		freed, err := true, error(nil)
		switch {
		case step == 1:
			freed, err = s.Scene.DropCachedChunks()
		case step > 1:
			freed, err = s.Resources.DropMips(min(lacking(), 1<<38) << (step - 2))
		}
		if err != nil && !gpu.IsShortage(err) {
			return err
		}
		if freed {
			if err := s.Resources.Compact(gpu.Tight); err != nil || enough() {
				return err
			}
		} else if step > 1 {
			break
		}
	}
	return nil
}

// SetCap changes the cap, and reclaims memory to get under it. If that is not enough, the old cap stays.
func (s *Stage) SetCap(bytes int64) error {
	d := s.Device
	excess := func() int64 { return d.ReservedBytes() - bytes }
	if bytes > 0 && excess() > 0 {
		if err := s.reclaim(excess, func() bool { return excess() <= 0 }); err != nil {
			return err
		}
		if excess() > 0 {
			return fmt.Errorf("%w: a cap of %d bytes is less than the %d that must stay reserved", meter.ErrOutOfMemory, bytes, d.ReservedBytes())
		}
	}
	d.SetCap(bytes)
	return nil
}

// BeforeFrame does a frame's share of compaction, and reclaims memory if the driver's budget has been passed.
func (s *Stage) BeforeFrame() error {
	d := s.Device
	over := d.OverDriverBudget()
	if over > 0 && (s.overBudget == 0 || over > s.overBudget+overBudgetStepBytes) {
		if err := s.reclaim(d.OverDriverBudget, func() bool { return d.OverDriverBudget() == 0 }); err != nil {
			return err
		}
		if s.overBudget = d.OverDriverBudget(); s.overBudget > 0 {
			s.Ledger.Notify(s.onLowMemory, fmt.Errorf("%w: %d bytes should be released to stay within the driver's budget", meter.ErrOutOfMemory, s.overBudget))
		}
	} else {
		s.overBudget = min(s.overBudget, over)
	}
	return s.Resources.CompactGradually()
}
