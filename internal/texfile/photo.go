package texfile

import (
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
)

// PNG, JPEG and WebP are decoded by libraries that allocate whatever the header claims. Their
// plans first check that the file is long enough to hold that much.

func planPhoto(kind string, width, height int64, l Limits, decode func() (image.Image, error)) (plan, error) {
	decodedBytes := width * height * 4
	if err := l.checkBytes(kind+" header", decodedBytes); err != nil {
		return plan{}, err
	}
	return plan{decodedBytes: decodedBytes, decode: func() (*Image, error) {
		img, err := decode()
		if err != nil {
			return nil, libraryError(kind+" data", err)
		}
		// Nothing else holds the library's buffer, so it can be the level.
		switch img := img.(type) {
		case *image.NRGBA:
			if int64(len(img.Pix)) == decodedBytes {
				return wrapRGBA(img.Pix, img.Rect), nil
			}
		case *image.RGBA:
			if int64(len(img.Pix)) == decodedBytes && img.Opaque() {
				return wrapRGBA(img.Pix, img.Rect), nil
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
