package render3d_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	gb "github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// painting has detail in every mip. Its alpha is a fence, of which a quarter is solid.
func painting(width, height, seed int) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		p.SetNRGBA(x, y, color.NRGBA{uint8(x*y/3 + 40*seed), uint8((x ^ y) * 7), uint8(x/(2+seed%5)%2*200 + y/9), uint8(max(1-x%4, 0) * 255)})
	}
	return p
}

// paintingRow is a file with a square for each image, 2 m wide and 10 m apart along X.
func paintingRow(alpha string, images ...func(*gb.File) gb.Image) *gb.File {
	f := &gb.File{}
	quad := f.Quad()
	for i, source := range images {
		material := gb.Unlit(1, 1, 1, 1)
		material.PBR.BaseColorMap, material.AlphaMode = f.AddMap(source(f)), alpha
		quad.Material = new(f.AddMaterial(material))
		f.AddNode(gb.Node{Mesh: new(f.AddMesh(quad)), Translation: mgl32.Vec3{10 * float32(i), 0, 0}})
	}
	return f
}

func inView(data []byte) func(*gb.File) gb.Image {
	return func(f *gb.File) gb.Image { return gb.Image{BufferView: new(f.AddView(data))} }
}

func atURI(uri string) func(*gb.File) gb.Image {
	return func(*gb.File) gb.Image { return gb.Image{URI: uri} }
}

func paintingFiles(alpha string, count, side int) fstest.MapFS {
	var images []func(*gb.File) gb.Image
	for i := range count {
		images = append(images, inView(gb.PNG(painting(side, side, i))))
	}
	return fstest.MapFS{"row.glb": {Data: paintingRow(alpha, images...).GLB()}}
}

func hangRow(scope vkmem.Scope, files fs.FS, streamed bool) model.Model {
	m := rt.Must(model.Loader{Streamed: streamed}.Load(scope, files, "row.glb"))
	rt.Place(scope, m, 0, 0, 0)
	return m
}

// facingPainting sees one of a row so many pixels wide.
func facingPainting(index int, pixels float32) *render3d.Frame {
	f := rt.Flat()
	f.Camera.Position[0], f.Camera.OrthoHeight = 10*float32(index), 2*rt.Side/pixels
	return &f
}

func settledPicture(t *testing.T, r *render3d.Renderer, f *render3d.Frame) rt.Picture {
	t.Helper()
	rt.Check(t, r.SettleTextures(f))
	return rt.Capture(t, r, f)
}

// compareMips fails unless two pictures differ by no more than rounding. The device's blits round roughly, so each
// of up to three halvings on the host may put a texel a level away from the device's.
func compareMips(a, b rt.Picture) error {
	most, sum := 0, 0
	for i := range a.Pix {
		apart := int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
		most, sum = max(most, apart), sum+apart
	}
	if most > 3 || sum > len(a.Pix)/3 {
		return fmt.Errorf("it is off by up to %d levels, and by %.2f on average", most, float64(sum)/float64(len(a.Pix)))
	}
	return nil
}

func drawUntilStreamed(t *testing.T, r *render3d.Renderer, f *render3d.Frame) {
	t.Helper()
	for frames := 0; frames == 0 || r.TextureStats().Pending > 0; frames++ {
		if rt.Check(t, r.Render(f)); frames > 20_000 {
			t.Fatalf("streaming does not end: %+v", r.TextureStats())
		}
	}
}

func onPlainAndDiscrete(t *testing.T, test func(*testing.T)) {
	t.Run("plain", test)
	t.Run("discrete", func(t *testing.T) {
		simulation := simulate.Start(simulate.Discrete)
		t.Cleanup(func() {
			simulation.Stop()
			rt.Check(t, simulation.Mistakes())
		})
		test(t)
	})
}

