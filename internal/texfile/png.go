package texfile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
)

// A pngChunk is a whole chunk: its length, kind, data and checksum.
type pngChunk []byte

func newPNGChunk(kind string, data []byte) pngChunk {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func (c pngChunk) data() []byte { return c[8 : len(c)-4] }

func (c pngChunk) intact() bool {
	return c != nil && crc32.ChecksumIEEE(c[4:len(c)-4]) == binary.BigEndian.Uint32(c[len(c)-4:])
}

// pngChunks are the chunks that a picture depends on. Package png refuses a file for a fault in any
// chunk, and browsers do not, so it is shown only these.
type pngChunks struct {
	header, palette, transparency pngChunk
	texels                        []pngChunk
}

func planPNG(data []byte, l Limits) (plan, error) {
	var (
		chunks          pngChunks
		compressedBytes int64
	)
	for at := uint64(len(pngMagic)); ; {
		if at+8 > uint64(len(data)) {
			return plan{}, cutShort("PNG", at+12, data)
		}
		start, size, kind := at, uint64(binary.BigEndian.Uint32(data[at:])), string(data[at+4:at+8])
		if at += 12 + size; at > uint64(len(data)) {
			return plan{}, cutShort(fmt.Sprintf("PNG chunk %q", kind), at, data)
		}
		if kind == "IEND" {
			break
		}
		switch chunk := pngChunk(data[start:at]); {
		case kind == "IDAT":
			chunks.texels, compressedBytes = append(chunks.texels, chunk), compressedBytes+int64(size)
		case chunks.texels != nil: // the others count only before the texels
		case kind == "PLTE" && chunks.palette == nil:
			chunks.palette = chunk
		case kind == "tRNS" && chunks.transparency == nil && chunk.intact():
			chunks.transparency = chunk
		}
	}
	if !hasAt(data, 8, "\x00\x00\x00\x0dIHDR") {
		if hasAt(data, 12, "CgBI") {
			return plan{}, unsupportedf("PNG: Apple's CgBI variant is not supported; use the file from before Xcode compressed it")
		}
		return plan{}, invalidf("PNG: the first chunk is not a header")
	}
	chunks.header = data[8:33]
	width, height := chunks.size()
	if err := l.checkSide("PNG header", width, height); err != nil {
		return plan{}, err
	}
	if width*height*chunks.texelBits()/8 > compressedBytes*maxDeflateRatio {
		return plan{}, tooShortForSize("PNG header", width, height, compressedBytes)
	}
	chunks.fitColourType()
	return planPhoto("PNG", width, height, l, func() (image.Image, error) {
		img, err := chunks.decode()
		if errors.Is(err, png.FormatError("too much pixel data")) && chunks.dropSurplus() {
			return chunks.decode()
		}
		return img, err
	})
}

func (c *pngChunks) size() (width, height int64) {
	return int64(binary.BigEndian.Uint32(c.header.data())), int64(binary.BigEndian.Uint32(c.header.data()[4:]))
}

func (c *pngChunks) texelBits() int64 {
	channelsByColourType := [8]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	return int64(c.header.data()[8]) * channelsByColourType[c.header.data()[9]&7]
}

// fitColourType drops a palette or a transparent colour that the picture has no use for, and the
// entries of a palette that its depth cannot name.
func (c *pngChunks) fitColourType() {
	const grey, rgb, paletted, greyKeyBytes, rgbKeyBytes = 0, 2, 3, 2, 6
	depth, colourType := c.header.data()[8], c.header.data()[9]
	if colourType != paletted {
		c.palette = nil
	} else if most := 3 << min(depth, 8); c.palette.intact() && len(c.palette.data()) > most {
		c.palette = newPNGChunk("PLTE", c.palette.data()[:most])
	}
	if c.transparency == nil {
		return
	}
	switch n := len(c.transparency.data()); {
	case colourType == paletted && n <= 256, colourType == grey && n == greyKeyBytes, colourType == rgb && n == rgbKeyBytes:
	default:
		c.transparency = nil
	}
}

func (c *pngChunks) decode() (image.Image, error) {
	var parts []io.Reader
	for _, part := range slices.Concat([]pngChunk{pngChunk(pngMagic), c.header, c.palette, c.transparency}, c.texels, []pngChunk{newPNGChunk("IEND", nil)}) {
		parts = append(parts, bytes.NewReader(part))
	}
	return png.Decode(io.MultiReader(parts...))
}

// dropSurplus cuts off what follows the last row, inside the compressed stream or after it. It
// reports false if the stream is damaged.
func (c *pngChunks) dropSurplus() bool {
	var parts []io.Reader
	for _, chunk := range c.texels {
		if !chunk.intact() {
			return false
		}
		parts = append(parts, bytes.NewReader(chunk.data()))
	}
	rows, err := zlib.NewReader(io.MultiReader(parts...))
	if err != nil {
		return false
	}
	var stream bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&stream, zlib.BestSpeed) // only a bad level fails
	if _, err := io.CopyN(packer, rows, c.rowBytes()); err != nil || packer.Close() != nil {
		return false
	}
	c.texels = []pngChunk{newPNGChunk("IDAT", stream.Bytes())}
	return true
}

// rowBytes is the size of all the rows, each with its byte that names a filter.
func (c *pngChunks) rowBytes() (total int64) {
	type pass struct{ x, y, stepX, stepY int64 }
	passes := []pass{{0, 0, 1, 1}}
	if interlaced := c.header.data()[12] != 0; interlaced {
		passes = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	width, height := c.size()
	for _, p := range passes {
		if columns := (width - p.x + p.stepX - 1) / p.stepX; columns > 0 {
			total += (height - p.y + p.stepY - 1) / p.stepY * (1 + (columns*c.texelBits()+7)/8)
		}
	}
	return total
}
