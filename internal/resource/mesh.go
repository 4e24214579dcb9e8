package resource

import (
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/occluder"
	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

// A Mesh is one range of a shared buffer, with its vertices and indices. One with no vertices has no range.
type Mesh struct {
	Buffer gpu.Buffer
	Layout meshpack.Layout
	Morphs gpu.Set
	Box    affine.Box // around its vertices, and perhaps around earlier ones
	Ticket Ticket
	// Changed is the store's version when the mesh was last written or moved.
	Changed uint64

	Triangles   *raycast.Mesh // nil unless it is pickable
	Occluder    occluder.Shape
	MetresPerUV meshpack.MetresPerUV

	rewritable bool
	users      partRef
}

// These are the numbers of triangles that are sampled to measure the UVs of a new mesh, and of a rewritten one.
const newMeshSamples, rewriteSamples = 512, 32

// NewMesh makes a mesh that can be rewritten.
func (s *Store) NewMesh(scope ledger.Handle, name string, g *asset.Geometry) (ledger.Handle, error) {
	h, slot, err := s.Meshes.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	m := &s.Meshes.Items[slot]
	m.rewritable, m.Box = true, meshpack.Bounds(g.Positions)
	err = s.writeMesh(slot, g)
	m.MetresPerUV = meshpack.MeasureUVs(g, newMeshSamples)
	m.Layout.Solid = meshpack.IsSolid(g) // A rewrite clears this, and is spared the time.
	return table.Keep(h, err)
}

// RewriteMesh gives a mesh new contents in a new buffer, so that frames in flight keep the old.
// On failure the mesh is unchanged.
func (s *Store) RewriteMesh(slot uint32, g *asset.Geometry) error {
	if err := s.writeMesh(slot, g); err != nil {
		return err
	}
	// The bounds only grow, until they are far too large. So a mesh that is
	// rewritten every frame does not have its actors placed again every frame.
	m, tight := &s.Meshes.Items[slot], meshpack.Bounds(g.Positions)
	box := m.Box
	if !tight.Empty() {
		box.AddPoint(tight.Min)
		box.AddPoint(tight.Max)
	}
	if box.Radius() > 4*tight.Radius() {
		box = tight
	}
	if box != m.Box {
		table.Ring[partRef](s.sharesMesh).Each(m.users, s.reshapeModel)
	}
	m.Box, m.MetresPerUV = box, meshpack.MeasureUVs(g, rewriteSamples)
	return nil
}

func (s *Store) writeMesh(slot uint32, g *asset.Geometry) (err error) {
	d, layout := s.Device, meshpack.Plan(g)
	var buffer gpu.Buffer
	if layout.Vertices > 0 {
		if err := s.Meshes.Afford(slot, s.bufferBytes(layout.Room())); err != nil {
			return err
		}
		if buffer, err = d.NewBuffer(gpu.Local, layout.Room(), meter.Meshes); err == nil {
			d.NameBuffer(&buffer, s.Meshes.Name(slot))
			err = s.uploadGeometry(&buffer, g, &layout)
		}
	}
	if err == nil {
		err = s.Meshes.Charge(slot, int64(buffer.Size))
	}
	if m := &s.Meshes.Items[slot]; err == nil {
		m.Buffer, m.Layout, m.Changed, buffer = buffer, layout, s.NextVersion(), m.Buffer
		s.setOccluderFromGeometry(m, g)
		s.keepGeometry(m, g)
	}
	d.Retire(&buffer)
	return err
}

// uploadGeometry uploads a geometry, and aligns its layout in dst.
func (s *Store) uploadGeometry(dst *gpu.Buffer, g *asset.Geometry, layout *meshpack.Layout) error {
	size, planned := int(layout.Bytes), *layout
	if layout.Align(dst.Offset); size <= s.Device.Uploader.MaxPieceBytes() {
		staged, err := s.Device.Uploader.Stage(dst, layout.Start(), size)
		if err == nil {
			meshpack.Pack(staged, g, &planned)
		}
		return err
	}
	whole := make([]byte, size)
	meshpack.Pack(whole, g, &planned)
	return s.Device.Uploader.Write(dst, layout.Start(), whole)
}

func (s *Store) fillMesh(slot uint32, packed *modeldata.Mesh, now bool) (err error) {
	m := &s.Meshes.Items[slot]
	m.Layout, m.Box, m.Changed = packed.Layout, packed.Box, s.NextVersion()
	m.MetresPerUV = packed.MetresPerUV
	s.setOccluderFromPacked(m, packed)
	s.keepTriangles(m, packed.Triangles)
	if m.Buffer, err = s.Device.NewBuffer(gpu.Local, m.Layout.Room(), meter.Meshes); err != nil {
		return err
	}
	s.Device.NameBuffer(&m.Buffer, s.Meshes.Name(slot))
	m.Layout.Align(m.Buffer.Offset)
	if err := s.Meshes.Charge(slot, int64(m.Buffer.Size)); err != nil {
		return err
	}
	if m.Morphs, err = s.morphSet(&m.Buffer, &m.Layout); err != nil {
		return err
	}
	m.Ticket, err = s.startUpload(upload{slot: slot, data: packed.Data, left: int64(len(packed.Data))}, now)
	return err
}

// morphSet points at a mesh's morph targets. It is null if there are none.
func (s *Store) morphSet(buffer *gpu.Buffer, layout *meshpack.Layout) (gpu.Set, error) {
	if layout.MorphBytes() == 0 {
		return gpu.Set{}, nil
	}
	return s.Pipelines.NewSet(&shader.MorphSet, []gpu.Descriptor{buffer.Describe(0, layout.MorphBytes())})
}

// uploadMesh records the next budget bytes of a job.
func (s *Store) uploadMesh(job *upload, budget int) error {
	from := len(job.data) - int(job.left)
	piece := job.data[from:min(from+(budget+3)&^3, len(job.data))]
	m := &s.Meshes.Items[job.slot]
	if err := s.Device.Uploader.Write(&m.Buffer, m.Layout.Start()+uint64(from), piece); err != nil {
		return err
	}
	job.left -= int64(len(piece))
	return nil
}

func (s *Store) freeMesh(m *Mesh) {
	s.cancelUpload(m.Ticket)
	s.freeOccluder(m)
	s.keepTriangles(m, nil)
	s.Device.RetireSet(&m.Morphs)
	s.Device.Retire(&m.Buffer)
}
