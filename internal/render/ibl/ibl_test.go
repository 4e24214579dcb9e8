package ibl_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// sunLux is the light of each test's sun. In all but the smallest images, its one texel is brighter
// than a half float holds.
const sunLux = 500

// panoramaSun returns a black panorama with one bright texel, that texel's direction, and its lux.
func panoramaSun(width, height, x, y int) (fstest.MapFS, mgl64.Vec3, float64) {
	top, bottom := math.Pi*float64(y)/float64(height), math.Pi*float64(y+1)/float64(height)
	solidAngle := (math.Cos(top) - math.Cos(bottom)) * 2 * math.Pi / float64(width)
	exponent := int(math.Log2(sunLux / solidAngle))
	texels := make([]byte, 4*width*height)
	copy(texels[4*(y*width+x):], []byte{128, 128, 128, byte(129 + exponent)})
	file := append(fmt.Appendf(nil, "#?RADIANCE\n\n-Y %d +X %d\n", height, width), texels...)
	ring, up := math.Sincos((top + bottom) / 2)
	sin, cos := math.Sincos(((float64(x)+0.5)/float64(width) - 0.5) * 2 * math.Pi)
	return fstest.MapFS{"a.dds": {Data: file}}, mgl64.Vec3{ring * cos, up, ring * sin}, math.Ldexp(solidAngle, exponent)
}

// cubeSun is panoramaSun for a cube, whose bright texel is in the +X face.
func cubeSun(side, x, y int) (fstest.MapFS, mgl64.Vec3, float64) {
	towards := mgl64.Vec3{1, 1 - float64(2*y+1)/float64(side), 1 - float64(2*x+1)/float64(side)}
	light := float32(sunLux * float64(side*side) / 4 * math.Pow(towards.Len(), 3))
	texels := make([]float32, 6*4*side*side)
	copy(texels[4*(y*side+x):], []float32{light, light, light, 1})
	const rgba32F, cubeFlag = 2, 4
	header := [36]uint32{0: 124, 1: 0x21007, 2: uint32(side), 3: uint32(side), 6: 1, 18: 32, 19: 4, 20: 0x30315844, 26: 0x1000, 31: rgba32F, 32: 3, 33: cubeFlag, 34: 1}
	folder := fstest.MapFS{"a.dds": {Data: slices.Concat([]byte("DDS "), gltfbuild.Bytes(header[:]...), gltfbuild.Bytes(texels...))}}
	return folder, towards.Normalize(), sunLux
}

func TestEnvironmentsKeepTheLightOfASun(t *testing.T) {
	const side = 128
	r := rt.Open(t, render3d.Config{Width: side, Height: side})
	check := func(name string, cubeSide int) func(fstest.MapFS, mgl64.Vec3, float64) {
		return func(folder fstest.MapFS, towards mgl64.Vec3, lux float64) {
			t.Run(name, func(t *testing.T) {
				scope := r.NewScope(name)
				defer scope.Release()
				sky := rt.Must(tex.NewEnvironment(scope, rt.Must(tex.Decode(t.Context(), folder, "a.dds")), tex.EnvironmentConfig{Side: cubeSide}))
				ball := rt.Place(scope, rt.Shape(scope, model.Sphere(1, 48), model.MaterialConfig{}), 0, 0, 0)
				sun := mgl32.Vec3{float32(towards[0]), float32(towards[1]), float32(towards[2])}
				frame := rt.Flat()
				frame.Camera = render3d.Camera{Position: sun.Mul(5), Direction: sun.Mul(-1), Up: sun.Cross(mgl32.Vec3{1, 2, 3}), OrthoHeight: 2}
				// seen is the picture's mean for one lux. Each pixel is read at the highest exposure that does not clip it.
				seen := func() (sum float64) {
					light := make([]float64, side*side)
					for _, intensity := range []float64{1e-5, 1e-3, 0.1, 10} {
						frame.Sky.Environments[0] = render3d.SkyImage{Environment: sky, Intensity: float32(intensity / lux)}
						p := rt.Capture(t, r, &frame)
						for i := range light {
							if level := p.Pix[4*i]; level < 255 {
								light[i] = rt.Decode(level) / intensity
							}
						}
					}
					for _, v := range light {
						sum += v
					}
					return sum / (side * side)
				}
				// By Lambert's law a ball's mean is 2/3 of lux/π, and it fills π/4 of the picture.
				const matte = 1.0 / 6
				if got := seen() / matte; math.Abs(got-1) > 0.04 {
					t.Errorf("a matte ball shows %.3f times the sun's light", got)
				}
				for _, roughness := range []float64{0.5, 0.25} {
					rt.Check(t, ball.SetMaterial(rt.Must(model.NewMaterial(scope, model.MaterialConfig{Metallic: 1, Roughness: float32(roughness)}))))
					// A mirror ball spreads the light evenly over 4π, which gives a mean of 1/16. A rough one's
					// lobe leans towards the normal, and what bounces between its microfacets is matte.
					bounced, lean := 0.55*roughness, 2-roughness*roughness
					want := (1-bounced)/(4*lean*lean) + bounced*matte
					if got := seen() / want; math.Abs(got-1) > 0.06 {
						t.Errorf("a metal ball of roughness %v shows %.3f times the sun's light", roughness, got)
					}
				}
				ball.Release()
				fov := 30 * math.Pow(min(64/float64(cubeSide), 1), 2) // several pixels span each texel
				frame.Sky.Drawn, frame.Camera = true, render3d.Camera{Direction: sun, Up: frame.Camera.Up, FovDegrees: float32(fov)}
				if got := seen() * math.Pow(2*math.Tan(mgl64.DegToRad(fov/2)), 2); math.Abs(got-1) > 0.06 {
					t.Errorf("the drawn sky shows %.3f times the sun's light", got)
				}
			})
		}
	}
	check("at the zenith", 128)(panoramaSun(512, 256, 100, 0))
	check("near the nadir", 128)(panoramaSun(500, 250, 33, 247))
	check("on the seam of an odd size", 128)(panoramaSun(333, 167, 332, 80))
	check("at a corner of the cube", 128)(panoramaSun(600, 300, 375, 91))
	check("in a large image", 32)(panoramaSun(1500, 750, 0, 2))
	check("in a tall image", 32)(panoramaSun(100, 700, 31, 500))
	check("in a tiny image", 64)(panoramaSun(40, 20, 7, 6))
	check("in a cube's corner", 128)(cubeSun(128, 0, 0))
	check("on the edge of a large odd cube", 32)(cubeSun(151, 150, 70))
	check("in a small cube", 64)(cubeSun(24, 5, 9))
}
