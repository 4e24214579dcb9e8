// Code generated from internal/shader/table.go; DO NOT EDIT.

package shader

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// The features.
const (
	UV               Features = 0x1
	Extras           Features = 0x2 // The mesh has a second UV set, tangents or colours.
	Skin             Features = 0x4
	Skin8            Features = 0x8
	Morph            Features = 0x10
	Flat             Features = 0x20 // The mesh has no normals.
	Points           Features = 0x40
	Streamed         Features = 0x80 // The instances are a layer's or a terrain's.
	BaseMap          Features = 0x100
	AllMaps          Features = 0x200
	Unlit            Features = 0x400
	Masked           Features = 0x800
	Blended          Features = 0x1000
	Custom           Features = 0x2000 // The shader is a game's, or the terrain's.
	Varied           Features = 0x4000 // Instances may be tinted, or scaled unevenly.
	TwoSided         Features = 0x8000
	Lights           Features = 0x10000
	ImageLight       Features = 0x20000
	Shadows          Features = 0x40000
	Fog              Features = 0x80000
	ShadowPass       Features = 0x100000
	Matte            Features = 0x200000  // The material is fully rough, and not a metal.
	ToneMap          Features = 0x1c00000 // 0 leaves the tone map to a later pass.
	ToneMapShift              = 22
	Exact            Features = 0x2000000  // No fog or tone map changes the material's colour.
	HDRMap           Features = 0x4000000  // The material is unlit and does not blend, and its base colour map is an HDR target.
	MotionPass       Features = 0x8000000  // The vertex stage runs twice, first as in the previous frame.
	WritesNormals    Features = 0x10000000 // The motion pass also writes normals.
	LampShadows      Features = 0x20000000
	AmbientOcclusion Features = 0x40000000
	Decals           Features = 0x80000000
	ProbeVolumes     Features = 0x100000000
	ReflectionProbes Features = 0x200000000
	ProbeCapture     Features = 0x400000000 // The view is a probe's, and is being baked.
	InstanceData     Features = 0x800000000 // The fragment stage is given inInstanceData.
	Clearcoat        Features = 0x1000000000
	Sheen            Features = 0x2000000000
	Specular         Features = 0x4000000000 // The material has its own specular strength or colour, or index of refraction.
	Transmission     Features = 0x8000000000
	Iridescence      Features = 0x10000000000
	Anisotropy       Features = 0x20000000000
	ExtensionMaps    Features = 0x40000000000
	Appearance       Features = 0x80000000000  // The instances have a flash, an opacity or an outline, which writeColor applies.
	DepthPass        Features = 0x100000000000 // Only depth is drawn, from the camera. It may be unset without HAS_APPEARANCE.
	OutlinePass      Features = 0x200000000000 // The instances are drawn into the mask that outlines are made from.
)

// The bits of Material.Flags.
const (
	FlagSpecularGlossiness = 0x1
	FlagNormalMap          = 0x2
	FlagNormalsXY          = 0x4 // The normal map has two channels.
	FlagNormalsSigned      = 0x8
	FlagAdditive           = 0x10
	FlagSmoothAlpha        = 0x20 // The base colour map has alpha, and is magnified smoothly.
	FlagPlainMips          = 0x40 // Its mips are read as they are.
	FlagCutoutMips         = 0x80 // texture3 holds premultiplied mips of it. A game's fragment shader never sees this.
	FlagCoatNormalMap      = 0x100
	FlagCoatNormalsXY      = 0x200
	FlagCoatNormalsSigned  = 0x400
)

// The bindings of ViewSet.
const (
	BindView           = 0
	BindTable          = 1
	BindLightData      = 2
	BindEnvironment0   = 3
	BindEnvironment1   = 4
	BindShadowMap      = 5
	BindOpaqueColor    = 6
	BindOpaqueDepth    = 7
	BindPreviousView   = 8
	BindPreviousTable  = 9
	BindPreviousPlaces = 10
	BindLampShadows    = 11
	BindVolumeData     = 12
	BindReflectionData = 13
	ViewBindings       = 14
)

// The bindings of PassSet.
const (
	PassBindView        = 0
	PassBindPass        = 1
	PassBindTexture0    = 2
	PassBindTexture1    = 3
	PassBindTexture2    = 4
	PassBindTexture3    = 5
	PassBindColorImage  = 6
	PassBindDepthImage  = 7
	PassBindNormalImage = 8
	PassBindMotionImage = 9
	PassBindings        = 10
)

// ViewBytes is the size of a View.
const ViewBytes = 992