func TestStreamedMipsAreTheDevicesOwnWhereverTheImageIs(t *testing.T) {
	var photo bytes.Buffer
	rt.Check(t, jpeg.Encode(&photo, painting(512, 512, 1), nil))
	odd, even := gb.PNG(painting(523, 301, 2)), gb.PNG(painting(512, 512, 3))
	row := paintingRow("", inView(even), atURI("photo.jpg"), atURI(gb.DataURI("image/png", odd)), inView(odd))
	whole, streamed := rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{})
	for name, data := range map[string][]byte{
		"binary": row.GLB(), "embedded": row.GLTF(), "separate": row.Separate("row.bin"), "escaped": bytes.ReplaceAll(row.GLTF(), []byte("/"), []byte(`\/`)),
	} {
		files := fstest.MapFS{"row.glb": {Data: data}, "row.bin": {Data: row.Bin}, "photo.jpg": {Data: photo.Bytes()}}
		a, b := whole.NewScope(name), streamed.NewScope(name)
		hangRow(a, files, false)
		hangRow(b, files, true)
		for i := range 4 {
			for _, pixels := range []float32{32, 500, 100} {
				f := facingPainting(i, pixels)
				if err := compareMips(rt.Capture(t, whole, f), settledPicture(t, streamed, f)); err != nil {
					t.Errorf("%s: painting %d at %g pixels: %v", name, i, pixels, err)
				}
			}
		}
		if stats := streamed.TextureStats(); stats.Streamed != 4 || stats.Failed != 0 || b.DeviceBytes() > a.DeviceBytes()/4 {
			t.Errorf("%s: %d bytes against %d, with %+v", name, b.DeviceBytes(), a.DeviceBytes(), stats)
		}
		a.Release()
		b.Release()
	}
}

func TestAStreamedMaskCoversAsAWholeOneDoes(t *testing.T) {
	whole, streamed := rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{})
	for _, alpha := range []string{"MASK", "BLEND"} {
		files, a, b := paintingFiles(alpha, 1, 512), whole.NewScope(alpha), streamed.NewScope(alpha)
		hangRow(a, files, false)
		hangRow(b, files, true)
		for _, pixels := range []float32{24, 60, 600, 60, 24} {
			f := facingPainting(0, pixels)
			want, got := rt.Capture(t, whole, f), settledPicture(t, streamed, f)
			if covered := rt.Side*rt.Side - want.Count(mgl32.Vec3{}); covered < 100 || got.Differing(want) > covered/50 {
				t.Errorf("%s at %g pixels: %d pixels differ, of %d covered", alpha, pixels, got.Differing(want), covered)
			}
		}
		a.Release()
		b.Release()
	}
}

func streamedPainting(scope vkmem.Scope, config tex.Config) tex.Texture {
	return rt.Must(tex.Decoder{Streamed: true}.Load(scope, fstest.MapFS{"a.png": {Data: gb.PNG(painting(512, 512, 0))}}, "a.png", config))
}

func wantResident(t *testing.T, r *render3d.Renderer, f *render3d.Frame, texture tex.Texture, side int) {
	t.Helper()
	if rt.Check(t, r.SettleTextures(f)); texture.ResidentSize().X != side || texture.Size().X != 512 {
		t.Errorf("it has %v of %v, want a side of %d", texture.ResidentSize(), texture.Size(), side)
	}
}

