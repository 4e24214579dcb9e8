package gltf

import (
	"context"
	"errors"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

const dracoPlace = "m: meshes[0].primitives[0].extensions.KHR_draco_mesh_compression"

func dracoFile() (*gb.File, *gb.Primitive) {
	f := new(gb.File)
	f.AddNode(gb.Node{Mesh: new(f.AddMesh(f.DracoTorus()))})
	return f, &f.Meshes[0].Primitives[0]
}

func addDracoSample(t *testing.T, f *gb.File, name string, attributes ...string) gb.Primitive {
	t.Helper()
	stream, err := os.ReadFile("../draco/testdata/" + name + ".drc")
	if err != nil {
		t.Fatal(err)
	}
	return f.AddDraco(stream, attributes...)
}

func skinnedDracoFile() *gb.File {
	f, _ := dracoFile()
	f.Skins = []gb.Skin{{Joints: []int{f.AddNode(gb.Node{}), f.AddNode(gb.Node{})}}}
	f.Nodes[0].Skin = new(0)
	return f
}

func TestDracoGivesEveryAttributeOfATorus(t *testing.T) {
	g := clean(t, skinnedDracoFile()).Geometries[0]
	equal(t, len(g.Indices), 16*8*6)
	for v, p := range g.Positions {
		sin, cos := math.Sincos(2 * math.Pi * float64(g.UVs[0][v][0]))
		want := mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(0.7).Add(g.Normals[v].Mul(0.3))
		var second float32 // the weight of joint 1
		for i, joint := range g.Joints[0][v] {
			second += float32(joint) * g.Weights[0][v][i]
		}
		if top := (1 + sin) / 2; p.Sub(want).Len() > 0.005 || math.Abs(float64(g.Colors[v][0])-top) > 0.01 || math.Abs(1-float64(second)-top) > 0.01 {
			t.Fatalf("vertex %d is at %v, not %v, with the colour %v and the weight %v", v, p, want, g.Colors[v], second)
		}
	}
}

func TestDracoPrimitivesAsExportersVaryThem(t *testing.T) {
	f, _ := dracoFile()
	want := clean(t, f).Geometries
	for name, vary := range map[string]func(*gb.File, *gb.Primitive){
		"no indices":        func(_ *gb.File, p *gb.Primitive) { p.Indices = nil },
		"a strip":           func(_ *gb.File, p *gb.Primitive) { p.Mode = new(gb.TriangleStrip) },
		"dropped triangles": func(f *gb.File, p *gb.Primitive) { f.Accessors[*p.Indices].Count += 30 },
		"another type": func(f *gb.File, p *gb.Primitive) {
			f.Accessors[p.Attributes["COLOR_0"]].ComponentType = gb.UnsignedShort
		},
		"two primitives": func(f *gb.File, p *gb.Primitive) { f.Meshes[0].Primitives = []gb.Primitive{*p, *p} },
	} {
		t.Run(name, func(t *testing.T) {
			f, p := dracoFile()
			vary(f, p)
			equal(t, clean(t, f).Geometries, want)
		})
	}
	f, p := dracoFile()
	for _, index := range p.Attributes {
		f.Accessors[index].Count = 20
	}
	equal(t, repaired(t, f, "has 153 vertices, where its accessors say 20").Geometries, want)
}

func TestDracoJointsMayBeFloats(t *testing.T) {
	f := skinnedDracoFile()
	p := &f.Meshes[0].Primitives[0]
	p.Extensions.Draco.Attributes["JOINTS_0"] = p.Extensions.Draco.Attributes["WEIGHTS_0"]
	g := clean(t, f).Geometries[0]
	for v, weights := range g.Weights[0] {
		for i, weight := range weights {
			if weight > 0.51 && g.Joints[0][v][i] != 1 || weight < 0.49 && g.Joints[0][v][i] != 0 {
				t.Fatalf("the joints %v are not %v, rounded", g.Joints[0][v], weights)
			}
		}
	}
}

func TestDracoStreamsThatShareAccessorsStayApart(t *testing.T) {
	f := new(gb.File)
	first, second := addDracoSample(t, f, "speed5", "POSITION"), addDracoSample(t, f, "sequential", "POSITION")
	f.AddNode(gb.Node{Mesh: new(f.AddMesh(first, second))})
	want := clean(t, f).Geometries
	f.Meshes[0].Primitives[1].Attributes, f.Meshes[0].Primitives[1].Indices = first.Attributes, first.Indices
	doc, err := readBytes(f.GLB(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, doc.Geometries, want)
}

func TestMorphTargetsAndPlainAttributesLieBesideDraco(t *testing.T) {
	f, p := dracoFile()
	numbers := make([]float32, 3*153)
	for i := range numbers {
		numbers[i] = float32(i)
	}
	p.Targets = []gb.Attributes{{"POSITION": f.AddFloats("VEC3", numbers...)}}
	p.Attributes["TEXCOORD_0"] = f.AddFloats("VEC2", numbers[:2*153]...)
	delete(p.Extensions.Draco.Attributes, "TEXCOORD_0")
	g := clean(t, f).Geometries[0]
	equal(t, g.Targets[0].Positions[100], mgl32.Vec3{300, 301, 302})
	equal(t, g.UVs[0][100], mgl32.Vec2{200, 201})

	for i := range f.Accessors {
		f.Accessors[i].Count = 150
	}
	_, err := readBytes(f.GLB(), Options{})
	refused(t, err, ErrInvalid, "has 153 vertices, but accessors[8] beside it has 150")
}

func TestFallbackDataStandsInForBrokenDraco(t *testing.T) {
	f, p := quadFile()
	want := clean(t, f).Geometries
	p.Extensions.Draco = f.DracoTorus().Extensions.Draco
	f.ExtensionsRequired = nil
	equal(t, len(repaired(t, f, "has 153 vertices").Geometries[0].Positions), 153)
	f.BufferViews[p.Extensions.Draco.BufferView].ByteLength /= 2
	equal(t, repaired(t, f, "used the uncompressed data").Geometries, want)
}

func TestBrokenDracoNamesThePlace(t *testing.T) {
	for _, c := range []struct {
		damage func(*gb.File, *gb.Primitive)
		kind   error
		want   string
	}{
		{func(f *gb.File, _ *gb.Primitive) { f.BufferViews[0].ByteLength = 9 }, ErrInvalid, ": bufferViews[0]: byte 9: cut short"},
		{func(f *gb.File, _ *gb.Primitive) { f.Bin[5] = 3 }, ErrUnsupported, ": bufferViews[0]: byte 11: bitstream version 3.2"},
		{func(_ *gb.File, p *gb.Primitive) { p.Mode = new(gb.Points) }, ErrUnsupported, ": holds points or lines"},
		{func(_ *gb.File, p *gb.Primitive) { p.Extensions.Draco.BufferView = 9 }, ErrInvalid, ".bufferView"},
		{func(_ *gb.File, p *gb.Primitive) { p.Extensions.Draco.Attributes = nil }, ErrInvalid, ".attributes: has no POSITION"},
		{func(_ *gb.File, p *gb.Primitive) { p.Extensions.Draco.Attributes["NORMAL"] = 9 }, ErrInvalid, ".attributes.NORMAL: the Draco data has no attribute 9"},
		{func(_ *gb.File, p *gb.Primitive) { p.Extensions.Draco.Attributes["NORMAL"] = 2 }, ErrInvalid, ".attributes.NORMAL: has 2 components"},
	} {
		f, p := dracoFile()
		c.damage(f, p)
		_, err := readBytes(f.GLB(), Options{})
		refused(t, err, c.kind, dracoPlace+c.want)
	}
}

func TestDracoObeysLimits(t *testing.T) {
	f, _ := dracoFile()
	_, err := readBytes(f.GLB(), Options{Limits: Limits{DecodedBytes: 50 << 10}})
	refused(t, err, ErrLimit, dracoPlace+": more than 51200 bytes once decoded")

	copy(f.Bin, "DRACO\x02\x02\x01\x00\x00\x00\xff\xff\xff\x1f\x03\x00") // 67 million triangles
	_, err = readBytes(f.GLB(), Options{})
	refused(t, err, ErrLimit, "raise Limits.Expansion")
}

func manyDracoStreams() []byte {
	f := new(gb.File)
	for range 16 {
		f.AddNode(gb.Node{Mesh: new(f.AddMesh(f.DracoTorus()))})
	}
	return f.GLB()
}

func TestDracoLoadsWithinTheSameLimitOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	f, _ := dracoFile()
	want := slices.Repeat(clean(t, f).Geometries, 16)
	for _, cores := range []int{1, 16} {
		runtime.GOMAXPROCS(cores)
		doc, err := readBytes(manyDracoStreams(), Options{Limits: Limits{DecodedBytes: 1 << 20}})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, doc.Geometries, want)
	}
}

func TestDracoStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	progress := func(done, _ int) {
		if done == 2 {
			cancel()
		}
	}
	if _, err := Read(ctx, fstest.MapFS{"m": {Data: manyDracoStreams()}}, "m", Options{Progress: progress}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
