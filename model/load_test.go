package model_test

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func folderOf(f *gltfbuild.File) fstest.MapFS { return fstest.MapFS{"test.glb": {Data: f.GLB()}} }

// fileOf draws one primitive in a material.
func fileOf(f *gltfbuild.File, p gltfbuild.Primitive, m gltfbuild.Material) *gltfbuild.File {
	p.Material = new(f.AddMaterial(m))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(p))})
	return f
}

func unlitMap(m *gltfbuild.Map) gltfbuild.Material {
	material := gltfbuild.Unlit(1, 1, 1, 1)
	material.PBR.BaseColorMap = m
	return material
}

func solidMap(f *gltfbuild.File, side int, c color.NRGBA) *gltfbuild.Map {
	return f.AddPNG(gltfbuild.Checker(side, 1, c, c))
}

func TestModelsShareAnAtlasThatTheLoaderSupplies(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	assets, level := r.NewScope("assets"), r.NewScope("level")
	green := color.NRGBA{0, 255, 0, 255}
	atlas := rt.Must(tex.Upload(assets, rt.Must(tex.FromImage(gltfbuild.Checker(128, 1, green, green))), tex.Config{}))
	var f gltfbuild.File
	files := fstest.MapFS{"props/crate.glb": {Data: fileOf(&f, f.Quad(), unlitMap(f.AddMap(gltfbuild.Image{URI: "../art/the%20atlas.png"}))).GLB()}}
	loader := model.Loader{Textures: func(path string) (tex.Texture, bool) { return atlas, path == "art/the atlas.png" }}
	for range 40 {
		rt.Place(level, rt.Must(loader.Load(level, files, "props/crate.glb")), 0, 0, 0)
	}
	var s vkmem.Snapshot
	if level.ReadSnapshot(&s); s.Records.Textures.Live != 1 {
		t.Errorf("%d textures are alive", s.Records.Textures.Live)
	}

	doc := rt.Must(loader.Decode(t.Context(), files, "props/crate.glb"))
	assets.Release()
	if _, err := model.Upload(level, doc); !errors.Is(err, vkmem.ErrStale) || !strings.Contains(err.Error(), "the atlas.png") {
		t.Errorf("with the atlas released, Upload gives %v", err)
	}
	rt.Check(t, r.Settle())
	rt.Capture(t, r, new(rt.Flat())).Want(32, 32, mgl32.Vec3{0, 1, 0})
	level.Release()
	if level.ReadSnapshot(&s); s.Records.Textures.Live != 0 {
		t.Errorf("%d textures outlive the models", s.Records.Textures.Live)
	}
	if _, err := model.Load(r.Root(), files, "props/crate.glb"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no atlas, Load gives %v", err)
	}
}