func TestMipsFollowViewsPinsAndCamerasAhead(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	level := r.NewScope("level")
	texture := streamedPainting(level, tex.Config{})
	m := rt.Shape(level, model.Box(2, 2, 0.01), model.MaterialConfig{BaseColorMap: texture})
	subject, f := rt.Place(level, m, 0, 0, 0), render3d.Daylight()
	from := func(metres float32) render3d.Camera { return render3d.LookAt(mgl32.Vec3{0, 0, metres}, mgl32.Vec3{}) }
	f.Camera = from(1) // The box is 111 pixels wide.
	wantResident(t, r, &f, texture, 128)
	subject.SetTransform(mgl32.Scale3D(2, 2, 2))
	wantResident(t, r, &f, texture, 256)
	f.Camera = from(50)
	wantResident(t, r, &f, texture, 64)
	f.Views = []render3d.View{{Camera: from(1), Target: rt.Must(tex.NewTarget(level, "monitor", 32, 32))}}
	wantResident(t, r, &f, texture, 128)
	level.SetHidden(true)
	wantResident(t, r, &f, texture, 64)
	f.Views, f.Prefetch = nil, []render3d.Camera{from(1)}
	wantResident(t, r, &f, texture, 256)
	f.Prefetch = nil
	for _, pin := range []func(bool){texture.SetPinned, m.SetPinned} {
		pin(true)
		wantResident(t, r, &f, texture, 512)
		pin(false)
		wantResident(t, r, &f, texture, 64)
	}
	f.Billboards = []render3d.BillboardBatch{{Texture: texture}}
	wantResident(t, r, &f, texture, 512)
	r.SetTextureBudget(1 << 20)
	wantResident(t, r, &f, texture, 256)
	level.SetBudget(vkmem.Budget{DeviceBytes: 200 << 10})
	if wantResident(t, r, &f, texture, 128); level.DeviceBytes() > 200<<10 {
		t.Errorf("the scope has %d bytes", level.DeviceBytes())
	}
	if err := texture.Update(0, image.Rect(0, 0, 1, 1), make([]byte, 4)); err == nil {
		t.Error("a streamed texture was updated")
	}
}

func TestLayersAndTerrainAskForMips(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	scope, f := r.Root(), render3d.Daylight()
	bark, soil := streamedPainting(scope, tex.Config{}), streamedPainting(scope, tex.Config{Array: true})
	layer := rt.Must(stream.NewLayer(scope, stream.Config{
		Models: []model.Model{rt.Shape(scope, model.Box(1, 1, 1), model.MaterialConfig{BaseColorMap: bark})}, CellSize: 8, Radius: 8,
		Fill: func(_ context.Context, _ stream.Cell, b *stream.Batch) error {
			b.Add(stream.Instance{Scale: 4})
			return nil
		},
	}))
	ground := rt.Must(stream.NewTerrain(scope, stream.TerrainConfig{
		Material: rt.Must(model.NewMaterial(scope, model.MaterialConfig{Terrain: true, Arrays: [2]tex.Texture{soil}})), CellSize: 8, Quads: 4, Radius: 8, Levels: 1, TileSize: 6,
		Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
	}))
	rt.Check(t, errors.Join(layer.Update(mgl32.Vec3{}), ground.Update(mgl32.Vec3{}), layer.Wait(t.Context()), ground.Wait(t.Context())))
	f.Camera = render3d.LookAt(mgl32.Vec3{0, 3, 0}, mgl32.Vec3{})
	wantResident(t, r, &f, bark, 256)
	wantResident(t, r, &f, soil, 128)
	f.Camera.Position[1] = 40
	wantResident(t, r, &f, bark, 64)
	wantResident(t, r, &f, soil, 64)
}

func TestDecalsAndKeptShadowsShowStreamedMips(t *testing.T) {
	var pictures []rt.Picture
	for _, streamed := range []bool{false, true} {
		r := rt.Open(t, render3d.Config{LampAtlasSide: 512, DecalAtlasSide: 256})
		scope, files := r.Root(), fstest.MapFS{"a.png": {Data: gb.PNG(painting(256, 256, 0))}}
		load := func() tex.Texture {
			return rt.Must(tex.Decoder{Streamed: streamed}.Load(scope, files, "a.png", tex.Config{}))
		}
		rt.Place(scope, rt.Shape(scope, model.Box(8, 8, 0.1), model.MaterialConfig{}), 0, 0, 0)
		// The fence is out of sight, and its shadow is not.
		rt.Place(scope, rt.Shape(scope, model.Box(4, 4, 0.01), model.MaterialConfig{BaseColorMap: load(), Alpha: model.Masked}), 0, 0, 2)
		rt.Must(lighting.NewLamp(scope, lighting.LampConfig{Light: model.Light{Position: mgl32.Vec3{0, 0, 2.5}, Color: mgl32.Vec3{1, 1, 1}, Intensity: 15, Range: 9}}))
		rt.Must(lighting.NewDecal(scope, lighting.DecalConfig{BaseColorMap: load()}, lighting.DecalTransform(mgl32.Vec3{}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{4, 4, 1}, 0)))
		f := rt.Flat()
		f.Camera.Position[2], f.Camera.OrthoHeight = 1, 1
		early := rt.Capture(t, r, &f)
		drawUntilStreamed(t, r, &f) // Settle may move meshes, which would have the shadow drawn again anyway.
		if pictures = append(pictures, rt.Capture(t, r, &f)); streamed && early.Differing(pictures[1]) < 1000 {
			t.Error("the small mips look like the large ones")
		}
	}
	if differing := pictures[0].Differing(pictures[1]); differing > 0 {
		t.Errorf("%d pixels differ", differing)
	}
}

