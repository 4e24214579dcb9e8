package texfile

import (
	"bytes"
	"context"

	"github.com/plateau/plateau/internal/filekind"
)

// A plan is a file whose headers have passed every check, and whose texels are still unread.
type plan struct {
	decodedBytes int64
	decode       func() (*Image, error)

	// A container also tells its shape and the number of its mips, and can leave the first of those unread.
	header     *Image
	mips       int
	decodeFrom func(level int) (*Image, error)
}

func planContainer(header *Image, mips int, decodedBytes int64, decodeFrom func(level int) (*Image, error)) plan {
	return plan{decodedBytes, func() (*Image, error) { return decodeFrom(0) }, header, mips, decodeFrom}
}

// Decode reads a PNG, JPEG, WebP, DDS, KTX2 or Radiance file, which it tells apart by their
// bytes. It may be called from any goroutine, and neither changes nor keeps data.
func Decode(data []byte, l Limits) (*Image, error) {
	return DecodeContext(context.Background(), data, l)
}

// DecodeContext is [Decode], but gives up a Basis texture with ctx's error as soon as ctx is done.
func DecodeContext(ctx context.Context, data []byte, l Limits) (*Image, error) {
	p, err := planFile(ctx, data, l)
	if err != nil {
		return nil, err
	}
	return p.decode()
}

// Measure returns the total size of the levels that [Decode] would give, from headers alone.
// Decode refuses whatever Measure refuses.
func Measure(data []byte, l Limits) (decodedBytes int64, err error) {
	p, err := planFile(context.Background(), data, l)
	return p.decodedBytes, err
}

const (
	pngMagic  = "\x89PNG\r\n\x1a\n"
	jpegMagic = "\xff\xd8\xff"
	ddsMagic  = "DDS "
	ktx2Magic = "\xabKTX 20\xbb\r\n\x1a\n"
	// The writer's name follows, usually RADIANCE or RGBE.
	radianceMagic = "#?"
)

// Sniff returns "png", "jpeg", "webp", "dds", "ktx2" or "hdr" by the first bytes of data, or "".
func Sniff(data []byte) string {
	switch {
	case hasAt(data, 0, pngMagic):
		return "png"
	case hasAt(data, 0, jpegMagic):
		return "jpeg"
	case hasAt(data, 0, "RIFF") && hasAt(data, 8, "WEBP"):
		return "webp"
	case hasAt(data, 0, ddsMagic):
		return "dds"
	case hasAt(data, 0, ktx2Magic):
		return "ktx2"
	case hasAt(data, 0, radianceMagic):
		return "hdr"
	}
	return ""
}

func hasAt(data []byte, offset int, text string) bool {
	return len(data) >= offset+len(text) && string(data[offset:offset+len(text)]) == text
}

func planFile(ctx context.Context, data []byte, l Limits) (plan, error) {
	l = l.withDefaults()
	switch Sniff(data) {
	case "png":
		return planPNG(data, l)
	case "jpeg":
		return planJPEG(data, l)
	case "webp":
		return planWebP(data, l)
	case "dds":
		return planDDS(inMemory(data), l)
	case "ktx2":
		return planKTX2(ctx, inMemory(data), l)
	case "hdr":
		return planRadiance(data, l)
	}
	return plan{}, explainUnknown(data)
}

// explainUnknown names what people mistake for a texture that can be read.
func explainUnknown(data []byte) error {
	if len(data) == 0 {
		return invalidf("the file is empty")
	}
	if bytes.Contains(data[:min(len(data), 64)], []byte("version https://git-lfs")) {
		return invalidf("the file is a Git LFS pointer, not the texture; run git lfs pull")
	}
	for _, magic := range []string{pngMagic, jpegMagic, ddsMagic, ktx2Magic, radianceMagic} {
		if bytes.HasPrefix([]byte(magic), data) {
			return cutShort("signature", uint64(len(magic)), data)
		}
	}
	if len(data) < 12 && hasAt(data, 0, "RIFF"[:min(len(data), 4)]) {
		return cutShort("signature", 12, data)
	}
	if hasAt(data, 0, pngMagic[:4]) || hasAt(data, 0, ktx2Magic[:8]) {
		return invalidf("signature: its line ends were changed; copy the file as binary, not as text")
	}
	class, description := filekind.Describe(data)
	if class == filekind.Image {
		return unsupportedf("its format is not supported: %s", description)
	}
	return invalidf("not an image: %s", description)
}
