package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A modelFile is a glTF file, in a file system that also has the files it names.
type modelFile struct {
	files  fs.FS
	name   string
	chosen bool // by the -model flag
}

func inMemory(name string, data []byte) modelFile {
	return modelFile{files: fstest.MapFS{name: {Data: data}}, name: name}
}

// character is a skinned column with two textures and the clips "Bend" and "Twist".
func character() modelFile {
	const joints, textureSide = 2, 16
	return inMemory("character.glb", gltfbuild.Character(joints, textureSide))
}

// showpiece uses Draco, Basis, the material extensions, variants, hidden nodes and animation pointers.
func showpiece() modelFile { return inMemory("showpiece.glb", gltfbuild.Showpiece()) }

func onDisk(path string) (modelFile, error) {
	_, err := os.Stat(path)
	return modelFile{files: os.DirFS(filepath.Dir(path)), name: filepath.Base(path)}, err
}

func (f modelFile) decode(ctx context.Context) (*model.Document, error) {
	return model.Decode(ctx, f.files, f.name)
}

func (f modelFile) load(scope vkmem.Scope) (model.Model, error) {
	return model.Load(scope, f.files, f.name)
}

// stripes is a square of texels.
func stripes(side int) tex.Pixels {
	data := make([]byte, 4*side*side)
	for i := range side * side {
		copy(data[4*i:], []byte{byte(i % 2 * 255), 160, 60, 255})
	}
	return tex.Pixels{Width: side, Height: side, Data: data}
}

// newShape makes a model that alone holds its mesh and its material.
func newShape(scope vkmem.Scope, g model.Geometry, config model.MaterialConfig) (model.Model, error) {
	mesh, err := model.NewMesh(scope, config.Name, g)
	if err != nil {
		return model.Model{}, err
	}
	defer mesh.Release()
	material, err := model.NewMaterial(scope, config)
	if err != nil {
		return model.Model{}, err
	}
	defer material.Release()
	return model.New(scope, config.Name, model.Part{Mesh: mesh, Material: material})
}

// newSign makes the cheapest thing to draw in numbers.
func newSign(scope vkmem.Scope) (model.Model, error) {
	return newShape(scope, model.Quad(0.8, 0.8), model.MaterialConfig{Name: "sign", BaseColor: mgl32.Vec4{0.8, 0.5, 0.2, 1}})
}

// onGrid places the ith of many things in rows about the origin, a metre apart.
func onGrid(i, columns int, height float32) mgl32.Mat4 {
	return mgl32.Translate3D(float32(i%columns-columns/2), height, float32(i/columns-columns/2))
}

// gridBounds is a box around a square of such rows.
func gridBounds(columns int) (least, most mgl32.Vec3) {
	half := float32(columns) / 2
	return mgl32.Vec3{-half, 0, -half}, mgl32.Vec3{half, 2, half}
}

// placeSign gives the frame something to show.
func (s *fixture) placeSign() (actor.Actor, error) {
	sign, err := newSign(s.scope)
	if err != nil {
		return actor.Actor{}, err
	}
	s.lookAt(sign.Bounds())
	return actor.New(s.scope, sign, mgl32.Ident4())
}
