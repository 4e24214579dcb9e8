package gltf

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

var red, blue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}

func solidPNG(c color.NRGBA) []byte { return gb.PNG(gb.Checker(1, 1, c, c)) }

// quadFile has one node that draws a quad: accessors 0 to 3 are its positions, normals, UVs and indices.
func quadFile() (*gb.File, *gb.Primitive) {
	f := new(gb.File)
	f.AddNode(gb.Node{Mesh: new(f.AddMesh(f.Quad()))})
	return f, &f.Meshes[0].Primitives[0]
}

// texturedFile is quadFile with a base colour image.
func texturedFile(i gb.Image) *gb.File {
	f, p := quadFile()
	p.Material = new(f.AddMaterial(gb.Material{PBR: gb.PBR{BaseColorMap: f.AddMap(i)}}))
	return f
}

func readBytes(data []byte, o Options) (*asset.Document, error) {
	return Read(context.Background(), fstest.MapFS{"m": {Data: data}}, "m", o)
}

// clean reads a file that needs no repair.
func clean(t *testing.T, f *gb.File) *asset.Document {
	t.Helper()
	doc, err := readBytes(f.GLB(), Options{Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	checkDocument(t, doc)
	return doc
}

// repairedIn reads a model whose repair must be listed, and refused when strict.
func repairedIn(t *testing.T, files fs.FS, name, warning string) *asset.Document {
	t.Helper()
	doc, err := Read(t.Context(), files, name, Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkDocument(t, doc)
	warned(t, doc, warning)
	_, err = Read(t.Context(), files, name, Options{Strict: true})
	refused(t, err, ErrInvalid, warning)
	doc.Warnings = nil
	return doc
}

func repaired(t *testing.T, f *gb.File, warning string) *asset.Document {
	t.Helper()
	return repairedIn(t, fstest.MapFS{"m": {Data: f.GLB()}}, "m", warning)
}

func warned(t *testing.T, doc *asset.Document, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(doc.Warnings, "\n"), want) {
		t.Errorf("warnings are %q, want %q", doc.Warnings, want)
	}
}

func refused(t *testing.T, err, kind error, want string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got the error %q, want %q of the kind %q", fmt.Sprint(err), want, kind)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func near(t *testing.T, got []float32, want ...float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return max(a-b, b-a) < 1e-4 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// checkDocument checks what package asset promises.
func checkDocument(t *testing.T, d *asset.Document) {
	t.Helper()
	must := func(ok bool, what string) {
		if !ok {
			t.Fatalf("the document has bad %s", what)
		}
	}
	within := func(i, low, length int) bool { return i >= low && i < length }
	must(allFinite(reflect.ValueOf(d)), "numbers")
	for i, n := range d.Nodes {
		must(within(n.Parent, -1, i), "parents")
	}
	for _, g := range d.Geometries {
		corners := len(g.Indices)
		if corners == 0 {
			corners = len(g.Positions)
		} else {
			must(int(slices.Max(g.Indices)) < len(g.Positions), "indices")
		}
		must(corners > 0 && corners%(3-int(g.Topology)) == 0, "primitives")
		lengths := []int{len(g.Normals), len(g.Tangents), len(g.Colors)}
		for i := range 2 {
			lengths = append(lengths, len(g.UVs[i]), len(g.Joints[i]), len(g.Weights[i]))
		}
		for _, target := range g.Targets {
			lengths = append(lengths, len(target.Positions), len(target.Normals), len(target.Tangents))
		}
		must(!slices.ContainsFunc(lengths, func(n int) bool { return n != 0 && n != len(g.Positions) }), "attributes")
	}
	for _, p := range d.Parts {
		g := d.Geometries[p.Geometry]
		must(len(g.Targets) == len(d.Nodes[p.Node].Weights) && within(p.Material, -1, len(d.Materials)), "parts")
		for _, m := range p.Variants {
			must(within(m.Variant, 0, len(d.Variants)) && within(m.Material, 0, len(d.Materials)), "variants")
		}
		if p.Skin >= 0 {
			must(len(g.Joints[0]) > 0, "skinning")
			for _, joints := range slices.Concat(g.Joints[:]...) {
				must(int(slices.Max(joints[:])) < len(d.Skins[p.Skin].Joints), "joint numbers")
			}
		}
	}
	for _, s := range d.Skins {
		must(len(s.Joints) == len(s.InverseBind) && slices.Min(s.Joints) >= 0 && slices.Max(s.Joints) < len(d.Nodes), "skins")
	}
	for _, m := range d.Materials {
		for _, use := range m.Maps {
			must(within(use.Image, -1, len(d.Images)) && within(use.UVSet, 0, 2), "maps")
		}
	}
	for _, clip := range d.Clips {
		for _, c := range clip.Channels {
			width := len(c.Values) / len(c.Seconds) / [...]int{anim.Linear: 1, anim.Step: 1, anim.Cubic: 3}[c.Interpolation]
			switch {
			case c.Node >= len(d.Nodes):
				must(c.Of == len(d.Properties[c.Node-len(d.Nodes)].Rest) && c.First+width <= c.Of, "channels of properties")
			case c.Of > 0:
				must(c.Of == len(d.Nodes[c.Node].Weights) && c.First+width <= c.Of, "channels of one weight")
			default:
				width = [...]int{3, 4, 3, len(d.Nodes[c.Node].Weights)}[c.Path]
			}
			if c.Interpolation == anim.Cubic {
				width *= 3
			}
			must(len(c.Values) > 0 && len(c.Values) == width*len(c.Seconds) && slices.IsSorted(c.Seconds), "channels")
		}
	}
}

func allFinite(v reflect.Value) bool {
	ok := true
	switch v.Kind() {
	case reflect.Float32:
		return v.Float()-v.Float() == 0
	case reflect.Pointer:
		return v.IsNil() || allFinite(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			ok = ok && allFinite(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), 1000) {
			ok = ok && allFinite(v.Index(i))
		}
	}
	return ok
}

// manyImages has a material with a different image on each of n primitives.
func manyImages(n int) *gb.File {
	f, p := quadFile()
	for i := range n {
		q := *p
		q.Material = new(f.AddMaterial(gb.Material{EmissiveMap: f.AddPNG(gb.Checker(8+i, 2, red, blue))}))
		f.AddNode(gb.Node{Mesh: new(f.AddMesh(q))})
	}
	return f
}

func TestProgressRisesOneAtATimeToItsTotal(t *testing.T) {
	var seen [][2]int // unguarded, so that the race detector sees a concurrent call
	doc, err := readBytes(manyImages(20).GLB(), Options{Progress: func(done, total int) { seen = append(seen, [2]int{done, total}) }})
	if err != nil || len(seen) < 21 {
		t.Fatal(err, seen)
	}
	for i, call := range seen {
		equal(t, call, [2]int{i, len(seen) - 1})
	}
	for i, image := range doc.Images {
		equal(t, image.Pixels.Width, 8+i)
	}
}

// A synctest bubble fails if a goroutine stays blocked in it.
func TestCancellingStopsTheReadAndItsGoroutines(t *testing.T) {
	files := fstest.MapFS{"m.glb": {Data: manyImages(20).GLB()}}
	for _, stopAt := range []int{-1, 0, 5, 19} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if stopAt < 0 {
				cancel()
			}
			_, err := Read(ctx, files, "m.glb", Options{Progress: func(done, _ int) {
				if done > stopAt {
					t.Errorf("went on to %d", done)
				}
				if done == stopAt {
					cancel()
				}
			}})
			refused(t, err, context.Canceled, "m.glb: ")
		})
	}
}

