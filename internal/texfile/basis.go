package texfile

import (
	"bytes"
	"cmp"
	"context"
	"sync"

	"github.com/plateau/plateau/internal/basis"
)

// The channels that a format descriptor's samples can name, where they differ from plain colour.
const (
	etc1sRRR  = 3
	etc1sGGG  = 4
	etc1sAAA  = 15
	uastcRGB  = 0
	uastcRRR  = 4
	uastcRRRG = 5
	uastcRG   = 6
)

// A basisFile is the ETC1S or UASTC of a KTX2 file. Decoding knows of no device, so it gives BC, which
// most can sample. The image keeps its basisFile, from which Decompress gets the exact texels.
type basisFile struct {
	scheme       uint32
	globalData   []byte // ETC1S's codebooks
	levels       []ktx2Level
	first        int // The levels before it are not read.
	layers       int
	greenInAlpha bool
	grey, opaque bool
}

// basisLayout returns a nil file if the header is not that of a Basis texture.
func basisLayout(h *ktx2Header, d *ktx2Descriptor) (*basisFile, layout, error) {
	f := &basisFile{scheme: h.Scheme}
	first, second := d[descriptorChannelAt]&15, d[descriptorChannelAt+descriptorSampleBytes]&15
	twoChannels := false
	switch model := d[descriptorModelAt]; {
	case h.Scheme == schemeBasisLZ && (h.Format != 0 || model != modelETC1S):
		return nil, layout{}, invalidf("KTX2 header: BasisLZ holds only ETC1S, not colour model %d in Vulkan format %d", model, h.Format)
	case h.Scheme == schemeBasisLZ:
		f.greenInAlpha = first == etc1sRRR && second == etc1sGGG
		f.grey, f.opaque = first == etc1sRRR, second != etc1sGGG && second != etc1sAAA
	case h.Format == 0 && model == modelETC1S:
		return nil, layout{}, invalidf("KTX2 header: ETC1S needs BasisLZ, not supercompression scheme %d", h.Scheme)
	case h.Format == 0 && model == modelUASTC:
		f.greenInAlpha, twoChannels = first == uastcRRRG, first == uastcRG
		f.grey, f.opaque = first == uastcRRR || first == uastcRRRG, first == uastcRGB || first == uastcRRR
	default:
		return nil, layout{}, nil
	}
	switch {
	case d[descriptorTransferAt] == transferSRGB: // Encoders label grey with alpha as two channels too.
		return f, blocks(BC7).in(SRGB), nil
	case f.greenInAlpha || twoChannels:
		f.grey = false
		return f, blocks(BC5).in(Linear), nil
	}
	return f, blocks(BC7).in(Linear), nil
}

// simplify drops the parts of a swizzle that the texels already follow, so that they stay compressed.
func (f *basisFile) simplify(a *arrangement) {
	if f.grey && string(a.swizzle[:3]) == "rrr" {
		copy(a.swizzle[:], "rgb")
	}
	if f.opaque && a.swizzle[3] == '1' {
		a.swizzle[3] = 'a'
	}
}

// index finds the file's parts. Its levels must not overlap, since the image keeps a copy of each.
func (f *basisFile) index(file content, h *ktx2Header, levels []ktx2Level) (err error) {
	f.levels = levels
	if f.scheme == schemeBasisLZ {
		if f.globalData, err = file.section("KTX2 global data", h.GlobalAt, h.GlobalLen); err != nil {
			return err
		}
	}
	left := file.size - int64(len(f.globalData))
	for _, level := range levels {
		if left -= int64(level.length); left < 0 {
			return invalidf("%s: it overlaps another part of the file", level.place)
		}
	}
	return nil
}

// decode fills in img, in the format that it can keep once it is arranged.
func (f *basisFile) decode(ctx context.Context, img *Image, texels layout, a arrangement) (_ *Image, err error) {
	img.Format, img.Space, f.layers = texels.format, texels.space, img.Layers
	if !a.result(img.Format).Compressed() {
		img.Format = img.Format.Expanded()
	}
	if img.Levels, err = f.transcode(ctx, img, len(f.levels)-f.first); err != nil {
		return nil, err
	}
	if img.Format.Compressed() {
		f.globalData = bytes.Clone(f.globalData)
		for i := range f.levels {
			f.levels[i].stored = bytes.Clone(f.levels[i].stored)
		}
		img.exact = f
	}
	return a.apply(img), nil
}

var basisTargets = map[Format]basis.Target{RGBA8: basis.RGBA8, RG8: basis.RG8, BC7: basis.BC7, BC5: basis.BC5}

// transcode returns the first levels in img's format and size.
func (f *basisFile) transcode(ctx context.Context, img *Image, count int) ([][]byte, error) {
	t := basis.Transcoder{GreenInAlpha: f.greenInAlpha}
	if f.scheme == schemeBasisLZ {
		var err error
		if t.Codebooks, err = basis.ReadCodebooks(f.globalData, len(f.levels)*f.layers); err != nil {
			return nil, invalidf("KTX2 global data: %v", err)
		}
	}
	levels, errs := make([][]byte, count), make([]error, count)
	var running sync.WaitGroup
	for i, stored := range f.levels[f.first:][:count] {
		running.Go(func() {
			level := basis.Level{Number: f.first + i, Layers: f.layers}
			level.Width, level.Height = img.LevelSize(i)
			if level.Data, errs[i] = stored.inflate(f.scheme); errs[i] != nil {
				return
			}
			var err error
			if levels[i], err = t.Transcode(ctx, level, basisTargets[img.Format]); err != nil {
				errs[i] = invalidf("%s: %v", stored.place, err)
			}
		})
	}
	running.Wait()
	return levels, cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// expand gives the exact texels of an image that may have been cut down to its first levels and layers.
func (f *basisFile) expand(img *Image) [][]byte {
	levels, err := f.transcode(context.Background(), img, len(img.Levels))
	if err != nil {
		panic("texfile: Basis data that was read once is now broken: " + err.Error())
	}
	for i := range levels {
		levels[i] = levels[i][:img.Layers*img.Format.LayerBytes(img.LevelSize(i))]
	}
	return levels
}
