package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A component is the type of an accessor's numbers.
type component int

const (
	signedByte    component = 5120
	unsignedByte  component = 5121
	signedShort   component = 5122
	unsignedShort component = 5123
	unsignedInt   component = 5125
	float         component = 5126
)

// size is 0 for a type that glTF does not have.
func (c component) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c component) unsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// integer reads the i'th number of an unsigned type.
func (c component) integer(b []byte, i int) uint32 {
	switch c {
	case unsignedByte:
		return uint32(b[i])
	case unsignedShort:
		return uint32(binary.LittleEndian.Uint16(b[2*i:]))
	}
	return binary.LittleEndian.Uint32(b[4*i:])
}

// widths lists the types that something in glTF can use. Nothing takes a MAT2 or MAT3.
var widths = map[keyword]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// An accessor lies inside its view. Its elements can be read in the second phase.
type accessor struct {
	at             place
	count, width   int
	component      component
	normalized     bool
	view           *view // It is nil if the elements are all zeros.
	offset, stride int

	patches   []patch // a sparse accessor's, by rising index
	patchData []byte
	nextPatch int // a guess at where the next search ends
}

// A patch replaces the element at index with the one at slot among the sparse values.
type patch struct{ index, slot uint32 }

var zeroElement [64]byte

// accessor checks the accessor that a place refers to, which must have one of the given types.
func (r *reader) accessor(from place, index int, types ...string) (*accessor, error) {
	if err := from.refers(index, "accessors", len(r.json.Accessors)); err != nil {
		return nil, err
	}
	j := &r.json.Accessors[index]
	if !slices.Contains(types, string(j.Type)) {
		return nil, from.invalid("accessors[%d] has type %.20q, and must be %s", index, j.Type, types[0])
	}
	if a := r.accessors[index]; a != nil {
		return a, nil
	}
	a := r.accessorSlab.keep(accessor{
		at: item("accessors", index), count: j.Count, width: widths[j.Type],
		component: component(j.ComponentType), normalized: j.Normalized, offset: j.ByteOffset,
	})
	size := a.elementBytes()
	if size == 0 {
		return nil, a.at.dot("componentType").invalid("%d is unknown", j.ComponentType)
	}
	if a.count < 0 || a.count > math.MaxInt32 {
		return nil, a.at.dot("count").invalid("%d is out of range", a.count)
	}
	if a.count == 0 {
		r.repair(a.at, "has no elements")
	}
	if j.BufferView.given && a.count > 0 {
		var err error
		if a.view, err = r.view(a.at.dot("bufferView"), j.BufferView.get()); err != nil {
			return nil, err
		}
		if a.stride = cmp.Or(a.view.stride, size); a.stride < size {
			return nil, a.at.invalid("its elements have %d bytes, but %v has a byteStride of %d", size, a.view.at, a.stride)
		}
		if err := a.view.holds(a.at, a.offset, a.count, a.stride, size); err != nil {
			return nil, err
		}
	}
	r.accessors[index] = a
	if j.Sparse != nil && j.Sparse.Count != 0 {
		return a, r.planPatches(a, j)
	}
	return a, nil
}

// integers is accessor for indices and joint numbers.
func (r *reader) integers(from place, index int, kind string) (*accessor, error) {
	a, err := r.accessor(from, index, kind)
	if err == nil && !a.component.unsigned() {
		return nil, from.invalid("%v has componentType %d, and must hold unsigned integers", a.at, a.component)
	}
	return a, err
}

