package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
)

var (
	unlitRed = gltfbuild.Unlit(1, 0, 0, 1)
	// greyPanorama is 0.25 cd/m² from every direction.
	greyPanorama = []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + strings.Repeat("\x80\x80\x80\x7f", 8))

	redPixel, bluePixel, blackPixel = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}, color.RGBA{A: 255}
)

// card is a square from -1 to 1 that faces +Z.
func card(material gltfbuild.Material) *gltfbuild.File {
	f := new(gltfbuild.File)
	quad := f.Quad()
	quad.Material = new(f.AddMaterial(material))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(quad))})
	return f
}

// headOn sees from -2 to 2, so that a card covers the middle 16×16 pixels.
const headOn = "-eye 0,0,2 -target 0,0,0 -fov 90 "

type shot struct {
	*image.RGBA
	t *testing.T
}

// shoot draws a model 32 pixels square, on blue. Only an opaque PNG decodes as RGBA.
func shoot(t *testing.T, f *gltfbuild.File, flags string) shot {
	t.Helper()
	write(t, "model.glb", f.GLB())
	wantExit(t, 0, strings.Fields("render -size 32x32 -samples 1 -background 0000ff model.glb "+flags)...)
	return shot{readPNG(t, "model.png").(*image.RGBA), t}
}

func readPNG(t *testing.T, name string) image.Image {
	t.Helper()
	file, err := os.Open(name)
	rt.Check(t, err)
	defer file.Close()
	return rt.Must(png.Decode(file))
}

