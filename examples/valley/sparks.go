package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const (
	flameCount, emberCount, puffCount = 26, 12, 22
	fireflyCount, starCount           = 40, 900

	starMetres = 6000 // beyond the farthest ground
)

// sparks are the campfire's light and all the billboards. Each particle is a function of the time,
// so there is nothing to simulate or to keep.
type sparks struct {
	dot, puff   tex.Texture
	glow, smoke []render3d.Billboard
	batches     [2]render3d.BillboardBatch
	lights      [1]render3d.Light
}

func newSparks(scope vkmem.Scope) (s sparks, err error) {
	s.glow = make([]render3d.Billboard, 0, 1+flameCount+emberCount+fireflyCount+starCount)
	s.smoke = make([]render3d.Billboard, 0, puffCount)
	if s.dot, err = newSprite(scope, "glow", 0); err == nil {
		s.puff, err = newSprite(scope, "smoke", 0.45)
	}
	return s, err
}

// newSprite makes a soft white disc, with an edge as ragged as asked.
func newSprite(scope vkmem.Scope, name string, ragged float32) (tex.Texture, error) {
	const side = 64
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := (float64(i%side)+0.5)/side*2-1, (float64(i/side)+0.5)/side*2-1
		alpha := ease(1, 0.1, float32(math.Hypot(x, y))*(1+ragged*abs(fractal(3*x, 3*y, 2, 1))))
		picture.SetNRGBA(i%side, i/side, color.NRGBA{255, 255, 255, uint8(255 * alpha)})
	}
	decoded, err := tex.FromImage(picture)
	if err != nil {
		return tex.Texture{}, err
	}
	return tex.Upload(scope, decoded, tex.Config{Name: name, Wrap: tex.Clamp})
}

// particle returns how far one of count is through its life, and random numbers that are new for each life.
func particle(i, count int, seconds, lifeSeconds float64) (age float32, d random) {
	lives := seconds/lifeSeconds + float64(i)/float64(count)
	return fraction(lives), random(hash(int64(i), int64(lives), uint64(count)))
}

func spark(at vec, width, height float32, light vec, alpha float32) render3d.Billboard {
	return render3d.Billboard{Position: at, Size: mgl32.Vec2{width, height}, Color: light.Vec4(alpha)}
}

// draw gives a frame its billboards and lights. The frame's camera, wind and exposure must be set.
func (s *sparks) draw(f *render3d.Frame, fire vec, hour, night float32) {
	s.glow, s.smoke = s.glow[:0], s.smoke[:0]
	s.burn(f, fire, night)
	if dark := ease(0.85, 1, night); dark > 0 {
		s.twinkle(f, fire, hour, dark)
	}
	s.batches = [2]render3d.BillboardBatch{
		{Billboards: s.smoke, Texture: s.puff, Lit: true, Softness: 0.6},
		{Billboards: s.glow, Texture: s.dot, Additive: true, Softness: 0.15},
	}
	f.Billboards, f.Lights = s.batches[:], s.lights[:]
}

func (s *sparks) burn(f *render3d.Frame, fire vec, night float32) {
	flicker := 1 + 0.18*noise(7*f.Seconds, 0, 3)
	s.lights[0] = render3d.Light{
		Position: fire.Add(up.Mul(0.95)), Color: vec{1, 0.42, 0.13}, Range: 16,
		// It is brighter by day than a real fire, which the eye would not see at all.
		Intensity: mix(2, 22, night) * flicker * float32(math.Exp2(float64(-f.ExposureStops))),
	}
	s.glow = append(s.glow, spark(fire.Add(up.Mul(0.6)), 2.6, 2.6, vec{1, 0.3, 0.06}, mix(0.03, 0.2, night)*flicker))
	for i := range flameCount {
		age, d := particle(i, flameCount, f.Seconds, 0.85)
		at := fire.Add(ahead(d.angle()).Mul(d.between(0, 0.3) * (1 - 0.8*age))).Add(up.Mul(0.25 + age*d.between(0.6, 1.1)))
		width := mix(0.5, 0.1, age)
		s.glow = append(s.glow, spark(at, width, 1.8*width, blend(vec{1, 0.55, 0.04}, vec{1, 0.16, 0.01}, age), ease(0, 0.15, age)*ease(1, 0.6, age)*0.7))
	}
	for i := range emberCount {
		age, d := particle(i, emberCount, f.Seconds, 2.2)
		drift := ahead(d.angle() + 3*age).Mul(0.45 * age).Add(f.Wind.Mul(0.25 * age * age))
		s.glow = append(s.glow, spark(fire.Add(drift).Add(up.Mul(0.5+age*d.between(1.2, 2.6))), 0.06, 0.06, vec{5, 1.5, 0.2}, 1-age))
	}
	for i := range puffCount {
		age, d := particle(i, puffCount, f.Seconds, 7)
		drift := ahead(d.angle()).Mul(0.5 * age).Add(f.Wind.Mul(1.1 * age * age))
		width := mix(0.45, 2.3, age)
		puff := spark(fire.Add(drift).Add(up.Mul(1+5.5*age)), width, width, vec{0.66, 0.62, 0.6}, 0.3*ease(0, 0.12, age)*(1-age)*(1-age))
		puff.TurnDegrees = d.between(0, 360) + 70*age
		s.smoke = append(s.smoke, puff)
	}
}

// twinkle adds fireflies around the camp, and stars that turn with the painted galaxy.
func (s *sparks) twinkle(f *render3d.Frame, fire vec, hour, dark float32) {
	for i := range fireflyCount {
		age, d := particle(i, fireflyCount, f.Seconds, 4)
		at := fire.Add(ahead(d.angle()).Mul(d.between(3, 15))).Add(ahead(d.angle() + 2*age).Mul(0.6)).Add(up.Mul(d.between(0.3, 1.4) + 0.4*age))
		s.glow = append(s.glow, spark(at, 0.1, 0.1, vec{2, 2.6, 0.5}, dark*sin(math.Pi*age)))
	}
	var d random
	for range starCount {
		height, width := d.between(0.06, 1), starMetres*d.between(0.0035, 0.0065)
		towards := ahead(d.angle() - mgl32.DegToRad(15*hour)).Mul(float32(math.Sqrt(float64(1 - height*height)))).Add(up.Mul(height))
		light := blend(vec{2.2, 2.7, 4}, vec{3.6, 3, 2.2}, d.between(0, 1))
		s.glow = append(s.glow, spark(f.Camera.Position.Add(towards.Mul(starMetres)), width, width, light, dark*d.between(0.2, 1)))
	}
}
