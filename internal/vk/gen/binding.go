package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// binding is the part of the registry that wanted.txt selects.
type binding struct {
	headerVersion string
	vendors       map[string]bool
	known         map[string]*cType
	types         map[string]*cType
	extensions    map[string]bool
	commands      []command
	constants     map[string][]constant // By Go type, or "" for the untyped.
}

type command struct {
	*cCommand
	manual    bool
	extension feature // Zero for a core command.
}

type constant struct{ cName, literal string }

func loadBinding(registryPath, wanted string) (*binding, error) {
	r, err := readRegistry(registryPath)
	if err != nil {
		return nil, err
	}
	b := &binding{
		vendors: map[string]bool{}, known: map[string]*cType{}, types: map[string]*cType{},
		extensions: map[string]bool{}, constants: map[string][]constant{},
	}
	for _, v := range r.Vendors {
		b.vendors[v.Name] = true
	}
	for _, t := range r.Types {
		b.known[t.name()] = t
		if t.name() == "VK_HEADER_VERSION" {
			b.headerVersion = t.Text[strings.LastIndex(t.Text, " ")+1:]
		}
	}
	for number, line := range strings.Split(wanted, "\n") {
		words := strings.Fields(line)
		if len(words) > 0 && words[0] != "#" && !b.want(r, words[0], slices.Contains(words, "manual")) {
			return nil, fmt.Errorf("wanted.txt:%d: %s is not in %s", number+1, words[0], registryPath)
		}
	}
	b.gatherConstants(r)
	return b, nil
}

// want adds a type, an extension or a command, and reports whether the registry has it.
func (b *binding) want(r *registry, name string, manual bool) bool {
	if b.known[name] != nil {
		b.wantType(name)
		return true
	}
	if slices.ContainsFunc(r.Extensions, func(e feature) bool { return e.Name == name }) {
		b.extensions[name] = true
		return true
	}
	i := slices.IndexFunc(r.Commands, func(c *cCommand) bool { return c.Proto.Name == name })
	if i < 0 {
		return false
	}
	c := command{cCommand: r.Commands[i], manual: manual}
	for _, e := range r.Extensions {
		for _, listed := range e.Commands {
			if listed.Name == name {
				c.extension = e
			}
		}
	}
	b.commands = append(b.commands, c)
	b.wantType(c.Proto.Type)
	for _, p := range c.Params {
		if p.Name != allocatorParam {
			b.wantType(p.Type)
		}
	}
	return true
}

func (b *binding) wantType(name string) {
	name = flagsName(name)
	t := b.known[name]
	if b.types[name] != nil || !strings.HasPrefix(name, "Vk") {
		return
	}
	b.types[name] = t
	for _, m := range t.Members {
		b.wantType(m.Type)
	}
}

func (b *binding) sortedTypes() []*cType {
	var types []*cType
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		types = append(types, b.types[name])
	}
	return types
}

func (b *binding) gatherConstants(r *registry) {
	seen := map[string]bool{}
	add := func(typeName string, e cEnum, extension int) {
		literal := e.literal(extension)
		if literal == "" || !e.API.vulkan() || seen[e.Name] || typeName != "" && b.types[flagsName(typeName)] == nil {
			return
		}
		seen[e.Name] = true
		b.constants[typeNameInGo(typeName)] = append(b.constants[typeNameInGo(typeName)], constant{e.Name, literal})
	}
	for _, group := range r.Enums {
		for _, e := range group.Values {
			switch {
			case e.Name == "VK_TRUE" || e.Name == "VK_FALSE":
				add("VkBool32", e, 0)
			case group.Name == "API Constants":
				add("", e, 0)
			default:
				add(group.Name, e, 0)
			}
		}
	}
	for _, f := range r.Features {
		for _, e := range f.Enums {
			add(e.Extends, e, 0)
		}
	}
	for _, f := range r.Extensions {
		number, _ := strconv.Atoi(f.Number) // Only a version's number is not an integer.
		for _, e := range f.Enums {
			if b.extensions[f.Name] && !strings.HasSuffix(e.Name, "_SPEC_VERSION") {
				add(e.Extends, e, number)
			}
		}
	}
}

// kinds returns the handle types that some command destroys, and so are counted.
func (b *binding) kinds() []string {
	var kinds []string
	for _, c := range b.commands {
		if p, ok := b.destroys(c); ok {
			kinds = append(kinds, p.Type)
		}
	}
	return kinds
}

// destroys returns the parameter that a command destroys or frees: its last handle.
func (b *binding) destroys(c command) (declaration, bool) {
	if strings.HasPrefix(c.Proto.Name, "vkDestroy") || strings.HasPrefix(c.Proto.Name, "vkFree") {
		for _, p := range slices.Backward(c.Params) {
			if b.known[p.Type].Category == "handle" {
				return p, true
			}
		}
	}
	return declaration{}, false
}
