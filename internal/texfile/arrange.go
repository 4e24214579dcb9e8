package texfile

import (
	"slices"
	"strings"
)

// An arrangement is what a KTX2 file asks to be done to its texels before they are used. BC blocks
// cannot in general be flipped or swizzled, so an image that needs either is decompressed.
type arrangement struct {
	flipX, flipY bool
	swizzle      [4]byte // the source of each channel: r, g, b, a, 0 or 1
}

var identitySwizzle = [4]byte{'r', 'g', 'b', 'a'}

// simplified drops the parts of the swizzle that only restate what l's missing channels read as,
// so that such a file stays compressed. It makes BC1 opaque where that is all the swizzle asks.
func (a arrangement) simplified(l *layout) arrangement {
	if l.format == BC1 && string(a.swizzle[:]) == "rgb1" {
		l.format = BC1Opaque
	}
	channels := 4
	switch l.format {
	case R8, BC4, BC4Signed:
		channels = 1
	case RG8, BC5, BC5Signed:
		channels = 2
	case BC1Opaque, BC6H, BC6HSigned:
		channels = 3
	}
	for c := channels; c < 4; c++ {
		if a.swizzle[c] == "0001"[c] {
			a.swizzle[c] = identitySwizzle[c]
		}
	}
	return a
}

// result is the format that apply gives an image of format f.
func (a arrangement) result(f Format) Format {
	switch {
	case a.swizzle != identitySwizzle && f.Expanded() != RGBA16F:
		return RGBA8
	case a != arrangement{swizzle: identitySwizzle}:
		return f.Expanded()
	}
	return f
}

// apply may change img, and returns the image to use.
func (a arrangement) apply(img *Image) *Image {
	if a == (arrangement{swizzle: identitySwizzle}) {
		return img
	}
	img = img.Decompress()
	_, texelBytes := img.Format.Block()
	for level, texels := range img.Levels {
		width, height := img.LevelSize(level)
		for layer := range slices.Chunk(texels, width*height*texelBytes) {
			if a.flipY {
				reverseUnits(layer, width*texelBytes)
			}
			if a.flipX {
				for row := range slices.Chunk(layer, width*texelBytes) {
					reverseUnits(row, texelBytes)
				}
			}
		}
	}
	if a.swizzle != identitySwizzle {
		a.applySwizzle(img)
	}
	return img
}

func reverseUnits(data []byte, unitBytes int) {
	for low, high := 0, len(data)-unitBytes; low < high; low, high = low+unitBytes, high-unitBytes {
		for i := range unitBytes {
			data[low+i], data[high+i] = data[high+i], data[low+i]
		}
	}
}

func (a arrangement) applySwizzle(img *Image) {
	_, inBytes := img.Format.Block()
	img.Format = a.result(img.Format)
	// Six channels: the texel's four, then the constants 0 and 1.
	channelBytes, source := 1, []byte{3: 255, 5: 255}
	if img.Format == RGBA16F {
		channelBytes, source = 2, []byte{11: 0x3c}
	}
	var from [4]int
	wasSigned := img.signed
	for c, name := range a.swizzle {
		from[c] = strings.IndexByte("rgba01", name)
		img.signed[c] = from[c] < 4 && wasSigned[from[c]]
	}
	for level, texels := range img.Levels {
		out := texels[:0] // in place, unless the texels widen
		if inBytes < 4 {
			out = make([]byte, 0, len(texels)/inBytes*4)
		}
		for texel := range slices.Chunk(texels, inBytes) {
			copy(source, texel)
			for _, c := range from {
				out = append(out, source[c*channelBytes:][:channelBytes]...)
			}
		}
		img.Levels[level] = out
	}
}
