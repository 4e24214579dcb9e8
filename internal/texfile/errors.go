package texfile

import (
	"errors"
	"fmt"
)

// Every error of this package matches one of these under [errors.Is]. Its message is one line
// with the place and the cause, to which the caller adds the file's name.
var (
	ErrInvalid     = errors.New("invalid file")
	ErrUnsupported = errors.New("unsupported file")
	ErrLimit       = errors.New("file is over a limit")
)

// A refusal is an error that matches its kind without repeating the kind's
// text.
type refusal struct {
	kind    error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.kind }

// Refusef returns an error that matches kind, and whose text is only the formatted message.
func Refusef(kind error, format string, args ...any) error {
	return &refusal{kind, fmt.Sprintf(format, args...)}
}

func invalidf(format string, args ...any) error {
	return Refusef(ErrInvalid, format, args...)
}

func unsupportedf(format string, args ...any) error {
	return Refusef(ErrUnsupported, format, args...)
}

func limitf(format string, args ...any) error {
	return Refusef(ErrLimit, format, args...)
}

// cutShort says that place ends at endByte, beyond the end of the file.
func cutShort(place string, endByte uint64, file []byte) error {
	return cutShortAt(place, endByte, int64(len(file)))
}

func cutShortAt(place string, endByte uint64, fileBytes int64) error {
	return invalidf("%s: the file is cut short: it has %d bytes and needs at least %d", place, fileBytes, endByte)
}

// tooShortForSize says that a file is too short for the size that it claims.
func tooShortForSize(place string, width, height, haveBytes int64) error {
	return invalidf("%s: %d bytes cannot hold %dx%d texels; the file is cut short or its size is wrong", place, haveBytes, width, height)
}

func (i *Image) warnf(format string, args ...any) {
	i.Warnings = append(i.Warnings, fmt.Sprintf(format, args...))
}

func (i *Image) warnPremultiplied(place string) {
	i.warnf("%s: alpha is premultiplied but is read as straight, so edges will be dark; save it with straight alpha", place)
}
