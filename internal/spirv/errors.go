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

func invalidf(format string, args ...any) error {
	return texfile.Refusef(ErrInvalid, format, args...)
}

func unsupportedf(format string, args ...any) error {
	return texfile.Refusef(ErrUnsupported, format, args...)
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
