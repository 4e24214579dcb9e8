package gltf

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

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

	pixels *texfile.Image
	err    error
}

func (p *picture) decode(ctx context.Context, limits texfile.Limits) error {
	if p.pixels, p.err = texfile.DecodeContext(ctx, p.data, limits); p.err != nil {
		p.err = p.at.wrap(p.err)
	} else if p.pixels.Layers > 1 {
		p.err = p.at.fault(ErrUnsupported, "is a cube or an array, and a material needs a flat image")
	} else {
		p.pixels = p.pixels.Unscaled()
	}
	return p.err
}

// A decoderPool decodes pictures in order, on as many goroutines as there are processors.
type decoderPool struct {
	finished chan error // one for each picture decoded; never blocks a sender
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	large    sync.Mutex
}

func startDecoding(ctx context.Context, pictures []picture, limits texfile.Limits) *decoderPool {
	// One picture's failure must not interrupt another, which may be the first that is broken.
	starting, cancel := context.WithCancel(ctx)
	pool := &decoderPool{finished: make(chan error, len(pictures)), cancel: cancel}
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(pictures)) {
		pool.workers.Go(func() {
			for starting.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(pictures) {
					return
				}
				pool.decode(ctx, starting, &pictures[i], limits)
			}
		})
	}
	return pool
}

func (p *decoderPool) decode(ctx, starting context.Context, pic *picture, limits texfile.Limits) {
	if pic.large {
		p.large.Lock()
		defer p.large.Unlock()
		if starting.Err() != nil {
			return
		}
	}
	err := pic.decode(ctx, limits)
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
		for _, warning := range p.pixels.Warnings {
			r.repair(p.at, "%s", warning)
		}
	}
	return nil
}
