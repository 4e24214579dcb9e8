// Package callsite turns call stacks into the lines that a game's author would recognise.
package callsite

import (
	"net/url"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Frame is one call of a stack.
type Frame struct {
	Function string // with its package's import path
	File     string // as the compiler recorded it
	Line     int
}

// Frames expands return addresses, innermost first, with inlined calls restored.
func Frames(stack []uintptr) []Frame {
	if len(stack) == 0 {
		return nil
	}
	frames := make([]Frame, 0, len(stack))
	for it, more := runtime.CallersFrames(stack), true; more; {
		var f runtime.Frame
		f, more = it.Next()
		frames = append(frames, Frame{f.Function, f.File, f.Line})
	}
	return frames
}

// Site is the place of the first frame that is the game's own, or "" if there is none.
func Site(frames []Frame) string {
	if i := slices.IndexFunc(frames, Frame.Outside); i >= 0 {
		return frames[i].Place()
	}
	return ""
}

// Outside reports whether the frame is the game's: not in the library, what the library
// depends on, or the standard library. Examples, commands and tests are outside.
func (f Frame) Outside() bool { return thisProgram().outside(f) }

// Standard reports whether the frame is in Go's standard library.
func (f Frame) Standard() bool { return thisProgram().standard(f) }

// Place is the frame's file, relative to its module, and its line.
func (f Frame) Place() string { return thisProgram().file(f) + ":" + strconv.Itoa(f.Line) }

// Package is the import path of the frame's function.
func (f Frame) Package() string {
	name, _, _ := strings.Cut(f.Function, "[")
	dir, last := path.Split(name)
	last, _, _ = strings.Cut(last, ".")
	// The linker escapes dots in a path's last element.
	if plain, err := url.PathUnescape(last); err == nil {
		last = plain
	}
	return dir + last
}

// ShortFunction is the function's name without the directories of its import path.
func (f Frame) ShortFunction() string {
	name, _, _ := strings.Cut(f.Function, "[")
	return f.Function[strings.LastIndexByte(name, '/')+1:]
}

// The library allocates through these packages, and their lines mean nothing to
// a game's author.
var dependencies = []string{"github.com/ebitengine/purego", "github.com/go-text/typesetting", "github.com/klauspost/compress", "golang.org/x"}

// A program is what the running binary knows of its own layout.
type program struct {
	libraryDir  string // ends in a slash; under -trimpath it is the module's path
	mainPackage string
	modules     []string
}

var thisProgram = sync.OnceValue(func() *program {
	_, file, _, _ := runtime.Caller(0)
	p := &program{libraryDir: strings.TrimSuffix(file, "internal/callsite/callsite.go")}
	if info, ok := debug.ReadBuildInfo(); ok {
		p.mainPackage = strings.TrimSuffix(info.Path, ".test")
		p.modules = append(p.modules, info.Main.Path)
		for _, dep := range info.Deps {
			p.modules = append(p.modules, dep.Path)
		}
	}
	return p
})

func under(pkg, module string) bool { return pkg == module || strings.HasPrefix(pkg, module+"/") }

// module is the longest module path that holds pkg, or "".
func (p *program) module(pkg string) (found string) {
	for _, m := range p.modules {
		if len(m) > len(found) && under(pkg, m) {
			found = m
		}
	}
	return found
}

func (p *program) importPath(f Frame) string {
	if pkg := f.Package(); pkg != "main" {
		return strings.TrimSuffix(pkg, "_test")
	}
	return p.mainPackage
}

func (p *program) standard(f Frame) bool {
	pkg := f.Package()
	first, _, _ := strings.Cut(pkg, "/")
	return pkg != "main" && !strings.Contains(first, ".") && !strings.HasSuffix(f.File, "_test.go") && p.module(pkg) == ""
}

func (p *program) outside(f Frame) bool {
	if strings.HasSuffix(f.File, "_test.go") {
		return true
	}
	pkg := f.Package()
	if rel, ok := strings.CutPrefix(f.File, p.libraryDir); ok {
		return pkg == "main" || under(rel, "examples") || under(rel, "cmd")
	}
	return !p.standard(f) && !slices.ContainsFunc(dependencies, func(m string) bool { return under(pkg, m) })
}

func (p *program) file(f Frame) string {
	if rel, ok := strings.CutPrefix(f.File, p.libraryDir); ok {
		return rel
	}
	pkg := p.importPath(f)
	module := p.module(pkg)
	if module == "" && (f.Package() == "main" || pkg == "command-line-arguments") {
		return path.Base(f.File)
	}
	return strings.TrimPrefix(path.Join(pkg[len(module):], path.Base(f.File)), "/")
}