func TestTheDocumentDoesNotKeepTheFileAlive(t *testing.T) {
	const unusedBytes = 16 << 20
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before := heap()
	doc := func() *asset.Document {
		f := everything()
		f.AddView(make([]byte, unusedBytes))
		return clean(t, f)
	}()
	if grown := heap() - before; grown > unusedBytes/2 {
		t.Errorf("the document holds %d bytes", grown)
	}
	runtime.KeepAlive(doc)
}

func TestWarningsOfOneKindAreBounded(t *testing.T) {
	var f gb.File
	for i := range 1000 {
		f.ExtensionsUsed = append(f.ExtensionsUsed, fmt.Sprint("X_\n", i))
	}
	doc := clean(t, &f)
	equal(t, len(doc.Warnings), warningsOfAKind)
	equal(t, doc.Warnings[0], `ignored "X_\n0", which is not supported`)
	warned(t, doc, "not listed")
}

// BenchmarkScaling shows ns/item and B/item staying level as a file grows tenfold.
func BenchmarkScaling(b *testing.B) {
	for _, kind := range []struct {
		name  string
		build func(f *gb.File, n int)
	}{
		{"nodes", func(f *gb.File, n int) {
			for i := range n {
				f.AddChild(i, gb.Node{Name: "link", Mesh: new(0), Translation: [3]float32{1, 2, 3}})
			}
		}},
		{"meshes", func(f *gb.File, n int) {
			for range n {
				f.AddNode(gb.Node{Mesh: new(f.AddMesh(f.Quad()))})
			}
		}},
		{"meshes-in-one-accessor", func(f *gb.File, n int) {
			all := gb.Attributes{"POSITION": f.AddFloats("VEC3", make([]float32, 9*n)...)}
			for i := range uint32(n) {
				f.AddNode(gb.Node{Mesh: new(f.AddMesh(gb.Primitive{Attributes: all, Indices: new(f.AddIndices(3*i, 3*i+1, 3*i+2))}))})
			}
		}},
		{"keyframes", func(f *gb.File, n int) {
			f.AddClip("", gb.Track{Path: "rotation", Seconds: make([]float32, n), Values: slices.Repeat([]float32{0, 0, 0, 1}, n)})
		}},
	} {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(kind.name, "/", n), func(b *testing.B) {
				f, _ := quadFile()
				kind.build(f, n)
				data := f.GLB()
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				for b.Loop() {
					if _, err := readBytes(data, Options{}); err != nil {
						b.Fatal(err)
					}
				}
				runtime.ReadMemStats(&after)
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*n), "B/item")
			})
		}
	}
}
