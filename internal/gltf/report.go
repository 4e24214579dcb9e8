package gltf

import (
	"fmt"

	"github.com/plateau/plateau/internal/texfile"
)

// These are the kinds of error, which are the same for models and textures.
var (
	ErrInvalid     = texfile.ErrInvalid
	ErrUnsupported = texfile.ErrUnsupported
	ErrLimit       = texfile.ErrLimit
)

// warningsOfAKind keeps the list readable when one exporter's habit touches every node.
const warningsOfAKind = 100

// A report gathers warnings.
type report struct {
	strict   bool
	refusal  error // the first repair, when strict
	warnings []string
	counts   map[string]int // by format
}

// note records something valid that is left out of the document.
func (r *report) note(at place, format string, args ...any) {
	if r.counts == nil {
		r.counts = map[string]int{}
	}
	r.counts[format]++
	if n := r.counts[format]; n <= warningsOfAKind {
		text := at.say(fmt.Sprintf(format, args...))
		if n == warningsOfAKind {
			text += " (any more of these are not listed)"
		}
		r.warnings = append(r.warnings, text)
	}
}

// repair records a flaw that was worked around.
func (r *report) repair(at place, format string, args ...any) {
	if r.strict && r.refusal == nil {
		r.refusal = at.invalid("%s (a repair, which strict loading refuses)", fmt.Sprintf(format, args...))
	}
	r.note(at, format, args...)
}
