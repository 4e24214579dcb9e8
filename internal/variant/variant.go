// Package variant names the features that select a variant of a shader. They are the bits of
// specialization constant 0, as shaders/plateau/v1/view.glsl declares them.
package variant

// Features is a set of features.
type Features uint32

// The features. A mesh gives the first ones, a material the next, and a view the rest.
const (
	UV Features = 1 << iota
	Extras
	Skin
	Skin8
	Morph
	Flat
	Points
	Streamed
	BaseMap
	AllMaps
	Unlit
	Masked
	Blended
	Custom
	Varied // instances may be tinted, or scaled unevenly
	TwoSided
	Lights
	ImageLight
	Shadows
	Fog
	ShadowPass
	Matte // fully rough, and not a metal

	// ToneMapShift is where the number of the tone map starts.
	ToneMapShift = iota
)

// If returns f when on, and nothing otherwise.
func If(on bool, f Features) Features {
	if on {
		return f
	}
	return 0
}
