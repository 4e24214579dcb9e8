package raycast

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
)

const (
	leafTriangles = 4
	// Below this depth a node is halved by count, which bounds the depth whatever the positions are.
	mostSpatialDepth = 48
)

// A Mesh is a copy of a geometry's triangles in a bounding volume hierarchy.
type Mesh struct {
	Triangles [][3]uint32 // in the order of the leaves
	positions []mgl32.Vec3
	UVs       [2][]mgl32.Vec2
	nodes     []node // The root comes first.
	deformation
}

// A node is a leaf of count triangles, or with none a branch whose two children are neighbours.
type node struct {
	box          affine.Box // at rest
	first, count uint32
}

// NewMesh copies what a ray needs of a geometry. Lines and points give no triangles.
func NewMesh(g *asset.Geometry) *Mesh {
	m := new(Mesh)
	m.Set(g)
	m.nodes = slices.Clone(m.nodes)
	return m
}

// refill copies src into the storage of dst, unless that is too small or far too large.
func refill[T any](dst, src []T) []T { return append(emptied(dst, len(src)), src...) }

func emptied[T any](s []T, room int) []T {
	if cap(s) < room || cap(s) > 4*room+64 {
		return make([]T, 0, room)
	}
	return s[:0]
}

// Set replaces the mesh's contents, in the same storage where that fits.
func (m *Mesh) Set(g *asset.Geometry) {
	if g.Topology != asset.Triangles {
		*m = Mesh{}
		return
	}
	corners := len(g.Indices)
	if corners == 0 {
		corners = len(g.Positions)
	}
	m.positions, m.Triangles = refill(m.positions, g.Positions), emptied(m.Triangles, corners/3)
	for set := range m.UVs {
		m.UVs[set] = refill(m.UVs[set], g.UVs[set])
	}
	for i := uint32(0); int(i)+3 <= corners; i += 3 {
		triangle := [3]uint32{i, i + 1, i + 2}
		if len(g.Indices) > 0 {
			triangle = [3]uint32(g.Indices[i:])
		}
		m.Triangles = append(m.Triangles, triangle)
	}
	if m.nodes = emptied(m.nodes, len(m.Triangles)); len(m.Triangles) > 0 {
		m.nodes = append(m.nodes, node{})
		m.build(0, 0, len(m.Triangles), 0)
	}
	m.setDeformation(g)
}

// build fills in a node and all beneath it.
func (m *Mesh) build(at, first, count, depth int) {
	triangles, box := m.Triangles[first:][:count], affine.NoBox
	if count <= leafTriangles {
		for _, triangle := range triangles {
			for _, vertex := range triangle {
				box.AddPoint(m.positions[vertex])
			}
		}
		m.nodes[at] = node{box, uint32(first), uint32(count)}
		return
	}
	low := m.partition(triangles)
	if low == 0 || low == count || depth >= mostSpatialDepth {
		low = count / 2
	}
	child := len(m.nodes)
	m.nodes = append(m.nodes, node{}, node{})
	m.build(child, first, low, depth+1)
	m.build(child+1, first+low, count-low, depth+1)
	box = m.nodes[child].box
	box.AddPoint(m.nodes[child+1].box.Min)
	box.AddPoint(m.nodes[child+1].box.Max)
	m.nodes[at] = node{box: box, first: uint32(child)}
}

// partition divides triangles at the middle of the longest extent of their centres, and counts the lower side.
func (m *Mesh) partition(triangles [][3]uint32) (low int) {
	centre := func(t *[3]uint32, axis int) float32 {
		return m.positions[t[0]][axis] + m.positions[t[1]][axis] + m.positions[t[2]][axis]
	}
	centres := affine.NoBox
	for i := range triangles {
		t := &triangles[i]
		centres.AddPoint(mgl32.Vec3{centre(t, 0), centre(t, 1), centre(t, 2)})
	}
	size, axis := centres.Max.Sub(centres.Min), 0
	for i := range size {
		if size[i] > size[axis] {
			axis = i
		}
	}
	middle := centres.Centre()[axis]
	for i := range triangles {
		if centre(&triangles[i], axis) < middle {
			triangles[low], triangles[i] = triangles[i], triangles[low]
			low++
		}
	}
	return low
}

