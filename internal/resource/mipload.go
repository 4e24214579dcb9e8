package resource

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/cutout"
	"github.com/plateau/plateau/internal/residency"
	"github.com/plateau/plateau/internal/texfile"
)

const (
	// The loads that are being read or uploaded are at most so many, with so many bytes on the host, unless there is only one.
	maxLoads, maxLoadBytes = 4, 64 << 20
	// A frame uploads this fraction of UploadBytesPerFrame of streamed mips, since it may do so in every frame of play.
	streamedShare = 4
)

// A mipLoad reads a texture's mips on a goroutine, and then fills the image that will replace the texture's own.
type mipLoad struct {
	stream    *stream // nil once it is abandoned
	level     int
	cutoffs   []float32
	hostBytes int64
	cancel    context.CancelFunc

	done chan struct{} // The goroutine closes it, having set mips and err.
	mips texfile.Mips
	err  error

	image gpu.Image
	job   upload
}

func (l *mipLoad) finished() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// needsExactCutouts reports whether a texture that is in use has cut-out mips that the device drew from less than
// its largest mip. Those have lost what share of the texels pass a mask, which only the file can tell.
func (t *Texture) needsExactCutouts() bool {
	st := t.stream
	return len(t.cutouts) > 0 && st.Resident > 0 && (st.Needs[residency.Seen] != residency.Need{} || st.Needs[residency.Prefetched] != residency.Need{}) &&
		slices.ContainsFunc(t.cutouts, func(c *cutoutMips) bool { return !c.exact })
}

// startLoads starts to read what the last plan lacks, as far as the bounds on loads allow.
func (s *Store) startLoads() {
	for _, t := range s.streams.planner.Missing {
		if !s.startLoad(s.streamOf(t)) {
			return
		}
	}
	for _, t := range s.streams.list {
		if t.Target == t.Resident && s.Textures.Items[t.ID].needsExactCutouts() && !s.startLoad(s.streamOf(t)) {
			return
		}
	}
}

// startLoad reports false if there is no room for the load.
func (s *Store) startLoad(st *stream) bool {
	all, t := &s.streams, &s.Textures.Items[st.ID]
	if st.load != nil || all.frame < st.retryAt || st.Target > st.Resident || !s.Ready(t.Ticket) || st.Target == st.Resident && !t.needsExactCutouts() {
		return true
	}
	own := st.source.HostBytes(st.Target)
	bytes, reading := own, 0
	for _, other := range all.loads {
		if bytes += other.hostBytes; !other.finished() {
			reading++
		}
	}
	// One core is left to the game.
	if len(all.loads) > 0 && (len(all.loads) == maxLoads || bytes > maxLoadBytes || reading >= max(runtime.GOMAXPROCS(0)-1, 1)) {
		return false
	}
	// The image comes first, so that nothing is read that has no room.
	image, err := s.Device.NewImage(st.shape(st.Target), meter.Textures, s.Textures.Name(st.ID))
	if err != nil {
		s.noteNoMemory(st)
		return true
	}
	ctx, cancel := context.WithCancel(context.Background())
	load := &mipLoad{stream: st, level: st.Target, hostBytes: own, cancel: cancel, done: make(chan struct{}), image: image}
	for i := 0; i < len(t.cutouts) && load.level > 0; i++ {
		load.cutoffs = append(load.cutoffs, t.cutouts[i].cutoff)
	}
	st.load, all.loads = load, append(all.loads, load)
	go load.read(ctx, st.source, st.srgb, !s.Device.Caps.BC)
	return true
}

func (l *mipLoad) read(ctx context.Context, source *texfile.Source, srgb, decompress bool) {
	defer close(l.done)
	if l.mips, l.err = source.Read(ctx, l.level, srgb, l.cutoffs); l.err == nil && decompress {
		l.mips.Image = l.mips.Image.Decompress()
	}
}

// abandonLoad ends a stream's load, if it has one. The load stays listed until its goroutine has ended.
func (s *Store) abandonLoad(st *stream) {
	if load := st.load; load != nil {
		load.cancel()
		s.Device.RetireImage(&load.image)
		load.stream, st.load = nil, nil
	}
}

