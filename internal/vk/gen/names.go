package main

import (
	"go/token"
	"strings"
)

var scalars = map[string]string{
	"char": "byte", "float": "float32", "double": "float64", "size_t": "uintptr", "int": "int32",
	"uint8_t": "uint8", "uint16_t": "uint16", "uint32_t": "uint32", "uint64_t": "uint64",
	"int32_t": "int32", "int64_t": "int64",
}

// flagsName folds VkXFlagBits into VkXFlags.
func flagsName(cName string) string { return strings.Replace(cName, "FlagBits", "Flags", 1) }

func typeNameInGo(cName string) string {
	if scalar, ok := scalars[cName]; ok {
		return scalar
	}
	if strings.HasPrefix(cName, "PFN_") {
		return "uintptr"
	}
	return strings.TrimPrefix(flagsName(cName), "Vk")
}

func (b *binding) goType(d declaration) string {
	if d.Type == "void" {
		return strings.Repeat("*", d.stars()-1) + "Pointer"
	}
	brackets := d.brackets()
	if d.Size != "" {
		brackets = "[" + b.constantName(d.Size) + "]"
	}
	return brackets + strings.Repeat("*", d.stars()) + typeNameInGo(d.Type)
}

// constantName turns VK_PRESENT_MODE_FIFO_KHR into PresentModeFifoKHR.
func (b *binding) constantName(cName string) string {
	words := strings.Split(cName, "_")[1:]
	var name strings.Builder
	for i, word := range words {
		last := i == len(words)-1
		switch {
		case word == "BIT" && (last || i == len(words)-2 && b.vendors[words[i+1]]):
		case b.vendors[word] && (last || i == 0):
			name.WriteString(word)
		default:
			name.WriteString(capitalised(strings.ToLower(word)))
		}
	}
	return name.String()
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// paramName drops the p of a pointer, and steps round Go's keywords.
func paramName(d declaration) string {
	name := d.Name
	if d.stars() > 0 {
		name = strings.TrimLeft(name, "p")
		name = strings.ToLower(name[:1]) + name[1:]
	}
	if token.IsKeyword(name) {
		name += "Value"
	}
	return name
}

func (c command) goName() string { return strings.TrimPrefix(c.Proto.Name, "vk") }
