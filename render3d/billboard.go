package render3d

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/tex"
)

// A BillboardBatch is billboards and ribbons that share a texture. The game moves them, and gives them anew each frame.
type BillboardBatch struct {
	Billboards []Billboard
	Ribbons    []Ribbon
	Texture    tex.Texture // zero for plain white
	Additive   bool        // adds light; otherwise they cover what is behind them
	Lit        bool        // the sun and sky light them, as they do smoke; otherwise 1 is about white at any exposure
	Softness   float32     // they fade out over this many metres in front of what is opaque
	Mask       uint32      // the views that draw them; 0 means 1
}

// A Billboard is a rectangle that faces the camera.
type Billboard struct {
	Position    mgl32.Vec3
	Size        mgl32.Vec2 // in metres
	TurnDegrees float32    // anticlockwise
	Color       mgl32.Vec4 // linear, with straight alpha; it multiplies the texture
	Area        mgl32.Vec4 // left, top, right and bottom within the texture, from 0 to 1; zero for all of it

	// Axis, unless it is zero, is the billboard's up. It then turns only about that, as a flame or a far tree does.
	Axis mgl32.Vec3
	// Stretch, in metres, draws it out along a direction, with its top leading, as a spark's velocity
	// times a moment does. Seen along that direction it keeps its Size. It takes no turn and no Axis.
	Stretch mgl32.Vec3
}

// A Ribbon is a strip through points, such as a trail. It is seen from both sides, and each of its
// segments is sorted as a billboard is. A point that is not finite breaks it.
type Ribbon []RibbonPoint

// A RibbonPoint is a place on the middle line of a ribbon.
type RibbonPoint struct {
	Position mgl32.Vec3
	Width    float32    // in metres, turned to face the camera
	Across   mgl32.Vec3 // in place of Width: from the bottom edge to the top, as from a sword's hilt to its tip
	Color    mgl32.Vec4 // as a billboard's
	U        float32    // across the texture; if it is 0 at every point, the texture spans the ribbon once
}

func (r *Renderer) addBatch(batch *BillboardBatch) error {
	texture, err := r.plainTexture(batch.Texture)
	if err != nil {
		return err
	}
	if !finite(batch.Softness) {
		return errors.New("the softness is not finite")
	}
	p := &r.frame
	first := len(p.Billboards)
	for i := range batch.Billboards {
		if b := &batch.Billboards[i]; b.finite() {
			p.Billboards = append(p.Billboards, b.instance())
		}
	}
	for _, ribbon := range batch.Ribbons {
		p.Billboards = ribbon.appendSegments(p.Billboards)
	}
	p.Batches = append(p.Batches, frame.Batch{
		First: first, Count: len(p.Billboards) - first, Texture: texture,
		Softness: batch.Softness, Additive: batch.Additive, Lit: batch.Lit, Mask: cmp.Or(batch.Mask, scene.DefaultMask),
	})
	return nil
}

func (b *Billboard) finite() bool {
	return affine.Finite(b.Position) && affine.Finite(b.Axis) && affine.Finite(b.Stretch) &&
		finite(b.TurnDegrees, b.Size[0], b.Size[1]) && finite(b.Color[:]...) && finite(b.Area[:]...)
}

func (b *Billboard) instance() frame.Billboard {
	out := frame.Billboard{
		Position: b.Position, Radians: radians(b.TurnDegrees), Size: b.Size, Colors: [2]mgl32.Vec4{b.Color, b.Color},
		Area: cmp.Or(b.Area, mgl32.Vec4{0, 0, 1, 1}),
	}
	if b.Stretch != (mgl32.Vec3{}) {
		out.Shape, out.Along = frame.Stretched, b.Stretch
	} else if b.Axis != (mgl32.Vec3{}) {
		out.Shape, out.Along = frame.Axial, affine.UnitOr(b.Axis, mgl32.Vec3{0, 1, 0})
	}
	return out
}

func (p *RibbonPoint) finite() bool {
	return affine.Finite(p.Position) && affine.Finite(p.Across) && finite(p.Width, p.U) && finite(p.Color[:]...)
}

func (r Ribbon) appendSegments(all []frame.Billboard) []frame.Billboard {
	spread := !slices.ContainsFunc(r, func(p RibbonPoint) bool { return p.U != 0 })
	for i := 1; i < len(r); i++ {
		if !r[i-1].finite() || !r[i].finite() {
			continue
		}
		along := r[i].Position.Sub(r[i-1].Position)
		segment := frame.Billboard{Shape: frame.Segment, Position: r[i-1].Position.Add(along.Mul(0.5)), Along: along, Area: mgl32.Vec4{3: 1}}
		for end, at := range [...]int{i - 1, i} {
			p := &r[at]
			if segment.Colors[end], segment.Area[2*end] = p.Color, p.U; spread {
				segment.Area[2*end] = float32(at) / float32(len(r)-1)
			}
			if segment.Size[end], segment.Ends[end] = -1, p.Across; p.Across == (mgl32.Vec3{}) {
				segment.Size[end], segment.Ends[end] = max(p.Width, 0), r.direction(at)
			}
		}
		all = append(all, segment)
	}
	return all
}

// direction is the mean of those of the segments at a point, so that they meet without a gap.
func (r Ribbon) direction(at int) (sum mgl32.Vec3) {
	for i := max(at, 1); i <= at+1 && i < len(r); i++ {
		if along := r[i].Position.Sub(r[i-1].Position); affine.Finite(along) {
			sum = sum.Add(affine.UnitOr(along, mgl32.Vec3{}))
		}
	}
	return sum
}
