package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// manualUnions are declared by hand in package vk, since Go has no unions.
var manualUnions = []string{"VkClearValue", "VkClearColorValue"}

func (b *binding) writeTypes(s *source) error {
	s.line(`import "structs"`)
	for _, t := range b.sortedTypes() {
		if slices.Contains(manualUnions, t.name()) {
			continue
		}
		name := typeNameInGo(t.name())
		s.line("\n// %s is %s.", name, t.name())
		switch {
		case t.Category == "handle" && t.Base == "VK_DEFINE_HANDLE":
			s.line("type %s uintptr", name)
		case t.Category == "handle", t.Category == "bitmask" && t.Base == "VkFlags64":
			s.line("type %s uint64", name)
		case t.Category == "bitmask" && t.Base == "VkFlags", name == "Bool32":
			s.line("type %s uint32", name)
		case t.Category == "basetype":
			s.line("type %s = %s", name, typeNameInGo(t.Base))
		case t.Category == "enum" && b.constants[name] != nil:
			s.line("type %s int32", name)
		case t.Category == "struct" && t.Members != nil:
			s.line("type %s struct {\n_ structs.HostLayout", name)
			for _, m := range t.Members {
				if strings.Contains(m.Syntax, ":") {
					return fmt.Errorf("%s.%s is a bit field, which Go lacks", t.name(), m.Name)
				}
				s.line("%s %s", capitalised(m.Name), b.goType(m))
			}
			s.line("}")
		default:
			return fmt.Errorf("%s is a union or an alias, and must be declared by hand", t.name())
		}
	}
	return nil
}

func (b *binding) writeConstants(s *source) error {
	for _, typeName := range slices.Sorted(maps.Keys(b.constants)) {
		if typeName == "" {
			s.line("// Limits, special values and the names of extensions.")
		} else {
			s.line("// The values of %s.", typeName)
		}
		s.line("const (")
		for _, c := range b.constants[typeName] {
			s.line("%s %s = %s", b.constantName(c.cName), typeName, c.literal)
		}
		s.line(")\n")
	}
	return nil
}
