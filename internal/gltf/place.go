package gltf

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/texfile"
)

// A place is a property in the file, such as nodes[3].mesh. It is spelled out only for a message.
// The zero place is the whole file.
type place struct {
	list  string
	index int
	field string
}

func item(list string, index int) place { return place{list: list, index: index} }

func (p place) dot(field string) place {
	if p.field != "" {
		field = p.field + "." + field
	}
	p.field = field
	return p
}

func (p place) item(list string, index int) place { return item(p.dot(list).String(), index) }

// inFile adds the name of the file that a place refers to.
func (p place) inFile(name string) place {
	if name == "" {
		return p
	}
	return place{field: p.say(oneLine(name))}
}

func (p place) String() string {
	if p.list == "" {
		return p.field
	}
	s := p.list + "[" + strconv.Itoa(p.index) + "]"
	if p.field != "" {
		s += "." + p.field
	}
	return s
}

func (p place) say(text string) string {
	if p == (place{}) {
		return text
	}
	return p.String() + ": " + text
}

// wrap puts the place before an error that has its kind already.
func (p place) wrap(err error) error { return fmt.Errorf("%s%w", p.say(""), err) }

func (p place) fault(kind error, format string, args ...any) error {
	return texfile.Refusef(kind, "%s", p.say(fmt.Sprintf(format, args...)))
}

func (p place) invalid(format string, args ...any) error { return p.fault(ErrInvalid, format, args...) }

// refers checks an index into a list of the given name and length.
func (p place) refers(index int, list string, length int) error {
	if index < 0 || index >= length {
		return p.invalid("index %d is out of range: %s has %d", index, list, length)
	}
	return nil
}

// requires checks an index that must be there.
func (p place) requires(index *int, list string, length int) error {
	if index == nil {
		return p.invalid("is missing")
	}
	return p.refers(*index, list, length)
}

// oneLine makes a file's own text fit for a message, and leaves an ordinary name as it is.
func oneLine(s string) string {
	const most = 400
	if len(s) > most || strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return fmt.Sprintf("%.*q", most, s)
	}
	return s
}
