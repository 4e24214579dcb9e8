package outline

import (
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/scene"
)

// outlined narrows a query to a list of actors.
type outlined []uint32

// Actors implements drawlist.Culler.
func (o *outlined) Actors(_ *cull.Frustum, dst []uint32) []uint32 { return append(dst, *o...) }

// Hides implements drawlist.Culler.
func (*outlined) Hides(affine.Box) bool { return false }

// others narrows a query to what has no outline.
type others struct{ actors *scene.Actors }

// Actors implements drawlist.Culler.
func (o *others) Actors(f *cull.Frustum, dst []uint32) []uint32 {
	return slices.DeleteFunc(o.actors.Query(f, dst), func(actor uint32) bool { return o.actors.Keys[actor].Batch&scene.Outlined != 0 })
}

// Hides implements drawlist.Culler.
func (*others) Hides(affine.Box) bool { return false }
