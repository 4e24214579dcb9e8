package spirv

import (
	"fmt"
	"slices"
)

// The storage classes that a material can use.
const (
	storeTexture  = 0 // UniformConstant
	storeInput    = 1
	storeUniform  = 2
	storeOutput   = 3
	storePrivate  = 6
	storeFunction = 7
	storePush     = 9
	storeBuffer   = 12
)

var storageClasses = []uint32{storeTexture, storeInput, storeUniform, storeOutput, storePrivate, storeFunction, storePush, storeBuffer}

const (
	dim2D   = 1
	dimCube = 3
)

// An imageShape is what tells one sampler type from another.
type imageShape struct {
	dim                                   uint32
	shadow, arrayed, multisampled, floats bool
}

// A dataType is a type whose numbers all have 32 bits, since no capability for others is enabled.
type dataType struct {
	op, id  uint32
	element *dataType   // a component, column, element, pointee, image or function result
	count   uint32      // of components, columns or elements; 0 where that is not known yet
	members []*dataType // or parameters
	signed  bool
	storage uint32 // of a pointer
	image   imageShape
	open    bool // it is, or ends in, an array of no fixed length

	alignment uint64 // in a storage buffer
	bytes     uint64 // of a struct that has been laid out
	laidOut   bool
	isStd140  bool
}

func (t *dataType) scalar() *dataType {
	if t.op == opTypeVector {
		return t.element
	}
	return t
}

// of reports whether t is a scalar of the given kind, or a vector of them.
func (t *dataType) of(kind uint32) bool { return t.scalar().op == kind }

func (t *dataType) width() uint32 {
	if t.op == opTypeVector {
		return t.count
	}
	return 1
}

// sized reports whether a value can have the type.
func (t *dataType) sized() bool {
	return t.op != opTypeVoid && t.op != opTypePointer && t.op != opTypeFunction && !t.open
}

func (t *dataType) is(other *dataType) bool {
	return t == other || other != nil && t.op == opTypePointer && other.op == opTypePointer && t.storage == other.storage && t.element == other.element
}

// part is the type of one component, column, element or member, or nil if there is no such part.
func (t *dataType) part(index uint32) *dataType {
	switch t.op {
	case opTypeVector, opTypeMatrix, opTypeArray, opTypeRuntimeArray:
		if t.count == 0 || index < t.count {
			return t.element
		}
	case opTypeStruct:
		if uint64(index) < uint64(len(t.members)) {
			return t.members[index]
		}
	}
	return nil
}

// String is the type as GLSL writes it.
func (t *dataType) String() string {
	switch t.op {
	case opTypeFloat:
		return "float"
	case opTypeBool:
		return "bool"
	case opTypeInt:
		if t.signed {
			return "int"
		}
		return "uint"
	case opTypeVector:
		if t.of(opTypeFloat) {
			return fmt.Sprintf("vec%d", t.count)
		}
		return fmt.Sprintf("%cvec%d", t.element.String()[0], t.count)
	case opTypeMatrix:
		return fmt.Sprintf("mat%dx%d", t.count, t.element.count)
	case opTypeArray, opTypeRuntimeArray:
		return "an array"
	case opTypeSampledImage:
		return t.image.String()
	case opTypeImage, opTypeSampler:
		return "a separate image or sampler"
	case opTypeStruct:
		return "a struct"
	}
	return "an Op" + rules[t.op].name
}

var dimensions = [...]string{"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "Subpass"}

func (s imageShape) String() string {
	word := func(present bool, text string) string {
		if present {
			return text
		}
		return ""
	}
	return word(!s.floats, "integer ") + "sampler" + dimensions[s.dim] + word(s.multisampled, "MS") + word(s.arrayed, "Array") + word(s.shadow, "Shadow")
}

func (m *module) declareType(in *instruction) error {
	t, w, ok := &dataType{op: in.op, id: in.id, alignment: 4}, in.words, true
	if len(in.args) > 0 {
		t.element, t.alignment = in.args[0].declares, in.args[0].declares.alignment
	}
	switch in.op {
	case opTypeInt:
		t.signed, ok = w[1] == 1, w[0] == 32 && w[1] <= 1
	case opTypeFloat:
		ok = w[0] == 32
	case opTypeVector:
		t.alignment = 8 * uint64(min(max(w[1]-1, 1), 2))
		t.count, ok = w[1], w[1] >= 2 && w[1] <= 4 && t.element.op >= opTypeBool && t.element.op <= opTypeFloat
	case opTypeMatrix:
		t.count, ok = w[1], w[1] >= 2 && w[1] <= 4 && t.element.op == opTypeVector && t.element.of(opTypeFloat)
	case opTypeImage:
		const sampled, storage = 1, 2
		if w[5] == storage {
			return unsupportedf("it declares a storage image or a subpass input, and a material has only samplers")
		}
		t.image = imageShape{dim: w[1], shadow: w[2] == 1, arrayed: w[3] == 1, multisampled: w[4] == 1, floats: t.element.op == opTypeFloat}
		ok = matches('N', t.element, nil, nil) && w[1] < uint32(len(dimensions)) && w[2] <= 2 && w[3] <= 1 && w[4] <= 1 && w[5] == sampled && w[6] == 0
	case opTypeSampledImage:
		t.image, ok = t.element.image, t.element.op == opTypeImage
	case opTypeArray:
		length := in.args[1]
		ok = t.element.sized() && length.typ.op == opTypeInt && length.op != opConstantNull && length.op != opUndef
		// The game's own specialization constants keep their defaults.
		if d := m.of(length.id); length.op == opConstant || length.op == opSpecConstant && d.value(decSpecID) != 0 {
			t.count, ok = length.words[0], ok && int32(length.words[0]) > 0
		}
	case opTypeRuntimeArray:
		t.open, ok = true, t.element.sized()
	case opTypeStruct:
		t.element = nil
		for i, arg := range in.args {
			t.members, t.open = append(t.members, arg.declares), arg.op == opTypeRuntimeArray
			t.alignment = max(t.alignment, arg.declares.alignment)
			ok = ok && (arg.declares.sized() || t.open && i == len(in.args)-1)
		}
	case opTypePointer:
		t.storage, ok = w[0], slices.Contains(storageClasses, w[0]) && (t.element.sized() || t.element.open)
		ok = ok && (t.storage != storeBuffer || m.minor >= 3 || m.extensions[storageExtension])
	case opTypeFunction:
		ok = t.element.sized() || t.element.op == opTypeVoid
		for _, arg := range in.args[1:] {
			t.members, ok = append(t.members, arg.declares), ok && (arg.declares.sized() || arg.op == opTypePointer)
		}
	}
	if in.declares = t; in.op < opTypeArray || in.op == opTypeFunction {
		shape := fmt.Sprint(in.op, w)
		if m.shapes[shape] {
			return in.damaged("declares a type a second time")
		}
		m.shapes[shape] = true
	}
	return in.fits(ok)
}
