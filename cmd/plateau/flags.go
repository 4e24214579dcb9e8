package main

import (
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
)

// options are the flags of the render command. A nil pointer is a flag that was not given.
type options struct {
	output, clip, variant, environment, lut, device string
	size                                            image.Point
	samples, anisotropy, taaFrames, textureMiB      int
	eye, target                                     *mgl32.Vec3
	fovDegrees, exposureStops                       float32
	seconds, bloom                                  float32
	background                                      mgl32.Vec3
	sun                                             *render3d.Sun
	toneMap                                         *render3d.ToneMap
	ambient                                         ambientOptions
	pixels                                          []image.Point
	hidden                                          []string
	scene, camera                                   *int

	baseColor, bounce, shadows, sky, lights, strict, preferDDS, json bool
}

func (o *options) define(flags *flag.FlagSet) {
	*o = options{size: image.Pt(800, 600), samples: 4, anisotropy: 1, fovDegrees: 40, background: mgl32.Vec3{0.18, 0.19, 0.21}}
	flags.StringVar(&o.output, "o", "", "write this PNG `file` (default: FILE's base name with .png, in the current folder)")
	flags.Func("size", "the picture's size, as `WxH` (default 800x600)", o.setSize)
	flags.Func("samples", "the `number` of samples a pixel, for MSAA (default 4)", setCount(&o.samples))
	flags.Func("anisotropy", "the greatest `number` of samples for a texture seen at a slant (default 1)", setCount(&o.anisotropy))
	flags.Func("eye", "the camera's place, as `x,y,z` (default: one that frames the model)", setPoint(&o.eye))
	flags.Func("target", "what the camera looks at, as `x,y,z` (default: the model's centre)", setPoint(&o.target))
	flags.Func("fov", "the vertical field of view, in `degrees` (default 40)", func(text string) error {
		if err := numbers(text, &o.fovDegrees); err != nil || o.fovDegrees > 0 && o.fovDegrees < 180 {
			return err
		}
		return errors.New("want more than 0 and less than 180")
	})
	flags.Func("camera", "look through the file's camera with this `index`", setIndex(&o.camera))
	flags.Func("scene", "draw the scene with this `index` (default: the file's own, or 0)", setIndex(&o.scene))
	flags.StringVar(&o.clip, "clip", "", "pose the model with the clip of this `name or index` (default: at rest)")
	flags.StringVar(&o.variant, "variant", "", "draw the material variant of this `name` (default: the parts' own materials)")
	flags.Func("hide", "hide the nodes of this `name` and those beneath them; it may be repeated", func(name string) error {
		o.hidden = append(o.hidden, name)
		return nil
	})
	flags.Func("pick", "report what the ray through the pixel `x,y`, counted from the top left, hits; it may be repeated", o.addPick)
	flags.Func("time", "the moment of the clip, in `seconds`, clamped to its length", func(text string) error { return numbers(text, &o.seconds) })
	flags.Func("background", "the sRGB colour behind the model, as `rrggbb`", o.setBackground)
	flags.Func("shade", "`lit or basecolor`, which is factor × texture × vertex colour, unlit (default lit)", func(text string) error {
		if o.baseColor = text == "basecolor"; !o.baseColor && text != "lit" {
			return errors.New("want lit or basecolor")
		}
		return nil
	})
	flags.Func("sun", "light with one white sun, as `x,y,z,LUX`: the vector towards it and its strength", func(text string) error {
		o.sun = &render3d.Sun{Color: mgl32.Vec3{1, 1, 1}}
		err := numbers(text, &o.sun.Towards[0], &o.sun.Towards[1], &o.sun.Towards[2], &o.sun.Lux)
		if err == nil && (o.sun.Towards == mgl32.Vec3{} || o.sun.Lux < 0) {
			return errors.New("want a vector that is not zero, and 0 lux or more")
		}
		return err
	})
	flags.StringVar(&o.environment, "env", "", "light with this equirectangular .hdr `file`, or a cube")
	o.ambient.define(flags)
	flags.BoolVar(&o.lights, "lights", false, "light with the file's own lights; like -sun and -env, it replaces the default lighting")
	flags.BoolVar(&o.sky, "sky", false, "draw the sky or the environment in place of the background")
	flags.Func("exposure", "multiply all light by 2 to the power of this many `stops`", func(text string) error { return numbers(text, &o.exposureStops) })
	flags.Func("tonemap", "`neutral, aces, agx or none` (default neutral, or none with -shade basecolor)", func(text string) error {
		toneMap, ok := map[string]render3d.ToneMap{"neutral": render3d.Neutral, "aces": render3d.ACES, "agx": render3d.AgX, "none": render3d.NoToneMap}[text]
		if o.toneMap = &toneMap; !ok {
			return errors.New("want neutral, aces, agx or none")
		}
		return nil
	})
	flags.Func("bloom", "spread this `share` of every pixel's light, from 0 to 1, around it", func(text string) error {
		if err := numbers(text, &o.bloom); err != nil || o.bloom >= 0 && o.bloom <= 1 {
			return err
		}
		return errors.New("want a number from 0 to 1")
	})
	flags.Func("taa", "draw this many `frames` with temporal anti-aliasing, and write the last", setCount(&o.taaFrames))
	flags.Func("texture-budget", "stream the model's textures within this many `MiB`", setCount(&o.textureMiB))
	flags.StringVar(&o.lut, "lut", "", "grade the picture with the 3D table in this .cube `file`")
	flags.BoolVar(&o.shadows, "shadows", false, "let the sun and the lights of -lights cast shadows")
	flags.BoolVar(&o.bounce, "bounce", false, "bake bounced light into probes that fill the model's bounds")
	flags.BoolVar(&o.strict, "strict", false, "refuse a file that needs a repair")
	flags.BoolVar(&o.preferDDS, "dds", false, "use a .dds that lies beside a model's PNG or JPEG")
	flags.StringVar(&o.device, "device", "", "part of the `name` of the device (default: the best)")
	flags.BoolVar(&o.json, "json", false, "print one line of JSON")
}

