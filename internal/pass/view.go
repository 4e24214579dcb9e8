package pass

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A plannedView is a view with all that recording it takes.
//
// A view that is opaque throughout is tone mapped as it is shaded, straight into the output. Any
// other is drawn in half floats at the canvas's corner, and a composite pass finishes it.
type plannedView struct {
	View
	hdr, readsBehind bool
	canvas           int             // which of the renderer's
	drawn            image.Rectangle // in the canvas
	variant          stage.Variant   // the view's share of each pipeline's

	scene          scene
	cascades       [maxCascades]scene
	items          run
	lights         span
	billboards     span
	billboardDraws run
	lines          plannedLines

	sky, composite vk.Pipeline
	behindSet      gpu.Set // the scene's set, with the opaque scene in it
	compositeSet   gpu.Set
}

// A scene is the draws seen through one lens: a view's, or a cascade's.
type scene struct {
	constants       span
	opaque, blended run
	set             gpu.Set
}

// A run is a range of a list.
type run struct{ first, end int }

func (v *plannedView) scaled() bool { return v.drawn.Size() != v.Area.Size() }

// viewConstants is the View block of shaders/plateau/v1/view.glsl.
type viewConstants struct {
	toClip                     mgl32.Mat4
	eye                        mgl32.Vec3
	seconds                    float32
	right                      mgl32.Vec3
	halfWidth                  float32
	up                         mgl32.Vec3
	halfHeight                 float32
	forward                    mgl32.Vec3
	perspective                float32
	viewport                   mgl32.Vec4
	depthToDistance            mgl32.Vec4
	background                 mgl32.Vec4
	toSun                      mgl32.Vec3
	sunDiscCosine              float32
	sunLight                   mgl32.Vec3
	exposure                   float32
	zenith, horizon, ground    mgl32.Vec4
	ambient                    [3]mgl32.Vec4
	environment                [2]mgl32.Vec4
	fogLight                   mgl32.Vec3
	fogDensity                 float32
	wind                       mgl32.Vec3
	fogFalloff                 float32
	slicing                    mgl32.Vec2
	waveSeconds, _             float32
	lightLayout                [4]uint32
	cascadeEnds, cascadeTexels mgl32.Vec4
	toShadow                   [maxCascades]mgl32.Mat4
	pixelToRay                 [3]mgl32.Vec4
}

// The sun is drawn about three times as wide as it is, which is how pictures of it look.
const sunDiscCosine = 0.9999

// chooseVariant decides how a view is drawn. It goes by what exists and not by what is in sight, so
// that turning round never calls for new pipelines.
func (r *Renderer) chooseVariant(v *plannedView) {
	f, scale := r.frame, r.Settings.Scale
	if v.Target != 0 {
		scale = 1
	}
	// Whatever the area drawn, Metal resolves samples from the attachment's corner, and SwiftShader resolves all of it.
	partResolve := r.Settings.Samples > 1 && v.Area != image.Rectangle{Max: r.output.size}
	v.hdr = partResolve || r.stage.BlendedMaterials > 0 || len(f.Batches) > 0 || v.Target != 0 || scale != 1 || v.Background[3] < 1
	v.variant = stage.Variant{Color: hdrFormat, Samples: uint8(r.Settings.Samples)}
	if v.drawn = v.Area; v.hdr {
		side := func(pixels int) int { return max(int(float32(pixels)*scale+0.5), 1) }
		v.drawn = image.Rect(0, 0, side(v.Area.Dx()), side(v.Area.Dy()))
	} else {
		v.variant.Color, v.variant.Features = r.output.format(), variant.Features(f.ToneMap)<<variant.ToneMapShift
	}
	v.variant.Features |= variant.If(len(f.Lights) > 0, variant.Lights) |
		variant.If(f.Environments[0].Record != 0, variant.ImageLight) |
		variant.If(f.Shadows.Distance > 0, variant.Shadows) |
		variant.If(f.Fog.Density > 0, variant.Fog) |
		variant.If(f.Unlit, variant.Unlit)
}

func (r *Renderer) planView(v *plannedView) (err error) {
	r.chooseVariant(v)
	c := &r.collector
	constants := r.constantsOf(v)
	v.lights = r.planLights(v, &constants)
	v.items.first = len(c.items)
	if err := r.planShadows(v, &constants); err != nil {
		return err
	}
	v.scene.constants = r.put(vk.BytesOf(&constants))
	if v.readsBehind, err = c.collect(&v.scene, &v.View, &constants.toClip, v.variant); err != nil {
		return err
	}
	if err := r.planBlended(v); err != nil {
		return err
	}
	v.items.end = len(c.items)
	if err := r.planLines(v); err != nil {
		return err
	}
	return r.planScreenPasses(v)
}

