package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/tex"
)

// translate checks a game's frame and writes it into r.frame as the passes take it.
func (r *Renderer) translate(f *Frame, output image.Point) error {
	if f.ToneMap > AgX {
		return fmt.Errorf("there is no tone map %d", f.ToneMap)
	}
	p := &r.frame
	p.Seconds, p.Unlit, p.NoOcclusion, p.Timed = f.Seconds, f.Unlit, f.NoOcclusionCulling, f.TimePasses
	if !finite(float32(f.Seconds)) {
		return fmt.Errorf("the time of %g seconds is not finite as a float32", f.Seconds)
	}
	if p.Wind = f.Wind; !affine.Finite(p.Wind) {
		return errors.New("the wind is not finite")
	}
	if err := r.translateLight(f); err != nil {
		return err
	}
	if err := r.translateEffects(f); err != nil {
		return err
	}
	if err := r.translateOverlay(f.Overlay); err != nil {
		return fmt.Errorf("overlay: %w", err)
	}

	if err := r.translatePrefetch(f, output); err != nil {
		return err
	}
	p.Views, p.Passes = p.Views[:0], p.Passes[:0]
	outputViewed := false
	for i := range f.Views {
		outputViewed = outputViewed || f.Views[i].Target == tex.Texture{}
		if err := r.addView(&f.Views[i], f, output); err != nil {
			return fmt.Errorf("view %d: %w", i, err)
		}
	}
	if outputViewed {
		return nil
	}
	return r.addView(&View{Camera: f.Camera, Background: f.Background, History: f.History}, f, output)
}

func (r *Renderer) addView(v *View, f *Frame, size image.Point) (err error) {
	view := frame.View{Mask: cmp.Or(v.Mask, scene.DefaultMask), Sky: f.Sky.Drawn && !v.NoSky && !v.Transparent}
	if !v.Transparent {
		if view.Background = v.Background.Vec4(1); !affine.Finite(v.Background) {
			return errors.New("the background is not finite")
		}
	}
	if view.Target, err = r.plainTexture(v.Target); err != nil {
		return err
	}
	if view.Target != 0 {
		target := &r.stage.Resources.Textures.Items[view.Target.Slot()]
		if size = target.Bounds(0).Size(); !target.IsTarget() {
			return fmt.Errorf("texture %q was not made by tex.NewTarget", v.Target.Name())
		}
	}
	look := f.Look()
	if err := r.translateLook(cmp.Or(v.Look, &look), f, &view); err != nil {
		return err
	}
	if err := r.translateHistory(v.History, &view); err != nil {
		return err
	}
	if view.Area = (image.Rectangle{Max: size}); v.Area != (image.Rectangle{}) {
		view.Area = view.Area.Intersect(v.Area)
	}
	if view.Area.Empty() {
		return nil
	}
	if view.Projection, err = projection.New(projection.Camera(v.Camera), view.Area); err == nil {
		r.frame.Views = append(r.frame.Views, view)
	}
	return err
}

// plainTexture resolves a texture that may be zero, and must not be an array or a cube.
func (r *Renderer) plainTexture(t tex.Texture) (table.Ref, error) {
	ref, err := table.RefOf(r.stage.Resources.Textures.Table, seal.Open(t))
	if ref != 0 && r.stage.Resources.Textures.Items[ref.Slot()].ViewType != vk.ImageViewType2d {
		return 0, fmt.Errorf("texture %q is used where a plain texture is needed", t.Name())
	}
	return ref, err
}

// finite reports whether all the values are. For any other x, x-x is NaN.
func finite(values ...float32) bool {
	var sum float32
	for _, x := range values {
		sum += x - x
	}
	return sum == 0
}

// radians drops whole turns, since a shader's sine is precise only near 0.
func radians(degrees float32) float32 {
	turns := float64(degrees) / 360
	return float32(2 * math.Pi * (turns - math.Trunc(turns)))
}

