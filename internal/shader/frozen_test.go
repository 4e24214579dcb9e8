package shader

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// numbers lists what a shader that was compiled against a version takes for granted, one fact a line.
// The counts and sizes are there because a version cannot gain a binding, a port or a byte.
func numbers(v Version) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	add("constant 0 defaults to %d, and a game's own constants start from %d", v.Mark(), v.Constants())
	add("a game's own varyings start from %d", v.FirstOwnLocation())
	bits := func(what string, features []Feature) {
		shift := 0
		for _, f := range features {
			add("%s %s starts at bit %d", what, f.GLSL, shift)
			shift += max(f.Bits, 1)
		}
	}
	bits("feature", FeatureTable)
	bits("flag", MaterialFlags)
	for _, b := range []*Block{&ViewBlock, &MaterialBlock, &DrawBlock, &PassBlock} {
		add("block %s has %d bytes", b.Name, b.Bytes(v))
		offset := 0
		for _, m := range b.Members {
			if m.Since <= v && m.Name != "reserved" && m.Name != "spare" {
				add("%s.%s is %d %s at byte %d", b.Name, m.Name, max(m.Count, 1), m.Type, offset)
			}
			offset += m.Bytes()
		}
	}
	for _, sets := range [][]*Set{v.Sets(), PassSets} {
		for number, set := range sets {
			add("set %s is number %d, with %d bindings", set.Name, number, len(set.Bindings))
			for i, b := range set.Bindings {
				stages := map[Stage]string{Vertex: "the vertex stage", Fragment: "the fragment stage", Vertex | Fragment: "both stages"}[b.Stages]
				add("set %s has %s at binding %d: %s, for %s", set.Name, b.Name, i, strings.TrimSuffix(b.Kind+" of "+b.Element, " of "), stages)
			}
		}
	}
	ports := func(what string, list []Port) {
		list = slices.DeleteFunc(slices.Clone(list), func(p Port) bool { return p.Since > v })
		add("the count of %ss is %d", what, len(list))
		for location, p := range list {
			add("%s %s is a %s%s at location %d", what, p.Name, map[bool]string{true: "flat "}[p.Flat], p.Type, location)
		}
	}
	ports("vertex input", VertexInputs)
	ports("varying", Varyings)
	ports("output", ColorOutputs)
	ports("pass varying", PassVaryings)
	ports("pass output", PassOutputs)
	return lines
}

// The listings are never edited. A feature bit, a flag, or a member in reserved room may be added without them.
func TestTheTableKeepsTheNumbersOfEachFrozenVersion(t *testing.T) {
	for _, v := range []Version{V1, V2} {
		frozen, err := os.ReadFile(fmt.Sprintf("testdata/frozen/v%d.txt", v))
		if err != nil || len(frozen) == 0 {
			t.Fatalf("version %d has no listing: %v", v, err)
		}
		now := numbers(v)
		for line := range strings.Lines(string(frozen)) {
			if line = strings.TrimSpace(line); !slices.Contains(now, line) {
				t.Errorf("games' compiled shaders of version %d rely on %q, which the table no longer says: undo the change, or make it in a new version", v, line)
			}
		}
	}
}
