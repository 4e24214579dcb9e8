package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A stone texture repeats after this distance.
const stoneTileMetres = 5.0

// A bond is a way of laying stones. With no courses, the stone is all of a piece.
type bond struct {
	name               string
	courses, perCourse int     // in one tile
	jointMetres        float32 // half the gap between stones
	roughness          float32
	order              int // What lies behind all else is drawn last, so that less of it is shaded.
}

var bonds = map[surface]bond{
	flagstones:   {"flagstones", 6, 5, 0.016, 0.62, 3},
	masonry:      {"masonry", 13, 7, 0.012, 0.85, 2},
	dressedStone: {name: "dressed stone", roughness: 0.75, order: 1},
}

// stoneAt returns the distance in metres from a point of the tile to the edge of its stone, and a number for that stone.
func (b bond) stoneAt(u, v float32) (edge float32, stone int) {
	if b.courses == 0 {
		return 1, 0
	}
	y := fraction(v+0.0025*noise(u, v, 22, 1)) * float32(b.courses)
	course := int(y) % b.courses
	x := (fraction(u+0.0025*noise(u, v, 22, 2)+hash(course, 0, 3)) + 1) * float32(b.perCourse)
	joint := func(i int) float32 { return float32(i) + 0.3*hash(i%b.perCourse, course, 4) }
	i := int(x) + 1
	for joint(i) > x {
		i--
	}
	across := min(x-joint(i), joint(i+1)-x) * stoneTileMetres / float32(b.perCourse)
	down := min(fraction(y), 1-fraction(y)) * stoneTileMetres / float32(b.courses)
	const corner = 0.09
	return corner - hypot(max(corner-across, 0), max(corner-down, 0)), 1 + course*b.perCourse + i%b.perCourse
}

// sample returns the sRGB colour, the height in metres and the roughness at a point of the tile.
func (b bond) sample(u, v float32) (tint vec, height, roughness float32) {
	edge, stone := b.stoneAt(u, v)
	own := hash(stone, 0, 5)
	mottle, grain, damp := fractal(u+own, v+3*own, 9, 3, 6), fractal(u, v, 60, 2, 9), fractal(u, v, 3, 2, 12)
	crack := ease(0.035, 0, abs(fractal(u+own, v-own, 5, 4, 15))) * ease(0.35, 0.6, hash(stone, 0, 20))
	face := ease(b.jointMetres/2, b.jointMetres+0.035, edge+0.014*grain+0.012*mottle)

	tint = blend(vec{0.6, 0.61, 0.63}, vec{0.67, 0.63, 0.56}, 0.5+0.5*hash(stone, 0, 21))
	tint = tint.Mul((1 + 0.13*own + 0.13*mottle + 0.06*grain) * (1 - 0.45*crack) * (1 - 0.14*ease(0.1, 0.5, damp)))
	dirt := blend(vec{0.24, 0.22, 0.2}, vec{0.24, 0.33, 0.17}, ease(0, 0.3, damp))
	height = face*(0.02+0.005*own+0.011*mottle+0.0022*grain) - 0.008*crack
	return blend(dirt, tint, face), height, mix(1, b.roughness+0.15*grain-0.3*ease(0.1, 0.5, damp), face)
}

// material paints the bond's three maps.
func (b bond) material(scope vkmem.Scope, side int) (model.Material, error) {
	tints, heights, roughnesses := make([]vec, side*side), make([]float32, side*side), make([]float32, side*side)
	for i := range tints {
		tints[i], heights[i], roughnesses[i] = b.sample(float32(i%side)/float32(side), float32(i/side)/float32(side))
	}
	height := func(x, y int) float32 { return heights[(y+side)%side*side+(x+side)%side] }
	config := model.MaterialConfig{Name: b.name, Order: b.order}
	for _, m := range []struct {
		name    string
		texture *tex.Texture
		space   tex.Space
		texel   func(x, y int) vec
	}{
		{"colour", &config.BaseColorMap, tex.SRGB, func(x, y int) vec { return tints[y*side+x] }},
		{"roughness", &config.MetallicRoughnessMap, tex.Linear, func(x, y int) vec { return vec{0, roughnesses[y*side+x], 0} }},
		{"normals", &config.NormalMap, tex.Linear, func(x, y int) vec {
			normal := vec{height(x-1, y) - height(x+1, y), height(x, y+1) - height(x, y-1), 2 * stoneTileMetres / float32(side)}
			return normal.Normalize().Add(vec{1, 1, 1}).Mul(0.5)
		}},
	} {
		decoded, err := streamed(b.name+" "+m.name+".png", picture(side, func(x, y int) mgl32.Vec4 { return m.texel(x, y).Vec4(1) }))
		if err == nil {
			*m.texture, err = tex.Upload(scope, decoded, tex.Config{Space: m.space})
		}
		if err != nil {
			return model.Material{}, err
		}
	}
	return model.NewMaterial(scope, config)
}