// Vertices counts the mesh's vertices.
func (m *Mesh) Vertices() int { return len(m.positions) }

// Bytes is the memory that the mesh holds. A nil mesh holds none.
func (m *Mesh) Bytes() int64 {
	if m == nil {
		return 0
	}
	bytes := bytesOf(m.Triangles) + bytesOf(m.positions) + bytesOf(m.nodes) + bytesOf(m.reach) + bytesOf(m.nodeJoints) + bytesOf(m.jointSpans)
	for set := range m.UVs {
		bytes += bytesOf(m.UVs[set]) + bytesOf(m.joints[set]) + bytesOf(m.weights[set])
	}
	for _, target := range m.targets {
		bytes += bytesOf(target)
	}
	return bytes + int64(reflect.TypeFor[Mesh]().Size())
}

func bytesOf[T any](s []T) int64 { return int64(cap(s)) * int64(reflect.TypeFor[T]().Size()) }

// A Surface says which of a mesh's triangles stop a ray, and where.
type Surface struct {
	Faces  Faces
	Cutout Cutout
}

// A search is one cast of a ray against a mesh.
type search struct {
	*Mesh
	ray          *Ray
	pose         *Pose
	surface      *Surface
	morphPadding float32 // how far the morph weights can move a vertex
	moves        bool
	hit          Hit
	found        bool
}

// Cast finds the nearest triangle that the ray meets, and shortens the ray to it.
func (m *Mesh) Cast(ray *Ray, pose *Pose, surface *Surface) (Hit, bool) {
	if len(m.nodes) == 0 {
		return Hit{}, false
	}
	s := search{Mesh: m, ray: ray, pose: pose, surface: surface, morphPadding: m.morphPadding(pose)}
	s.moves = s.morphPadding > 0 || m.skinnedBy(pose) || pose.Then != nil
	if _, ok := s.enter(0); ok {
		s.visit(0)
	}
	return s.hit, s.found
}

func (s *search) enter(at uint32) (t float64, ok bool) {
	if s.moves {
		box := s.posedBox(at, s.pose, s.morphPadding)
		t, _, ok = s.ray.Span(&box)
	} else {
		t, _, ok = s.ray.Span(&s.nodes[at].box)
	}
	return t, ok
}

// visit searches a node that the ray enters, the nearer child first.
func (s *search) visit(at uint32) {
	n := &s.nodes[at]
	if n.count > 0 {
		for _, triangle := range s.Triangles[n.first:][:n.count] {
			s.test(triangle)
		}
		return
	}
	near, far := n.first, n.first+1
	nearT, nearOK := s.enter(near)
	farT, farOK := s.enter(far)
	if farT < nearT {
		near, far, farT, nearOK, farOK = far, near, nearT, farOK, nearOK
	}
	if nearOK {
		s.visit(near)
	}
	if farOK && farT <= s.ray.Far {
		s.visit(far)
	}
}

func (s *search) test(triangle [3]uint32) {
	var corners [3]mgl32.Vec3
	for i, vertex := range triangle {
		if corners[i] = s.positions[vertex]; s.moves {
			corners[i] = s.Position(vertex, s.pose)
		}
	}
	t, weights, ok := s.ray.Triangle(&corners, s.surface.Faces)
	if !ok {
		return
	}
	uv := func(set int) (sum mgl32.Vec2) {
		if uvs := s.UVs[set]; len(uvs) > 0 {
			sum = uvs[triangle[0]].Mul(weights[0]).Add(uvs[triangle[1]].Mul(weights[1])).Add(uvs[triangle[2]].Mul(weights[2]))
		}
		return sum
	}
	if c := &s.surface.Cutout; c.Alpha == nil || c.covers(uv(c.Map.UVSet)) {
		s.ray.Far, s.hit, s.found = t, Hit{corners, uv(0)}, true
	}
}
