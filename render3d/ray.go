package render3d

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/stream"
)

// A Ray is a line through the world. One that has no direction, or is not finite, hits nothing.
type Ray struct {
	Origin    mgl32.Vec3
	Direction mgl32.Vec3 // of any length
	Near, Far float32    // it hits between these distances from Origin; a Far of 0 is no limit

	Mask      uint32      // it hits what a view with this mask would draw; 0 means 1
	Ignore    actor.Actor // it passes through this actor, such as the one that shoots
	BackFaces bool        // it also hits the faces that a material culls

	// CameraOffset leads from Origin to the camera whose distance chooses levels of detail and fades layers.
	CameraOffset mgl32.Vec3
}

// RayThrough returns the ray that hits what a camera shows at a point of a view that covers area. It is
// [model.Camera.Ray], cut by the camera's near and far planes.
func RayThrough(camera Camera, area image.Rectangle, point mgl32.Vec2) Ray {
	p, err := projection.New(projection.Camera(camera), area)
	if err != nil {
		return Ray{}
	}
	origin, direction := camera.Ray(area, point)
	slant := direction.Dot(p.Forward)
	return Ray{Origin: origin, Direction: direction, Near: p.Near / slant, Far: p.Far / slant, CameraOffset: camera.Position.Sub(origin)}
}

// A Hit is where a ray met a triangle.
type Hit struct {
	// One of these is what was hit, and the others are zero.
	Actor   actor.Actor
	Layer   stream.Layer
	Terrain stream.Terrain

	// These are zero for a terrain.
	Model     model.Model // zero too once the handle that it was made with has been released
	Joint     model.Joint // the node that draws the triangle
	Part      int         // an index into the model's Parts
	Transform mgl32.Mat4  // of the actor, or of the layer's instance, in the world

	Distance float32 // from the ray's origin
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // of the flat triangle, with length 1, on the side that the ray came from
	UV       mgl32.Vec2 // of the first set, as the mesh has it
}

// CastRay returns the nearest triangle that a ray meets, as the next frame would draw it: after the latest
// moves and poses, and without what is hidden or not yet uploaded. It allocates nothing and waits for no frame.
//
// It hits only what was made pickable, by the field of that name in [model.Loader], [model.Geometry], [stream.Config]
// or [stream.TerrainConfig], and passes through the rest. It also passes where the base colour map of a
// pickable file masks a surface, or blends it with an alpha of 0. It does not see what wind or a game's shader does.
func (r *Renderer) CastRay(ray Ray) (Hit, bool) {
	direction, far := affine.Wide(ray.Direction), float64(cmp.Or(ray.Far, math.MaxFloat32))
	if r.passes == nil || !affine.Finite(ray.Origin) || !affine.Finite(ray.Direction) || direction.Len() == 0 || !(float64(ray.Near) <= far) {
		return Hit{}, false
	}
	s := &r.stage.Scene
	cast := scene.Ray{
		Ray: raycast.NewRay(affine.Wide(ray.Origin), direction.Normalize(), float64(ray.Near), far),
		Eye: ray.Origin.Add(ray.CameraOffset), Mask: cmp.Or(ray.Mask, scene.DefaultMask), BackFaces: ray.BackFaces,
	}
	if slot, ok := s.Actors.SlotOf(seal.Open(ray.Ignore)); ok {
		cast.Ignore = table.RefTo(slot)
	}
	met, ok := s.Cast(&cast)
	if !ok {
		return Hit{}, false
	}
	hit := &r.hit
	*hit = Hit{Distance: float32(cast.Far), Position: affine.Narrow(cast.At(cast.Far)), Normal: met.Normal, UV: met.UV}
	switch met.Kind {
	case ledger.Terrain:
		seal.Fill(&hit.Terrain, s.Terrains.HandleOf(met.Slot))
		return *hit, true
	case ledger.Layer:
		seal.Fill(&hit.Layer, s.Layers.HandleOf(met.Slot))
	default:
		seal.Fill(&hit.Actor, s.Actors.HandleOf(met.Slot))
	}
	seal.Fill(&hit.Model, s.Resources.Models.HandleOf(met.Model.Slot()))
	hit.Joint, hit.Part, hit.Transform = model.Joint(s.Resources.Models.Items[met.Model.Slot()].NodeJoint(met.Node)), met.Part, met.Placement.Mat4()
	return *hit, true
}

// AppendActorsInBox appends the actors whose bounds reach into the box between two corners, in no set order. They
// need not be pickable. It leaves out those that a view with the mask would not draw, where 0 means 1. Like
// CastRay it follows the latest moves and poses, and it allocates only to grow the list.
func (r *Renderer) AppendActorsInBox(actors []actor.Actor, least, most mgl32.Vec3, mask uint32) []actor.Actor {
	box := affine.NoBox
	box.AddPoint(least)
	box.AddPoint(most)
	return r.appendActors(actors, box, 0, mask)
}

// AppendActorsInSphere is [Renderer.AppendActorsInBox] for a sphere.
func (r *Renderer) AppendActorsInSphere(actors []actor.Actor, centre mgl32.Vec3, radius float32, mask uint32) []actor.Actor {
	return r.appendActors(actors, affine.Box{Min: centre, Max: centre}, radius, mask)
}

func (r *Renderer) appendActors(actors []actor.Actor, box affine.Box, distance float32, mask uint32) []actor.Actor {
	if r.passes != nil {
		s := &r.stage.Scene
		s.EachActorNear(box, distance, cmp.Or(mask, scene.DefaultMask), func(slot uint32) {
			actors = append(actors, actor.Actor{})
			seal.Fill(&actors[len(actors)-1], s.Actors.HandleOf(slot))
		})
	}
	return actors
}