// View has the layout of ViewBlock.
type View struct {
	ToClip           mgl32.Mat4 // from a position relative to the camera; in a shadow pass, the light's
	Eye              mgl32.Vec3 // the camera's place in the world
	Seconds          float32
	Right            mgl32.Vec3
	HalfWidth        float32 // of the view, one metre away or, when orthographic, everywhere
	Up               mgl32.Vec3
	HalfHeight       float32
	Forward          mgl32.Vec3
	Perspective      float32    // 1, or 0 when orthographic
	Viewport         mgl32.Vec4 // x, y, width and height, in pixels
	DepthToDistance  mgl32.Vec4 // distance = (x * depth + y) / (z * depth + w)
	Background       mgl32.Vec4
	ToSun            mgl32.Vec3
	SunDiscCosine    float32
	SunLight         mgl32.Vec3
	Exposure         float32
	Zenith           mgl32.Vec4
	Horizon          mgl32.Vec4
	Ground           mgl32.Vec4
	Ambient          [3]mgl32.Vec4 // the sky gradient's diffuse light, as a polynomial in the normal's y
	Environment      [2]mgl32.Vec4 // intensity, the cosine and sine of its turn, and its roughest mip
	FogLight         mgl32.Vec3
	FogDensity       float32 // at the camera's height, per metre
	Wind             mgl32.Vec3
	FogFalloff       float32
	Slicing          mgl32.Vec2 // depth slice = log2(distance) * x + y
	WrappedSeconds   float32    // seconds, wrapped at 200π
	GlowToNits       float32    // probe capture: the inverse of the frame's exposure; version 1 calls it spare
	LightLayout      [4]uint32  // directional lights, other lights, mask words a slice, first mask word
	CascadeEnds      mgl32.Vec4 // in metres
	CascadeTexels    mgl32.Vec4 // in metres
	ToShadow         [4]mgl32.Mat4
	PixelToRay       [3]mgl32.Vec4 // from (x, y, 1) in pixels to a direction away from the camera
	CameraStep       mgl32.Vec3    // motion pass: how far the camera has moved since the previous frame; probe capture: where the probe is
	FirstRow         uint32        // the instance that previousPlaces starts at
	DepthSlack       mgl32.Vec2    // motion and outline passes: how far a visible surface may be from opaqueDepth, in pixels of its slope and in depth
	ClipToMotion     mgl32.Vec2    // motion pass: 0.5, or 0 without a previous frame
	LampLayout       [4]uint32     // where lightData describes the lamps' shadows
	VolumeLayout     [4]uint32     // where it describes the probe volumes
	ReflectionLayout [4]uint32     // where it describes the reflection probes
	DecalLayout      [4]uint32     // where it describes the decals
	OcclusionLayout  mgl32.Vec4    // how the ambient occlusion is read
	FadePattern      mgl32.Vec4    // the offset of the pattern that fades actors, its phase in time or 0, and the samples in a pixel
	Reserved         [8]mgl32.Vec4
}

// MaterialBytes is the size of a Material.
const MaterialBytes = 960

// Material has the layout of MaterialBlock.
type Material struct {
	BaseColor            mgl32.Vec4
	Emissive             mgl32.Vec3
	AlphaCutoff          float32
	Metallic             float32
	Roughness            float32
	NormalScale          float32
	OcclusionStrength    float32
	Specular             mgl32.Vec3
	Flags                uint32
	UVRows               [10]mgl32.Vec4 // two for each map: a row of its transform, and in w its UV set
	Params               [8]mgl32.Vec4  // the game's own
	Clearcoat            float32
	ClearcoatRoughness   float32
	ClearcoatNormalScale float32
	Ior                  float32
	SheenColor           mgl32.Vec3
	SheenRoughness       float32
	SpecularColor        mgl32.Vec3
	SpecularStrength     float32
	Absorption           mgl32.Vec3 // per metre
	Thickness            float32
	Transmission         float32
	Dispersion           float32
	Iridescence          float32
	IridescenceIOR       float32
	IridescenceThickness mgl32.Vec2 // the least and the greatest, in nanometres
	AnisotropyTurn       mgl32.Vec2 // a cosine and a sine
	Anisotropy           float32
	BorrowedSlots        uint32 // a bit for each core map whose slot holds another
	ListedMaps           uint32 // how many maps are in mapRows
	Spare                float32
	Reserved             [3]mgl32.Vec4
	MapRows              [28]mgl32.Vec4 // as uvRows, but the second w is 16 times the map's number plus its slot; only with HAS_EXTENSION_MAPS
}

// DrawBytes is the size of a Draw.
const DrawBytes = 112

// Draw has the layout of DrawBlock.
type Draw struct {
	Placement    affine.Matrix // streamed: the part's place in its model
	Cell         mgl32.Vec3    // streamed: the cell's corner, relative to the camera
	Sway         float32       // streamed: how far the wind bends it
	Fade         mgl32.Vec2    // streamed: it shrinks away between these distances
	RestPose     uint32        // streamed: the model's pose in the table
	Palette      uint32        // the skin's matrices, within the pose
	Weights      uint32        // the morph weights, within the pose, in floats
	Targets      uint32
	Vertices     uint32
	MorphStride  uint32
	InstanceData [4]uint32 // streamed: what all its instances have
}

// PassBytes is the size of a Pass.
const PassBytes = 256

// Pass has the layout of PassBlock.
type Pass struct {
	Params   [8]mgl32.Vec4 // the game's own
	Size     mgl32.Vec2    // of the picture that the pass reads and writes, in pixels
	Straight float32       // 1 where the target takes straight alpha
	Spare    float32
	Reserved [7]mgl32.Vec4
}
