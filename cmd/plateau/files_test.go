package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
)

var redPNG = gltfbuild.PNG(gltfbuild.Checker(2, 1, color.NRGBA(redPixel), color.NRGBA(redPixel)))

// mappedCard shows the image at a URI.
func mappedCard(uri string) []byte {
	f := card(gltfbuild.Unlit(1, 1, 1, 1))
	f.Materials[0].PBR.BaseColorMap = f.AddMap(gltfbuild.Image{URI: uri})
	return f.GLTF()
}

// wantMiddle draws a model, and checks the picture that it should have written.
func wantMiddle(t *testing.T, output string, want color.RGBA, args ...string) {
	t.Helper()
	wantExit(t, 0, slices.Concat(strings.Fields("render -size 8x8 -samples 1 -shade basecolor"), args)...)
	shot{readPNG(t, output).(*image.RGBA), t}.want(4, 4, want)
	rt.Check(t, os.Remove(output))
}

func TestModelsAreFoundByAnyPathAndReachTheFoldersAbove(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "art/red.png", redPNG)
	cases := map[string]string{"art/ä 100%+#/Knight.v2.GLTF": "Knight.v2.png", "art/models/no extension": "no extension.png", "art/models/model.jpg": "model.png"}
	if runtime.GOOS == "linux" { // the others do not allow these names
		cases["art/caf\xe9/a\\b\n.gltf"] = "a\\b\n.png"
	}
	for file, output := range cases {
		write(t, file, mappedCard("../red.png"))
		wantMiddle(t, output, redPixel, file)
	}
	wantMiddle(t, "model.png", redPixel, rt.Must(filepath.Abs("art/models/model.jpg")))
	write(t, "-dash.gltf", mappedCard("art/red.png"))
	wantMiddle(t, "-dash.png", redPixel, "--", "-dash.gltf")

	if runtime.GOOS != "windows" { // where making a link takes a privilege
		rt.Check(t, os.Symlink("art/models", "link"))
		wantMiddle(t, "model.png", redPixel, "link/model.jpg")
		t.Chdir("link")
		wantMiddle(t, "model.png", redPixel, "../models/model.jpg")
	}
}

func TestNoInputIsWrittenOver(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "duck.gltf", mappedCard("duck.png"))
	write(t, "duck.png", redPNG)
	header := [31]uint32{0: 124, 1: 0x1007, 2: 1, 3: 1, 18: 32, 19: 4, 20: 0x31545844, 26: 0x1000}
	write(t, "duck.dds", slices.Concat([]byte("DDS "), gltfbuild.Bytes(header[:]...), gltfbuild.Bytes[uint16](0x07e0, 0x07e0, 0, 0)))
	write(t, "plain.glb", card(unlitRed).GLB())

	wantMiddle(t, "duck.render.png", redPixel, "duck.gltf")
	wantMiddle(t, "duck.render.png", color.RGBA{0, 255, 0, 255}, "-dds", "duck.gltf")
	wantExit(t, 0, "render", "./duck.png")
	shot{readPNG(t, "duck.render.png").(*image.RGBA), t}.want(1, 1, redPixel)
	wantMiddle(t, "chosen.png", redPixel, "duck.gltf", "-o", "chosen.png")
	for _, args := range []string{"-o duck.png duck.gltf", "-o duck.gltf duck.gltf", "-o ./duck.png duck.png", "-o duck.png -env duck.png plain.glb"} {
		if _, stderr := wantExit(t, 2, strings.Fields("render "+args)...); !strings.Contains(stderr, "is an input") {
			t.Errorf("%s says %q", args, stderr)
		}
	}
	if !bytes.Equal(rt.Must(os.ReadFile("duck.png")), redPNG) {
		t.Error("the texture has changed")
	}
}

func TestATextureIsWrittenAtItsOwnSizeWithStraightAlpha(t *testing.T) {
	t.Chdir(t.TempDir())
	original := gltfbuild.Checker(6, 2, color.NRGBA{200, 100, 50, 3}, color.NRGBA{1, 2, 3, 0})
	write(t, "art/leaf.glb", gltfbuild.PNG(original))
	wantExit(t, 0, "render", "-size", "9x9", "art/leaf.glb")
	if got := readPNG(t, "leaf.png").(*image.NRGBA); !bytes.Equal(got.Pix, original.Pix) {
		t.Errorf("it wrote %v", got.Pix)
	}
	write(t, "sky.HDR", greyPanorama)
	wantExit(t, 0, "render", "sky.HDR")
	shot{readPNG(t, "sky.png").(*image.RGBA), t}.want(3, 1, grey(0.25))
}

func TestARefusedFileGetsOneLineThatNamesItAndTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	whole := card(unlitRed).GLB()
	write(t, "whole.glb", whole)
	write(t, "art/cut.glb", whole[:len(whole)-5])
	write(t, "art/cut.png", redPNG[:40])
	write(t, "art/bare.gltf", mappedCard("gone.png"))
	write(t, "art/lfs.glb", []byte("version https://git-lfs.github.com/spec/v1\n"))
	write(t, "art/magic.gltf", []byte(`{"asset":{"version":"2.0"},"extensionsRequired":["X_magic"]}`))
	for _, c := range []struct{ args, file, cause string }{
		{"", "art/cut.glb", "cut short"},
		{"", "art/cut.png", "cut short"},
		{"", "art/bare.gltf", `images[0]: "gone.png" not found`},
		{"", "./art/lfs.glb", "Git LFS"},
		{"", "art/magic.gltf", "X_magic"},
		{"", "nowhere/missing.glb", "not found"},
		{"", "art", "not a regular file"},
		{"-scene 1", "whole.glb", "scene"},
		{"whole.glb -env", "art/cut.png", "cut short"},
	} {
		stdout, stderr := wantExit(t, 1, strings.Fields("render -json "+c.args+" "+c.file)...)
		cause, named := strings.CutPrefix(stderr, "plateau: "+c.file+": ")
		if stdout != "" || !named || !strings.Contains(cause, c.cause) || strings.Contains(cause, filepath.Base(c.file)+":") || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s prints %q, and says %q", c.file, stdout, stderr)
		}
	}
	if written := rt.Must(filepath.Glob("*.png")); len(written) > 0 {
		t.Errorf("it wrote %q", written)
	}
}
