package gltf

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A prescan walks JSON before encoding/json does, which allocates as it goes and has no limits.
// It counts what would be allocated, and respells 4.0 as 4 where an integer belongs.
// It leaves syntax errors for encoding/json to find.
type prescan struct {
	limits            Limits
	open              []scope
	objects, elements int
	lengths           map[string]int // of the top-level lists that can be long
	respelled         []byte         // the text up to copiedTo, once a number has changed
	copiedTo          int
	decimals, empties flawCount
}

// A flawCount counts a flaw that a file may have many times.
type flawCount struct {
	first place
	count int
}

// A scope is an array or object that has not closed yet.
type scope struct {
	name, key []byte // its own property, or its array's; and its current member's
	values    int
	array     bool
	wantsKey  bool
	skipped   bool // nothing in it is read: extras, or an unknown extension
	numbers   bool // glTF says that it is a list of numbers
}

// walk scans text, which may stop anywhere.
func (s *prescan) walk(text []byte) error {
	for i := 0; i < len(text); {
		end := i + 1
		var err error
		switch c := text[i]; c {
		case ' ', '\t', '\r', '\n', ':':
		case ',':
			if top := s.top(); top != nil {
				top.wantsKey = !top.array
			}
		case '{', '[':
			err = s.enter(c == '[')
		case '}', ']':
			err = s.leave()
		case '"':
			end = stringEnd(text, end)
			if top := s.top(); top != nil && top.wantsKey {
				top.key, top.wantsKey = text[i+1:max(end-1, i+1)], false
			} else {
				err = s.count(false)
			}
		default:
			for end < len(text) && !endsLiteral(text[end]) {
				end++
			}
			err = s.count(false)
			s.respell(text, i, end)
		}
		if err != nil {
			return err
		}
		if len(s.open) == 0 && s.objects > 0 {
			break
		}
		i = end
	}
	return nil
}

func endsLiteral(c byte) bool { return c == ',' || c == ']' || c == '}' || c <= ' ' }

// stringEnd returns the offset after the quote that closes the string whose text starts at i.
func stringEnd(text []byte, i int) int {
	for {
		n := bytes.IndexByte(text[i:], '"')
		if n < 0 {
			return len(text)
		}
		backslashes := n - len(bytes.TrimRight(text[i:i+n], `\`))
		if i += n + 1; backslashes%2 == 0 {
			return i
		}
	}
}

func (s *prescan) top() *scope {
	if len(s.open) == 0 {
		return nil
	}
	return &s.open[len(s.open)-1]
}

// property names the value that comes next in the scope.
func (c *scope) property() []byte {
	if c.array {
		return c.name
	}
	return c.key
}

func (c *scope) holdsAttributes() bool {
	return !c.array && (bytes.EqualFold(c.name, []byte("attributes")) || bytes.EqualFold(c.name, []byte("targets")))
}

// skipsNext reports whether nothing will be read from the value that comes next.
func (c *scope) skipsNext() bool {
	if c.skipped || c.array {
		return c.skipped
	}
	if string(c.name) != "extensions" {
		return string(c.key) == "extras" && !c.holdsAttributes()
	}
	// encoding/json would match a name in another case, or with escapes.
	return !bytes.ContainsRune(c.key, '\\') && !slices.ContainsFunc(supportedExtensions, func(name string) bool {
		return bytes.EqualFold([]byte(name), c.key)
	})
}

func (s *prescan) count(object bool) error {
	if top := s.top(); top != nil {
		top.values++
		if top.skipsNext() {
			return nil
		}
		// Every entry of a list of objects allocates a whole object, even if it
		// is null.
		object = object || top.array && !top.numbers || top.holdsAttributes()
	}
	if object {
		s.objects++
	}
	if s.elements++; s.elements > s.limits.Elements {
		return s.place().exceeds("Elements", int64(s.limits.Elements), "JSON values")
	}
	if s.objects > s.limits.Objects {
		return s.place().exceeds("Objects", int64(s.limits.Objects), "JSON objects")
	}
	return nil
}

func (s *prescan) enter(array bool) error {
	if err := s.count(!array); err != nil {
		return err
	}
	if len(s.open) >= s.limits.Depth {
		return s.place().exceeds("Depth", int64(s.limits.Depth), "levels of nesting")
	}
	next := scope{array: array, wantsKey: !array}
	if top := s.top(); top != nil {
		next.name, next.skipped = top.property(), top.skipsNext()
		switch string(next.name) {
		case "nodes":
			next.numbers = len(s.open) > 1
		case "variants":
			next.numbers = string(top.name) == "mappings"
		case "children", "joints", "matrix", "translation", "rotation", "scale", "weights", "min", "max",
			"offset", "color", "baseColorFactor", "emissiveFactor", "diffuseFactor", "specularFactor":
			next.numbers = true
		}
	}
	s.open = append(s.open, next)
	return nil
}

func (s *prescan) leave() error {
	closed := s.top()
	if closed == nil {
		return nil
	}
	s.open = s.open[:len(s.open)-1]
	if !closed.array || closed.skipped {
		return nil
	}
	if closed.values == 0 {
		s.notice(&s.empties)
	}
	if len(s.open) == 1 {
		switch string(closed.name) {
		case "nodes", "meshes", "accessors", "bufferViews", "materials":
			s.lengths[string(closed.name)] = closed.values
		}
	}
	if s.lengths["nodes"] > s.limits.Nodes {
		return s.place().exceeds("Nodes", int64(s.limits.Nodes), "nodes")
	}
	return nil
}

func (s *prescan) notice(h *flawCount) {
	if h.count++; h.count == 1 {
		h.first = s.place()
	}
}

func (c *scope) wantsInteger() bool {
	switch string(c.property()) {
	case "scene", "nodes", "children", "mesh", "camera", "skin", "light", "indices", "material", "mode",
		"bufferView", "byteOffset", "componentType", "count", "buffer", "byteLength", "byteStride", "target",
		"index", "texCoord", "source", "sampler", "magFilter", "minFilter", "wrapS", "wrapT",
		"inverseBindMatrices", "skeleton", "joints", "input", "output", "node", "variants":
		return true
	}
	return c.holdsAttributes()
}

func (s *prescan) respell(text []byte, start, end int) {
	top := s.top()
	if top == nil || !top.wantsInteger() || !bytes.ContainsAny(text[start:end], ".eE") || top.skipsNext() {
		return
	}
	v, err := strconv.ParseFloat(string(text[start:end]), 64)
	if err != nil || v != math.Trunc(v) || math.Abs(v) > 1<<53 {
		return
	}
	s.respelled = strconv.AppendInt(append(s.respelled, text[s.copiedTo:start]...), int64(v), 10)
	s.copiedTo = end
	s.notice(&s.decimals)
}

// place names the value that the walk has reached.
func (s *prescan) place() place {
	const deepest = 10
	var b strings.Builder
	for _, c := range s.open[:min(len(s.open), deepest)] {
		switch {
		case c.array && c.values > 0:
			b.WriteString("[" + strconv.Itoa(c.values-1) + "]")
		case !c.array && !c.wantsKey:
			b.WriteString("." + oneLine(string(c.key)))
		}
	}
	return place{field: strings.TrimPrefix(b.String(), ".")}
}
