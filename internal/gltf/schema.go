package gltf

import (
	"encoding/json"

	"github.com/plateau/plateau/internal/meshopt"
)

// These types are the parts of glTF's JSON that are read. encoding/json matches their fields to
// properties whatever the case. A property that is an integer or a list of numbers is also named in prescan.go.

type root struct {
	Asset              *struct{ Version, MinVersion json.RawMessage }
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Scene              *int
	Scenes             []struct {
		Name  string
		Nodes []int
	}
	Nodes       []nodeJSON
	Meshes      []meshJSON
	Accessors   []accessorJSON
	BufferViews []viewJSON
	Buffers     []struct {
		URI        string
		ByteLength int
	}
	Materials  []materialJSON
	Textures   []textureJSON
	Images     []imageJSON
	Samplers   []struct{ MagFilter, MinFilter, WrapS, WrapT int }
	Skins      []skinJSON
	Animations []animationJSON
	Cameras    []cameraJSON
	Extensions struct {
		Punctual struct{ Lights []lightJSON }               `json:"KHR_lights_punctual"`
		Variants struct{ Variants []struct{ Name string } } `json:"KHR_materials_variants"`
	}
}

type nodeJSON struct {
	Extras                                        verbatim
	Name                                          string
	Children                                      []int
	Mesh, Skin, Camera                            *int
	Matrix, Translation, Rotation, Scale, Weights []float32
	Extensions                                    struct {
		Punctual   struct{ Light *int }            `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes attributes } `json:"EXT_mesh_gpu_instancing"`
		Visibility *struct{ Visible *bool }        `json:"KHR_node_visibility"`
	}
}

// attributes maps names to accessors.
type attributes map[string]int

type meshJSON struct {
	Extras     verbatim
	Name       string
	Primitives []primitiveJSON
	Weights    []float32
}

type primitiveJSON struct {
	Extras                  verbatim
	Attributes              attributes
	Indices, Material, Mode *int
	Targets                 []attributes
	Extensions              struct {
		Draco    *dracoJSON                       `json:"KHR_draco_mesh_compression"`
		Variants struct{ Mappings []mappingJSON } `json:"KHR_materials_variants"`
	}
}

type accessorJSON struct {
	BufferView                       reference
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             keyword
	Sparse                           *struct {
		Count           int
		Indices, Values struct {
			BufferView                *int
			ByteOffset, ComponentType int
		}
	}
}

type rangeJSON struct {
	Buffer                             reference
	ByteOffset, ByteLength, ByteStride int
}

type viewJSON struct {
	rangeJSON
	Extensions struct {
		EXT *meshoptJSON `json:"EXT_meshopt_compression"`
		KHR *meshoptJSON `json:"KHR_meshopt_compression"`
	}
}

type meshoptJSON struct {
	rangeJSON
	Count  int
	Mode   meshopt.Mode
	Filter meshopt.Filter
}

type materialJSON struct {
	Extras               verbatim
	Name                 string
	PBRMetallicRoughness struct {
		BaseColorFactor                            []float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *mapJSON
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *mapJSON
	EmissiveFactor                                   []float32
	AlphaMode                                        string
	AlphaCutoff                                      *float32
	DoubleSided                                      bool
	Extensions                                       struct {
		layersJSON
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossy   *struct {
			DiffuseFactor, SpecularFactor             []float32
			GlossinessFactor                          *float32
			DiffuseTexture, SpecularGlossinessTexture *mapJSON
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type mapJSON struct {
	Index           *int
	TexCoord        int
	Scale, Strength *float32
	Extensions      struct {
		Transform *struct {
			Offset, Scale []float32
			Rotation      float64
			TexCoord      *int
		} `json:"KHR_texture_transform"`
	}
}

type textureJSON struct {
	Sampler, Source *int
	Extensions      struct {
		DDS   struct{ Source *int } `json:"MSFT_texture_dds"`
		WebP  struct{ Source *int } `json:"EXT_texture_webp"`
		Basis struct{ Source *int } `json:"KHR_texture_basisu"`
	}
}

type imageJSON struct {
	Name, URI, MimeType string
	BufferView          *int
}

type skinJSON struct {
	Joints              []int
	InverseBindMatrices *int
}

type animationJSON struct {
	Name     string
	Channels []channelJSON
	Samplers []struct {
		Input, Output reference
		Interpolation keyword
	}
}

type channelJSON struct {
	Sampler reference
	Target  struct {
		Node       reference
		Path       keyword
		Extensions struct {
			Pointer *struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

type cameraJSON struct {
	Name, Type                string
	Perspective, Orthographic struct{ YFov, YMag, ZNear, ZFar float64 }
}

type lightJSON struct {
	Name, Type string
	Color      []float32
	Intensity  *float32
	Range      float64
	Spot       struct{ InnerConeAngle, OuterConeAngle *float32 }
}

func valueOr[T int | float32](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

// fill copies a list of numbers over its default, which an absent or empty list leaves alone.
func fill(at place, field string, dst, src []float32) error {
	if len(src) != 0 && len(src) != len(dst) {
		return at.dot(field).invalid("has %d numbers, and needs %d", len(src), len(dst))
	}
	copy(dst, src)
	return nil
}
