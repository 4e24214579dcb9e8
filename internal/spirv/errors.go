package spirv

import (
	"fmt"

	"github.com/plateau/plateau/internal/texfile"
)

// Every error of this package matches one of these, which are those of every other kind of file.
var (
	ErrInvalid     = texfile.ErrInvalid
	ErrUnsupported = texfile.ErrUnsupported
)

// A refusal matches its kind without repeating the kind's text.
type refusal struct {
	kind    error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.kind }

func invalidf(format string, args ...any) error {
	return &refusal{ErrInvalid, fmt.Sprintf(format, args...)}
}

func unsupportedf(format string, args ...any) error {
	return &refusal{ErrUnsupported, fmt.Sprintf(format, args...)}
}

// damaged says that an instruction breaks a rule that no compiler would.
func (in *instruction) damaged(format string, args ...any) error {
	return invalidf("it is damaged at byte %d: Op%s %s", 4*in.at, in.rule.name, fmt.Sprintf(format, args...))
}

// fits turns the verdict on an instruction's operands into an error.
func (in *instruction) fits(ok bool) error {
	if !ok {
		return in.damaged("has operands that do not fit it")
	}
	return nil
}
