package tidy

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/build"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite "+apiFile+" from the code")

const (
	apiFile   = "testdata/api.txt"
	updateAPI = "go test ./internal/tidy -run API -update"
)

// publicDirs lists the packages that a game can import. It reads every source file, so that the go
// command also drops a cached result when one changes.
func publicDirs(t *testing.T) (dirs []string) {
	t.Helper()
	eachImport(t, func(_, dir, _ string) {
		if !withinAny(dir, "examples", "cmd") && !slices.Contains(strings.Split(dir, "/"), "internal") {
			dirs = append(dirs, dir)
		}
	})
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// goCommand runs the go command offline, and returns what it prints.
func goCommand(dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s%s", args[0], err, out, &stderr)
	}
	return out, err
}

// publicPackages compiles the public packages, and returns their types.
func publicPackages(t *testing.T) (packages []*types.Package) {
	t.Helper()
	var paths []string
	for _, dir := range publicDirs(t) {
		paths = append(paths, module+dir)
	}
	out, err := goCommand(".", append([]string{"list", "-export", "-json=ImportPath,Export"}, paths...)...)
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var listed struct{ ImportPath, Export string }
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		exports[listed.ImportPath] = listed.Export
		p, err := compiled.Import(listed.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// A listing has a line for each exported name of a package, with all that a caller can depend on.
type listing struct {
	pkg   *types.Package
	lines []string
}

func listAPI(packages ...*types.Package) (lines []string) {
	for _, p := range packages {
		l := listing{pkg: p}
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				l.addObject(object)
			}
		}
		lines = append(lines, l.lines...)
	}
	return lines
}

func (l *listing) add(words ...string) {
	line := strings.TrimPrefix(l.pkg.Path(), module) + ": " + strings.Join(words, " ")
	l.lines = append(l.lines, strings.TrimSpace(line))
}

// spell writes a type, less the names of its parameters, which no caller can depend on.
func (l *listing) spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok && f.TypeParams() == nil {
		t = unnamed(f)
	}
	return types.TypeString(t, func(p *types.Package) string {
		switch {
		case p == l.pkg:
			return ""
		case strings.HasPrefix(p.Path(), module):
			return strings.TrimPrefix(p.Path(), module)
		}
		return p.Name()
	})
}

func unnamed(f *types.Signature) *types.Signature {
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			t := v.Type()
			if inner, ok := t.(*types.Signature); ok {
				t = unnamed(inner)
			}
			vars = append(vars, types.NewParam(token.NoPos, nil, "", t))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(f.Params()), strip(f.Results()), f.Variadic())
}

func (l *listing) signature(f types.Object) string {
	return f.Name() + strings.TrimPrefix(l.spell(f.Type()), "func")
}

func (l *listing) addObject(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		l.add("const", object.Name(), l.spell(object.Type()), "=", object.Val().ExactString())
	case *types.Var:
		l.add("var", object.Name(), l.spell(object.Type()))
	case *types.Func:
		l.add("func", l.signature(object))
	case *types.TypeName:
		if object.IsAlias() {
			l.add("type", object.Name(), "=", l.spell(types.Unalias(object.Type())))
		} else {
			l.addType(object.Name(), object.Type())
			l.addMethods(object.Name(), object.Type())
		}
	}
}

func (l *listing) addType(name string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		l.add("type", name, "struct")
		for i := range under.NumFields() {
			field, kind := under.Field(i), "field"
			if field.Embedded() {
				kind = "embedded"
			}
			if field.Exported() {
				l.add(kind, name+"."+field.Name(), l.spell(field.Type()), under.Tag(i))
			}
		}
	case *types.Interface:
		// The names are on the type's own line, as one more method breaks every implementation.
		var names []string
		for method := range under.Methods() {
			names = append(names, method.Name())
		}
		l.add("type", name, "interface {", strings.Join(names, ", "), "}")
	default:
		l.add("type", name, l.spell(under))
	}
}

func (l *listing) addMethods(name string, t types.Type) {
	onValue := types.NewMethodSet(t)
	for method := range onValue.Methods() {
		if method.Obj().Exported() {
			l.add("method", "("+name+")", l.signature(method.Obj()))
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() && onValue.Lookup(nil, m.Name()) == nil {
			l.add("method", "(*"+name+")", l.signature(m))
		}
	}
}

func missingFrom(have, want []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(line string) bool { return slices.Contains(have, line) })
}

func TestTheAPIIsAsListed(t *testing.T) {
	actual := listAPI(publicPackages(t)...)
	if *update {
		if !build.Default.CgoEnabled {
			t.Fatal("-update needs cgo, or the listing would lose the part of package window that does")
		}
		if err := os.WriteFile(apiFile, []byte(strings.Join(actual, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if !build.Default.CgoEnabled {
		listed = slices.DeleteFunc(listed, func(line string) bool { return strings.Contains(line, "glfw.") })
	}
	if gone := missingFrom(actual, listed); len(gone) > 0 {
		t.Errorf("removed or changed, which breaks the games that use it:\n%s", strings.Join(gone, "\n"))
	}
	if added := missingFrom(listed, actual); len(added) > 0 {
		t.Errorf("not listed; to promise it for good, run %q:\n%s", updateAPI, strings.Join(added, "\n"))
	}
}

func TestTheAPIShowsNoInternalType(t *testing.T) {
	for _, line := range listAPI(publicPackages(t)...) {
		if strings.Contains(line, "internal/") {
			t.Errorf("a game cannot name a type in %q", line)
		}
	}
}

func TestTheListingHasALineForEveryKindOfName(t *testing.T) {
	const source = `package p
		const Limit, floor = 3, 0
		var Default Shape
		type Kind uint8
		type Sort = Kind
		type Base struct{ Kind Kind "tag"; secret int }
		type Shape struct{ Base }
		type Sizer interface{ Size() (metres float32) }
		func (Base) Name() string
		func (*Base) Grow(by ...int)
		func (Base) shrink()
		func Each(visit func(s Shape) bool) (err error)`
	const want = `p: type Base struct
p: field Base.Kind Kind tag
p: method (Base) Name() string
p: method (*Base) Grow(...int)
p: var Default Shape
p: func Each(func(Shape) bool) error
p: type Kind uint8
p: const Limit untyped int = 3
p: type Shape struct
p: embedded Shape.Base Base
p: method (Shape) Name() string
p: method (*Shape) Grow(...int)
p: type Sizer interface { Size }
p: method (Sizer) Size() float32
p: type Sort = Kind`
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(listAPI(p), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEachPublicPackageHasAnOverviewAndAnExample(t *testing.T) {
	for _, dir := range publicDirs(t) {
		names, err := filepath.Glob(filepath.Join("../..", dir, "*.go"))
		if err != nil {
			t.Fatal(err)
		}
		var files []*ast.File
		overview := false
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			if strings.HasSuffix(name, "_test.go") {
				files = append(files, file)
			} else if strings.HasPrefix(file.Doc.Text(), "Package "+file.Name.Name+" ") {
				overview = true
			}
		}
		if !overview {
			t.Errorf("%s has no overview", dir)
		}
		// An Example runs only if it states its output. That of window would need a display.
		runs := func(e *doc.Example) bool { return e.Output != "" || e.EmptyOutput || dir == "window" }
		if !slices.ContainsFunc(doc.Examples(files...), runs) {
			t.Errorf("%s has no Example that runs", dir)
		}
	}
}
