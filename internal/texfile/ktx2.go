package texfile

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
)

type ktx2Header struct {
	_                           [12]byte
	Format, TypeSize            uint32
	Width, Height, Depth        uint32
	Layers, Faces, Levels       uint32
	Scheme                      uint32
	DescriptorAt, DescriptorLen uint32
	KeysAt, KeysLen             uint32
	GlobalAt, GlobalLen         uint64
}

const (
	ktx2HeaderBytes     = 80
	ktx2LevelIndexBytes = 24

	// Offsets into a data format descriptor, counting its total size.
	descriptorModelAt     = 12
	descriptorTransferAt  = 14
	descriptorFlagsAt     = 15
	descriptorChannelAt   = 31 // of the first sample
	descriptorSampleBytes = 16

	descriptorPremultiplied = 1
	transferSRGB            = 2
)

// A ktx2Descriptor is the start of a data format descriptor, with zeros for what the file lacks.
type ktx2Descriptor [descriptorChannelAt + descriptorSampleBytes + 1]byte

// A ktx2Level is all the layers of one mip, as stored.
type ktx2Level struct {
	place         string
	at, length    uint64
	stored        []byte // nil until it is read
	inflatedBytes int64
}

func planKTX2(ctx context.Context, file content, l Limits) (plan, error) {
	var h ktx2Header
	data := file.head
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return plan{}, cutShort("KTX2 header", ktx2HeaderBytes, data)
	}
	stored, err := file.section("KTX2 format descriptor", uint64(h.DescriptorAt), uint64(h.DescriptorLen))
	if err != nil {
		return plan{}, err
	}
	var descriptor ktx2Descriptor
	copy(descriptor[:], stored)
	universal, texels, err := basisLayout(&h, &descriptor)
	if universal == nil && err == nil {
		texels, err = vkLayout(h.Format, descriptor[descriptorModelAt])
	}
	switch {
	case err != nil:
		return plan{}, err
	case h.Scheme > schemeZlib:
		return plan{}, unsupportedf("KTX2 header: supercompression scheme %d is not supported; save it with Zstandard, zlib or none", h.Scheme)
	case h.Depth > 1:
		return plan{}, refuse3D("KTX2 header")
	case h.Faces > 1 && h.Faces != 6:
		return plan{}, invalidf("KTX2 header: the face count is %d, not 1 or 6", h.Faces)
	}
	img := &Image{}
	if h.Faces == 0 {
		img.warnf("KTX2 header: the face count is left at zero; read as 1")
	}
	if descriptor[descriptorFlagsAt]&descriptorPremultiplied != 0 {
		img.warnPremultiplied("KTX2 format descriptor")
	}
	// A height of 0 means a 1D texture, and no layers means that it is not an array.
	if err := img.setShape("KTX2 header", h.Width, max(h.Height, 1), max(h.Layers, 1), h.Faces == 6, l); err != nil {
		return plan{}, err
	}
	if full := fullChain(img.Width, img.Height); h.Levels > uint32(full) {
		return plan{}, invalidf("KTX2 header: the level count is %d, but %dx%d has at most %d", h.Levels, img.Width, img.Height, full)
	}
	keys, err := file.section("KTX2 key/value data", uint64(h.KeysAt), uint64(h.KeysLen))
	if err != nil {
		return plan{}, err
	}
	arranged := readKTX2Keys(keys, img).simplified(&texels)
	levels, err := indexKTX2Levels(file, &h, img, texels)
	if err != nil {
		return plan{}, err
	}
	if universal != nil {
		universal.simplify(&arranged)
		if err := universal.index(file, &h, levels); err != nil {
			return plan{}, err
		}
	}
	decodedBytes := img.chainBytes(arranged.result(texels.format), len(levels))
	if err := l.checkBytes("KTX2 header", decodedBytes); err != nil {
		return plan{}, err
	}
	return planContainer(img, len(levels), decodedBytes, func(first int) (_ *Image, err error) {
		img.Width, img.Height = img.LevelSize(first)
		levels := levels[first:]
		for i := len(levels) - 1; i >= 0; i-- { // The smallest comes first in the file.
			if levels[i].stored, err = file.section(levels[i].place, levels[i].at, levels[i].length); err != nil {
				return nil, err
			}
		}
		if universal != nil {
			universal.first = first
			return universal.decode(ctx, img, texels, arranged)
		}
		runs := make([][][]byte, len(levels))
		for i, level := range levels {
			run, err := level.inflate(h.Scheme)
			if err != nil {
				return nil, err
			}
			runs[i] = [][]byte{run}
		}
		texels.fill(img, runs, h.Scheme != schemeNone)
		return arranged.apply(img), nil
	}), nil
}

