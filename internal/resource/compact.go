package resource

import (
	"math"

	"github.com/plateau/plateau/internal/gpu"
)

const (
	movedBytesPerFrame = 8 << 20
	// A move counts as at least this much, which bounds the number of small ones in a frame.
	leastMoveBytes = 32 << 10
)

// CompactGradually does a frame's share of compaction. No call may be in progress.
func (s *Store) CompactGradually() error {
	kind := gpu.Gradual
	if s.streams.wantsRoom && !s.Device.Compacting() {
		kind, s.streams.wantsRoom = gpu.Tight, false
	}
	if !s.Device.Compacting() && !s.Device.StartCompaction(kind) {
		return nil
	}
	return s.runPass(&mover{Store: s, budget: movedBytesPerFrame})
}

// Compact waits for the device, and compacts until there is nothing more to gain. No call may be in progress.
func (s *Store) Compact(kind gpu.Compaction) error {
	d := s.Device
	d.AbandonCompaction()
	if err := s.followMoves(); err != nil {
		return err
	}
	if err := d.GiveBackSpares(); err != nil {
		return err
	}
	for d.StartCompaction(kind) {
		if err := s.runPass(&mover{Store: s, budget: math.MaxInt64, waits: true}); err != nil {
			return err
		}
		if kind == gpu.Repeatable {
			break
		}
	}
	if kind == gpu.Repeatable {
		d.Settled()
	}
	return nil
}

// runPass empties the chosen blocks, as far as the mover's budget goes. Having no room to move into ends the pass, and is no error.
func (s *Store) runPass(m *mover) error {
	d := s.Device
	defer d.PauseCompaction()
	for d.NextBlock() {
		m.emptyBlock()
		if err := s.followMoves(); m.err == nil {
			m.err = err
		}
		if m.err == nil && !m.paused {
			if d.EndBlock(); m.waits {
				m.err = d.Queue.Drain() // The block's memory is then free for the next one's resources.
			}
		}
		switch {
		case gpu.IsShortage(m.err):
			d.StopCompaction()
			return d.Queue.Drain()
		case m.err != nil:
			d.AbandonCompaction()
			return m.err
		case m.paused:
			return nil
		}
	}
	return nil
}

// A mover moves resources out of the block that is being emptied.
type mover struct {
	*Store
	budget int64
	waits  bool // for the device, and for uploads
	paused bool // Something was left for a later frame.
	err    error
}

// mayMove reports whether a resource can move now, and takes its size from the budget.
func (m *mover) mayMove(bytes int64, upload Ticket) bool {
	if m.err != nil || m.budget <= 0 || !m.waits && !m.Ready(upload) {
		m.paused = true
		return false
	}
	m.budget -= max(bytes, leastMoveBytes)
	return true
}

func (m *mover) emptyBlock() {
	for slot := range uint32(len(m.Textures.Items)) {
		t := &m.Textures.Items[slot]
		if t.MustMove() && m.mayMove(t.Bytes(), t.Ticket) {
			m.err = m.MoveTexture(slot)
		}
		for _, c := range t.cutouts {
			if c.MustMove() && m.mayMove(c.Bytes(), t.Ticket) {
				m.err = m.moveCutoutMips(slot, c)
			}
		}
	}
	for slot := range uint32(len(m.Environments.Items)) {
		if e := &m.Environments.Items[slot]; e.MustMove() && m.mayMove(e.Bytes(), 0) {
			m.err = m.moveEnvironment(slot)
		}
	}
	for slot := range uint32(len(m.Meshes.Items)) {
		if mesh := &m.Meshes.Items[slot]; mesh.Buffer.MustMove() && m.mayMove(int64(mesh.Buffer.Size), mesh.Ticket) {
			m.err = m.MoveMesh(slot)
		}
	}
	for slot := range uint32(len(m.Materials.Items)) {
		if constants := &m.Materials.Items[slot].constants; constants.MustMove() && m.mayMove(int64(constants.Size), 0) {
			m.err = m.moveConstants(slot)
		}
	}
}
