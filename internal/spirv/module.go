package spirv

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	magic       = 0x07230203
	headerWords = 5
	newestMinor = 6         // of SPIR-V 1, in Vulkan 1.3
	maxBound    = 4_194_303 // on ids, among the specification's universal limits
)

// An instruction is one operation of a module. It also stands for the id that it defines.
type instruction struct {
	at     int // in words
	op     uint32
	rule   rule
	id     uint32
	typ    *dataType      // of its result
	words  []uint32       // the operands after the result
	args   []*instruction // those that are ids defined earlier
	text   string         // its string operand
	block  *block         // nil outside one
	within *function      // nil outside one

	declares *dataType // for a type
	used     bool      // by code
}

// A module is a shader that is well formed.
type module struct {
	words        []uint32
	minor        uint32
	section      section
	ids          map[uint32]*instruction
	later        []reference // to ids that may not have been defined yet
	capabilities map[uint32]bool
	hasModel     bool
	extensions   map[string]bool
	entries      []*instruction
	modes        []*instruction
	names        map[uint32]string
	decorations  map[target]decorations
	shapes       map[string]bool // of the types that must not be declared twice
	variables    []*instruction  // outside functions
	functions    []*function
	open         *function

	fragmentOnly *instruction // the first that a vertex shader cannot use
}

type reference struct {
	from *instruction
	id   uint32
}

// parse checks all that can be checked without knowing what the shader is for.
func parse(data []byte) (*module, error) {
	switch {
	case len(data) == 0:
		return nil, invalidf("it is empty")
	case len(data) >= 4 && binary.LittleEndian.Uint32(data) == bits.ReverseBytes32(magic):
		return nil, unsupportedf("its words are big-endian, and must be little-endian")
	case bytes.HasPrefix(binary.LittleEndian.AppendUint32(nil, magic), data[:min(len(data), 4)]):
	case utf8.Valid(data) && !bytes.Contains(data, []byte{0}) || bytes.Contains(data, []byte("#version")):
		return nil, invalidf("it is text, not SPIR-V: compile GLSL with glslc, and give the .spv file")
	default:
		return nil, invalidf("it is not SPIR-V: it starts with % x", data[:min(len(data), 4)])
	}
	if len(data) < 4*headerWords || len(data)%4 != 0 {
		return nil, invalidf("it is cut short, or was changed as if it were text: it has %d bytes", len(data))
	}
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	version, bound := words[1], words[3]
	m := &module{
		words: words, minor: version >> 8 & 0xff, ids: map[uint32]*instruction{}, capabilities: map[uint32]bool{},
		extensions: map[string]bool{}, names: map[uint32]string{}, decorations: map[target]decorations{}, shapes: map[string]bool{},
	}
	switch {
	case version&0xff0000ff != 0 || bound > maxBound || words[4] != 0:
		return nil, invalidf("its header is damaged")
	case version>>16 != 1 || m.minor > newestMinor:
		return nil, unsupportedf("it is SPIR-V %d.%d, and 1.0 to 1.%d are supported: compile it with --target-env=vulkan1.1", version>>16, m.minor, newestMinor)
	}
	for at := headerWords; at < len(words); {
		op, count := words[at]&0xffff, int(words[at]>>16)
		rule, known := rules[op]
		switch {
		case count == 0:
			return nil, invalidf("it is damaged at byte %d: an instruction has no length", 4*at)
		case count > len(words)-at:
			return nil, invalidf("it is cut short: the instruction at byte %d needs %d bytes, and %d are left", 4*at, 4*count, 4*(len(words)-at))
		case !known:
			return nil, unknown(op, at)
		}
		if err := m.add(&instruction{at: at, op: op, rule: rule, words: words[at+1 : at+count]}); err != nil {
			return nil, err
		}
		at += count
	}
	return m, m.finish()
}

func unknown(op uint32, at int) error {
	const imageRead, imageWrite, firstAtomic, lastAtomic = 98, 99, 227, 242
	if op == imageRead || op == imageWrite || op >= firstAtomic && op <= lastAtomic {
		return unsupportedf("it uses a storage image or an atomic operation at byte %d, and a material has only read-only data", 4*at)
	}
	return invalidf("it has opcode %d at byte %d: it is damaged, or uses something that a material cannot", op, 4*at)
}

func (m *module) add(in *instruction) error {
	switch section := in.rule.section; {
	case section == secAnywhere || section == secGlobalsOrCode:
		m.section = max(m.section, secGlobals)
	case section < m.section:
		return in.damaged("is out of order")
	default:
		m.section = section
	}
	if err := m.readResult(in); err != nil {
		return err
	}
	if err := m.readOperands(in, in.rule.form, in.words); err != nil {
		return err
	}
	if m.section == secCode && in.rule.section != secAnywhere {
		if err := m.place(in); err != nil {
			return err
		}
	}
	var err error
	switch {
	case in.rule.section < secDecorations:
		err = m.notePreamble(in)
	case in.rule.section == secDecorations:
		err = m.decorate(in)
	case in.op >= opTypeVoid && in.op <= opTypeFunction:
		err = m.declareType(in)
	default:
		err = m.checkValue(in)
	}
	if in.id != 0 {
		m.ids[in.id] = in
	}
	return err
}

// finish checks what needs the whole module.
func (m *module) finish() error {
	if m.open != nil || len(m.functions) == 0 {
		return invalidf("it is cut short: its code is missing or unfinished")
	}
	for _, ref := range m.later {
		if m.ids[ref.id] == nil {
			return invalidf("it is cut short or damaged: Op%s at byte %d refers to %%%d, which is never defined", ref.from.rule.name, 4*ref.from.at, ref.id)
		}
	}
	if !m.hasModel || !m.capabilities[capShader] {
		return invalidf("it is damaged: it does not declare itself a shader with a memory model")
	}
	if err := m.checkDecorations(); err != nil {
		return err
	}
	for _, f := range m.functions {
		if err := m.checkFlow(f); err != nil {
			return err
		}
	}
	return m.checkCalls()
}
