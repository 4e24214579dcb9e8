package drawlist

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/shader"
)

// A Side is the faces that a call draws of a caster, or of a double-sided mesh that blends.
type Side uint8

// The sides.
const (
	BothSides Side = iota
	FarSide        // the back faces
	NearSide
)

// addBlended lists a call to be sorted. One whose two sides can cover each other becomes two, as far
// behind and before its centre as the mesh is thick, so that what is inside it is drawn between them.
func (l *Lists) addBlended(next *Call, group *modeldata.Group, world *affine.Matrix) {
	d := &l.Draws[next.Draw]
	if d.Material.Features&shader.TwoSided != 0 && !d.Material.Additive && d.Mesh.Layout.Topology == asset.Triangles {
		size, half := d.Mesh.Box.Max.Sub(d.Mesh.Box.Min), float32(math.MaxFloat32)
		for i := range size {
			half = min(half, size[i]/2*mgl32.Vec3{world[i], world[4+i], world[8+i]}.Len())
		}
		if half > 0 || d.Material.Padding > 0 || group != nil && (group.Skinned || group.Morphed) {
			far := *next
			far.Side, far.Distance = FarSide, next.Distance+half
			next.Side, next.Distance = NearSide, next.Distance-half
			l.Blended = append(l.Blended, far)
		}
	}
	l.Blended = append(l.Blended, *next)
}

func (l *Lists) sortBlended() {
	slices.SortFunc(l.Blended, func(a, b Call) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(b.Distance, a.Distance), cmp.Compare(a.Side, b.Side), cmp.Compare(a.Draw, b.Draw), cmp.Compare(a.item.Actor, b.item.Actor))
	})
}

// AppendBlended adds one of Blended to the calls. With mayJoin, it joins the last call if they share a draw.
func (l *Lists) AppendBlended(next Call, mayJoin bool) {
	if l.Draws[next.Draw].Instances == nil {
		next.First = uint32(len(l.Items))
		l.Items = append(l.Items, next.item)
		if mayJoin {
			if last := &l.Calls[len(l.Calls)-1]; last.Draw == next.Draw && last.Mirrored == next.Mirrored && last.Side == next.Side {
				last.Count++
				return
			}
		}
	}
	l.Calls = append(l.Calls, next)
}
