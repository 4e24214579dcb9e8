// Package basis transcodes the two Basis Universal codecs that KTX2 files hold: ETC1S, as the BasisLZ
// appendices of the KTX 2.0 specification define it, and UASTC, as the Khronos Data Format
// specification does. It works on one mip level at a time, and knows nothing of the container.
package basis

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plateau/plateau/internal/bcn"
)

// A Target is a format to transcode to.
type Target uint8

// The targets. RGBA8 and RG8 are exact.
const (
	RGBA8 Target = iota
	RG8
	BC7
	BC5
)

// A Transcoder holds what the levels of one texture share. Its zero value reads UASTC.
// It is safe from several goroutines at once.
type Transcoder struct {
	Codebooks *Codebooks // for ETC1S
	// GreenInAlpha says that the second channel of RG8 and BC5 is stored as alpha.
	GreenInAlpha bool
}

// A Level is one mip. Its size must have passed the caller's limits, since ETC1S can describe any
// number of texels in a few bytes.
type Level struct {
	Number                int // from 0 for the largest
	Width, Height, Layers int // Each face of a cube is a layer.
	Data                  []byte
}

func (l Level) blocks() (across, down int) { return (l.Width + 3) / 4, (l.Height + 3) / 4 }

const blockBytes = 16 // in UASTC, BC7 and BC5 alike

// A blockSource gives the blocks of a level, which are numbered row by row through all its layers.
type blockSource interface {
	// repeats reports whether a block is stored as the one before it is.
	repeats(block int) bool
	texels(block int, dst *bcn.RGBA) error
	bc7(block int, dst []byte) error
}

// Transcode returns the level's layers one after another, tightly packed. It works on every core.
// An error is ctx's, or else one line that says where the level is broken.
func (t Transcoder) Transcode(ctx context.Context, l Level, target Target) ([]byte, error) {
	var source blockSource
	var err error
	if t.Codebooks != nil {
		source, err = t.Codebooks.decodeLevel(ctx, l)
	} else {
		source, err = newUASTCLevel(l)
	}
	if err != nil {
		return nil, err
	}
	across, down := l.blocks()
	w := levelWriter{Level: l, source: source, target: target, green: 1}
	if t.GreenInAlpha {
		w.green = 3
	}
	writeRow := w.writeTexels
	switch target {
	case RGBA8:
		w.out = make([]byte, 4*l.Width*l.Height*l.Layers)
	case RG8:
		w.out = make([]byte, 2*l.Width*l.Height*l.Layers)
	default:
		w.out, writeRow = make([]byte, blockBytes*across*down*l.Layers), w.writeBlocks
	}
	const blocksPerBatch = 2048
	rows, rowsPerBatch := down*l.Layers, max(blocksPerBatch/across, 1)
	err = inParallel(ctx, (rows+rowsPerBatch-1)/rowsPerBatch, func(batch int) error {
		for row := batch * rowsPerBatch; row < min((batch+1)*rowsPerBatch, rows); row++ {
			if err := writeRow(row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return w.out, nil
}

// A levelWriter writes rows of blocks in the target's format.
type levelWriter struct {
	Level
	source blockSource
	target Target
	green  int // the channel that RG8 and BC5 take second
	out    []byte
}

func (w *levelWriter) writeBlocks(row int) (err error) {
	across, _ := w.blocks()
	var tile bcn.RGBA
	for block := row * across; block < (row+1)*across && err == nil; block++ {
		dst := w.out[block*blockBytes:][:blockBytes]
		switch {
		case block > row*across && w.source.repeats(block):
			copy(dst, w.out[(block-1)*blockBytes:])
		case w.target == BC7:
			err = w.source.bc7(block, dst)
		default:
			err = w.source.texels(block, &tile)
			var reds, greens [16]uint8
			for t := range tile {
				reds[t], greens[t] = tile[t][0], tile[t][w.green]
			}
			bcn.PackBC4(dst, &reds)
			bcn.PackBC4(dst[8:], &greens)
		}
	}
	return err
}

func (w *levelWriter) writeTexels(row int) error {
	across, down := w.blocks()
	layer, top := row/down, row%down*4
	var tile bcn.RGBA
	for x := range across {
		if err := w.source.texels(row*across+x, &tile); err != nil {
			return err
		}
		for y := range min(4, w.Height-top) {
			at := (layer*w.Height+top+y)*w.Width + 4*x
			for i, texel := range tile[4*y:][:min(4, w.Width-4*x)] {
				if w.target == RGBA8 {
					*(*[4]byte)(w.out[4*(at+i):]) = texel
				} else {
					*(*[2]byte)(w.out[2*(at+i):]) = [2]byte{texel[0], texel[w.green]}
				}
			}
		}
	}
	return nil
}

// inParallel does the batches on every core. It returns the error of the first that fails, however
// they were scheduled, and starts no more after a failure or once ctx is done.
func inParallel(ctx context.Context, batches int, do func(batch int) error) error {
	var (
		taken   atomic.Int64
		failed  atomic.Bool
		workers sync.WaitGroup
	)
	errs := make([]error, batches)
	for range min(runtime.GOMAXPROCS(0), batches) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				batch := int(taken.Add(1)) - 1
				if batch >= batches {
					return
				}
				if errs[batch] = do(batch); errs[batch] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
