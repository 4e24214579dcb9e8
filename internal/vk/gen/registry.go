package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// registry is the part of vk.xml that the generator reads.
type registry struct {
	Vendors []struct {
		Name string `xml:"name,attr"`
	} `xml:"tags>tag"`
	Types []*cType `xml:"types>type"`
	Enums []struct {
		Name   string  `xml:"name,attr"`
		Values []cEnum `xml:"enum"`
	} `xml:"enums"`
	Commands   []*cCommand `xml:"commands>command"`
	Features   []feature   `xml:"feature"`
	Extensions []feature   `xml:"extensions>extension"`
}

// apis is the "api" attribute, by which later registries mark what belongs to Vulkan SC alone.
type apis string

func (a apis) vulkan() bool {
	return a == "" || slices.Contains(strings.Split(string(a), ","), "vulkan")
}

type cType struct {
	API      apis          `xml:"api,attr"`
	Category string        `xml:"category,attr"`
	NameAttr string        `xml:"name,attr"`
	NameText string        `xml:"name"`
	Base     string        `xml:"type"`
	Text     string        `xml:",chardata"`
	Members  []declaration `xml:"member"`
}

func (t *cType) name() string { return cmp.Or(t.NameAttr, t.NameText) }

type cEnum struct {
	API       apis   `xml:"api,attr"`
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Alias     string `xml:"alias,attr"`
	Extends   string `xml:"extends,attr"`
	Extension int    `xml:"extnumber,attr"`
	Offset    *int   `xml:"offset,attr"`
	Sign      string `xml:"dir,attr"`
}

// literal returns the value as Go text. An extension's values lie in a block given by its number.
func (e cEnum) literal(extension int) string {
	switch {
	case e.Bit != nil:
		return fmt.Sprintf("1 << %d", *e.Bit)
	case e.Offset != nil:
		return fmt.Sprint(e.Sign, 1_000_000_000+(cmp.Or(e.Extension, extension)-1)*1000+*e.Offset)
	}
	return strings.NewReplacer(
		"(~0ULL)", "1<<64 - 1", "(~0U)", "1<<32 - 1", "(~1U)", "1<<32 - 2", "(~2U)", "1<<32 - 3", ".0F", ".0",
	).Replace(e.Value)
}

type cCommand struct {
	API    apis          `xml:"api,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// feature is a version of Vulkan or an extension.
type feature struct {
	API      apis    `xml:"api,attr"`
	Name     string  `xml:"name,attr"`
	Number   string  `xml:"number,attr"`
	Level    string  `xml:"type,attr"`
	Enums    []cEnum `xml:"require>enum"`
	Commands []struct {
		Name string `xml:"name,attr"`
	} `xml:"require>command"`
}

// declaration is a struct's member, or a command's parameter or prototype.
type declaration struct {
	API    apis   `xml:"api,attr"`
	Length string `xml:"len,attr"`
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Size   string `xml:"enum"`      // The constant that gives an array's length.
	Syntax string `xml:",chardata"` // What is left: const, stars and brackets.
}

func (d declaration) stars() int { return strings.Count(d.Syntax, "*") }

// output reports whether the callee writes through the parameter.
func (d declaration) output() bool { return d.stars() > 0 && !strings.Contains(d.Syntax, "const") }

var arrayBrackets = regexp.MustCompile(`(\[\d*\])+`)

func (d declaration) brackets() string { return arrayBrackets.FindString(d.Syntax) }

func readRegistry(path string) (*registry, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (Debian has it in libvulkan-dev)", err)
	}
	r := new(registry)
	if err := xml.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	foreign := func(d declaration) bool { return !d.API.vulkan() }
	r.Types = slices.DeleteFunc(r.Types, func(t *cType) bool { return !t.API.vulkan() })
	r.Commands = slices.DeleteFunc(r.Commands, func(c *cCommand) bool { return !c.API.vulkan() })
	r.Features = slices.DeleteFunc(r.Features, func(f feature) bool { return !f.API.vulkan() })
	for _, t := range r.Types {
		t.Members = slices.DeleteFunc(t.Members, foreign)
	}
	for _, c := range r.Commands {
		c.Params = slices.DeleteFunc(c.Params, foreign)
	}
	return r, nil
}
