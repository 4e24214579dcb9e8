package resource

import (
	"math"
	"time"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/texfile"
)

// A Ticket is an upload's place in the queue, counted from 1. The zero ticket
// is always done.
type Ticket uint64

// When no frames are being drawn, the queue uploads a frame's budget at this
// interval.
const idleUploadInterval = 10 * time.Millisecond

// uploads is the queue of decoded data that waits for a frame's budget. It only refers to the
// data, and lets go of each piece as soon as that is in the ring.
type uploads struct {
	jobs     []upload
	first    int
	done     Ticket
	lastIdle time.Time
}

// An upload fills one mesh or one texture. The zero value has nothing left to do.
type upload struct {
	slot uint32
	left int64 // the bytes still to upload

	data []byte // a mesh's vertices and indices

	pixels            *texfile.Image
	levels            int // how many mips to take from pixels
	level, layer, row int
}

func (u *uploads) issued() Ticket { return u.done + Ticket(len(u.jobs)-u.first) }

// Ready reports whether an upload has been recorded, so that a frame recorded now can use it.
func (s *Store) Ready(t Ticket) bool { return t <= s.uploads.done }

// Uploaded is the last ticket that is ready.
func (s *Store) Uploaded() Ticket { return s.uploads.done }

// Uploading reports whether any upload is still queued.
func (s *Store) Uploading() bool { return !s.Ready(s.uploads.issued()) }

// startUpload runs an upload now, or queues it.
func (s *Store) startUpload(job upload, now bool) (Ticket, error) {
	if now {
		_, err := s.advanceUpload(&job, math.MaxInt64)
		return 0, err
	}
	s.uploads.jobs = append(s.uploads.jobs, job)
	s.Device.Uploader.CountQueued(job.left)
	return s.uploads.issued(), nil
}

func (s *Store) cancelUpload(t Ticket) {
	if u := &s.uploads; t > u.done {
		job := &u.jobs[u.first+int(t-u.done)-1]
		s.Device.Uploader.CountQueued(-job.left)
		*job = upload{}
		u.dropFinished()
	}
}

func (u *uploads) dropFinished() {
	for ; u.first < len(u.jobs) && u.jobs[u.first].left == 0; u.first++ {
		u.jobs[u.first] = upload{}
		u.done++
	}
	if u.first > len(u.jobs)/2 {
		kept := copy(u.jobs, u.jobs[u.first:])
		clear(u.jobs[kept:])
		u.jobs, u.first = u.jobs[:kept], 0
	}
}

// advanceUpload records about budget bytes of a job, and returns how many it
// recorded.
func (s *Store) advanceUpload(job *upload, budget int64) (int64, error) {
	before := job.left
	for job.left > 0 && before-job.left < budget {
		piece := int(min(budget-(before-job.left), int64(s.Device.Uploader.MaxPieceBytes())))
		step := s.uploadMesh
		if job.pixels != nil {
			step = s.uploadTexture
		}
		if err := step(job, piece); err != nil {
			return before - job.left, err
		}
	}
	return before - job.left, nil
}

// upload records up to budget bytes from the queue.
func (s *Store) upload(budget int64) error {
	return s.uploadUntil(s.uploads.issued(), budget)
}

// finishUploads records everything up to a ticket, whatever the budget.
func (s *Store) finishUploads(t Ticket) error { return s.uploadUntil(t, math.MaxInt64) }

func (s *Store) uploadUntil(t Ticket, budget int64) error {
	for u := &s.uploads; u.done < t && budget > 0; u.dropFinished() {
		sent, err := s.advanceUpload(&u.jobs[u.first], budget)
		s.Device.Uploader.CountQueued(-sent)
		if err != nil {
			return err
		}
		budget -= sent
	}
	return nil
}

// UploadWithoutFrames keeps the upload queue moving while no frames are being
// drawn.
func (s *Store) UploadWithoutFrames() {
	u := &s.uploads
	if u.first == len(u.jobs) || s.Device.Queue.Framing() || time.Since(u.lastIdle) < idleUploadInterval {
		return
	}
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	s.Device.Defer(s.upload(s.config.UploadBytesPerFrame))
	u.lastIdle = time.Now()
}

// PendingBytes is how much is still queued for the records within a scope.
func (s *Store) PendingBytes(scope ledger.Handle) int64 {
	var bytes int64
	for _, job := range s.uploads.jobs[s.uploads.first:] {
		records := s.Meshes.Table
		if job.pixels != nil {
			records = s.Textures.Table
		}
		if job.left > 0 && records.Within(job.slot, scope) {
			bytes += job.left
		}
	}
	return bytes
}