// numbers reads finite numbers that commas separate.
func numbers(text string, into ...*float32) error {
	fields := strings.Split(text, ",")
	if len(fields) != len(into) {
		return fmt.Errorf("want %d numbers, not %d", len(into), len(fields))
	}
	for i, field := range fields {
		value, err := strconv.ParseFloat(strings.TrimSpace(field), 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%q is not a finite number", field)
		}
		*into[i] = float32(value)
	}
	return nil
}

func setPoint(point **mgl32.Vec3) func(string) error {
	return func(text string) error {
		p := new(mgl32.Vec3)
		*point = p
		return numbers(text, &p[0], &p[1], &p[2])
	}
}

func setIndex(index **int) func(string) error {
	return func(text string) error {
		i, err := strconv.Atoi(text)
		if *index = &i; err != nil || i < 0 {
			return errors.New("want a whole number from 0")
		}
		return nil
	}
}

func setCount(count *int) func(string) error {
	return func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < 1 {
			return errors.New("want a whole number from 1")
		}
		return nil
	}
}

func (o *options) setSize(text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	if setCount(&o.size.X)(width) != nil || setCount(&o.size.Y)(height) != nil {
		return errors.New("want a width and a height, such as 640x480")
	}
	return nil
}

func (o *options) setBackground(text string) error {
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(channels) != 3 {
		return errors.New("want six hexadecimal digits, such as 336699")
	}
	for i, channel := range channels {
		c := float64(channel) / 255
		if o.background[i] = float32(c / 12.92); c > 0.04045 {
			o.background[i] = float32(math.Pow((c+0.055)/1.055, 2.4))
		}
	}
	return nil
}
