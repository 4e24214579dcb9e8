package texfile

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"golang.org/x/image/webp"
)

func planWebP(data []byte, l Limits) (plan, error) {
	end := 8 + uint64(binary.LittleEndian.Uint32(data[4:]))
	if end > uint64(len(data)) {
		return plan{}, cutShort("WebP", end, data)
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return plan{}, libraryError("WebP header", err)
	}
	const flagsAt, animationFlag, alphaFlag = 20, 2, 16
	extended := hasAt(data, 12, "VP8X")
	if extended && data[flagsAt]&animationFlag != 0 {
		return plan{}, unsupportedf("WebP header: animation is not supported; save one frame")
	}
	width, height := int64(config.Width), int64(config.Height)
	if err := l.checkSide("WebP header", width, height); err != nil {
		return plan{}, err
	}
	// Each 16x16 lossy block costs at least one bit, for its prediction modes. A lossless picture
	// of one colour can cost nothing a texel, so only the limits bound it.
	if hasWebPChunk(data[:end], "VP8 ") && width*height/256/8 > int64(len(data)) {
		return plan{}, tooShortForSize("WebP header", width, height, int64(len(data)))
	}
	return planPhoto("WebP", width, height, l, func() (image.Image, error) {
		file := data
		// The library refuses a file whose flag for alpha disagrees with its chunks, and libwebp goes by the chunks.
		if extended && hasWebPChunk(data[:end], "ALPH") != (data[flagsAt]&alphaFlag != 0) {
			file = slices.Clone(data)
			file[flagsAt] ^= alphaFlag
		}
		img, err := webp.Decode(bytes.NewReader(file))
		switch lossy := img.(type) {
		case *image.YCbCr:
			return fromYCbCr(lossy, limitedRange), err
		case *image.NYCbCrA:
			return fromYCbCrAlpha(lossy, limitedRange), err
		}
		return img, err
	})
}

func hasWebPChunk(data []byte, kind string) bool {
	for at := uint64(12); at+8 <= uint64(len(data)); {
		if hasAt(data, int(at), kind) {
			return true
		}
		size := uint64(binary.LittleEndian.Uint32(data[at+4:]))
		at += 8 + size + size&1
	}
	return false
}
