package main

import "slices"

func (b *binding) writeTables(s *source) error {
	s.line("// The commands of the binding.\nconst (")
	for i, c := range b.commands {
		s.line("Command%s Command = %d", c.goName(), i)
	}
	s.line("\n// CommandCount is the number of commands.\nCommandCount = %d\n)\n", len(b.commands))

	s.line("var commands = [CommandCount]commandInfo{")
	for _, c := range b.commands {
		allocator := slices.IndexFunc(c.Params, func(p declaration) bool { return p.Name == allocatorParam })
		s.line("Command%s: {name: %q, level: %s, allocatorArg: %d, canFail: %t, optional: %t},",
			c.goName(), c.Proto.Name, c.level(), allocator, c.canFail(), c.extension.Name != "")
	}
	s.line("}\n")

	kinds := b.kinds()
	s.line("// The kinds of object that are counted.\nconst (")
	for i, kind := range kinds {
		s.line("Kind%s Kind = %d", typeNameInGo(kind), i)
	}
	s.line("\n// KindCount is the number of kinds.\nKindCount = %d\n)\n", len(kinds))
	s.line("var kindNames = [KindCount]string{")
	for _, kind := range kinds {
		s.line("Kind%s: %q,", typeNameInGo(kind), kind)
	}
	s.line("}\n")

	s.line("var resultNames = map[Result]string{")
	for _, c := range b.constants["Result"] {
		s.line("%s: %q,", b.constantName(c.cName), c.cName)
	}
	s.line("}")
	return nil
}

func (c command) canFail() bool { return c.Proto.Type == "VkResult" }

// level says which object a command's entry point is looked up on.
func (c command) level() string {
	switch first := c.Params[0].Type; {
	case c.extension.Level == "instance", first == "VkInstance", first == "VkPhysicalDevice":
		return "levelInstance"
	case first == "VkDevice", first == "VkQueue", first == "VkCommandBuffer":
		return "levelDevice"
	}
	return "levelLoader"
}
