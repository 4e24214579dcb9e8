package gltf

import (
	"encoding/base64"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func decodeDataURI(at place, uri string) (data []byte, mediaType string, err error) {
	header, payload, ok := strings.Cut(uri[len("data:"):], ",")
	if !ok {
		return nil, "", at.invalid("the data URI has no comma")
	}
	mediaType, _, _ = strings.Cut(header, ";")
	if strings.Contains(payload, "%") {
		if payload, err = url.PathUnescape(payload); err != nil {
			return nil, "", at.invalid("the data URI is damaged: %v", err)
		}
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload), mediaType, nil
	}
	if data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n")); err != nil {
		return nil, "", at.invalid("the data URI is damaged: %v", err)
	}
	return data, mediaType, nil
}

// A reading is one path that a URI may mean.
type reading struct {
	path string
	flaw string // what is wrong with the URI if it means this; empty for nothing
}

// maxURIBytes is more than any system allows in a path.
const maxURIBytes = 1 << 15

var absoluteURI = regexp.MustCompile(`(?i)^([/\\]|file:|[a-z][a-z0-9+.-]*:[/\\])`)

// readings lists what a relative URI may mean, the specification's reading first.
func (f *folder) readings(at place, uri string) ([]reading, error) {
	if len(uri) > maxURIBytes {
		return nil, at.invalid("a URI of %d bytes cannot name a file", len(uri))
	}
	if absoluteURI.MatchString(uri) {
		return nil, at.fault(ErrUnsupported, "%.400q is not a relative path; put the file beside the model, or embed it", uri)
	}
	var all []reading
	add := func(name, flaw string) {
		if strings.Contains(name, `\`) {
			name, flaw = strings.ReplaceAll(name, `\`, "/"), "has backslashes"
		}
		name = path.Join(f.dir, name)
		if fs.ValidPath(name) && !slices.ContainsFunc(all, func(r reading) bool { return r.path == name }) {
			all = append(all, reading{name, flaw})
		}
	}
	const unescaped = "is not percent-encoded"
	if name, err := url.PathUnescape(uri); err == nil && strings.Contains(uri, " ") {
		add(name, unescaped)
	} else if err == nil {
		add(name, "")
	}
	add(uri, unescaped)
	// Some tools encode the spaces and leave a percent sign as it is.
	if name, err := url.PathUnescape(escapeStrayPercents(uri)); err == nil {
		add(name, unescaped)
	}
	if name, err := url.QueryUnescape(uri); err == nil {
		add(name, "has + for a space")
	}
	if len(all) == 0 {
		return nil, at.fault(fs.ErrNotExist, "%.400q is outside the file system that was given", uri)
	}
	return all, nil
}

var percentSign = regexp.MustCompile(`%([0-9a-fA-F]{2})?`)

func escapeStrayPercents(uri string) string {
	return percentSign.ReplaceAllStringFunc(uri, func(match string) string {
		if match == "%" {
			return "%25"
		}
		return match
	})
}

// choose returns the first reading that exists, or else the only file that fits in another case.
// It returns an empty path when there is none.
func (r *reader) choose(at place, uri string, readings []reading, exists func(path string) bool) (string, error) {
	for _, c := range readings {
		if exists(c.path) {
			if c.flaw != "" {
				r.repair(at, "the URI %.400q %s", uri, c.flaw)
			}
			return c.path, nil
		}
	}
	for _, c := range readings {
		switch found := r.files.alike(c.path); len(found) {
		case 0:
		case 1:
			r.repair(at, "took %.400q to mean %q, which differs in letter case or accent form", uri, found[0])
			return found[0], nil
		default:
			return "", at.fault(fs.ErrNotExist, "%.400q not found, and both %q and %q fit it in another case", uri, found[0], found[1])
		}
	}
	return "", nil
}

func (r *reader) errNotFound(at place, uri string) error {
	return at.fault(fs.ErrNotExist, "%.400q not found in %q", uri, r.files.dir)
}

// readNamed reads a file that the model names.
func (r *reader) readNamed(at place, name string) ([]byte, error) {
	data, err := r.files.read(r.ctx, name)
	if err != nil {
		return nil, at.inFile(name).wrap(err)
	}
	return data, nil
}