func (s shot) want(x, y int, want color.RGBA) {
	s.t.Helper()
	if got := s.RGBAAt(x, y); rt.Distance(got, want) > 3 {
		s.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

// drawn is the rectangle around all that is not the background.
func (s shot) drawn() (area image.Rectangle) {
	for y := range s.Rect.Dy() {
		for x := range s.Rect.Dx() {
			if s.RGBAAt(x, y) != bluePixel {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func grey(linear float32) color.RGBA { return rt.Encode(mgl32.Vec3{linear, linear, linear}) }

func TestFlagsPlaceTheCameraAndPoseTheModel(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(unlitRed)
	f.AddClip("Rise", gltfbuild.Track{Path: "translation", Seconds: []float32{0, 2}, Values: []float32{0, 0, 0, 0, 1, 0}})
	f.AddClip("Flee", gltfbuild.Track{Path: "translation", Seconds: []float32{0}, Values: []float32{0, 0, -1e6}})
	camera := f.AddCamera(gltfbuild.Camera{Type: "orthographic", Orthographic: gltfbuild.Projection{XMag: 4, YMag: 4, ZFar: 9}}, gltfbuild.Node{Translation: mgl32.Vec3{1, 0, 1}})
	f.Scenes = []gltfbuild.Scene{{Nodes: []int{0, camera}}, {Nodes: []int{f.AddNode(gltfbuild.Node{Mesh: new(0), Translation: mgl32.Vec3{1, 0, 0}})}}, {}}
	for flags, want := range map[string]image.Rectangle{
		headOn:                        image.Rect(8, 8, 24, 24),
		headOn + "-size 64X32":        image.Rect(24, 8, 40, 24),
		headOn + "-time 1":            image.Rect(8, 8, 24, 24),
		headOn + "-clip Rise -time 1": image.Rect(8, 4, 24, 20),
		headOn + "-clip 0 -time 99":   image.Rect(8, 0, 24, 16),
		headOn + "-scene 1":           image.Rect(16, 8, 32, 24),
		"-scene 2":                    {},
		"-camera 0":                   image.Rect(8, 12, 16, 20),
		"-eye 0,0,0.001 -fov 90":      image.Rect(0, 0, 32, 32),

		"-eye 0,0,-999998 -fov 90 -clip Flee": image.Rect(8, 8, 24, 24),
		"-eye 1,1,2 -target 1,1,0 -fov 90":    image.Rect(0, 16, 16, 32),
	} {
		if got := shoot(t, f, flags+" -shade basecolor").drawn(); got != want {
			t.Errorf("%s draws %v, want %v", flags, got, want)
		}
	}
	// The card's edges run through the middles of pixels.
	shoot(t, f, "-eye 0.0625,0,2 -target 0.0625,0,0 -fov 90 -samples 4 -anisotropy 4 -tonemap none").want(7, 16, rt.Encode(mgl32.Vec3{0.5, 0, 0.5}))

	for flags, cause := range map[string]string{
		"-clip Run": `"Rise"`, "-clip 2": `no clip "2"`, "-camera 1": "-camera", "-eye 0,0,0 -target 0,0,0": "same point",
		"-size 999999x1": "999999", "-device nosuch": "nosuch", "-o missing/out.png": "missing",
	} {
		if _, stderr := wantExit(t, 2, strings.Fields("render model.glb -size 4x4 -samples 1 "+flags)...); !strings.Contains(stderr, cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s says %q", flags, stderr)
		}
	}
}

func TestFlagsLightTheModel(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "grey.hdr", greyPanorama)
	f := card(gltfbuild.Matte(1, 1, 1))
	f.AddLight(gltfbuild.Light{Type: "directional", Intensity: new(float32(math.Pi / 10))}, gltfbuild.Node{})
	const matte = 0.97 // of what Lambert's surface reflects
	for flags, want := range map[string]color.RGBA{
		"-sun 0,0,5,1.5708 -tonemap none":              grey(0.5 * matte),
		"-sun 0,0,5,1.5708 -tonemap none -exposure -1": grey(0.25 * matte),
		"-sun 0,0,-1,9 -tonemap none":                  blackPixel,
		"-sun 0,0,5,1.5708":                            grey(0.5*matte - 0.04),
		"-sun 0,0,5,1.5708 -tonemap neutral":           grey(0.5*matte - 0.04),
		"-env grey.hdr -tonemap none":                  grey(0.25),
		"-lights -tonemap none":                        grey(0.1 * matte),
		"-shade basecolor -sun 0,0,1,0":                grey(1),
	} {
		t.Run(flags, func(t *testing.T) {
			s := shoot(t, f, headOn+flags)
			s.want(16, 16, want)
			s.want(1, 1, bluePixel)
		})
	}
	if got := shoot(t, f, headOn+"-sun 0,0,1,6.2832 -tonemap aces").RGBAAt(16, 16); got.R < 210 || got.R > 245 {
		t.Errorf("ACES shows twice white as %v", got)
	}
	shoot(t, f, headOn+"-env grey.hdr -sky -tonemap none").want(1, 1, grey(0.25))

	f.AddNode(gltfbuild.Node{Mesh: new(0), Translation: mgl32.Vec3{1.5, 0, 0.5}, Scale: mgl32.Vec3{0.25, 0.25, 1}})
	if got := shoot(t, f, headOn+"-sun 3,0,1,6 -tonemap none").RGBAAt(16, 16); got.R < 150 {
		t.Errorf("without -shadows, the card is %v", got)
	}
	shoot(t, f, headOn+"-sun 3,0,1,6 -tonemap none -shadows").want(16, 16, blackPixel)

	glass := gltfbuild.Unlit(1, 0, 0, 0.25)
	glass.AlphaMode = "BLEND"
	s := shoot(t, card(glass), headOn+"-shade basecolor -background #3380ff")
	s.want(16, 16, rt.Encode(mgl32.Vec3{0.25 + 0.75*0.0331, 0.75 * 0.2158, 0.75}))
	if got := s.RGBAAt(1, 1); got != (color.RGBA{0x33, 0x80, 0xff, 255}) {
		t.Errorf("the background is %v", got)
	}
}

func TestTheDefaultPictureIsTheSameAtAnyScale(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(gltfbuild.Matte(1, 0.5, 0))
	want := shoot(t, f, "")
	if area := want.drawn(); !area.In(image.Rect(1, 1, 31, 31)) || area.Dy() < 16 || want.RGBAAt(16, 16).R < 180 {
		t.Fatalf("it covers %v, in %v", area, want.RGBAAt(16, 16))
	}
	if area := shoot(t, f, "-size 16x64").drawn(); !area.In(image.Rect(1, 1, 15, 63)) || area.Dx() < 8 {
		t.Errorf("in a tall picture it covers %v", area)
	}
	for _, scale := range []float32{1e-12, 1e-6, 1e6, 1e12} {
		byNode, byVertices := card(gltfbuild.Matte(1, 0.5, 0)), card(gltfbuild.Matte(1, 0.5, 0))
		byNode.Nodes[0].Scale, byNode.Nodes[0].Translation = mgl32.Vec3{scale, scale, scale}, mgl32.Vec3{100 * scale, 0, 0}
		byVertices.Meshes[0].Primitives[0].Attributes["POSITION"] = byVertices.AddFloats("VEC3", -scale, -scale, 0, scale, -scale, 0, scale, scale, 0, -scale, scale, 0)
		for how, scaled := range map[string]*gltfbuild.File{"its node": byNode, "its vertices": byVertices} {
			t.Run(fmt.Sprint(scale, " by ", how), func(t *testing.T) {
				got := shoot(t, scaled, "")
				if got.want(16, 16, want.RGBAAt(16, 16)); got.drawn() != want.drawn() {
					t.Errorf("it covers %v, want %v", got.drawn(), want.drawn())
				}
			})
		}
	}
}

func TestJSONIsOneLineThatCountsEachNodeAndInstance(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(unlitRed)
	copies := &gltfbuild.Instances{Attributes: gltfbuild.Attributes{"TRANSLATION": f.AddFloats("VEC3", slices.Repeat([]float32{1, 0, 0}, 3)...)}}
	f.AddNode(gltfbuild.Node{Mesh: new(0), Extensions: gltfbuild.NodeExtensions{Instances: copies}})
	write(t, "marked.gltf", append([]byte("\xef\xbb\xbf"), f.GLTF()...))
	stdout, stderr := wantExit(t, 0, "render", "-json", "-samples", "1", "-shade", "basecolor", "marked.gltf")
	var report renderReport
	rt.Check(t, json.Unmarshal([]byte(stdout), &report))
	if report.Triangles != 8 || report.Output != "marked.png" || len(report.Warnings) != 1 || strings.Count(stdout, "\n") != 1 || !strings.Contains(stderr, "byte-order mark") {
		t.Errorf("it prints %q, and says %q", stdout, stderr)
	}
	if size := readPNG(t, "marked.png").Bounds().Size(); size != image.Pt(800, 600) || size != image.Pt(report.Width, report.Height) {
		t.Errorf("the picture is %v", size)
	}
	wantExit(t, 1, "render", "-strict", "marked.gltf")
}

func TestBloomSpreadsLightAroundAModel(t *testing.T) {
	t.Chdir(t.TempDir())
	sharp, spread := shoot(t, card(unlitRed), headOn), shoot(t, card(unlitRed), headOn+"-bloom 0.5")
	if was, is := sharp.RGBAAt(6, 16), spread.RGBAAt(6, 16); was != bluePixel || is.R < 40 {
		t.Errorf("beside the card it is %v, and with bloom %v", was, is)
	}
	for _, share := range []string{"-0.1", "1.5", "NaN", "much"} {
		wantExit(t, 2, "render", "-bloom", share, "model.glb")
	}
}

func TestTemporalAntiAliasingSmoothsAnEdge(t *testing.T) {
	t.Chdir(t.TempDir())
	mixed := func(flags string) (pixels int) {
		picture := shoot(t, card(unlitRed), headOn+"-samples 1 "+flags)
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 60 && picture.Pix[i+2] > 60 {
				pixels++
			}
		}
		return pixels
	}
	if without, with := mixed(""), mixed("-taa 16"); without != 0 || with < 32 {
		t.Errorf("%d pixels mix the card with the background, and %d with -taa", without, with)
	}
	wantExit(t, 2, "render", "-taa", "0", "model.glb")
}

func TestALUTGradesThePicture(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "swap.cube", []byte("LUT_3D_SIZE 2\r\n0 0 0\r\n0 0 1\r\n0 1 0\r\n0 1 1\r\n1 0 0\r\n1 0 1\r\n1 1 0\r\n1 1 1\r\n"))
	picture := shoot(t, card(unlitRed), headOn+"-tonemap none -lut swap.cube")
	picture.want(16, 16, bluePixel)
	picture.want(1, 1, redPixel)
}
