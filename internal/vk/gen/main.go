// Command gen writes the generated half of package vk from Khronos's vk.xml and wanted.txt.
// It runs in the directory of package vk.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
)

const defaultRegistry = "/usr/share/vulkan/registry/vk.xml"

//go:embed wanted.txt
var wantedText string

func main() {
	log.SetFlags(0)
	path := flag.String("registry", defaultRegistry, "the `path` of vk.xml")
	flag.Parse()
	b, err := loadBinding(*path, wantedText)
	if err != nil {
		log.Fatal(err)
	}
	files, err := b.files()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// source is Go text being written.
type source struct{ bytes.Buffer }

func (s *source) line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// files returns the formatted output by file name.
func (b *binding) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, write := range map[string]func(*source) error{
		"constants_gen.go": b.writeConstants,
		"types_gen.go":     b.writeTypes,
		"tables_gen.go":    b.writeTables,
		"commands_gen.go":  b.writeCommands,
	} {
		var s source
		s.line("// Code generated from vk.xml by internal/vk/gen. DO NOT EDIT.\n\npackage vk\n")
		if err := write(&s); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		text, err := format.Source(s.Bytes())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = text
	}
	return files, nil
}
