package main

import (
	"bytes"
	"flag"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestATextureBudgetChangesThePictureOnlyWhenItIsTooSmall(t *testing.T) {
	var f gltfbuild.File
	quad, material := f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)
	material.PBR.BaseColorMap = f.AddPNG(gltfbuild.Checker(512, 512, color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}))
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	file, output := filepath.Join(t.TempDir(), "fine.glb"), filepath.Join(t.TempDir(), "out.png")
	if err := os.WriteFile(file, f.GLB(), 0o600); err != nil {
		t.Fatal(err)
	}
	picture := func(flags ...string) []byte {
		flags = append(flags, "-size", "32x32", "-samples", "1", "-eye", "0,0,0.1", "-o", output, file)
		if err := render(flag.NewFlagSet("render", flag.ContinueOnError), flags, io.Discard, io.Discard); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(output)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	whole := picture()
	if !bytes.Equal(picture("-texture-budget", "2"), whole) {
		t.Error("with room for every mip, the picture differs")
	}
	if bytes.Equal(picture("-texture-budget", "1"), whole) {
		t.Error("with no room for the largest mip, the picture is the same")
	}
}