// advanceLoads uploads about budget bytes of what has been read, and swaps in each image that is complete.
func (s *Store) advanceLoads(budget int64) (err error) {
	all := &s.streams
	for _, load := range all.loads {
		st := load.stream
		if st == nil || budget <= 0 || err != nil || !load.finished() {
			continue
		}
		if load.err != nil {
			s.noteFailure(st, load.err)
			s.abandonLoad(st)
			continue
		}
		st.unreadable = false
		if budget, err = s.uploadLoad(load, budget); err != nil || load.job.left == 0 {
			s.abandonLoad(st)
		}
		if errors.Is(err, meter.ErrOutOfMemory) || errors.Is(err, ledger.ErrBudget) {
			s.noteNoMemory(st)
			err = nil
		}
	}
	all.loads = slices.DeleteFunc(all.loads, func(l *mipLoad) bool { return l.stream == nil && l.finished() })
	return err
}

// uploadLoad returns what is left of the budget.
func (s *Store) uploadLoad(load *mipLoad, budget int64) (_ int64, err error) {
	st := load.stream
	if load.job.pixels == nil {
		load.job = imageUpload(&load.image, load.mips.Image)
	}
	for job := &load.job; job.left > 0 && budget > 0; {
		before := job.left
		if err := s.uploadRows(&load.image, job, int(min(budget, int64(s.Device.Uploader.MaxPieceBytes())))); err != nil {
			return budget, err
		}
		budget -= before - job.left
		s.streams.uploadedBytes += before - job.left
	}
	if load.job.left > 0 {
		return budget, nil
	}
	err = s.swapImage(st, load.level, &load.image, func(dst *gpu.Image, c *cutoutMips) (filled bool, err error) {
		i := slices.Index(load.cutoffs, c.cutoff)
		if i < 0 {
			return false, nil
		}
		for job := imageUpload(dst, load.mips.Cutouts[i]); job.left > 0 && err == nil; {
			err = s.uploadRows(dst, &job, s.Device.Uploader.MaxPieceBytes())
		}
		return true, err
	})
	if err == nil {
		st.refusals = 0
		s.OutdateTiles(&s.Textures.Items[st.ID])
	}
	return budget, err
}

// shrink copies a texture's mips from a level down into a smaller image.
func (s *Store) shrink(st *stream, level int) error {
	d, t, dropped := s.Device, &s.Textures.Items[st.ID], level-st.Resident
	smaller, err := d.NewImage(st.shape(level), meter.Textures, s.Textures.Name(st.ID))
	if err == nil {
		err = d.Uploader.CopyImage(&smaller, &t.Image)
	}
	if err == nil {
		err = s.swapImage(st, level, &smaller, func(dst *gpu.Image, c *cutoutMips) (filled bool, err error) {
			if !c.outdated.Empty() || !c.exact && level != dropped {
				return false, nil
			}
			return true, d.Uploader.CopyImage(dst, &c.Image)
		})
	}
	d.RetireImage(&smaller)
	return err
}

// swapImage makes an image, whose first level is the given one, a texture's own, and zeroes it. The texture gets cut-out
// mips to match, which the device draws unless fill has filled them. On failure the texture is unchanged.
func (s *Store) swapImage(st *stream, level int, next *gpu.Image, fill func(dst *gpu.Image, old *cutoutMips) (filled bool, err error)) (err error) {
	d, t := s.Device, &s.Textures.Items[st.ID]
	cutouts, bytes := make([]cutoutMips, len(t.cutouts)), t.allBytes()-t.mipBytes()+next.Bytes()
	for i := 0; i < len(cutouts) && err == nil; i++ {
		c := &cutouts[i]
		if c.Image, err = d.NewImage(t.cutoutShapeFor(next.ImageShape), meter.Textures, s.Textures.Name(st.ID)); err == nil {
			err = cutout.Prepare(&s.passes, &c.Image)
		}
		if bytes += c.Bytes(); err == nil {
			c.exact, err = fill(&c.Image, t.cutouts[i])
		}
	}
	if err == nil {
		err = s.Textures.Charge(st.ID, bytes)
	}
	if err != nil {
		for i := range cutouts {
			d.RetireImage(&cutouts[i].Image)
		}
		return err
	}
	s.replaced = append(s.replaced, t.Image)
	t.Image, *next, t.moved, st.Resident = *next, gpu.Image{}, true, level
	for i, c := range t.cutouts {
		s.replaced = append(s.replaced, c.Image)
		if c.Image, c.exact, c.outdated = cutouts[i].Image, cutouts[i].exact, cutouts[i].outdated; !c.exact {
			c.outdated = t.Bounds(0)
			s.markUnfinished(t)
		}
	}
	// Kept shadows may show the change.
	t.updates++
	s.TextureUpdates++
	return nil
}