func (r *reader) planPatches(a *accessor, j *accessorJSON) error {
	at, sparse := a.at.dot("sparse"), j.Sparse
	if sparse.Count < 0 || sparse.Count > a.count {
		return at.dot("count").invalid("%d is out of range: the accessor has %d elements", sparse.Count, a.count)
	}
	kind := component(sparse.Indices.ComponentType)
	if !kind.unsigned() {
		return at.dot("indices.componentType").invalid("%d is not an unsigned integer type", kind)
	}
	indices, err := r.view(at.dot("indices.bufferView"), sparse.Indices.BufferView)
	if err != nil {
		return err
	}
	values, err := r.view(at.dot("values.bufferView"), sparse.Values.BufferView)
	if err != nil {
		return err
	}
	r.later(func() error {
		a.patches, a.patchData = make([]patch, sparse.Count), values.data[sparse.Values.ByteOffset:]
		for i := range a.patches {
			index := kind.integer(indices.data[sparse.Indices.ByteOffset:], i)
			if index >= uint32(a.count) {
				return at.dot("indices").invalid("index %d is out of range: the accessor has %d elements", index, a.count)
			}
			a.patches[i] = patch{index, uint32(i)}
		}
		// Of two patches to one element the later wins, so it sorts first.
		order := func(p, q patch) int { return cmp.Or(cmp.Compare(p.index, q.index), cmp.Compare(q.slot, p.slot)) }
		if !slices.IsSortedFunc(a.patches, order) {
			r.repair(at.dot("indices"), "sorted indices that do not rise")
			slices.SortFunc(a.patches, order)
		}
		return nil
	})
	return cmp.Or(
		indices.holds(at.dot("indices"), sparse.Indices.ByteOffset, sparse.Count, kind.size(), kind.size()),
		values.holds(at.dot("values"), sparse.Values.ByteOffset, sparse.Count, a.elementBytes(), a.elementBytes()),
		r.charge(at, sparse.Count, 8),
	)
}

func (a *accessor) elementBytes() int { return a.width * a.component.size() }

// element returns bytes that start with the i'th element.
func (a *accessor) element(i int) []byte {
	if a.patches != nil {
		if p := a.seek(uint32(i)); p < len(a.patches) && a.patches[p].index == uint32(i) {
			return a.patchData[int(a.patches[p].slot)*a.elementBytes():]
		}
	}
	if a.view == nil {
		return zeroElement[:]
	}
	return a.view.data[a.offset+i*a.stride:]
}

// seek finds the first patch at or after index, in constant time when elements are read in order.
func (a *accessor) seek(index uint32) int {
	p := a.nextPatch
	if p < len(a.patches) && a.patches[p].index < index {
		p++
	}
	if p < len(a.patches) && a.patches[p].index < index || p > 0 && a.patches[p-1].index >= index {
		p, _ = slices.BinarySearchFunc(a.patches, index, func(p patch, index uint32) int { return cmp.Compare(p.index, index) })
	}
	a.nextPatch = p
	return p
}

// read puts the i'th element at the start of out. It writes 0 for a number that is not finite, and reports false.
func (a *accessor) read(i int, out []float32) (finite bool) {
	b, finite := a.element(i), true
	for c := range out[:a.width] {
		var v, one float32
		switch a.component {
		case float:
			const exponent = 0x7f800000
			bits := binary.LittleEndian.Uint32(b[4*c:])
			if bits&exponent == exponent {
				bits, finite = 0, false
			}
			out[c] = math.Float32frombits(bits)
			continue
		case signedByte:
			v, one = float32(int8(b[c])), math.MaxInt8
		case unsignedByte:
			v, one = float32(b[c]), math.MaxUint8
		case signedShort:
			v, one = float32(int16(binary.LittleEndian.Uint16(b[2*c:]))), math.MaxInt16
		case unsignedShort:
			v, one = float32(binary.LittleEndian.Uint16(b[2*c:])), math.MaxUint16
		default:
			v, one = float32(binary.LittleEndian.Uint32(b[4*c:])), math.MaxUint32
		}
		if a.normalized {
			v = max(v/one, -1)
		}
		out[c] = v
	}
	return finite
}

func (a *accessor) errNotFinite() error { return a.at.invalid("holds a number that is not finite") }

// fractions returns a, or a normalized copy where it holds integers that should have been marked so.
func (r *reader) fractions(a *accessor) *accessor {
	if a.component == float || a.normalized {
		return a
	}
	r.repair(a.at, "took its integers to be normalized")
	marked := *a
	marked.normalized = true
	return &marked
}

// A selection is the elements to read from each of a primitive's accessors.
type selection struct {
	count int
	picks []uint32 // It is nil to select the first count elements.
}

func (s selection) at(i int) int {
	if s.picks != nil {
		return int(s.picks[i])
	}
	return i
}

// vectors reads the selected elements, with 1 for a missing fourth number. A nil accessor gives none.
func vectors[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](a *accessor, s selection) (out []V, finite bool) {
	if a == nil {
		return nil, true
	}
	out, finite = make([]V, s.count), true
	element := [4]float32{3: 1}
	for i := range out {
		finite = a.read(s.at(i), element[:]) && finite
		for c := range len(out[i]) {
			out[i][c] = element[c]
		}
	}
	return out, finite
}