func TestALoadedModelKeepsNoPixelsOrFileBytes(t *testing.T) {
	side := 1024
	if rt.Count(100) > 1 {
		side = 4096
	}
	var f gltfbuild.File
	const bulkBytes = 2 << 20
	material := unlitMap(solidMap(&f, side, color.NRGBA{R: 1}))
	material.Normal, material.Occlusion, material.EmissiveMap = solidMap(&f, side, color.NRGBA{R: 2}), solidMap(&f, side, color.NRGBA{R: 3}), solidMap(&f, side, color.NRGBA{R: 4})
	material.Name, material.Extensions.Unlit = "a name from the JSON", nil
	f.AddView(make([]byte, bulkBytes))
	fileOf(&f, f.Quad(), material).Nodes[0].Name = "another"
	f.AddClip("a clip", gltfbuild.Track{Path: "scale", Seconds: []float32{0}, Values: []float32{1, 1, 1}})
	files := fstest.MapFS{"test.gltf": {Data: f.GLTF()}, "test.glb": {Data: f.GLB()}}

	r := rt.OpenPlain(t, render3d.Config{})
	liveBytes := func() int64 {
		rt.Check(t, r.Settle())
		runtime.GC()
		runtime.GC() // The second frees what the first took out of the pools that wrote the files.
		var s vkmem.Snapshot
		if r.Root().ReadSnapshot(&s); s.Device.StagingInUseBytes+s.Device.QueuedUploadBytes != 0 {
			t.Errorf("%d bytes are staged and %d queued", s.Device.StagingInUseBytes, s.Device.QueuedUploadBytes)
		}
		return s.GoLiveBytes
	}
	// A small model pays for the JSON decoder's tables, and blank textures have as many blocks to keep track of.
	first := r.NewScope("first")
	rt.Must(model.Load(first, fstest.MapFS{"small.glb": {Data: gltfbuild.Character(1, 4)}}, "small.glb"))
	for range 2 * 4 {
		rt.Must(tex.New(first, tex.Pixels{Width: side, Height: side}, tex.Config{}))
	}
	before := liveBytes()
	first.Release()
	rt.Must(model.Load(r.Root(), files, "test.gltf"))
	rt.Must(model.Upload(r.Root(), rt.Must(model.Decode(t.Context(), files, "test.glb"))))
	if kept := liveBytes() - before; kept > bulkBytes/8 || r.Root().DeviceBytes() < int64(2*4*4*side*side) {
		t.Errorf("two models keep %d bytes of Go heap, and have %d on the device", kept, r.Root().DeviceBytes())
	}
	leaktest.Check(t, r, rt.Count(50), func() { rt.Must(model.Load(r.Root(), files, "test.glb")).Release() }, leaktest.WarmUp(4))
}

func TestDecodeReportsProgressAndStopsWhenCancelled(t *testing.T) {
	var f gltfbuild.File
	for i := range 12 {
		fileOf(&f, f.Quad(), unlitMap(solidMap(&f, 32, color.NRGBA{R: uint8(i)})))
	}
	files := folderOf(&f)
	var steps []int
	total := 0
	rt.Must(model.Loader{Progress: func(done, of int) { steps, total = append(steps, done), of }}.Decode(t.Context(), files, "test.glb"))
	if total < 12 || len(steps) != total+1 || !slices.IsSorted(steps) || steps[total] != total {
		t.Fatalf("progress went %v of %d", steps, total)
	}
	for _, stop := range []int{0, total / 2, total} {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0
		doc, err := model.Loader{Progress: func(done, _ int) {
			if last = done; done == stop {
				cancel()
			}
		}}.Decode(ctx, files, "test.glb")
		cancel()
		if doc != nil || !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "test.glb") || last != stop {
			t.Errorf("cancelled at step %d, it went on to %d and gave %v", stop, last, err)
		}
	}
}

func TestADocumentFromAnyGoroutineUploadsManyTimes(t *testing.T) {
	files, docs := fstest.MapFS{"people/hero.glb": {Data: gltfbuild.Character(3, 4)}}, make([]*model.Document, 4)
	var decoders sync.WaitGroup
	for i := range docs {
		decoders.Go(func() { docs[i] = rt.Must(model.Decode(t.Context(), files, "people/hero.glb")) })
	}
	decoders.Wait()
	r := rt.Open(t, render3d.Config{})
	for _, doc := range append(docs, docs...) {
		m := rt.Must(model.Upload(r.Root(), doc))
		least, most := m.Bounds()
		got := fmt.Sprintf("%s %d %.1f %.1f %q %s %g", m.Name(), m.Triangles(), least, most, m.JointNames(), m.Clips()[1].Name(), m.Clips()[1].Seconds())
		if want := `hero 124 [-0.2 0.0 -0.2] [0.2 2.0 0.2] ["joint0" "joint1" "joint2" "body"] Twist 2`; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if _, ok := m.Joint(""); ok {
			t.Error("it has a joint with no name")
		}
		m.Release()
	}
	if _, err := model.Upload(r.Root(), new(model.Document)); err == nil {
		t.Error("the zero Document was uploaded")
	}
}

