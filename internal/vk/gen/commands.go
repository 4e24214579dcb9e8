package main

import (
	"fmt"
	"slices"
	"strings"
)

const allocatorParam = "pAllocator"

// maxArgs is how many arguments arm64 passes in registers. Beyond them macOS packs the stack
// by size, which ccall does not.
const maxArgs = 8

func (b *binding) writeCommands(s *source) error {
	s.line(`import "unsafe"`)
	for _, c := range b.commands {
		if c.manual {
			continue
		}
		if err := b.writeCommand(s, c); err != nil {
			return fmt.Errorf("%s: %w", c.Proto.Name, err)
		}
	}
	return nil
}

// method is a command as Go sees it.
type method struct {
	params []string
	guards source // Statements before the arguments are set.
	args   source
	result string // The type of a returned scalar or handle.
	listed string // The element type of a two-call enumeration.
	kind   string // The Kind that is made or destroyed.
}

func (b *binding) writeCommand(s *source, c command) error {
	m, err := b.method(c)
	if err != nil {
		return err
	}
	s.line("\n// %s calls %s.", c.goName(), c.Proto.Name)
	body := func(results, format string, args ...any) {
		s.line("func (a *API) %s(%s) %s {", c.goName(), strings.Join(m.params, ", "), results)
		s.line("%sf := a.frame()\n%s%s\n}", &m.guards, &m.args, fmt.Sprintf(format, args...))
	}
	call := fmt.Sprintf("(f, Command%s, %d)", c.goName(), len(c.Params))
	gone, destroys := b.destroys(c)
	switch {
	case destroys:
		m.guards.line("if %s == 0 {\nreturn\n}", paramName(gone))
		body("", "a.call%s\na.destroyed(%s, uint64(%s))", call, m.kind, paramName(gone))
	case m.kind != "":
		body("("+m.result+", error)", "return create[%s](a, %s, %s", m.result, m.kind, call[1:])
	case m.listed != "" && c.canFail():
		body("([]"+m.listed+", error)", "return enumerate[%s](a, %s", m.listed, call[1:])
	case m.listed != "":
		body("[]"+m.listed, "list, _ := enumerate[%s](a, %s\nreturn list", m.listed, call[1:])
	case m.result != "" && c.canFail():
		body("("+m.result+", error)", "err := a.try%s\nreturn %s(f.out), err", call, m.result)
	case m.result != "":
		body(m.result, "a.call%s\nreturn %s(f.out)", call, m.result)
	case c.canFail():
		body("error", "return a.try%s", call)
	default:
		body("", "a.call%s", call)
	}
	return nil
}

func (b *binding) method(c command) (*method, error) {
	if len(c.Params) > maxArgs {
		return nil, fmt.Errorf("more than %d arguments cannot be passed on every platform", maxArgs)
	}
	if !c.canFail() && c.Proto.Type != "void" {
		return nil, fmt.Errorf("it returns %s, and must be written by hand", c.Proto.Type)
	}
	m := new(method)
	last := c.Params[len(c.Params)-1]
	for i, p := range c.Params {
		name := paramName(p)
		arrays := slices.DeleteFunc(slices.Clone(c.Params), func(q declaration) bool { return q.Length != p.Name })
		switch {
		case p.Type == "float" && p.stars() == 0, p.brackets() != "":
			return nil, fmt.Errorf("%s is a float or an array, which ccall cannot pass", p.Name)
		case p.Type == "VkInstance" && i == 0:
			m.args.line("f.args[0] = uintptr(a.instance)")
		case p.Type == "VkDevice" && i == 0:
			m.args.line("f.args[0] = uintptr(a.device)")
		case p.Name == allocatorParam:
			object, destroys := b.destroys(c)
			if !destroys {
				object = last
			}
			if !slices.Contains(b.kinds(), object.Type) {
				return nil, fmt.Errorf("no wanted command destroys a %s", object.Type)
			}
			m.kind = "Kind" + typeNameInGo(object.Type)
			m.args.line("f.args[%d] = a.allocator(%s)", i, m.kind)
		case len(arrays) > 0 && p.output():
			m.listed = elementType(last)
			return m, nil
		case len(arrays) > 0:
			first := paramName(arrays[0])
			for _, other := range arrays[1:] {
				m.guards.line("sameLength(Command%s, len(%s), len(%s))", c.goName(), first, paramName(other))
			}
			m.args.line("f.args[%d] = uintptr(len(%s))", i, first)
		case slices.ContainsFunc(c.Params, func(q declaration) bool { return q.Name == p.Length }):
			m.params = append(m.params, name+" []"+elementType(p))
			m.args.line("f.hold(%d, unsafe.Pointer(unsafe.SliceData(%s)))", i, name)
		case p.Length != "" && p.Length != "null-terminated":
			return nil, fmt.Errorf("the length of %s is %s, so it must be written by hand", p.Name, p.Length)
		case p == last && p.output() && b.known[p.Type].Category != "struct":
			m.result = typeNameInGo(p.Type)
			m.args.line("f.output(%d)", i)
		case p.stars() > 0:
			m.params = append(m.params, name+" "+b.goType(p))
			m.args.line("f.hold(%d, unsafe.Pointer(%s))", i, name)
		default:
			m.params = append(m.params, name+" "+b.goType(p))
			m.args.line("f.args[%d] = uintptr(%s)", i, name)
		}
	}
	return m, nil
}

func elementType(array declaration) string {
	if array.Type == "void" {
		return "byte"
	}
	return typeNameInGo(array.Type)
}
