package gltfbuild

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Showpiece returns a GLB that uses the extensions of an optimised, finished model: a skinned torus in
// Draco, Basis textures of both kinds, every material extension, the variants "Velvet" and "Glass", a
// hidden node with a light, and a clip "Shine" that lasts 2 s and drives all of them through pointers.
func Showpiece() []byte {
	var f File
	etc1s, uastc := f.addBasis(ETC1S), f.addBasis(UASTC)
	uastc.Extensions.Transform = &UVTransform{Scale: mgl32.Vec2{2, 2}}
	blue, metallic := mgl32.Vec3{0.3, 0.5, 0.9}, new(float32(0.2))
	paint := f.AddMaterial(Material{Name: "paint", PBR: PBR{BaseColorMap: uastc, Metallic: metallic, Roughness: new(float32(0.4))}, Extensions: MaterialExtensions{
		Clearcoat: &Clearcoat{Factor: 1, Roughness: 0.1, Map: etc1s}, Iridescence: &Iridescence{Factor: 0.5}, Anisotropy: &Anisotropy{Strength: 0.5},
	}})
	velvet := f.AddMaterial(Material{Name: "velvet", PBR: PBR{BaseColorMap: etc1s, Metallic: metallic}, Extensions: MaterialExtensions{
		Sheen: &Sheen{Color: &blue, Roughness: 0.5}, Specular: &Specular{Color: &blue},
	}})
	glass := f.AddMaterial(Material{Name: "glass", PBR: PBR{Metallic: metallic, Roughness: new(float32(0.1))}, Extensions: MaterialExtensions{
		IOR: &IOR{new(float32(1.4))}, Transmission: &Transmission{Factor: 1}, Dispersion: &Dispersion{0.3},
		Volume: &Volume{Thickness: 0.3, AttenuationDistance: 1, AttenuationColor: &blue},
	}})

	torus, plaque := f.DracoTorus(), f.Quad()
	torus.Material, plaque.Material = &paint, &paint
	f.AddVariant("Velvet", &torus, velvet)
	f.AddVariant("Glass", &torus, glass)
	root := f.AddNode(Node{Name: "root"})
	foot := f.AddChild(root, Node{Name: "foot"})
	f.AddNode(Node{Name: "torus", Mesh: new(f.AddMesh(torus)), Skin: new(f.AddSkin(Skin{Joints: []int{root, foot}}))})
	hidden := f.AddLight(Light{Name: "glow", Type: "point"}, Node{
		Name: "plaque", Mesh: new(f.AddMesh(plaque)), Translation: mgl32.Vec3{0, 0, -0.5}, Extensions: NodeExtensions{Visibility: &Visibility{}},
	})

	drive := func(format string, index int, values ...float32) Track {
		return Track{Path: fmt.Sprintf(format, index), Seconds: []float32{0, 2}, Values: values}
	}
	appear := drive("/nodes/%d/extensions/KHR_node_visibility/visible", hidden, 0, 1)
	appear.Seconds[1], appear.Interpolation = 0.5, "STEP"
	f.AddClip("Shine", appear,
		drive("/nodes/%d/translation", foot, 0, 0, 0, 0.5, 0, 0),
		drive("/materials/%d/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset", paint, 0, 0, 1, 0),
		drive("/materials/%d/extensions/KHR_materials_sheen/sheenColorFactor", velvet, 0, 0, 1, 1, 0, 0),
		drive("/materials/%d/extensions/KHR_materials_transmission/transmissionFactor", glass, 1, 0.5),
		drive("/extensions/KHR_lights_punctual/lights/%d/intensity", 0, 1, 10),
	)
	return f.GLB()
}

// addBasis is [File.AddMap] for a Basis image that is embedded, and has no fallback.
func (f *File) addBasis(ktx2 string) *Map {
	image := add(&f.Images, Image{BufferView: new(f.AddView([]byte(ktx2))), MimeType: "image/ktx2"})
	f.ExtensionsUsed = append(f.ExtensionsUsed, "KHR_texture_basisu")
	return &Map{Texture: add(&f.Textures, Texture{Extensions: TextureExtensions{Basis: &Source{image}}})}
}