func TestModelsShareStreamedTextures(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	loader, files := model.Loader{Streamed: true, TextureSet: rt.Must(model.NewTextureSet(r.Root(), "set"))}, paintingFiles("", 2, 256)
	first, second := rt.Must(loader.Load(r.Root(), files, "row.glb")), rt.Must(loader.Load(r.Root(), files, "row.glb"))
	first.Release()
	second.SetPinned(true)
	if rt.Check(t, r.Settle()); r.TextureStats().Streamed != 2 || r.TextureStats().UploadedBytes != 2*256*256*4 {
		t.Errorf("got %+v", r.TextureStats())
	}
}

func TestAStillCameraUploadsAndAllocatesNothing(t *testing.T) {
	const budget = 1 << 20
	r := rt.OpenPlain(t, render3d.Config{TextureBudgetBytes: budget, UploadBytesPerFrame: 256 << 10})
	hangRow(r.Root(), paintingFiles("MASK", 4, 256), true)
	f := facingPainting(0, 300)
	for i := range 4 {
		f.Views = append(f.Views, render3d.View{Camera: facingPainting(i, 300+20*float32(i)).Camera})
	}
	drawUntilStreamed(t, r, f)
	before := r.TextureStats()
	alloctest.None(t, 10, 70, func() { rt.Check(t, r.Render(f)) })
	if after := r.TextureStats(); after != before || after.ResidentBytes > budget || after.ResidentBytes < budget/2 || after.NeededBytes < budget {
		t.Errorf("it went from %+v to %+v", before, after)
	}
}

func TestAFileThatHasGoneOrChangedIsReportedOnce(t *testing.T) {
	for cause, change := range map[string]func(fstest.MapFS){
		"does not exist": func(files fstest.MapFS) { delete(files, "row.glb") },
		"has changed":    func(files fstest.MapFS) { data := files["row.glb"].Data; clear(data[len(data)/4:]) },
	} {
		var told []error
		r := rt.Open(t, render3d.Config{OnTextureError: func(err error) { told = append(told, err) }})
		files, far := paintingFiles("", 2, 256), facingPainting(0, 40)
		m := hangRow(r.Root(), files, true)
		want := settledPicture(t, r, far)
		change(files)
		m.SetPinned(true)
		drawUntilStreamed(t, r, far)
		if got := settledPicture(t, r, far); got.Differing(want) > 0 || r.TextureStats().Failed != 2 {
			t.Errorf("%d pixels differ, with %+v", got.Differing(want), r.TextureStats())
		}
		if len(told) != 1 || !strings.Contains(told[0].Error(), "row.glb") || !strings.Contains(told[0].Error(), cause) {
			t.Errorf("the game was told %q", told)
		}
	}
}

// A faultyFS calls a function before each open and each read, and fails with its error.
type faultyFS struct {
	fstest.MapFS
	before func() error
}

type faultyFile struct {
	fs.File
	before func() error
}

