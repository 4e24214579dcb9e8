package gltf

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plateau/plateau/internal/filerange"
	"github.com/plateau/plateau/internal/texfile"
)

// A picture of more than 4096×4096 texels is large.
const largePictureBytes = 64 << 20

// A picture is an image that is within the limits, and waits to be decoded.
type picture struct {
	at    place
	index int // in the document
	data  []byte
	large bool // decoding takes a few times its size, so two such never run at once

	// A streamed picture has a range in place of data, and its format is known only once it is decoded.
	where  filerange.Range
	labels [3]string
	format string

	pixels *texfile.Image
	err    error
}

func (p *picture) decode(ctx context.Context, pool *decoderPool) error {
	if p.where.File == nil {
		p.pixels, p.err = texfile.DecodeContext(ctx, p.data, pool.options.Limits)
	} else {
		p.stream(ctx, pool)
	}
	if p.err != nil {
		p.err = p.at.wrap(p.err)
	} else if p.pixels.Layers > 1 {
		p.err = p.at.fault(ErrUnsupported, "is a cube or an array, and a material needs a flat image")
	} else {
		p.pixels = p.pixels.Unscaled()
	}
	return p.err
}

// stream decodes the small mips, which are all that counts against the limit of decoded bytes.
func (p *picture) stream(ctx context.Context, pool *decoderPool) {
	p.pixels, p.format, p.err = texfile.Stream(ctx, p.where, pool.options)
	if p.err != nil {
		if ctx.Err() == nil && !errors.Is(p.err, ErrInvalid) && !errors.Is(p.err, ErrUnsupported) && !errors.Is(p.err, ErrLimit) {
			p.err = errUnreadable(p.err)
		}
		return
	}
	for _, level := range p.pixels.Levels {
		if pool.bytesLeft.Add(-int64(len(level))) < 0 {
			p.err = place{}.exceeds("DecodedBytes", pool.options.Limits.Bytes, "bytes once decoded")
		}
	}
}

// streamedDecoders bounds the images that a streamed load holds at once.
const streamedDecoders = 4

// A decoderPool decodes pictures in order, on as many goroutines as there are processors.
type decoderPool struct {
	finished  chan error // one for each picture decoded; never blocks a sender
	cancel    context.CancelFunc
	workers   sync.WaitGroup
	large     sync.Mutex
	options   texfile.StreamOptions
	bytesLeft atomic.Int64 // for streamed pictures
}

func (r *reader) startDecoding() *decoderPool {
	ctx, pictures, workers := r.ctx, r.pictures, runtime.GOMAXPROCS(0)
	if r.options.Streamed {
		workers = min(workers, streamedDecoders)
	}
	// One picture's failure must not interrupt another, which may be the first that is broken.
	starting, cancel := context.WithCancel(ctx)
	pool := &decoderPool{finished: make(chan error, len(pictures)), cancel: cancel}
	pool.options = texfile.StreamOptions{Limits: r.limits.forImages(), Digest: r.options.Digests, Large: &pool.large}
	pool.bytesLeft.Store(r.bytesLeft())
	var taken atomic.Int64
	for range min(workers, len(pictures)) {
		pool.workers.Go(func() {
			for starting.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(pictures) {
					return
				}
				pool.decode(ctx, starting, &pictures[i])
			}
		})
	}
	return pool
}

func (p *decoderPool) decode(ctx, starting context.Context, pic *picture) {
	if pic.large {
		p.large.Lock()
		defer p.large.Unlock()
		if starting.Err() != nil {
			return
		}
	}
	err := pic.decode(ctx, p)
	if p.finished <- err; err != nil {
		p.cancel()
	}
}

// stop starts no more pictures, and waits for those under way.
func (p *decoderPool) stop() {
	p.cancel()
	p.workers.Wait()
}

// collectImages moves the pixels into the document. It goes in order, so that a file always gives the same error.
func (r *reader) collectImages() error {
	for _, p := range r.pictures {
		if p.err != nil {
			return p.err
		}
		if p.pixels == nil { // it was waiting its turn when a later one failed
			continue
		}
		r.doc.Images[p.index].Pixels = p.pixels
		r.checkLabels(p.at, p.format, p.labels)
		for _, warning := range p.pixels.Warnings {
			r.repair(p.at, "%s", warning)
		}
	}
	return nil
}
