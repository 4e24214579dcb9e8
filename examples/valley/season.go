package main

import (
	"github.com/go-gl/mathgl/mgl64"
)

// A season is what sets one level apart from the others. Colours are sRGB, as 0xrrggbb.
type season struct {
	name string
	site mgl64.Vec3 // of its camp, in the world
	seed uint64

	grass, meadow, sand, woodland, rock uint32
	needles                             uint32
	leaves                              [2]uint32
	petals                              [3]uint32
	shallows, deeps                     uint32

	snowLineMetres float32
	lushness       float32 // scales the number of grass tufts and flowers
}

// The first is home. The others lie far enough away that they would jitter without a shift of the origin.
var seasons = [...]season{
	{
		name: "Summer Lake", seed: 23,
		grass: 0x6f9e3f, meadow: 0x9cb84e, sand: 0xd6c391, woodland: 0x47783b, rock: 0x85838a,
		needles: 0x2f7350, leaves: [2]uint32{0x66a63c, 0xa9c043}, petals: [3]uint32{0xfff8ec, 0xffcf3d, 0xb583ea},
		shallows: 0x8fe6d2, deeps: 0x14607f, snowLineMetres: 165, lushness: 1,
	},
	{
		name: "Amber Hollow", seed: 41, site: mgl64.Vec3{102400, 0, -40960},
		grass: 0x9a9a44, meadow: 0xc4a653, sand: 0xc9b087, woodland: 0x8a6435, rock: 0x8a7f7c,
		needles: 0x3b6647, leaves: [2]uint32{0xd9622b, 0xf0b232}, petals: [3]uint32{0xf7e9cf, 0xd8452e, 0xe88f2e},
		shallows: 0xa3d6bd, deeps: 0x1b4c62, snowLineMetres: 130, lushness: 0.8,
	},
	{
		name: "Frost Tarn", seed: 37, site: mgl64.Vec3{-61440, 0, 81920},
		grass: 0xdde6ee, meadow: 0xeef2f5, sand: 0x9aa0a8, woodland: 0xbccbd8, rock: 0x6f7380,
		needles: 0x4b7d73, leaves: [2]uint32{0xd3e2ea, 0xb5cdd6}, petals: [3]uint32{0xffffff, 0xc83a3a, 0x8fb7ea},
		shallows: 0xa8e2f2, deeps: 0x143f66, snowLineMetres: 30, lushness: 0.15,
	},
}
