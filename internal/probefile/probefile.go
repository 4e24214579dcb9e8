// Package probefile reads and writes baked probes. docs/lighting.md describes the format, and
// shaders/plateau/v2/probes.glsl the data, which is stored as the device holds it.
package probefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

// Kind says what a file holds.
type Kind uint32

// The kinds.
const (
	Volume Kind = iota + 1
	Reflection
)

// String names the kind.
func (k Kind) String() string {
	switch k {
	case Volume:
		return "probe volume"
	case Reflection:
		return "reflection probe"
	}
	return fmt.Sprintf("bake of kind %d", uint32(k))
}

const (
	// MostProbes is the most that one volume has.
	MostProbes = 1 << 16
	// ProbeBytes is the size of one probe of a volume.
	ProbeBytes = 72 * 16
	// ReflectionSide is the side of the first of a reflection probe's levels.
	ReflectionSide = 128
	// ReflectionLevels is how many it has. Each is half as wide as the one before.
	ReflectionLevels = 5

	reflectionBytes = 4 * (128*128 + 64*64 + 32*32 + 16*16 + 8*8)
	magic, version  = "PLTPROBE", 1
)

// A Layout describes a record, apart from its place.
type Layout struct {
	Kind   Kind
	Counts [3]uint32 // of probes along each axis
	// A reflection probe fades out over Blend metres around its box, and is seen from Centre, measured from the box's least corner.
	Blend  float32
	Centre [3]float32
}

// Bytes is the size of the record's data.
func (l *Layout) Bytes() uint64 {
	if l.Kind == Reflection {
		return reflectionBytes
	}
	return ProbeBytes * uint64(l.Counts[0]) * uint64(l.Counts[1]) * uint64(l.Counts[2])
}

// A Header is a layout with its box, in the world before any shift of the origin.
type Header struct {
	Layout
	Min  [3]float64
	Size [3]float32
}

// Check refuses a header that describes no record.
func (h *Header) Check() error {
	probes := 1.0
	for i, size := range h.Size {
		if !(size >= 1e-6 && size <= 1e9 && math.Abs(h.Min[i]) <= 1e15) {
			return fmt.Errorf("its box of %v m at %v is empty, too large or not finite", h.Size, h.Min)
		}
		if !(h.Centre[i] >= 0 && h.Centre[i] <= size) {
			return errors.New("it is seen from outside its box")
		}
		probes *= float64(h.Counts[i])
	}
	if probes < 1 || probes > MostProbes || h.Kind == Reflection && probes != 1 {
		return fmt.Errorf("it has %.0f probes, and a volume can have from 1 to %d", probes, MostProbes)
	}
	if h.Kind == Reflection && !(h.Blend >= 1e-6 && h.Blend <= 1e9) {
		return fmt.Errorf("it blends over %g m, which is not a positive distance", h.Blend)
	}
	return nil
}

// Write writes a file.
func Write(w io.Writer, h *Header, data []byte) error {
	file, err := binary.Append(binary.LittleEndian.AppendUint32([]byte(magic), version), binary.LittleEndian, h)
	if err != nil {
		return err
	}
	file = append(file, data...)
	_, err = w.Write(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
	return err
}

// Read reads a file of one kind. It takes no more memory than the file has bytes, and than its header allows.
func Read(r io.Reader, kind Kind) (h Header, data []byte, err error) {
	const sumBytes, start = 4, len(magic) + 4
	head, err := io.ReadAll(io.LimitReader(r, int64(start+binary.Size(h))))
	switch known := min(len(head), len(magic)); {
	case err != nil:
		return h, nil, err
	case string(head[:known]) != magic[:known]:
		return h, nil, errors.New("it is not a file of baked probes")
	case len(head) < start+binary.Size(h):
		return h, nil, errors.New("it is cut short")
	}
	if has := binary.LittleEndian.Uint32(head[len(magic):]); has != version {
		return h, nil, fmt.Errorf("it is of version %d, and only version %d can be read", has, version)
	}
	if _, err := binary.Decode(head[start:], binary.LittleEndian, &h); err != nil {
		return h, nil, err
	}
	if h.Kind != kind {
		return h, nil, fmt.Errorf("it holds a %v, not a %v", h.Kind, kind)
	}
	if err := h.Check(); err != nil {
		return h, nil, err
	}
	size := int(h.Bytes())
	switch data, err = io.ReadAll(io.LimitReader(r, int64(size+sumBytes+1))); {
	case err != nil:
		return h, nil, err
	case len(data) < size+sumBytes:
		return h, nil, errors.New("it is cut short")
	case len(data) > size+sumBytes:
		return h, nil, errors.New("it is longer than its header says")
	case crc32.Update(crc32.ChecksumIEEE(head), crc32.IEEETable, data[:size]) != binary.LittleEndian.Uint32(data[size:]):
		return h, nil, errors.New("it is damaged: its checksum does not match")
	case kind == Volume && !finite(data[:size]):
		return h, nil, errors.New("it holds light that is not finite")
	}
	return h, data[:size], nil
}

// finite checks the two copies of each probe's light. Each is 24 half floats and then 3 floats, in 64 bytes.
func finite(data []byte) bool {
	for ; len(data) > 0; data = data[ProbeBytes:] {
		for _, light := range [...][]byte{data[:64], data[64:128]} {
			for at := 0; at < 48; at += 2 {
				if binary.LittleEndian.Uint16(light[at:])&0x7c00 == 0x7c00 {
					return false
				}
			}
			for at := 48; at < 60; at += 4 {
				if x := math.Float32frombits(binary.LittleEndian.Uint32(light[at:])); !(x >= -1 && x <= 1e15) {
					return false
				}
			}
		}
	}
	return true
}