func indexKTX2Levels(file content, h *ktx2Header, img *Image, texels layout) ([]ktx2Level, error) {
	// A count of 0 means one level, from which the reader is asked to make the rest.
	levels := make([]ktx2Level, max(h.Levels, 1))
	index, err := file.section("KTX2 level index", ktx2HeaderBytes, uint64(len(levels))*ktx2LevelIndexBytes)
	if err != nil {
		return nil, err
	}
	for i := range levels {
		level, entry := &levels[i], index[i*ktx2LevelIndexBytes:]
		level.place = fmt.Sprintf("KTX2 level %d", i)
		at, length := binary.LittleEndian.Uint64(entry), binary.LittleEndian.Uint64(entry[8:])
		if err := file.check(level.place, at, length); err != nil {
			return nil, err
		}
		level.at, level.length = at, length
		if at < uint64(ktx2HeaderBytes+len(index)) {
			return nil, invalidf("%s: offset %d is inside the header", level.place, at)
		}
		if h.Scheme == schemeBasisLZ { // It has no inflated length.
			continue
		}
		width, height := img.LevelSize(i)
		level.inflatedBytes = texels.storedBytes(width, height) * int64(img.Layers)
		if h.Scheme != schemeNone {
			length = binary.LittleEndian.Uint64(entry[16:])
		}
		if length != uint64(level.inflatedBytes) {
			return nil, invalidf("%s: its length is given as %d bytes, but %dx%dx%d texels take %d",
				level.place, length, width, height, img.Layers, level.inflatedBytes)
		}
		if !level.backed(h.Scheme) {
			return nil, tooShortForSize(level.place, int64(width), int64(height), int64(level.length))
		}
	}
	return levels, nil
}

// readKTX2Keys finds the keys that change the picture. What it cannot follow is a warning on img.
func readKTX2Keys(keys []byte, img *Image) arrangement {
	a := arrangement{swizzle: identitySwizzle}
	for len(keys) >= 4 {
		length := uint64(binary.LittleEndian.Uint32(keys))
		if keys = keys[4:]; length > uint64(len(keys)) {
			img.warnf("KTX2 key/value data: an entry runs past its end and was ignored")
			break
		}
		key, value, _ := bytes.Cut(keys[:length], []byte{0})
		value = bytes.TrimRight(value, "\x00")
		keys = keys[min((length+3)&^3, uint64(len(keys))):]

		understood := true
		switch string(key) {
		case "KTXorientation":
			// Some writers keep the first version's spelling, S=r,T=u.
			understood = len(bytes.Trim(value, "rlduoiSTR=,")) == 0
			if understood {
				a.flipX, a.flipY = bytes.ContainsRune(value, 'l'), bytes.ContainsRune(value, 'u')
			}
		case "KTXswizzle":
			understood = len(value) == 4 && len(bytes.Trim(value, "rgba01")) == 0
			if understood {
				a.swizzle = [4]byte(value)
			}
		}
		if !understood {
			img.warnf("KTX2 key/value data: %s %.16q is not valid and was ignored", key, value)
		}
	}
	return a
}
