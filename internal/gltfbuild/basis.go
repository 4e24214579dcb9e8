package gltfbuild

import _ "embed" // for the Basis images

// These are small KTX2 files in sRGB with all their mips, which internal/basis/testdata/make.cjs
// writes. Give one the media type "image/ktx2", and name it in [TextureExtensions].
var (
	// ETC1S is 32x32 and opaque.
	//go:embed etc1s.ktx2
	ETC1S string
	// UASTC is 32x32, with alpha and Zstandard.
	//go:embed uastc.ktx2
	UASTC string
)
