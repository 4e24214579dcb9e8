package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/lens"
	"github.com/plateau/plateau/internal/pass"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/tex"
)

// translate checks a game's frame and writes it into r.frame as the passes take it.
func (r *Renderer) translate(f *Frame, output image.Point) error {
	if f.ToneMap > NoToneMap {
		return fmt.Errorf("there is no tone map %d", f.ToneMap)
	}
	p := &r.frame
	p.Seconds, p.Unlit, p.Timed = float32(f.Seconds), f.Unlit, f.TimePasses
	p.ToneMap = [...]pass.ToneMap{Neutral: pass.Neutral, ACES: pass.ACES, NoToneMap: pass.Clamp}[f.ToneMap]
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

	p.Views = p.Views[:0]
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
	return r.addView(&View{Camera: f.Camera, Background: f.Background}, f, output)
}

func (r *Renderer) addView(v *View, f *Frame, size image.Point) (err error) {
	view := pass.View{Mask: cmp.Or(v.Mask, stage.DefaultMask), Sky: f.Sky.Drawn && !v.NoSky && !v.Transparent}
	if !v.Transparent {
		view.Background = v.Background.Vec4(1)
	}
	if view.Target, err = r.plainTexture(v.Target); err != nil {
		return err
	}
	if view.Target != 0 {
		target := &r.stage.Textures.Items[view.Target.Slot()]
		if size = target.Bounds(0).Size(); !target.IsTarget() {
			return fmt.Errorf("texture %q was not made by tex.NewTarget", v.Target.Name())
		}
	}
	if view.Area = (image.Rectangle{Max: size}); v.Area != (image.Rectangle{}) {
		view.Area = view.Area.Intersect(v.Area)
	}
	if view.Area.Empty() {
		return nil
	}
	if view.Lens, err = lens.New(lens.Camera(v.Camera), view.Area); err == nil {
		r.frame.Views = append(r.frame.Views, view)
	}
	return err
}

// plainTexture resolves a texture that may be zero, and must not be an array or a cube.
func (r *Renderer) plainTexture(t tex.Texture) (stage.Ref, error) {
	ref, err := stage.RefOf(r.stage.Textures.Book, seal.Open(t))
	if ref != 0 && r.stage.Textures.Items[ref.Slot()].ViewType != vk.ImageViewType2d {
		return 0, fmt.Errorf("texture %q is used where a plain texture is needed", t.Name())
	}
	return ref, err
}

func (r *Renderer) translateLight(f *Frame) error {
	p, exposure := &r.frame, float32(math.Exp2(float64(f.ExposureStops)))
	p.Exposure, p.ToSun, p.SunLight = exposure, affine.UnitOr(f.Sun.Towards, mgl32.Vec3{0, 1, 0}), f.Sun.Color.Mul(f.Sun.Lux*exposure)
	p.Zenith, p.Horizon, p.Ground = f.Sky.Zenith.Mul(exposure), f.Sky.Horizon.Mul(exposure), f.Sky.Ground.Mul(exposure)
	p.Fog = pass.Fog{Light: f.Fog.Color.Mul(exposure), Density: max(f.Fog.Density, 0), Falloff: max(f.Fog.Falloff, 0), Floor: f.Fog.Floor}
	shadows := f.Sun.Shadows
	if !affine.Finite(p.SunLight.Add(p.Zenith).Add(p.Horizon).Add(p.Ground).Add(p.Fog.Light)) || !affine.Finite(mgl32.Vec3{p.Fog.Density, p.Fog.Falloff + p.Fog.Floor, shadows.Distance}) {
		return errors.New("the sun, the sky, the fog or the exposure is not finite")
	}
	p.Shadows = pass.Shadows{
		Distance: max(shadows.Distance, 0), Cascades: min(max(cmp.Or(shadows.Cascades, 4), 1), 4),
		Resolution: min(max(cmp.Or(shadows.Resolution, 2048), 32), int(r.stage.Device.Info.Limits.MaxImageDimension2D)),
	}

	// The passes want the environments that are present first.
	p.Environments = [2]pass.Environment{}
	present := p.Environments[:0]
	for i, sky := range f.Sky.Environments {
		record, err := stage.RefOf(r.stage.Environments.Book, seal.Open(sky.Environment))
		if err != nil {
			return fmt.Errorf("the sky's environment %d: %w", i, err)
		}
		if !affine.Finite(mgl32.Vec3{sky.Intensity * exposure, sky.TurnDegrees}) {
			return fmt.Errorf("the sky's environment %d has an intensity or a turn that is not finite", i)
		}
		if record != 0 {
			present = append(present, pass.Environment{Record: record, Intensity: max(sky.Intensity, 0) * exposure, Radians: mgl32.DegToRad(sky.TurnDegrees)})
		}
	}

	p.Lights = p.Lights[:0]
	for i := range f.Lights {
		l := &f.Lights[i]
		light := pass.Light{
			Kind: asset.LightKind(l.Kind), Position: l.Position, Direction: affine.UnitOr(l.Direction, mgl32.Vec3{0, -1, 0}),
			Light: l.Color.Mul(l.Intensity * exposure), Range: l.Range, Mask: cmp.Or(l.Mask, stage.DefaultMask),
			InnerRadians: mgl32.DegToRad(l.InnerDegrees), OuterRadians: mgl32.DegToRad(l.OuterDegrees),
		}
		if affine.Finite(light.Light) && affine.Finite(mgl32.Vec3{l.InnerDegrees, l.OuterDegrees}) {
			p.Lights = append(p.Lights, light)
		}
	}
	return nil
}

func (r *Renderer) translateEffects(f *Frame) error {
	p := &r.frame
	p.Batches, p.Billboards, p.Lines = p.Batches[:0], p.Billboards[:0], p.Lines[:0]
	for i := range f.Billboards {
		batch := &f.Billboards[i]
		texture, err := r.plainTexture(batch.Texture)
		if err != nil {
			return fmt.Errorf("batch %d: %w", i, err)
		}
		p.Batches = append(p.Batches, pass.Batch{
			First: len(p.Billboards), Count: len(batch.Billboards), Texture: texture,
			Softness: batch.Softness, Additive: batch.Additive, Lit: batch.Lit, Mask: cmp.Or(batch.Mask, stage.DefaultMask),
		})
		for k := range batch.Billboards {
			b := &batch.Billboards[k]
			p.Billboards = append(p.Billboards, pass.Billboard{
				Position: b.Position, Radians: mgl32.DegToRad(b.TurnDegrees), Size: b.Size, Color: b.Color, Area: cmp.Or(b.Area, mgl32.Vec4{0, 0, 1, 1}),
			})
		}
	}
	for _, l := range f.Lines {
		p.Lines = append(p.Lines, pass.Line{From: l.From, To: l.To, Color: l.Color, OnTop: l.OnTop, Mask: cmp.Or(l.Mask, stage.DefaultMask)})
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
		for i, c := range list.Commands {
			texture, err := r.plainTexture(c.Texture)
			if err == nil {
				err = checkCommand(list, &c)
			}
			if err != nil {
				return fmt.Errorf("list %d, command %d: %w", n, i, err)
			}
			if c.IndexCount > 0 {
				o.Commands = append(o.Commands, pass.OverlayCommand{
					Texture: texture, Clip: c.Clip, First: len(o.Indices) + c.FirstIndex, Count: c.IndexCount, BaseVertex: baseVertex + c.BaseVertex,
				})
			}
		}
		o.Vertices, o.Indices = append(o.Vertices, vk.Bytes(list.Vertices)...), append(o.Indices, list.Indices...)
		baseVertex += len(list.Vertices)
	}
	return nil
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
