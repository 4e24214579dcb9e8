package gltf

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	gb "github.com/plateau/plateau/internal/gltfbuild"
)

// everything uses most of what the reader knows.
func everything() *gb.File {
	f, p := quadFile()
	texture := f.AddPNG(gb.Checker(2, 2, red, blue))
	texture.Extensions.Transform = &gb.UVTransform{Radians: 1, Scale: mgl32.Vec2{2, 2}, TexCoord: new(0)}
	f.Samplers, f.Textures[0].Sampler = []gb.Sampler{{MagFilter: 9728, WrapS: 33071}}, new(0)
	p.Material = new(f.AddMaterial(gb.Material{
		PBR: gb.PBR{BaseColorMap: texture}, Emissive: mgl32.Vec3{2, 1, 1}, Extensions: gb.MaterialExtensions{Emission: &gb.Emission{Strength: 2}},
	}))
	p.Mode, p.Indices = new(gb.TriangleStrip), new(compressedIndices(f))
	p.Targets = []gb.Attributes{{"POSITION": sparse(f, nil, []uint8{1, 3}, 1, 2, 3, 4, 5, 6)}}
	addInfluences(f, p, 0, []uint8{0, 1, 0, 0}, 0.5, 0.5, 0, 0)
	f.AddVariant("bare", p, f.AddMaterial(gb.Material{}))
	root := f.AddNode(gb.Node{Matrix: mgl32.Scale3D(2, 2, -2)})
	tip := f.AddChild(root, gb.Node{Rotation: mgl32.Vec4{0, 1, 0, 0}})
	f.Nodes[0].Skin = new(f.AddSkin(gb.Skin{Joints: []int{root, tip}, InverseBindMatrices: new(f.AddMatrices(mgl32.Ident4(), mgl32.Ident4()))}))
	f.AddNode(gb.Node{Mesh: new(0), Weights: []float32{1}, Extensions: gb.NodeExtensions{Instances: &gb.Instances{Attributes: gb.Attributes{"SCALE": 0}}}})
	f.AddLight(gb.Light{Type: "spot", Range: 3, Spot: &gb.Spot{OuterRadians: 1}}, gb.Node{})
	f.AddCamera(gb.Camera{Type: "perspective", Perspective: gb.Projection{YFov: 1, ZNear: 1, ZFar: 9}}, gb.Node{})
	f.AddClip("all",
		gb.Track{Node: tip, Path: "rotation", Seconds: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 1, 0, 0, 0}},
		gb.Track{Path: "weights", Interpolation: "CUBICSPLINE", Seconds: []float32{0}, Values: []float32{0, 1, 0}},
		hold("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/scale", 1, 2), hold("/nodes/3/weights/0", 1),
		hold("/extensions/KHR_lights_punctual/lights/0/range", 2),
		gb.Track{Path: "/nodes/1/extensions/KHR_node_visibility/visible", Interpolation: "STEP", Seconds: []float32{0}, Values: []float32{0}},
	)
	return f
}

// readsOrRefuses checks that any bytes give a sound document or a proper error.
func readsOrRefuses(t *testing.T, data []byte) {
	t.Helper()
	doc, err := readBytes(data, Options{Limits: Limits{DecodedBytes: 1 << 20}})
	if err == nil {
		checkDocument(t, doc)
		return
	}
	known := slices.ContainsFunc([]error{ErrInvalid, ErrUnsupported, ErrLimit, fs.ErrNotExist}, func(kind error) bool { return errors.Is(err, kind) })
	if !known || !strings.HasPrefix(err.Error(), "m: ") || strings.Contains(err.Error(), "\n") {
		t.Fatalf("an improper error: %q", err)
	}
}

func TestAnyNumberInAFileMayBeWrong(t *testing.T) {
	for _, text := range [][]byte{everything().GLTF(), skinnedDracoFile().GLTF()} {
		for _, at := range regexp.MustCompile(`[:,\[](-?[0-9.]+)`).FindAllSubmatchIndex(text, -1) {
			for _, wrong := range []string{"-1", "0", "1", "3", "2147483647", "9223372036854775807", "-9223372036854775808", "3e38", "null"} {
				readsOrRefuses(t, slices.Concat(text[:at[2]], []byte(wrong), text[at[3]:]))
			}
		}
	}
}

func TestAnyPropertyInAFileMayBeMissing(t *testing.T) {
	for _, text := range [][]byte{everything().GLTF(), skinnedDracoFile().GLTF()} {
		for _, at := range regexp.MustCompile(`":`).FindAllIndex(text, -1) {
			readsOrRefuses(t, slices.Concat(text[:at[0]], []byte("x"), text[at[0]:]))
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(everything().GLB())
	f.Add(everything().GLTF())
	f.Add(skinnedDracoFile().GLB())
	f.Add(texturedFile(gb.Image{URI: `..\a%20b+c.png`}).GLB())
	f.Add([]byte("\ufeff" + `{"asset":{"version":"2.0"},"extras":[{"a\"":1e3}],"scene":0.0,"nodes":[]}`))
	f.Fuzz(readsOrRefuses)
}