func (f faultyFS) Open(name string) (fs.File, error) {
	if err := f.before(); err != nil {
		return nil, err
	}
	file, err := f.MapFS.Open(name)
	return faultyFile{file, f.before}, err
}

func (f faultyFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.before(); err != nil {
		return 0, err
	}
	return f.File.(io.ReaderAt).ReadAt(p, offset)
}

func TestFailingEachReadAndAllocationOfStreamingLosesNothing(t *testing.T) {
	onPlainAndDiscrete(t, func(t *testing.T) {
		told, errDisk := 0, errors.New("the disk hiccups")
		r := rt.Open(t, render3d.Config{OnTextureError: func(error) { told++ }})
		var readsLeft atomic.Int64
		files := faultyFS{paintingFiles("MASK", 2, 256), func() error {
			if readsLeft.Add(-1) == 0 {
				return errDisk
			}
			return nil
		}}
		// play loads, grows and shrinks with a fault, and then draws without one.
		play := func() (picture rt.Picture, bytes int64, err error) {
			scope := r.NewScope("level")
			defer scope.Release()
			m, err := model.Loader{Streamed: true}.Load(scope, files, "row.glb")
			if err == nil {
				_, err = actor.New(scope, m, mgl32.Ident4())
			}
			if err != nil {
				return picture, 0, err
			}
			for _, f := range []*render3d.Frame{facingPainting(0, 300), facingPainting(1, 50), facingPainting(0, 50)} {
				err = errors.Join(err, r.SettleTextures(f))
			}
			readsLeft.Store(min(readsLeft.Load(), 0))
			r.FailAllocation(0)
			return settledPicture(t, r, facingPainting(0, 50)), scope.DeviceBytes(), err
		}
		var start, before, after vkmem.Snapshot
		want, wantBytes, _ := play()
		rt.Check(t, r.Settle())
		r.Root().ReadSnapshot(&start)
		readsLeft.Store(0)
		_, _, _ = play()
		reads := -readsLeft.Load()
		rt.Check(t, r.Settle())
		r.Root().ReadSnapshot(&before)
		allocations := before.Allocations - start.Allocations
		for n := range reads + allocations {
			if told = 0; n < reads {
				readsLeft.Store(n + 1)
			} else {
				r.FailAllocation(int(n-reads) + 1)
			}
			got, bytes, err := play()
			if n < reads && told != 1 && !errors.Is(err, errDisk) || n >= reads && (told != 0 || err != nil && !errors.Is(err, vkmem.ErrInjected)) {
				t.Errorf("fault %d: the game was told %d times, and got %v", n, told, err)
			}
			if got.RGBA != nil && (got.Differing(want) > 20 || bytes != wantBytes) {
				t.Errorf("fault %d: %d pixels differ, and it has %d bytes, not %d", n, got.Differing(want), bytes, wantBytes)
			}
			rt.Check(t, r.Settle())
			if r.Root().ReadSnapshot(&after); after.Device.UsedBytes != before.Device.UsedBytes || after.LiveObjects() != before.LiveObjects() {
				t.Fatalf("fault %d left\n%s\nafter\n%s", n, after, before)
			}
		}
		if reads < 10 || allocations < 15 {
			t.Errorf("there were only %d reads and %d allocations", reads, allocations)
		}
	})
}

