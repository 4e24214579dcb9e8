package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// A Ray is cast against what a view would draw.
type Ray struct {
	raycast.Ray
	Eye       mgl32.Vec3 // from which levels of detail and fading are measured
	Mask      uint32
	Ignore    table.Ref // an actor
	BackFaces bool
}

// A Hit is what a ray met at its Far.
type Hit struct {
	Kind       ledger.Kind // Actor, Layer or Terrain
	Slot       uint32
	Model      table.Ref // absent for a terrain
	Node, Part int
	Placement  affine.Matrix // of the actor or the instance, in the world
	Normal     mgl32.Vec3
	UV         mgl32.Vec2
}

// Cast finds the nearest thing that a ray meets, and shortens the ray to it.
func (s *Scene) Cast(ray *Ray) (hit Hit, found bool) {
	s.updateForSearch()
	// The ground comes first, since it ends most rays and so spares the search of what lies beyond.
	for slot := range s.Terrains.Items {
		if s.castTerrain(ray, &s.Terrains.Items[slot], &hit) {
			hit.Kind, hit.Slot, found = ledger.Terrain, uint32(slot), true
		}
	}
	a := &s.Actors
	a.search(func(bounds affine.Box) (float64, bool) {
		enter, _, ok := ray.Span(&bounds)
		return enter, ok
	}, func(slot uint32, sphere cull.Sphere) {
		if ray.Touches(sphere.Centre, sphere.Radius) && a.Keys[slot].Mask&ray.Mask != 0 && table.RefTo(slot) != ray.Ignore && s.castActor(ray, slot, &hit) {
			hit.Kind, hit.Slot, found = ledger.Actor, slot, true
		}
	})
	for slot := range s.Layers.Items {
		if s.castLayer(ray, &s.Layers.Items[slot], &hit) {
			hit.Kind, hit.Slot, found = ledger.Layer, uint32(slot), true
		}
	}
	return hit, found
}

// An instance is a model as an actor or a layer draws it.
type instance struct {
	*Prototype
	matrix   affine.Matrix
	pose     []mgl32.Vec4
	distance float32 // which chooses its level of detail
}

func (s *Scene) castActor(ray *Ray, slot uint32, hit *Hit) bool {
	row := &s.Actors.Rows.Host[slot]
	return s.Actors.Appearance(slot).Opacity > 0 && s.castInstance(ray, &instance{
		s.PrototypeOf(slot), row.Matrix, s.Resources.Poses.Host[row.Pose:], row.Matrix.Translation().Sub(ray.Eye).Len(),
	}, hit)
}

func (s *Scene) castInstance(ray *Ray, in *instance, hit *Hit) (found bool) {
	r := s.Resources
	m := &r.Models.Items[in.Model]
	if !r.Ready(m.Ticket) {
		return false
	}
	inModel, invertible := ray.Into(&in.matrix)
	matrices, hidden := m.Matrices(in.pose), m.Hidden(in.pose)
	for part := range m.Groups {
		group, mesh := &m.Groups[part], &r.Meshes.Items[m.Parts[part].Mesh]
		if mesh.Triangles == nil || in.distance < group.Near || in.distance >= group.Far {
			continue
		}
		material := m.Parts[part].Material
		if override := in.Override(part); override != 0 {
			material = override.Slot()
		}
		for _, slot := range group.Slots {
			pose, place := m.Deformation(group, slot, in.pose)
			if inModel.Far = ray.Far; hidden.Hides(m.Structure, group, slot) || invertible && !group.Skinned && !group.Morphed && misses(&inModel, mesh, place) {
				continue
			}
			var world affine.Matrix
			world.SetProduct(&in.matrix, place)
			surface, cornersToWorld := r.SurfaceOf(material, ray.BackFaces), &world
			inMesh, ok := inModel.Into(place)
			if !ok || !invertible {
				inMesh, pose.Then, cornersToWorld = ray.Ray, &world, &affine.Identity
				surface.Faces = surface.Faces.MirroredIf(in.matrix.Mirrors() != matrices[slot].Mirrors())
			} else if group.Skinned {
				surface.Faces = surface.Faces.MirroredIf(matrices[slot].Mirrors())
			}
			if met, ok := mesh.Triangles.Cast(&inMesh, &pose, &surface); ok {
				ray.Far, found = inMesh.Far, true
				*hit = Hit{
					Model: table.RefTo(in.Model), Node: m.NodeOf(group, slot), Part: part, Placement: in.matrix,
					Normal: met.Normal(cornersToWorld, ray.Direction), UV: met.UV,
				}
			}
		}
	}
	return found
}

