package spirv

import "strings"

// readResult takes the result's type and id off the front of the operands.
func (m *module) readResult(in *instruction) error {
	letter := in.rule.form[0]
	if letter == '-' {
		return nil
	}
	if letter != 'r' && len(in.words) > 0 {
		t := m.ids[in.words[0]]
		if t == nil || t.declares == nil || t.op == opTypeFunction {
			return in.damaged("has %%%d for a type", in.words[0])
		}
		in.typ, in.words = t.declares, in.words[1:]
	}
	if len(in.words) == 0 {
		return in.damaged("is too short")
	}
	switch in.id, in.words = in.words[0], in.words[1:]; {
	case in.id == 0 || in.id >= m.words[3]:
		return in.damaged("defines %%%d, and ids run from 1 to below %d", in.id, m.words[3])
	case m.ids[in.id] != nil:
		return in.damaged("defines %%%d a second time", in.id)
	}
	return nil
}

// readOperands matches an instruction's result and words to a form, which is described at [rule].
func (m *module) readOperands(in *instruction, form string, words []uint32) error {
	if in.typ != nil && !matches(form[0], in.typ, in.typ, nil) {
		return in.damaged("cannot give %s", in.typ)
	}
	var previous *dataType
	optional := false
	for form = form[2:]; len(form) > 0; {
		letter := form[0]
		switch letter {
		case '?':
			optional, form = true, form[1:]
			continue
		case '*':
			optional, letter = true, form[1]
		default:
			form = form[1:]
		}
		if len(words) == 0 {
			if optional {
				return nil
			}
			return in.damaged("is too short")
		}
		length := 1
		switch letter {
		case '#':
		case '@':
			m.later = append(m.later, reference{in, words[0]})
		case 's':
			if in.text, length = readString(words); length == 0 {
				return in.damaged("has a string with no end")
			}
		default:
			arg, err := m.operand(in, letter, words[0], previous)
			if err != nil {
				return err
			}
			in.args, previous = append(in.args, arg), arg.typ
		}
		words = words[length:]
	}
	if len(words) > 0 {
		return in.damaged("is too long")
	}
	return nil
}

func (m *module) operand(in *instruction, letter byte, id uint32, previous *dataType) (*instruction, error) {
	arg := m.ids[id]
	if arg == nil {
		return nil, in.damaged("uses %%%d before it is defined", id)
	}
	var ok bool
	switch letter {
	case 't':
		ok = arg.declares != nil
	case 'S':
		ok = arg.op == opString
	case 'c':
		ok = arg.constant()
	default:
		ok = arg.value() && matches(letter, arg.typ, in.typ, previous)
		arg.used = true
	}
	if !ok || arg.within != nil && arg.within != m.open {
		return nil, in.damaged("cannot take %%%d, an Op%s", id, arg.rule.name)
	}
	return arg, nil
}

func (in *instruction) value() bool {
	return in.typ != nil && in.op != opFunction && in.typ.op != opTypeVoid
}

func (in *instruction) constant() bool {
	return in.op >= opConstantTrue && in.op <= opSpecConstantOp || in.op == opUndef && in.within == nil
}

func matches(letter byte, t, result, previous *dataType) bool {
	alike := result != nil && t.width() == result.width()
	switch letter {
	case 'a':
		return true
	case 'x':
		return t.sized()
	case '=':
		return t.is(result)
	case '~':
		return t.is(previous)
	case 'p':
		return t.op == opTypePointer
	case 'm':
		return t.op == opTypeMatrix
	case 'n':
		return t.of(opTypeFloat) || t.of(opTypeInt)
	case 'g':
		return t.of(opTypeFloat)
	case '2', '3', '4':
		return t.of(opTypeFloat) && t.width() == uint32(letter-'0')
	case 'f':
		return alike && t.of(opTypeFloat)
	case 'i':
		return alike && t.of(opTypeInt)
	case 'u':
		return alike && t.of(opTypeInt) && !t.scalar().signed
	case 'b':
		return alike && t.of(opTypeBool)
	case 'F':
		return t.op == opTypeFloat
	case 'I':
		return t.op == opTypeInt
	case 'N':
		return t.op == opTypeFloat || t.op == opTypeInt
	}
	return t.op == opTypeBool
}

// readString returns a literal string and the words that it takes, which are 0 if it never ends.
func readString(words []uint32) (string, int) {
	var text strings.Builder
	for i, word := range words {
		for shift := 0; shift < 32; shift += 8 {
			if byte(word>>shift) == 0 {
				return text.String(), i + 1
			}
			text.WriteByte(byte(word >> shift))
		}
	}
	return "", 0
}