func TestLoaderOptionsReachTheReader(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	var f gltfbuild.File
	mesh := f.AddMesh(f.Quad())
	camera := f.AddCamera(gltfbuild.Camera{Name: "door", Type: "perspective", Perspective: gltfbuild.Projection{YFov: mgl32.DegToRad(30), ZNear: 2}},
		gltfbuild.Node{Translation: mgl32.Vec3{1, 2, 3}, Rotation: gltfbuild.Turn(mgl32.DegToRad(90), mgl32.Vec3{0, 1, 0})})
	f.Scenes = []gltfbuild.Scene{
		{Name: "day", Nodes: []int{camera, f.AddNode(gltfbuild.Node{Mesh: &mesh})}},
		{Name: "night", Nodes: []int{f.AddNode(gltfbuild.Node{Mesh: &mesh}), f.AddNode(gltfbuild.Node{Mesh: &mesh})}},
	}
	files := fstest.MapFS{"a.gltf": {Data: append([]byte("\xef\xbb\xbf"), f.GLTF()...)}}

	day, night := rt.Must(model.Load(r.Root(), files, "a.gltf")), rt.Must(model.Loader{Scene: new(1)}.Load(r.Root(), files, "a.gltf"))
	if day.Triangles() != 2 || night.Triangles() != 4 || !slices.Equal(day.Scenes(), []string{"day", "night"}) || len(day.Warnings()) != 1 {
		t.Errorf("%q have %d and %d triangles, and the warnings %q", day.Scenes(), day.Triangles(), night.Triangles(), day.Warnings())
	}
	v := day.Viewpoints()[0]
	if v.Name != "door" || v.Position != (mgl32.Vec3{1, 2, 3}) || v.Direction.X() > -0.999 || mgl32.Abs(v.FovDegrees-30) > 1e-3 || v.Near != 2 || len(night.Viewpoints()) != 0 {
		t.Errorf("its viewpoint is %+v", v)
	}
	for want, loader := range map[error]model.Loader{model.ErrInvalid: {Strict: true}, model.ErrLimit: {Limits: model.Limits{Nodes: 3}}} {
		if _, err := loader.Load(r.Root(), files, "a.gltf"); !errors.Is(err, want) || !strings.HasPrefix(err.Error(), "model: a.gltf: ") {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

// Time and memory for each item stay about level from one count to the next.
func BenchmarkLoadScales(b *testing.B) {
	r := rt.OpenPlain(b, render3d.Config{})
	for _, c := range []struct {
		name  string
		build func(f *gltfbuild.File, count int)
	}{
		{"nodes", func(f *gltfbuild.File, count int) {
			mesh := f.AddMesh(f.Quad())
			for i := range count {
				f.AddNode(gltfbuild.Node{Name: fmt.Sprint("n", i), Mesh: &mesh, Translation: mgl32.Vec3{float32(i), 1, 0}})
			}
		}},
		{"depth", func(f *gltfbuild.File, count int) {
			mesh, node := f.AddMesh(f.Quad()), f.AddNode(gltfbuild.Node{})
			for range count {
				node = f.AddChild(node, gltfbuild.Node{Name: "link", Mesh: &mesh})
			}
		}},
		{"meshes", func(f *gltfbuild.File, count int) {
			for range count {
				fileOf(f, f.Quad(), gltfbuild.Matte(1, 0, 0))
			}
		}},
		{"keyframes", func(f *gltfbuild.File, count int) {
			seconds := make([]float32, 100*count)
			for i := range seconds {
				seconds[i] = float32(i)
			}
			f.AddClip("", gltfbuild.Track{Node: f.AddNode(gltfbuild.Node{}), Path: "translation", Seconds: seconds, Values: slices.Repeat(seconds, 3)})
		}},
	} {
		for _, count := range []int{500, 5_000, 50_000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				var f gltfbuild.File
				c.build(&f, count)
				files := folderOf(&f)
				b.ReportAllocs()
				for b.Loop() {
					rt.Must(model.Load(r.Root(), files, "test.glb")).Release()
					rt.Check(b, r.Settle())
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/item")
			})
		}
	}
}

func TestADocumentThatWasNeverDecodedHasNoWarnings(t *testing.T) {
	for _, d := range []*model.Document{nil, {}} {
		if w := d.Warnings(); w != nil {
			t.Errorf("%v has %v", d, w)
		}
	}
}
