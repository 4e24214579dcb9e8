package gltf

import "github.com/plateau/plateau/internal/texfile"

// Limits bounds what a file may ask for. Each is checked before the memory is allocated.
// A field that is zero or less takes its default.
type Limits struct {
	FileBytes    int64 // read from the model and the files that it names, together; 2 GiB
	DecodedBytes int64 // of pixels, vertices, keyframes and instances, counting each use of shared data; 2 GiB
	Expansion    int   // decoded bytes, besides pixels and the first 128 MiB, for each byte read; 256
	ImageSide    int   // texels along either side of an image; 16,384
	Nodes        int   // in the file; 1,048,576
	Parts        int   // primitives in the scene, counting each node and GPU instance; 4,194,304
	Depth        int   // of JSON arrays and objects, one inside another; 512
	Objects      int   // JSON objects, attributes and entries of lists that are not lists of numbers; 2,097,152
	Elements     int   // JSON values of every kind; 16,777,216
}

// freeExpansionBytes lets a small file with many sparse morph targets through whatever its size.
const freeExpansionBytes = 128 << 20

func (l Limits) withDefaults() Limits {
	return Limits{
		FileBytes:    positiveOr(l.FileBytes, 2<<30),
		DecodedBytes: positiveOr(l.DecodedBytes, 2<<30),
		Expansion:    positiveOr(l.Expansion, 256),
		ImageSide:    positiveOr(l.ImageSide, 1<<14),
		Nodes:        positiveOr(l.Nodes, 1<<20),
		Parts:        positiveOr(l.Parts, 1<<22),
		Depth:        positiveOr(l.Depth, 512),
		Objects:      positiveOr(l.Objects, 1<<21),
		Elements:     positiveOr(l.Elements, 1<<24),
	}
}

func (l Limits) forImages() texfile.Limits {
	return texfile.Limits{Side: l.ImageSide, Bytes: l.DecodedBytes}
}

func positiveOr[T int | int64](v, fallback T) T {
	if v > 0 {
		return v
	}
	return fallback
}

// exceeds is the error for passing the limit whose field has the given name.
func (p place) exceeds(field string, limit int64, what string) error {
	return p.fault(ErrLimit, "more than %d %s; raise Limits.%s if the file is sound", limit, what, field)
}

// A budget counts bytes against the limits.
type budget struct {
	limits                           Limits
	readBytes, dataBytes, pixelBytes int64
}

func (b *budget) bytesLeft() int64 { return b.limits.DecodedBytes - b.dataBytes - b.pixelBytes }

// dataBytesLeft is the most that charge would accept.
func (b *budget) dataBytesLeft() int64 {
	expansion, left := int64(b.limits.Expansion), b.bytesLeft()
	if b.readBytes >= (b.limits.DecodedBytes-freeExpansionBytes)/expansion {
		return left
	}
	return min(left, freeExpansionBytes+(b.readBytes+1)*expansion-1-b.dataBytes)
}

// charge accounts for count things of the given size that will be decoded.
func (b *budget) charge(at place, count, bytesEach int) error {
	if bytesEach > 0 && int64(count) > b.bytesLeft()/int64(bytesEach) {
		return at.exceeds("DecodedBytes", b.limits.DecodedBytes, "bytes once decoded")
	}
	b.dataBytes += int64(count) * int64(bytesEach)
	if (b.dataBytes-freeExpansionBytes)/int64(b.limits.Expansion) > b.readBytes {
		return at.fault(ErrLimit, "the file's %d bytes cannot back %d bytes of decoded data; raise Limits.Expansion if the file is sound",
			b.readBytes, b.dataBytes)
	}
	return nil
}

func (b *budget) chargePixels(at place, bytes int64) error {
	if bytes > b.bytesLeft() {
		return at.exceeds("DecodedBytes", b.limits.DecodedBytes, "bytes once decoded")
	}
	b.pixelBytes += bytes
	return nil
}
