package pass

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/lens"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

const (
	maxCascades = 4

	// A cascade reaches this many metres towards the sun, which is beyond any world. It costs no
	// precision: depth is a float that starts from 0 at the cascade's far end.
	casterReach = 1 << 32
	// Where depth is no float, it covers this many shadow distances, and the vertex shader flattens
	// farther casters onto its near end.
	fixedPointReach = 4
	// Cascades are spaced this much by ratio, which suits perspective, and the rest evenly.
	ratioSpacing = 0.7
)

var shadowVariant = stage.Variant{Features: variant.ShadowPass, Samples: 1}

// The shadowMap has a layer for each cascade. Views draw it in turn.
type shadowMap struct {
	image  gpu.Image
	layers [maxCascades]vk.ImageView
}

// cascadesDrawn is 0 when shadows are off, and while the sun gives no light.
func (r *Renderer) cascadesDrawn() int {
	if f := r.frame; f.Shadows.Distance > 0 && f.SunLight != (mgl32.Vec3{}) {
		return f.Shadows.Cascades
	}
	return 0
}

func (r *Renderer) dropShadowMap() {
	for i := range r.shadows.layers {
		r.device.RetireView(&r.shadows.layers[i])
	}
	r.device.RetireImage(&r.shadows.image)
}

// fitShadowMap follows a change of quality. The map stays while shadows are off, until a Trim.
func (r *Renderer) fitShadowMap() (err error) {
	m, want := &r.shadows, r.frame.Shadows
	if want.Distance == 0 || m.image.Width == want.Resolution && m.image.Layers == want.Cascades {
		return nil
	}
	r.dropShadowMap()
	m.image, err = r.device.NewImage(gpu.ImageShape{
		Format: r.device.Info.DepthFormat, Width: want.Resolution, Height: want.Resolution, Layers: want.Cascades,
		ViewType: vk.ImageViewType2dArray, Usage: vk.ImageUsageDepthStencilAttachment | vk.ImageUsageSampled,
	}, meter.Targets, "shadows")
	for i := 0; i < want.Cascades && err == nil; i++ {
		m.layers[i], err = r.device.NewView(&m.image, 0, i)
	}
	if err != nil {
		r.dropShadowMap()
	}
	return err
}

func (r *Renderer) planShadows(v *plannedView, constants *viewConstants) error {
	f, count := r.frame, r.cascadesDrawn()
	far := f.Shadows.Distance
	if v.Far > 0 {
		far = min(far, v.Far)
	}
	constants.cascadeEnds = mgl32.Vec4{far, far, far, far}
	near := v.Near
	for i := range count {
		start, share := max(v.Near, far/100), float32(i+1)/float32(count)
		end := start + (far-start)*share
		if !v.Orthographic && i < count-1 {
			end += ratioSpacing * (start*float32(math.Pow(float64(far/start), float64(share))) - end)
		}
		if i < count-1 {
			constants.cascadeEnds[i] = end
		}
		cascade := *constants
		cascade.toClip, constants.cascadeTexels[i] = r.cascadeClip(&v.Lens, float64(near), float64(end), casterReach)
		casters := cascade.toClip
		if r.device.Info.DepthFormat != vk.FormatD32Sfloat {
			cascade.toClip, _ = r.cascadeClip(&v.Lens, float64(near), float64(end), fixedPointReach*float64(f.Shadows.Distance))
		}
		constants.toShadow[i] = mgl32.Translate3D(0.5, 0.5, 0).Mul4(mgl32.Scale3D(0.5, 0.5, 1)).Mul4(cascade.toClip)
		v.cascades[i].constants = r.put(vk.BytesOf(&cascade))
		if _, err := r.collector.collect(&v.cascades[i], &v.View, &casters, shadowVariant); err != nil {
			return err
		}
		near = end
	}
	return nil
}

// cascadeClip returns the sun's projection for a slice of a view, and the width of its texels.
//
// It covers a sphere around the slice, whose size no turn of the camera changes, and it moves in
// whole texels of the unshifted world. So shadows hold still as the camera moves.
func (r *Renderer) cascadeClip(l *lens.Lens, near, far, reach float64) (mgl32.Mat4, float32) {
	f := r.frame
	corner, middle := wide(mgl32.Vec3{l.HalfWidth, l.HalfHeight}).LenSqr(), (near+far)/2
	if !l.Orthographic {
		middle, corner = min(middle*(1+corner), far), corner*far*far
	}
	const margin = 4 // texels on each side, for the snap, the filter and the step off the surface
	side := float64(f.Shadows.Resolution)
	radius := math.Sqrt((far-middle)*(far-middle)+corner) * side / (side - 2*margin)
	texel := 2 * radius / side

	toSun := wide(f.ToSun)
	right := mgl64.Vec3{0, 1, 0}.Cross(toSun)
	if right.Len() < 1e-3 {
		right = toSun.Cross(mgl64.Vec3{0, 0, 1})
	}
	right = right.Normalize()
	eye, centre := wide(l.Eye).Add(r.stage.Origin), wide(l.Forward).Mul(middle)
	row := func(axis mgl64.Vec3, offset, scale float64) mgl32.Vec4 {
		return mgl32.Vec4{float32(axis[0] * scale), float32(axis[1] * scale), float32(axis[2] * scale), float32(offset * scale)}
	}
	across := func(axis mgl64.Vec3) mgl32.Vec4 {
		return row(axis, eye.Dot(axis)-math.Round(eye.Add(centre).Dot(axis)/texel)*texel, 1/radius)
	}
	depth := row(toSun, radius-centre.Dot(toSun), 1/(2*radius+reach))
	return mgl32.Mat4FromRows(across(right), across(right.Cross(toSun)), depth, mgl32.Vec4{0, 0, 0, 1}), float32(texel)
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func (r *Renderer) recordShadows(v *plannedView) {
	if r.cascadesDrawn() == 0 {
		return
	}
	d, m := r.device, &r.shadows
	r.beginPass(Shadow)
	d.Prepare(&m.image, gpu.DepthTarget)
	for i := range r.cascadesDrawn() {
		d.BeginDrawing(&gpu.Drawing{Area: m.image.Bounds(0), Depth: gpu.Attachment{View: m.layers[i], Load: gpu.Clear, Keep: true}})
		r.recordCalls(v.cascades[i].opaque, v.cascades[i].set, true)
		d.EndDrawing()
	}
	d.Prepare(&m.image, gpu.Sampled)
	r.endPass(Shadow)
}
