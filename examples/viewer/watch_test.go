//go:build linux && cgo

package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/xtest"
)

func TestTheViewerReloadsItsFileAndThoseThatItNames(t *testing.T) {
	paint := func(c color.NRGBA) []byte { return gltfbuild.PNG(gltfbuild.Checker(4, 1, c, c)) }
	var f gltfbuild.File
	quad, material := f.Quad(), gltfbuild.Unlit(1, 1, 1, 1)
	material.PBR.BaseColorMap = f.AddMap(gltfbuild.Image{URI: "paint.png"})
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	path := writeFile(t, "sign.glb", f.GLB())
	write := func(name string, data []byte) {
		rt.Check(t, os.WriteFile(filepath.Join(filepath.Dir(path), name), data, 0o666))
	}
	write("paint.png", paint(color.NRGBA{230, 120, 40, 255}))

	program := xtest.Start(t).Run(t, "-size", "320x240", path)
	win := program.Window("^sign")
	win.AwaitPicture("an orange sign", func(p *image.RGBA) bool { return count(p, isOrange) > 1000 })
	write("paint.png", paint(color.NRGBA{0, 0, 255, 255}))
	win.AwaitPicture("a blue sign", func(p *image.RGBA) bool { return count(p, isBlue) > 1000 })
	character := gltfbuild.Character(4, 32)
	write("sign.glb", character[:len(character)/2])
	win.AwaitPicture("an error beneath the sign", func(p *image.RGBA) bool { return count(p, isAlarm) > 1000 && count(p, isBlue) > 1000 })
	write("sign.glb", character)
	win.AwaitPicture("the character alone", func(p *image.RGBA) bool { return upright(p) && count(p, isAlarm)+count(p, isBlue) == 0 })
	win.Key("Escape")
	program.WantExit(0)
}
