package model_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"log"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// prop is a file that embeds an atlas of one colour, which it packs as it is told.
func prop(c color.NRGBA, packing png.CompressionLevel) fstest.MapFS {
	var f gltfbuild.File
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: packing}).Encode(&data, gltfbuild.Checker(256, 1, c, c)); err != nil {
		panic(err)
	}
	return folderOf(fileOf(&f, f.Quad(), unlitMap(f.AddMap(gltfbuild.Image{URI: gltfbuild.DataURI("image/png", data.Bytes())}))))
}

func liveTextures(scope vkmem.Scope) int64 {
	var s vkmem.Snapshot
	scope.ReadSnapshot(&s)
	return s.Records.Textures.Live
}

var greenAtlas, redAtlas = color.NRGBA{G: 255, A: 255}, color.NRGBA{R: 255, A: 255}

func ExampleTextureSet() {
	r, err := render3d.New(render3d.Config{Width: 16, Height: 16})
	if err != nil {
		log.Fatal(err)
	}
	level := r.NewScope("level")
	set, err := model.NewTextureSet(level, "props")
	for i := 0; i < 20 && err == nil; i++ {
		_, err = model.Loader{TextureSet: set}.Load(level, prop(greenAtlas, png.BestSpeed), "test.glb")
	}
	fmt.Println(liveTextures(level), err)
	level.Release()
	fmt.Println(r.Close())
	// Output:
	// 1 <nil>
	// <nil>
}

func TestASetSharesImagesByTheirTexelsForAsLongAsAModelUsesThem(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	assets, level := r.NewScope("assets"), r.NewScope("level")
	loader := model.Loader{TextureSet: rt.Must(model.NewTextureSet(assets, "props"))}
	first := rt.Must(loader.Load(level, prop(greenAtlas, png.BestSpeed), "test.glb"))
	second := rt.Must(loader.Load(level, prop(greenAtlas, png.NoCompression), "test.glb"))
	other := rt.Must(loader.Load(level, prop(redAtlas, png.BestSpeed), "test.glb"))
	const atlasBytes = 256 * 256 * 4
	if n := liveTextures(level); n != 2 || assets.DeviceBytes() < 2*atlasBytes || level.DeviceBytes() > atlasBytes/8 {
		t.Errorf("there are %d textures, with %d bytes in the set's scope and %d in the models'", n, assets.DeviceBytes(), level.DeviceBytes())
	}
	first.Release()
	if other.Release(); liveTextures(level) != 1 {
		t.Errorf("%d textures are left for one model", liveTextures(level))
	}
	again := rt.Place(level, rt.Must(loader.Load(level, prop(redAtlas, png.BestSpeed), "test.glb")), 0, 0, 0)
	rt.Capture(t, r, new(rt.Flat())).Want(32, 32, mgl32.Vec3{1, 0, 0})
	again.Release()

	assets.Release()
	rt.Place(level, second, 0, 0, 0)
	rt.Capture(t, r, new(rt.Flat())).Want(32, 32, mgl32.Vec3{0, 1, 0})
	if _, err := loader.Load(level, prop(greenAtlas, png.BestSpeed), "test.glb"); !errors.Is(err, vkmem.ErrStale) {
		t.Errorf("with the set released, Load gives %v", err)
	}
	if level.Release(); liveTextures(level) != 0 {
		t.Errorf("%d textures outlive the models", liveTextures(level))
	}
}

func TestASharedTextureThatIsStillQueuedArrivesWithItsModel(t *testing.T) {
	r := rt.Open(t, render3d.Config{UploadBytesPerFrame: 16 << 10})
	level := r.NewScope("level")
	defer level.Release()
	loader := model.Loader{TextureSet: rt.Must(model.NewTextureSet(r.Root(), "props"))}
	defer loader.TextureSet.Release()
	queued := rt.Place(level, rt.Must(model.Upload(level, rt.Must(loader.Decode(t.Context(), prop(redAtlas, png.BestSpeed), "test.glb")))), 0, 0, 0)
	for level.PendingBytes() > 0 {
		rt.Check(t, r.Render(new(rt.Flat())))
	}
	rt.Capture(t, r, new(rt.Flat())).Want(32, 32, mgl32.Vec3{1, 0, 0})
	queued.Release()

	rt.Must(model.Upload(level, rt.Must(loader.Decode(t.Context(), prop(greenAtlas, png.BestSpeed), "test.glb"))))
	rt.Place(level, rt.Must(loader.Load(level, prop(greenAtlas, png.BestSpeed), "test.glb")), 0, 0, 0)
	rt.Capture(t, r, new(rt.Flat())).Want(32, 32, mgl32.Vec3{0, 1, 0})
}

func TestASetsBudgetRefusesOnlyANewImage(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	assets, level := r.NewScope("assets"), r.NewScope("level")
	defer assets.Release()
	defer level.Release()
	assets.SetBudget(vkmem.Budget{DeviceBytes: 500 << 10})
	loader := model.Loader{TextureSet: rt.Must(model.NewTextureSet(assets, "props"))}
	for range 3 {
		rt.Must(loader.Load(level, prop(greenAtlas, png.BestSpeed), "test.glb"))
	}
	if _, err := loader.Load(level, prop(redAtlas, png.BestSpeed), "test.glb"); !errors.Is(err, vkmem.ErrBudget) || liveTextures(level) != 1 {
		t.Errorf("a second image gives %v, and leaves %d textures", err, liveTextures(level))
	}
}
