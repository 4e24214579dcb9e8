package spirv

// Sizes stop growing here, far above any that is allowed, so that they cannot overflow.
const hugeBytes = 1 << 31

// blockBytes is how far into a buffer a struct reaches, not counting an open array at its end. It is
// not ok unless every member has a place, in order and aligned.
func (m *module) blockBytes(t *dataType, std140 bool) (bytes uint64, ok bool) {
	if t.laidOut && (t.isStd140 || !std140) {
		return t.bytes, true
	}
	for i, member := range t.members {
		d := m.ofMember(t, i)
		size, ok := m.memberBytes(member, d, std140)
		offset := uint64(d.value(decOffset))
		if !ok || !d.has(decOffset) || offset < bytes || !aligned(member, offset, size, std140) {
			return 0, false
		}
		bytes = min(offset+size, hugeBytes)
	}
	t.bytes, t.laidOut, t.isStd140 = bytes, true, std140
	return bytes, true
}

func aligned(t *dataType, offset, size uint64, std140 bool) bool {
	if t.op == opTypeVector {
		return offset%4 == 0 && offset%16+size <= 16
	}
	return offset%alignment(t, std140) == 0
}

func alignment(t *dataType, std140 bool) uint64 {
	if std140 && t.op > opTypeVector {
		return 16
	}
	return t.alignment
}

func (m *module) memberBytes(t *dataType, d decorations, std140 bool) (uint64, bool) {
	// strided is the size of count things of a given size.
	strided := func(count, stride uint32, size uint64) (uint64, bool) {
		ok := uint64(stride) >= size && uint64(stride)%alignment(t, std140) == 0
		if count == 0 {
			return 0, ok && t.op == opTypeRuntimeArray
		}
		return min(uint64(count-1)*uint64(stride)+size, hugeBytes), ok
	}
	switch t.op {
	case opTypeInt, opTypeFloat, opTypeVector:
		return 4 * uint64(t.width()), !t.of(opTypeBool)
	case opTypeMatrix:
		if d.has(decRowMajor) == d.has(decColMajor) {
			return 0, false
		}
		if d.has(decRowMajor) {
			return strided(t.element.count, d.value(decMatrixStride), 4*uint64(t.count))
		}
		return strided(t.count, d.value(decMatrixStride), 4*uint64(t.element.count))
	case opTypeArray, opTypeRuntimeArray:
		if size, ok := m.memberBytes(t.element, d, std140); ok {
			return strided(t.count, m.of(t.id).value(decArrayStride), size)
		}
	case opTypeStruct:
		return m.blockBytes(t, std140)
	}
	return 0, false
}