func TestRandomPlayUnderACapMatchesARendererWithoutStreaming(t *testing.T) {
	files := paintingFiles("", 3, 512)
	docs := [...]*model.Document{rt.Must(model.Decode(t.Context(), files, "row.glb")), rt.Must(model.Loader{Streamed: true}.Decode(t.Context(), files, "row.glb"))}
	onPlainAndDiscrete(t, func(t *testing.T) {
		const limit = 20 << 20
		renderers := [...]*render3d.Renderer{rt.Open(t, render3d.Config{}), rt.Open(t, render3d.Config{MemoryCapBytes: limit})}
		capped, random := renderers[1], rand.New(rand.NewPCG(19, 1))
		var scopes [2][8]vkmem.Scope
		var ballast tex.Texture
		for step := range 24 {
			row, f := random.IntN(8), facingPainting(random.IntN(3), float32(int(40)<<random.IntN(5)))
			for i, r := range renderers {
				scopes[i][row].Release()
				scopes[i][row] = r.NewScope("row")
				m := rt.Must(model.Upload(scopes[i][row], docs[i]))
				rt.Place(scopes[i][row], m, 0, 10*float32(row), 0)
			}
			f.Camera.Position[1] = 10 * float32(row)
			for ahead := range 12 {
				camera := facingPainting(ahead%3, 600).Camera
				camera.Position[1] = 10 * float32((row+ahead/3)%8)
				f.Prefetch = append(f.Prefetch, camera)
			}
			if ballast.Release(); step%3 == 0 { // Streamed mips must make way for it.
				ballast = rt.Must(tex.New(capped.Root(), tex.Pixels{Width: 1024, Height: 1536}, tex.Config{}))
			}
			for range random.IntN(6) {
				rt.Check(t, capped.Render(f))
			}
			if step%3 == 2 {
				err := compareMips(settledPicture(t, renderers[0], f), settledPicture(t, capped, f))
				if stats := capped.TextureStats(); err != nil || stats.Pending > 0 || stats.ResidentBytes < min(stats.NeededBytes, stats.BudgetBytes*3/4) {
					t.Errorf("step %d: %v, with %+v", step, err, stats)
				}
			}
		}
		var s vkmem.Snapshot
		if capped.Root().ReadSnapshot(&s); s.Device.PeakReservedBytes > limit || s.Device.PeakReservedBytes < limit/2 {
			t.Errorf("the peak is %d bytes", s.Device.PeakReservedBytes)
		}
	})
}

func TestCloseWaitsForAReadInProgress(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	var blocking, ended atomic.Bool
	reading, proceed := make(chan struct{}), make(chan struct{})
	hangRow(r.Root(), faultyFS{paintingFiles("", 1, 256), func() error {
		if blocking.Swap(false) {
			close(reading)
			<-proceed
			for range 1_000_000 {
				runtime.Gosched()
			}
			ended.Store(true)
		}
		return nil
	}}, true).SetPinned(true)
	blocking.Store(true)
	rt.Check(t, r.Render(facingPainting(0, 64)))
	<-reading
	rt.Check(t, r.Render(facingPainting(0, 64))) // A frame does not wait for it.
	close(proceed)
	if _ = r.Close(); !ended.Load() {
		t.Error("the read outlived the renderer")
	}
}

func ExampleRenderer_SettleTextures() {
	files := fstest.MapFS{"mural.png": {Data: gb.PNG(painting(512, 512, 0))}}
	r := rt.Must(render3d.New(render3d.Config{Width: 64, Height: 64, TextureBudgetBytes: 64 << 20}))
	defer r.Close()
	level := r.NewScope("level")
	defer level.Release()

	// A model's textures are streamed with model.Loader{Streamed: true}.
	mural := rt.Must(tex.Decoder{Streamed: true}.Load(level, files, "mural.png", tex.Config{}))
	rt.Place(level, rt.Shape(level, model.Box(4, 4, 0.01), model.MaterialConfig{BaseColorMap: mural}), 0, 0, 0)
	frame := render3d.Daylight()
	settle := func(when string) {
		if err := r.SettleTextures(&frame); err == nil {
			fmt.Println(when, mural.ResidentSize())
		}
	}
	frame.Camera = render3d.LookAt(mgl32.Vec3{0, 0, 50}, mgl32.Vec3{})
	settle("from afar:")
	frame.Prefetch = []render3d.Camera{render3d.LookAt(mgl32.Vec3{0, 0, 1}, mgl32.Vec3{})}
	settle("before a close-up:")
	mural.SetPinned(true)
	settle("pinned:")
	// Output:
	// from afar: (64,64)
	// before a close-up: (256,256)
	// pinned: (512,512)
}
