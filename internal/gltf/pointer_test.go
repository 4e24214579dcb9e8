package gltf

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func hold(pointer string, values ...float32) gb.Track {
	return gb.Track{Path: pointer, Seconds: []float32{0}, Values: values}
}

// played returns a document's first material at the start of its first clip.
func played(doc *asset.Document) asset.Material {
	rig, m := anim.NewRig(doc.Nodes, doc.Properties...), doc.Materials[0]
	weights := posedWeights(doc, rig)
	for _, b := range doc.Bindings {
		m.Set(b.Factor, rig.Values(b.Property, weights))
	}
	return m
}

func posedWeights(doc *asset.Document, rig *anim.Rig) []float32 {
	weights := make([]float32, rig.WeightCount())
	new(anim.Poser).Pose(rig, []anim.Track{{Clip: anim.NewClip(rig, doc.Clips[0]), Weight: 1}}, nil, make([]affine.Matrix, rig.Len()), weights)
	return weights
}

// A pointer must give what the file gives when it has that value at the same place.
func TestEveryMaterialPointerDrivesWhatItNames(t *testing.T) {
	for path, driven := range materialPointers {
		t.Run(path, func(t *testing.T) {
			values := []float32{0.25, 0.75, 0.125, 0.375}[:driven.count]
			if strings.HasSuffix(strings.ToLower(path), "ior") {
				values[0] = 1.75
			}
			f, p := quadFile()
			f.AddPNG(gb.Checker(1, 1, red, red))
			p.Material = new(f.AddMaterial(gb.Material{Name: "here"}))
			f.AddClip("", hold("/materials/0/"+path, values...))
			read := func(member string) *asset.Document {
				keys := strings.Split(path, "/")
				for i := len(keys) - 2; i >= 0; i-- {
					member = fmt.Sprintf(`%q:{%s"index":0},`, keys[i], member)
				}
				text := strings.Replace(string(f.GLTF()), `"name":"here"`, `"emissiveFactor":[1,1,1],`+member+`"name":"here"`, 1)
				doc, err := readBytes([]byte(text), Options{Strict: true})
				if err != nil {
					t.Fatal(err)
				}
				return doc
			}
			value := strings.ReplaceAll(fmt.Sprint(values), " ", ",")
			if len(values) == 1 {
				value = fmt.Sprint(values[0])
			}
			atRest, want := read(""), read(fmt.Sprintf("%q:%s,", path[strings.LastIndex(path, "/")+1:], value)).Materials[0]
			if equal(t, played(atRest), want); atRest.Materials[0] == want {
				t.Error("the value changes nothing")
			}
		})
	}
}

func TestAPointerDrivesOnlyItsShareOfAProperty(t *testing.T) {
	f, m := fiveMaps()
	m.Emissive, m.Extensions.Emission = mgl32.Vec3{1, 0.5, 0}, &gb.Emission{Strength: 4}
	m.Normal.Extensions.Transform = &gb.UVTransform{Offset: mgl32.Vec2{5, 6}, Scale: mgl32.Vec2{2, 3}}
	f.Meshes[0].Primitives[0].Targets, f.Nodes[0].Weights = []gb.Attributes{{"POSITION": 0}, {"POSITION": 0}}, []float32{0.5, 0.5}
	f.AddClip("", hold("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", 2), hold("/nodes/0/weights/1", 1),
		hold("/materials/0/normalTexture/extensions/KHR_texture_transform/rotation", math.Pi/2), hold("/materials/0/pbrMetallicRoughness/metallicFactor", 7))
	doc := clean(t, f)
	got := played(doc)
	near(t, append(got.Emissive[:], got.Metallic), 2, 1, 0, 1)
	near(t, got.Maps[asset.NormalMap].Transform[:], 0, 3, 5, -2, 0, 6)
	near(t, posedWeights(doc, anim.NewRig(doc.Nodes, doc.Properties...))[:2], 0.5, 1)
}

func TestPointersThatDriveNothingAreLeftOut(t *testing.T) {
	for _, pointer := range []string{
		"/cameras/0/perspective/yfov", "/materials/0/extras/glow", "/nodes/x/scale", "/nodes/0/weights/x", "/",
		"/materials/0/emissiveTexture/extensions/KHR_texture_transform/rotation",
	} {
		f, p := quadFile()
		p.Material = new(f.AddMaterial(gb.Material{}))
		f.AddClip("", hold(pointer, 1), hold("/nodes/0/scale", 2, 2, 2))
		doc, err := readBytes(f.GLB(), Options{Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		warned(t, doc, "animations[0].channels[0]: left out a channel for "+pointer+", which is not animated")
		equal(t, len(doc.Clips[0].Channels), 1)
	}
	for pointer, warning := range map[string]string{"/materials/9/alphaCutoff": "does not exist", "/nodes/0/rotation": "whose values are not VEC4"} {
		f, _ := quadFile()
		f.AddClip("", hold(pointer, 1))
		equal(t, len(repaired(t, f, warning).Clips[0].Channels), 0)
	}
}

func TestVariantsShareAPrimitivesUVSlots(t *testing.T) {
	f, p := quadFile()
	p.Attributes["TEXCOORD_2"] = f.AddFloats("VEC2", 2, 2, 2, 2, 2, 2, 2, 2)
	first := f.AddPNG(gb.Checker(1, 1, red, red))
	p.Material = new(f.AddMaterial(gb.Material{EmissiveMap: first}))
	f.AddVariant("Worn", p, f.AddMaterial(gb.Material{EmissiveMap: &gb.Map{TexCoord: 2}}))
	doc := clean(t, f)
	part := doc.Parts[0]
	for material, want := range map[int]float32{part.Material: 0, part.Variants[0].Material: 2} {
		equal(t, doc.Geometries[0].UVs[doc.Materials[material].Maps[asset.EmissiveMap].UVSet][0][0], want)
	}

	f.AddVariant("Worn", p, 9)
	equal(t, repaired(t, f, "left out a mapping whose material does not exist").Variants, []string{"Worn", "Worn#1"})
}
