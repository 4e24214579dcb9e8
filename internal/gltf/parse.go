package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"reflect"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plateau/plateau/internal/filekind"
)

// parse reads the model's own file, and refuses a version or extension that is not supported.
func (r *reader) parse() error {
	text, size, err := r.readModel()
	if err != nil {
		return err
	}
	r.start = text
	glb := bytes.HasPrefix(text, []byte("glTF"))
	if glb {
		if text, err = r.splitGLB(text, size); err != nil {
			return err
		}
	}
	if !glb && !mayBeGLTF(text) {
		return errNotGLTF(text)
	}
	switch extension := strings.ToLower(path.Ext(r.files.model)); {
	case glb && extension == ".gltf":
		r.repair(place{}, "is named .gltf but holds binary glTF")
	case !glb && extension == ".glb":
		r.repair(place{}, "is named .glb but holds JSON")
	}
	if hasByteOrderMark(text) {
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return place{}.invalid("is not a glTF file: %v", err)
		}
		r.repair(place{}, "skipped a byte-order mark")
	}
	switch start := bytes.TrimLeft(text, " \t\r\n"); {
	case len(start) == 0:
		return place{}.invalid("is empty")
	case start[0] != '{':
		return errNotGLTF(start)
	}
	if err := r.unmarshal(text); err != nil {
		return err
	}
	return r.checkExtensions()
}

func errNotGLTF(data []byte) error {
	class, description := filekind.Describe(data)
	kind := ErrInvalid
	if class == filekind.Model {
		kind = ErrUnsupported
	}
	return place{}.fault(kind, "is not a glTF file: %s", description)
}

// hasByteOrderMark knows those of UTF-8 and UTF-16.
func hasByteOrderMark(text []byte) bool {
	return bytes.HasPrefix(text, []byte("\xef\xbb\xbf")) || bytes.HasPrefix(text, []byte("\xfe\xff")) || bytes.HasPrefix(text, []byte("\xff\xfe"))
}

// mayBeGLTF reports whether the start of a file could get through parse.
func mayBeGLTF(start []byte) bool {
	text := bytes.TrimLeft(start[:min(len(start), 1024)], " \t\r\n")
	return len(text) == 0 || text[0] == '{' || hasByteOrderMark(text) || bytes.HasPrefix(start, []byte("glTF"))
}

func (r *reader) unmarshal(text []byte) error {
	s := prescan{limits: r.limits, lengths: map[string]int{}}
	if err := s.walk(text); err != nil {
		return err
	}
	if s.respelled != nil {
		text = append(s.respelled, text[s.copiedTo:]...)
		r.repair(s.decimals.first, "read a decimal as an integer (%d in the file)", s.decimals.count)
	}
	if s.empties.count > 0 {
		r.repair(s.empties.first, "ignored an empty array (%d in the file)", s.empties.count)
	}
	// Growing a long list would allocate it five times over.
	r.json = root{
		Nodes:       make([]nodeJSON, 0, s.lengths["nodes"]),
		Meshes:      make([]meshJSON, 0, s.lengths["meshes"]),
		Accessors:   make([]accessorJSON, 0, s.lengths["accessors"]),
		BufferViews: make([]viewJSON, 0, s.lengths["bufferViews"]),
		Materials:   make([]materialJSON, 0, s.lengths["materials"]),
	}
	err := json.Unmarshal(text, &r.json)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at, before := r.placeAfter(text, syntax.Offset)
		line := 1 + bytes.Count(before, []byte{'\n'})
		if len(before) == len(text) && len(s.open) > 0 {
			return at.invalid("the JSON is cut short on line %d", line)
		}
		return at.invalid("bad JSON on line %d: %v", line, err)
	}
	// A file of another version has other types, so its version is the more
	// useful error.
	if err := r.checkVersion(); err != nil {
		return err
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at, _ := r.placeAfter(text, mismatch.Offset)
		return at.invalid("found %.60s where %s belongs", mismatch.Value, describe(mismatch.Type))
	}
	if err != nil {
		return place{}.invalid("bad JSON: %v", err)
	}
	return nil
}

// placeAfter names the value that the text before offset ends in.
func (r *reader) placeAfter(text []byte, offset int64) (at place, before []byte) {
	before = text[:min(offset, int64(len(text)))]
	s := prescan{limits: r.limits, lengths: map[string]int{}}
	_ = s.walk(before) // the whole text was within the limits
	return s.place(), before
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "an integer"
	case reflect.Float32, reflect.Float64:
		return "a finite number"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}

func (r *reader) checkVersion() error {
	if r.json.Asset == nil || r.json.Asset.Version == nil {
		return place{field: "asset.version"}.invalid("is missing, so this is not a glTF 2.0 file")
	}
	version := strings.Trim(string(r.json.Asset.Version), `"`)
	if major, _, _ := strings.Cut(version, "."); major != "2" {
		return errVersion(version)
	}
	if r.json.Asset.Version[0] != '"' {
		r.repair(place{field: "asset.version"}, "read a number as a string")
	}
	switch least := strings.Trim(string(r.json.Asset.MinVersion), `"`); least {
	case "", "null", "2", "2.0":
		return nil
	default:
		return place{field: "asset.minVersion"}.wrap(errVersion(least))
	}
}

func errVersion(version string) error {
	return place{}.fault(ErrUnsupported, "is glTF %s, which is not supported; export it as glTF 2.0", oneLine(version))
}
