package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A pattern gives an sRGB colour and an alpha for each point of a square from -1 to 1, with Y up.
type pattern func(x, y float32) mgl32.Vec4

func (p pattern) picture(side int) *image.NRGBA {
	return picture(side, func(x, y int) mgl32.Vec4 {
		return p((2*float32(x)+1)/float32(side)-1, 1-(2*float32(y)+1)/float32(side))
	})
}

func white(alpha float32) mgl32.Vec4 { return mgl32.Vec4{1, 1, 1, alpha} }

// inside is 1 where a distance is negative, with a smooth edge.
func inside(distance float32) float32 { return ease(0.02, -0.02, distance) }

// sprites are the small textures of particles, decals and the HUD.
type sprites struct {
	dot, disc, streak, splat, runes, orb, bezel tex.Texture
	armour                                      [armourCount]tex.Texture
}

func newSprites(scope vkmem.Scope) (s sprites, err error) {
	for _, each := range []struct {
		name    string
		texture *tex.Texture
		pattern pattern
	}{
		{"dot", &s.dot, func(x, y float32) mgl32.Vec4 { a := ease(1, 0, hypot(x, y)); return white(a * a) }},
		{"disc", &s.disc, func(x, y float32) mgl32.Vec4 { return white(inside(hypot(x, y) - 0.95)) }},
		{"streak", &s.streak, func(_, y float32) mgl32.Vec4 {
			return white((0.35*ease(-1, 0.8, y) + 0.65*ease(0.55, 0.85, y)) * ease(1, 0.88, y))
		}},
		{"splat", &s.splat, splat}, {"runes", &s.runes, runes}, {"orb", &s.orb, orb}, {"bezel", &s.bezel, bezel},
		{"helm", &s.armour[helm], helmIcon}, {"cuirass", &s.armour[cuirass], cuirassIcon}, {"shield", &s.armour[shield], shieldIcon},
	} {
		const side = 128
		pixels := tex.Pixels{Width: side, Height: side, Data: each.pattern.picture(side).Pix}
		if *each.texture, err = tex.New(scope, pixels, tex.Config{Name: each.name, Wrap: tex.Clamp}); err != nil {
			break
		}
	}
	return s, err
}

func splat(x, y float32) mgl32.Vec4 {
	r := hypot(x, y)
	pool, drops := r-0.42-0.3*fractal(x/2, y/2, 5, 3, 1), 0.25+0.55*r-noise(x/2, y/2, 19, 7)
	return white(max(inside(pool), inside(drops/3)) * ease(1, 0.85, r) * 0.92)
}

func runes(x, y float32) mgl32.Vec4 {
	r, around := hypot(x, y), 3.8197*headingOf(vec{x, 0, y}) // There are 24 letters.
	rings := inside(min(abs(r-0.95), abs(r-0.72)) - 0.012)
	slant := hash(floorOf(around), 0, 1)
	stroke := min(abs(fraction(around)-0.5-slant*(r-0.835)*4)/5, max(abs(r-0.835-slant/25), (abs(fraction(around)-0.5)-0.25)/5))
	return white(max(rings, inside(max(stroke-0.01, abs(r-0.835)-0.07))))
}

func orb(x, y float32) mgl32.Vec4 {
	r := hypot(x, y)
	liquid := vec{0.85, 0.1, 0.09}.Mul(mix(0.35, 1, ease(1.25, 0.1, hypot(x+0.15, y-0.15))) + 0.12*fractal(x/2, y/2, 4, 3, 2))
	return blend(liquid, vec{1, 0.85, 0.8}, 0.7*ease(0.3, 0, hypot(x+0.3, 1.5*(y-0.5)))).Vec4(inside(r - 0.92))
}

func bezel(x, y float32) mgl32.Vec4 {
	r := hypot(x, y)
	return vec{0.8, 0.64, 0.36}.Mul(0.72 + 0.2*y - 7*abs(r-0.94) + 0.12).Vec4(inside(abs(r-0.94) - 0.035))
}

func helmIcon(x, y float32) mgl32.Vec4 {
	dome := max(hypot(x, max(y-0.1, 0))-0.6, -0.7-y+0.3*abs(x))
	visor := min(max(abs(x)-0.42, abs(y-0.05)-0.08), max(abs(x)-0.09, y))
	return white(inside(max(dome, -visor)))
}

func cuirassIcon(x, y float32) mgl32.Vec4 {
	chest, shoulders := max(abs(x)-0.36-0.2*abs(y+0.35), abs(y)-0.65), max(hypot(abs(x)-0.55, y-0.35)-0.28, 0.25-y)
	return white(inside(max(min(chest, shoulders), 0.26-hypot(x, y-0.7), 0.035-abs(y+0.35))))
}

func shieldIcon(x, y float32) mgl32.Vec4 {
	face := max(hypot(abs(x)+0.5, min(y-0.2, 0))-1.08, y-0.65)
	return white(inside(max(face, -max(min(abs(x), abs(y-0.15))-0.06, face+0.14))))
}

// weave is the cloth of a floor's carpets and banners: a field with golden borders and lozenges.
func weave(field vec) pattern {
	return func(x, y float32) mgl32.Vec4 {
		lozenge := abs(x)*1.5 + abs(y)
		gold := inside(min(abs(abs(x)-0.86)-0.04, abs(abs(x)-0.74)-0.008, abs(lozenge-0.72)-0.035, lozenge-0.2))
		worn := 1 + 0.2*fractal(x/2, y/2, 4, 4, 3) - 0.25*inside(lozenge-0.72)
		return blend(field, vec{0.74, 0.56, 0.25}, gold*0.85).Mul(worn).Vec4(1)
	}
}