func (r *Renderer) translateLight(f *Frame) error {
	p, exposure := &r.frame, exposureOf(f.ExposureStops)
	p.Exposure, p.ToSun, p.SunLight = exposure, affine.UnitOr(f.Sun.Towards, mgl32.Vec3{0, 1, 0}), f.Sun.Color.Mul(f.Sun.Lux*exposure)
	p.Zenith, p.Horizon, p.Ground = f.Sky.Zenith.Mul(exposure), f.Sky.Horizon.Mul(exposure), f.Sky.Ground.Mul(exposure)
	p.Fog = frame.Fog{Light: f.Fog.Color.Mul(exposure), Density: max(f.Fog.Density, 0), Falloff: max(f.Fog.Falloff, 0), Floor: f.Fog.Floor}
	shadows := f.Sun.Shadows
	if !affine.Finite(p.SunLight.Add(p.Zenith).Add(p.Horizon).Add(p.Ground).Add(p.Fog.Light)) || !affine.Finite(f.Sun.Towards) || !finite(p.Fog.Density, p.Fog.Falloff, p.Fog.Floor, shadows.Distance) {
		return errors.New("the sun, the sky, the fog or the exposure is not finite")
	}
	for _, light := range [...]*mgl32.Vec3{&p.SunLight, &p.Zenith, &p.Horizon, &p.Ground, &p.Fog.Light} {
		*light = frame.Capped(*light)
	}
	p.Shadows = frame.Shadows{
		Distance: max(shadows.Distance, 0), Cascades: min(max(cmp.Or(shadows.Cascades, 4), 1), 4),
		Resolution: min(max(cmp.Or(shadows.Resolution, 2048), 32), int(r.stage.Device.Caps.Limits.MaxImageDimension2D)),
	}

	// The passes want the environments that are present first.
	p.Environments = [2]frame.Environment{}
	present := p.Environments[:0]
	for i, sky := range f.Sky.Environments {
		record, err := table.RefOf(r.stage.Resources.Environments.Table, seal.Open(sky.Environment))
		if err != nil {
			return fmt.Errorf("the sky's environment %d: %w", i, err)
		}
		if !finite(sky.Intensity*exposure, sky.TurnDegrees) {
			return fmt.Errorf("the sky's environment %d has an intensity or a turn that is not finite", i)
		}
		if record != 0 {
			present = append(present, frame.Environment{Record: record, Intensity: min(max(sky.Intensity, 0)*exposure, frame.Brightest), Radians: radians(sky.TurnDegrees)})
		}
	}

	p.Lights = p.Lights[:0]
	for i := range f.Lights {
		l := &f.Lights[i]
		light := frame.Light{
			Kind: asset.LightKind(l.Kind), Position: l.Position, Direction: affine.UnitOr(l.Direction, mgl32.Vec3{0, -1, 0}),
			Light: l.Color.Mul(l.Intensity * exposure), Range: l.Range, Mask: cmp.Or(l.Mask, scene.DefaultMask),
			InnerRadians: mgl32.DegToRad(l.InnerDegrees), OuterRadians: mgl32.DegToRad(l.OuterDegrees),
		}
		if l.Range > math.MaxFloat32 {
			light.Range = 0
		}
		if affine.Finite(light.Light) && affine.Finite(l.Direction) && finite(light.Range, light.InnerRadians, light.OuterRadians) {
			light.Light = frame.Capped(light.Light)
			p.Lights = append(p.Lights, light)
		}
	}
	return nil
}

func (r *Renderer) translateEffects(f *Frame) error {
	p := &r.frame
	p.Batches, p.Billboards, p.Lines = p.Batches[:0], p.Billboards[:0], p.Lines[:0]
	for i := range f.Billboards {
		if err := r.addBatch(&f.Billboards[i]); err != nil {
			return fmt.Errorf("batch %d: %w", i, err)
		}
	}
	for _, l := range f.Lines {
		if affine.Finite(l.From) && affine.Finite(l.To) && affine.Finite(l.Color) {
			p.Lines = append(p.Lines, frame.Line{From: l.From, To: l.To, Color: l.Color, OnTop: l.OnTop, Mask: cmp.Or(l.Mask, scene.DefaultMask)})
		}
	}
	return nil
}

func (r *Renderer) translateOverlay(lists []*overlay.List) error {
	o := &r.frame.Overlay
	o.Vertices, o.Indices, o.Commands = o.Vertices[:0], o.Indices[:0], o.Commands[:0]
	baseVertex := 0
	for n, list := range lists {
		if list == nil {
			continue
		}
		baseIndex, damaged := len(o.Indices), slices.ContainsFunc(list.Vertices, notFinite)
		// The copy takes as much room as the list has, so that it grows only when the list does.
		o.Vertices = append(slices.Grow(o.Vertices, len(vk.Bytes(list.Vertices[:cap(list.Vertices)]))), vk.Bytes(list.Vertices)...)
		o.Indices = append(slices.Grow(o.Indices, cap(list.Indices)), list.Indices...)
		for i, c := range list.Commands {
			texture, err := r.plainTexture(c.Texture)
			if err == nil {
				err = checkCommand(list, &c)
			}
			if err != nil {
				return fmt.Errorf("list %d, command %d: %w", n, i, err)
			}
			first, count := baseIndex+c.FirstIndex, c.IndexCount
			if damaged {
				first = len(o.Indices)
				o.Indices = appendFinite(o.Indices, list, &c)
				count = len(o.Indices) - first
			}
			if count > 0 {
				o.Commands = append(o.Commands, frame.OverlayCommand{
					Texture: texture, Clip: c.Clip, First: first, Count: count, BaseVertex: baseVertex + c.BaseVertex,
				})
			}
		}
		baseVertex += len(list.Vertices)
	}
	return nil
}

func notFinite(v overlay.Vertex) bool { return !finite(v.X, v.Y, v.U, v.V) }

// appendFinite appends the indices of a command's triangles whose corners are all finite.
func appendFinite(indices []uint32, list *overlay.List, c *overlay.Command) []uint32 {
	for rest := list.Indices[c.FirstIndex:][:c.IndexCount]; len(rest) >= 3; rest = rest[3:] {
		if v := list.Vertices[c.BaseVertex:]; !notFinite(v[rest[0]]) && !notFinite(v[rest[1]]) && !notFinite(v[rest[2]]) {
			indices = append(indices, rest[:3]...)
		}
	}
	return indices
}

// checkCommand keeps the device from reading beyond a list.
func checkCommand(list *overlay.List, c *overlay.Command) error {
	if c.FirstIndex < 0 || c.IndexCount < 0 || c.IndexCount > len(list.Indices)-c.FirstIndex {
		return fmt.Errorf("it takes %d indices from %d, and there are %d", c.IndexCount, c.FirstIndex, len(list.Indices))
	}
	for _, index := range list.Indices[c.FirstIndex:][:c.IndexCount] {
		if c.BaseVertex < 0 || int(index) >= len(list.Vertices)-c.BaseVertex {
			return fmt.Errorf("it uses vertex %d+%d, and there are %d", c.BaseVertex, index, len(list.Vertices))
		}
	}
	return nil
}
