package drawlist

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/shader"
)

// A Side is the faces that a call draws of a double-sided mesh that blends.
type Side uint8

// The sides.
const (
	BothSides Side = iota
	FarSide        // the back faces
	NearSide
)

// A Sorted is a draw that is sorted by itself: one instance that blends, or a patch of a layer.
type Sorted struct {
	Order    int
	Distance float32

	call    Call
	command gpu.IndexedDraw
	item    Item   // of an actor
	rank    uint64 // It settles ties, and with the actor it is the same in every frame.
}

// addBlended lists a draw to be sorted. One whose two sides can cover each other becomes two, as far
// behind and before its centre as the mesh is thick, so that what is inside it is drawn between them.
func (l *Lists) addBlended(next *Sorted, d source, world *affine.Matrix) {
	l.ReadsBehind = l.ReadsBehind || d.material.ReadsBehind
	l.Refracts = l.Refracts || d.refracts
	if d.material.Features&shader.Blended == 0 {
		next.Order = math.MinInt // It only transmits, and writes depth, so it comes before all that blends.
	} else if d.material.Features&shader.TwoSided != 0 && !d.material.CullFront && !d.material.Additive && d.mesh.Layout.Topology == asset.Triangles {
		size, half := d.mesh.Box.Max.Sub(d.mesh.Box.Min), float32(math.MaxFloat32)
		for i := range size {
			half = min(half, size[i]/2*mgl32.Vec3{world[i], world[4+i], world[8+i]}.Len())
		}
		if half > 0 || d.material.Padding > 0 || d.group != nil && (d.group.Skinned || d.group.Morphed) {
			far := *next
			far.call.Side, far.Distance = FarSide, next.Distance+half
			next.call.Side, next.Distance = NearSide, next.Distance-half
			l.Blended = append(l.Blended, far)
		}
	}
	l.Blended = append(l.Blended, *next)
}

func (l *Lists) sortBlended() {
	slices.SortFunc(l.Blended, func(a, b Sorted) int {
		return cmp.Or(
			cmp.Compare(a.Order, b.Order), cmp.Compare(b.Distance, a.Distance), cmp.Compare(a.call.Side, b.call.Side),
			cmp.Compare(a.rank, b.rank), cmp.Compare(a.item.Actor, b.item.Actor), cmp.Compare(a.item.Part, b.item.Part),
		)
	})
}

// AppendBlended adds one of Blended to the calls. With mayJoin, it joins the last call if they bind
// the same, and the last command if they also draw the same.
func (l *Lists) AppendBlended(next *Sorted, mayJoin bool) {
	command := next.command
	if next.call.State.Instances.Buffer == 0 {
		command.Instances, command.FirstInstance = 1, uint32(l.Rows())
		l.Items = append(l.Items, Item{next.item.Actor, next.item.Part, command.FirstInstance})
	}
	if mayJoin = mayJoin && next.call.State.Instances.Buffer == 0; mayJoin {
		last := &l.Calls[len(l.Calls)-1]
		mayJoin = last.State == next.call.State && last.Mirrored == next.call.Mirrored && last.Side == next.call.Side
	}
	if !mayJoin {
		l.appendCall(next.call, command)
		return
	}
	// The material's row must be the same throughout a command.
	last, sameRow := &l.Commands[len(l.Commands)-1], l.Items[len(l.Items)-2].Part>>placementBits == next.item.Part>>placementBits
	if sameRow && last.Indices == command.Indices && last.FirstIndex == command.FirstIndex && last.BaseVertex == command.BaseVertex {
		last.Instances++
	} else {
		l.Commands = append(l.Commands, command)
		l.Calls[len(l.Calls)-1].Commands.End++
	}
}

// appendCall adds a call of one command.
func (l *Lists) appendCall(call Call, command gpu.IndexedDraw) {
	call.Commands = Range{len(l.Commands), len(l.Commands) + 1}
	l.Calls, l.Commands = append(l.Calls, call), append(l.Commands, command)
}
