package texfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/webp"
)

// PNG, JPEG and WebP are decoded by libraries that allocate whatever the header claims. The
// plans here first check that the file is long enough to hold that much.

func planPNG(data []byte, l Limits) (plan, error) {
	var compressedBytes int64
	for at := uint64(len(pngMagic)); ; {
		if at+8 > uint64(len(data)) {
			return plan{}, cutShort("PNG", at+12, data)
		}
		size, kind := uint64(binary.BigEndian.Uint32(data[at:])), string(data[at+4:at+8])
		if at += 12 + size; at > uint64(len(data)) {
			return plan{}, cutShort(fmt.Sprintf("PNG chunk %q", kind), at, data)
		}
		if kind == "IEND" {
			break
		}
		if kind == "IDAT" {
			compressedBytes += int64(size)
		}
	}
	// The library would skip other chunks to find it, and its fields are read by offset below.
	if !hasAt(data, 8, "\x00\x00\x00\x0dIHDR") {
		if hasAt(data, 12, "CgBI") {
			return plan{}, unsupportedf("PNG: Apple's CgBI variant is not supported; use the file from before Xcode compressed it")
		}
		return plan{}, invalidf("PNG: the first chunk is not a header")
	}
	width, height := int64(binary.BigEndian.Uint32(data[16:])), int64(binary.BigEndian.Uint32(data[20:]))
	if err := l.checkSide("PNG header", width, height); err != nil {
		return plan{}, err
	}
	channelsByColourType := [8]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	texelBits := int64(data[24]) * channelsByColourType[data[25]&7]
	if width*height*texelBits/8 > compressedBytes*maxDeflateRatio {
		return plan{}, unbacked("PNG header", width, height, compressedBytes)
	}
	return planPhoto("PNG", width, height, l, func() (image.Image, error) { return png.Decode(bytes.NewReader(data)) })
}

func planJPEG(data []byte, l Limits) (plan, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return plan{}, libraryError("JPEG header", err)
	}
	width, height := int64(config.Width), int64(config.Height)
	if err := l.checkSide("JPEG header", width, height); err != nil {
		return plan{}, err
	}
	// Each 8x8 block costs at least one bit, for its DC coefficient.
	if width*height/64/8 > int64(len(data)) {
		return plan{}, unbacked("JPEG header", width, height, int64(len(data)))
	}
	if bytes := progressiveBytes(data, width, height); bytes > l.Bytes {
		return plan{}, limitf("JPEG header: a progressive picture of %dx%d takes %d bytes to decode, over the limit of %d; save it as baseline",
			width, height, bytes, l.Bytes)
	}
	return planPhoto("JPEG", width, height, l, func() (image.Image, error) { return jpeg.Decode(bytes.NewReader(data)) })
}

// progressiveBytes is what the library allocates before it reads a progressive JPEG's first block: a
// byte and a 32-bit coefficient for each sample. It is 0 for other JPEGs.
func progressiveBytes(data []byte, width, height int64) int64 {
	const baseline, extended, progressive = 0xc0, 0xc1, 0xc2
	for at := 2; at+10 <= len(data); {
		switch marker := data[at+1]; {
		case data[at] != 0xff, marker == 0xff, marker == 0, marker&0xf8 == 0xd0: // fill, or a marker with no length
			at++
		case marker == baseline, marker == extended:
			return 0
		case marker == progressive:
			var blocks, mostBlocks int64 = 0, 1
			for c := at + 11; c < min(at+10+3*int(data[at+9]), len(data)); c += 3 {
				n := int64(data[c]>>4) * int64(data[c]&15)
				blocks, mostBlocks = blocks+n, max(mostBlocks, n)
			}
			return 5 * width * height * blocks / mostBlocks
		default:
			at += 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return 0
}

func planWebP(data []byte, l Limits) (plan, error) {
	if end := 8 + uint64(binary.LittleEndian.Uint32(data[4:])); end > uint64(len(data)) {
		return plan{}, cutShort("WebP", end, data)
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return plan{}, libraryError("WebP header", err)
	}
	const animationFlag = 2
	if hasAt(data, 12, "VP8X") && data[20]&animationFlag != 0 {
		return plan{}, unsupportedf("WebP header: animation is not supported; save one frame")
	}
	width, height := int64(config.Width), int64(config.Height)
	if err := l.checkSide("WebP header", width, height); err != nil {
		return plan{}, err
	}
	// Each 16x16 lossy block costs at least one bit, for its prediction modes. A lossless picture
	// of one colour can cost nothing a texel, so only the limits bound it.
	if isLossyWebP(data) && width*height/256/8 > int64(len(data)) {
		return plan{}, unbacked("WebP header", width, height, int64(len(data)))
	}
	return planPhoto("WebP", width, height, l, func() (image.Image, error) {
		img, err := webp.Decode(bytes.NewReader(data))
		switch lossy := img.(type) {
		case *image.YCbCr:
			return fromYCbCr(lossy, limitedRange), err
		case *image.NYCbCrA:
			return fromYCbCrAlpha(lossy, limitedRange), err
		}
		return img, err
	})
}

func isLossyWebP(data []byte) bool {
	for at := uint64(12); at+8 <= uint64(len(data)); {
		if hasAt(data, int(at), "VP8 ") {
			return true
		}
		size := uint64(binary.LittleEndian.Uint32(data[at+4:]))
		at += 8 + size + size&1
	}
	return false
}

func unbacked(place string, width, height, haveBytes int64) error {
	return invalidf("%s: %d bytes cannot hold %dx%d texels; the file is cut short or its size is wrong", place, haveBytes, width, height)
}

func planPhoto(kind string, width, height int64, l Limits, decode func() (image.Image, error)) (plan, error) {
	decodedBytes := width * height * 4
	if err := l.checkBytes(kind+" header", decodedBytes); err != nil {
		return plan{}, err
	}
	return plan{decodedBytes, func() (*Image, error) {
		img, err := decode()
		if err != nil {
			return nil, libraryError(kind+" data", err)
		}
		// Nothing else holds the library's buffer, so it can be the level.
		switch img := img.(type) {
		case *image.NRGBA:
			if int64(len(img.Pix)) == decodedBytes {
				return adopt(img.Pix, img.Rect), nil
			}
		case *image.RGBA:
			if int64(len(img.Pix)) == decodedBytes && img.Opaque() {
				return adopt(img.Pix, img.Rect), nil
			}
		}
		return FromImage(img), nil
	}}, nil
}

func libraryError(place string, err error) error {
	var (
		pngFormat       png.FormatError
		pngUnsupported  png.UnsupportedError
		jpegFormat      jpeg.FormatError
		jpegUnsupported jpeg.UnsupportedError
	)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, jpeg.FormatError("short Huffman data")):
		return invalidf("%s: the file is cut short", place)
	case errors.As(err, &pngUnsupported):
		return unsupportedf("%s: unsupported %s", place, string(pngUnsupported))
	case errors.As(err, &jpegUnsupported):
		return unsupportedf("%s: unsupported %s; save it as an 8-bit baseline or progressive JPEG", place, string(jpegUnsupported))
	case errors.As(err, &pngFormat):
		return invalidf("%s: %s", place, string(pngFormat))
	case errors.As(err, &jpegFormat):
		return invalidf("%s: %s", place, string(jpegFormat))
	}
	return invalidf("%s: %s", place, strings.TrimPrefix(err.Error(), "webp: "))
}