func misses(ray *raycast.Ray, mesh *resource.Mesh, place *affine.Matrix) bool {
	box := raycast.Placed(&mesh.Box, place)
	_, _, ok := ray.Span(&box)
	return !ok
}

// inPatch returns the ray as seen from a patch's corner, and that corner, unless the ray misses the patch.
func (s *Scene) inPatch(ray *Ray, p *Patch, local *Ray) (corner mgl64.Vec3, ok bool) {
	corner = p.Corner.Sub(s.Origin)
	local.Origin, local.Far = ray.Origin.Sub(corner), ray.Far
	box := raycast.Placed(&p.Box, nil)
	_, _, ok = local.Span(&box)
	return corner, ok
}

func (s *Scene) castTerrain(ray *Ray, terrain *Layer, hit *Hit) (found bool) {
	if terrain.Fields == nil || terrain.Hidden || terrain.Mask&ray.Mask == 0 {
		return false
	}
	local := *ray
	for i := range terrain.Patches {
		p := &terrain.Patches[i]
		if _, ok := s.inPatch(ray, p, &local); !ok {
			continue
		}
		if met, ok := terrain.Fields[i].Cast(&local.Ray, p.Box, s.Resources.SurfaceOf(p.Material, ray.BackFaces).Faces); ok {
			ray.Far, found = local.Far, true
			*hit = Hit{Node: -1, Placement: affine.Identity, Normal: met.Normal(&affine.Identity, ray.Direction), UV: met.UV}
		}
	}
	return found
}

func (s *Scene) castLayer(ray *Ray, layer *Layer, hit *Hit) (found bool) {
	if layer.Placements == nil || layer.Hidden || layer.Mask&ray.Mask == 0 {
		return false
	}
	local := *ray
	for i := range layer.Patches {
		p := &layer.Patches[i]
		corner, ok := s.inPatch(ray, p, &local)
		if !ok {
			continue
		}
		m, eye := &s.Resources.Models.Items[p.Model], affine.Narrow(affine.Wide(ray.Eye).Sub(corner))
		var gap mgl32.Vec3
		for axis := range gap {
			gap[axis] = max(p.Box.Min[axis]-eye[axis], eye[axis]-p.Box.Max[axis], 0)
		}
		prototype, sphere := Prototype{Model: p.Model}, sphereAround(&m.Box)
		reach := (sphere.Centre.Len() + sphere.Radius) * p.Stretch
		for _, matrix := range layer.Placements[p.First:][:p.Count] {
			if !local.Touches(matrix.Translation(), reach) || !layer.fade(&matrix, eye) {
				continue
			}
			if s.castInstance(&local, &instance{&prototype, matrix, s.Resources.Poses.At(m.Rest), gap.Len()}, hit) {
				at := affine.Narrow(corner.Add(affine.Wide(matrix.Translation())))
				hit.Placement[3], hit.Placement[7], hit.Placement[11] = at.Elem()
				ray.Far, found = local.Far, true
			}
		}
	}
	return found
}

// fade shrinks an instance as the vertex shader does, and reports whether any of it is left.
func (l *Layer) fade(m *affine.Matrix, eye mgl32.Vec3) bool {
	if l.FadeTo == 0 {
		return true
	}
	x := mgl32.Clamp((mgl32.Vec2{m[3] - eye[0], m[11] - eye[2]}.Len()-l.FadeFrom)/(l.FadeTo-l.FadeFrom), 0, 1)
	size := 1 - x*x*(3-2*x)
	m.SetProduct(m, &affine.Matrix{0: size, 5: size, 10: size})
	return size > 0
}