func (r *Renderer) constantsOf(v *plannedView) viewConstants {
	f := r.frame
	c := viewConstants{
		toClip: v.ToClip(), eye: v.Eye, seconds: float32(f.Seconds), waveSeconds: float32(math.Mod(f.Seconds, 200*math.Pi)),
		right: v.Right, halfWidth: v.HalfWidth, up: v.Up, halfHeight: v.HalfHeight, forward: v.Forward,
		viewport:        mgl32.Vec4{float32(v.drawn.Min.X), float32(v.drawn.Min.Y), float32(v.drawn.Dx()), float32(v.drawn.Dy())},
		depthToDistance: v.DepthToDistance(), background: v.Background,
		toSun: f.ToSun, sunDiscCosine: sunDiscCosine, sunLight: f.SunLight, exposure: f.Exposure,
		zenith: f.Zenith.Vec4(0), horizon: f.Horizon.Vec4(0), ground: f.Ground.Vec4(0),
		fogLight: f.Fog.Light, fogFalloff: f.Fog.Falloff, wind: f.Wind,
		fogDensity: min(f.Fog.Density, 1e9) * float32(math.Exp(min(float64(f.Fog.Falloff)*(float64(f.Fog.Floor)-float64(v.Eye.Y())), 30))),
	}
	if !v.Orthographic {
		c.perspective = 1
	}
	across, downwards := v.Right.Mul(2*c.perspective*v.HalfWidth/c.viewport[2]), v.Up.Mul(-2*c.perspective*v.HalfHeight/c.viewport[3])
	corner := v.Forward.Sub(across.Mul(c.viewport[0] + c.viewport[2]/2)).Sub(downwards.Mul(c.viewport[1] + c.viewport[3]/2))
	c.pixelToRay = [3]mgl32.Vec4{across.Vec4(0), downwards.Vec4(0), corner.Vec4(0)}

	// The gradient of reflectedSky, integrated against the cosine for normals that point up, sideways
	// and down. A parabola through the three serves for the rest.
	blend := func(zenith, ground float32) mgl32.Vec4 {
		return c.zenith.Mul(zenith).Add(c.ground.Mul(ground)).Add(c.horizon.Mul(1 - zenith - ground))
	}
	up, side, down := blend(0.8, 0), blend(0.305, 0.421), blend(0, 0.979)
	c.ambient = [3]mgl32.Vec4{side, up.Sub(down).Mul(0.5), up.Add(down).Mul(0.5).Sub(side)}

	for i, e := range f.Environments {
		if e.Record != 0 {
			record := &r.stage.Environments.Items[e.Record.Slot()]
			sin, cos := math.Sincos(float64(e.Radians))
			c.environment[i] = mgl32.Vec4{e.Intensity * record.Scale, float32(cos), float32(sin), float32(record.RoughestMip())}
		}
	}
	return c
}

// describeViews makes each scene's descriptor set, now that the buffer and the canvas exist.
func (r *Renderer) describeViews() (err error) {
	s, shared := r.stage, &r.stage.Shared
	white := shared.White.Describe(shared.Exact)
	for i := range r.views {
		v := &r.views[i]
		d := [stage.ViewBindings]gpu.Descriptor{
			stage.ViewPoses:       s.Poses.Buffer.Describe(0, s.Poses.Bytes()),
			stage.ViewLights:      r.describe(v.lights),
			stage.ViewShadows:     shared.NoShadows.Describe(shared.Comparing),
			stage.ViewOpaqueColor: white, stage.ViewOpaqueDepth: white,
		}
		for k, e := range r.frame.Environments {
			cube := &shared.BlackCube
			if e.Record != 0 {
				cube = &s.Environments.Items[e.Record.Slot()].Image
			}
			d[stage.ViewEnvironment0+k] = cube.Describe(shared.Smooth)
		}
		for k := range r.cascadesDrawn() {
			d[stage.ViewConstants] = r.describe(v.cascades[k].constants)
			if v.cascades[k].set, err = r.newSet(shared.ViewSets, d[:]); err != nil {
				return err
			}
		}
		if d[stage.ViewConstants] = r.describe(v.scene.constants); r.cascadesDrawn() > 0 {
			d[stage.ViewShadows] = r.shadows.image.Describe(shared.Comparing)
		}
		if v.scene.set, err = r.newSet(shared.ViewSets, d[:]); err != nil {
			return err
		}
		if v.behindSet = v.scene.set; v.readsBehind {
			c := &r.canvases[v.canvas]
			d[stage.ViewOpaqueColor], d[stage.ViewOpaqueDepth] = c.single.Describe(shared.Exact), c.singleDepth.Describe(shared.Exact)
			if v.behindSet, err = r.newSet(shared.ViewSets, d[:]); err != nil {
				return err
			}
		}
		if v.hdr {
			d[0] = r.compositeSource(v).Describe(shared.Smooth)
			if v.compositeSet, err = r.newSet(shared.ImageSets, d[:1]); err != nil {
				return err
			}
		}
	}
	return nil
}
