package basis

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// An etc1sBlock is a block as its two places in the codebooks.
type etc1sBlock struct{ endpoint, selector uint16 }

// decodeLevel undoes the entropy coding of each slice. A slice is one stream, so it takes one core.
func (c *Codebooks) decodeLevel(ctx context.Context, l Level) (blockSource, error) {
	if (l.Number+1)*l.Layers > len(c.images) {
		return nil, errors.New("the global data does not describe it")
	}
	images := c.images[l.Number*l.Layers:][:l.Layers]
	hasAlpha := images[0].Slices[1].Length != 0
	planes := 1
	if hasAlpha {
		planes = 2
	}
	decoded := [2][][]etc1sBlock{make([][]etc1sBlock, l.Layers), make([][]etc1sBlock, l.Layers)}
	err := inParallel(ctx, l.Layers*planes, func(batch int) (err error) {
		first, plane := batch/planes, batch%planes
		follows := func(layer int) bool { return layer > 0 && layer < l.Layers && images[layer].Flags&flagPFrame != 0 }
		if follows(first) {
			return nil // It is decoded after the frame that it refers to.
		}
		var previous []etc1sBlock
		for layer := first; layer == first || follows(layer); layer++ {
			at := images[layer].Slices[plane]
			if end := int64(at.Offset) + int64(at.Length); end > int64(len(l.Data)) {
				err = fmt.Errorf("it ends at byte %d of the level's %d", end, len(l.Data))
			} else {
				previous, err = c.decodeSlice(ctx, l, l.Data[at.Offset:end], previous)
			}
			if err != nil {
				return fmt.Errorf("layer %d, ETC1S %s slice: %w", layer, [2]string{"colour", "alpha"}[plane], err)
			}
			decoded[plane][layer] = previous
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &etc1sLevel{c, joinLayers(decoded[0]), joinLayers(decoded[1])}, nil
}

func joinLayers(layers [][]etc1sBlock) []etc1sBlock {
	if len(layers) == 1 {
		return layers[0]
	}
	return slices.Concat(layers...)
}

// A sliceDecoder is the state of a slice's stream.
type sliceDecoder struct {
	bitReader
	*Codebooks

	lastPredictions int
	predictionsLeft int64 // in a run of the last

	history       []uint16 // recent selectors, roughly with the most used first
	nextInHistory int
	selectorsLeft int64 // in a run of the first in the history
}

// The ways in which a block gets its endpoint.
const (
	fromLeft = iota
	fromAbove
	fromAboveLeft // In a P-frame, the whole block is instead the previous frame's.
	fromDelta
)

// decodeSlice returns a slice's blocks. previous is nil unless it is a P-frame.
func (c *Codebooks) decodeSlice(ctx context.Context, l Level, data []byte, previous []etc1sBlock) ([]etc1sBlock, error) {
	across, down := l.blocks()
	d := sliceDecoder{bitReader: bitReader{data: data}, Codebooks: c, history: make([]uint16, c.historyLength), nextInHistory: c.historyLength / 2}
	// The blocks grow as they are read, so that a false size costs little.
	blocks := make([]etc1sBlock, 0, min(across*down, 1<<16+8*len(data)))
	groups := make([]uint8, (across+1)/2) // the predictions of each 2x2 blocks
	last := 0
	for y := range down {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range across {
			if x&1 == 0 && y&1 == 0 {
				groups[x/2] = d.takePredictions()
			}
			switch prediction := groups[x/2] >> (4*(y&1) + 2*(x&1)) & 3; {
			case prediction == fromDelta:
				if last += d.symbol(&c.endpointDeltas); last >= len(c.endpoints) {
					last -= len(c.endpoints)
				}
				if last >= len(c.endpoints) {
					d.fail(errors.New("an endpoint is beyond the codebook"))
					last = 0
				}
			case prediction == fromLeft && x > 0:
			case prediction == fromAbove && y > 0:
				last = int(blocks[len(blocks)-across].endpoint)
			case prediction == fromAboveLeft && previous != nil:
				last = int(previous[len(blocks)].endpoint)
				blocks = append(blocks, previous[len(blocks)])
				continue
			case prediction == fromAboveLeft && x > 0 && y > 0:
				last = int(blocks[len(blocks)-across-1].endpoint)
			default:
				d.fail(errors.New("a block refers to one outside the picture"))
			}
			blocks = append(blocks, etc1sBlock{uint16(last), d.takeSelector()})
		}
		if err := d.err(); err != nil {
			return nil, fmt.Errorf("row %d of blocks: %w", y, err)
		}
	}
	return blocks, nil
}

func (d *sliceDecoder) takePredictions() uint8 {
	const runSymbol, shortestRun = 256, 3
	if d.predictionsLeft > 0 {
		d.predictionsLeft--
	} else if symbol := d.symbol(&d.predictions); symbol == runSymbol {
		d.predictionsLeft = d.takeRun(4) + shortestRun - 1
	} else {
		d.lastPredictions = symbol
	}
	return uint8(d.lastPredictions)
}

// takeSelector reads a symbol that is a selector, a place in the history, or the start of a run.
func (d *sliceDecoder) takeSelector() uint16 {
	const longRunSymbol, shortestRun = 63, 3
	if d.selectorsLeft > 0 {
		d.selectorsLeft--
		return d.history[0]
	}
	symbol := d.symbol(&d.selectorSymbols)
	switch place := symbol - len(d.selectors); {
	case place < 0:
		if len(d.history) > 0 {
			d.history[d.nextInHistory] = uint16(symbol)
			if d.nextInHistory++; d.nextInHistory == len(d.history) {
				d.nextInHistory /= 2
			}
		}
		return uint16(symbol)
	case place < len(d.history):
		d.history[place/2], d.history[place] = d.history[place], d.history[place/2]
		return d.history[place/2]
	case place == len(d.history) && place > 0:
		run := int64(d.symbol(&d.selectorRuns))
		if run == longRunSymbol {
			run = d.takeRun(7)
		}
		d.selectorsLeft = run + shortestRun - 1
		return d.history[0]
	}
	d.fail(errors.New("a selector is beyond the codebook"))
	return 0
}
