package gltf

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/draco"
)

type dracoJSON struct {
	BufferView *int
	Attributes attributes // These are IDs in the stream.
}

// A dracoPrimitive says which of a geometry's accessors take their elements from a Draco stream.
type dracoPrimitive struct {
	stream     *dracoStream
	attributes []dracoAttribute
}

type dracoAttribute struct {
	name     string
	id       int
	accessor **accessor // the geometry's field
}

func (g *geometry) dracoPlace() place { return g.at.dot("extensions." + dracoExtension) }

// planDraco finds the stream of a primitive whose accessors have been planned.
func (r *reader) planDraco(g *geometry, j *dracoJSON, uvSets [2]int) error {
	if j == nil {
		return nil
	}
	at := g.dracoPlace()
	if g.mode < triangleList {
		if g.positions.view != nil {
			return nil
		}
		return at.fault(ErrUnsupported, "holds points or lines, and only triangles are read; export it without Draco")
	}
	v, err := r.view(at.dot("bufferView"), j.BufferView)
	if err != nil {
		return err
	}
	if v.data == nil {
		return at.invalid("%v is compressed with meshopt too", v.at)
	}
	if _, ok := j.Attributes["POSITION"]; !ok && g.positions.view == nil {
		return at.dot("attributes").invalid("has no POSITION")
	}
	g.draco = &dracoPrimitive{stream: r.dracoStreams.add(v)}
	take := func(name string, field **accessor) {
		if id, ok := j.Attributes[name]; ok && *field != nil {
			g.draco.attributes = append(g.draco.attributes, dracoAttribute{name, id, field})
		}
	}
	take("POSITION", &g.positions)
	take("NORMAL", &g.normals)
	take("TANGENT", &g.tangents)
	take("COLOR_0", &g.colors)
	for slot, set := range uvSets {
		take("TEXCOORD_"+strconv.Itoa(set), &g.uvs[slot])
	}
	for set := range g.influences {
		take("JOINTS_"+strconv.Itoa(set), &g.influences[set].joints)
		take("WEIGHTS_"+strconv.Itoa(set), &g.influences[set].weights)
	}
	return nil
}

// appendKey tells apart primitives that share accessors, which only describe their data. p may be nil.
func (p *dracoPrimitive) appendKey(key []byte) []byte {
	if p == nil {
		return key
	}
	key = strconv.AppendInt(append(key, " draco "...), int64(p.stream.view.at.index), 10)
	for _, a := range p.attributes {
		key = strconv.AppendInt(append(append(key, ' '), a.name...), int64(a.id), 10)
	}
	return key
}

// useDraco points a geometry's accessors at its decoded stream, if it has one. The geometry has been
// charged for the counts in its accessors, but the stream's hold: an encoder drops triangles and splits vertices.
func (r *reader) useDraco(g *geometry, chargedVertices, vertexBytes int) error {
	if g.draco == nil {
		return nil
	}
	at := g.dracoPlace()
	mesh, err := r.dracoMesh(at, g.draco.stream)
	if (errors.Is(err, ErrInvalid) || errors.Is(err, ErrUnsupported)) && g.hasFallback() {
		r.repair(at, "used the uncompressed data, because the Draco data does not decode: %v", g.draco.stream.err)
		return nil
	}
	if err != nil {
		return err
	}
	if len(mesh.Indices) == 0 {
		return at.invalid("has no triangles")
	}
	if mesh.Points != g.positions.count {
		r.repair(at, "has %d vertices, where its accessors say %d", mesh.Points, g.positions.count)
	}
	for _, wanted := range g.draco.attributes {
		if *wanted.accessor, err = r.dracoAccessor(at.dot("attributes."+wanted.name), mesh, wanted); err != nil {
			return err
		}
	}
	for _, a := range g.vertexAccessors() {
		if a != nil && a.count != mesh.Points {
			return at.invalid("has %d vertices, but %v beside it has %d", mesh.Points, a.at, a.count)
		}
	}
	if err := r.charge(at, max(mesh.Points-chargedVertices, 0), vertexBytes); err != nil {
		return err
	}
	if err := r.charge(at, max(len(mesh.Indices)-g.corners*g.mode.growth(), 0), 4); err != nil {
		return err
	}
	g.mode, g.corners = triangleList, len(mesh.Indices)
	g.indices = &accessor{
		at: at, count: g.corners, width: 1, component: unsignedInt, stride: 4, view: &view{data: g.draco.stream.indices},
	}
	return nil
}

// hasFallback reports whether all that g's stream holds is in the file uncompressed too.
func (g *geometry) hasFallback() bool {
	return (g.indices != nil && g.indices.view != nil || g.indices == nil && g.positions.view != nil) &&
		!slices.ContainsFunc(g.draco.attributes, func(a dracoAttribute) bool { return (*a.accessor).view == nil })
}

var dracoComponents = map[draco.Type]component{
	draco.Int8: signedByte, draco.Uint8: unsignedByte, draco.Int16: signedShort, draco.Uint16: unsignedShort,
	draco.Uint32: unsignedInt, draco.Float32: float,
}

// dracoAccessor returns a copy of an attribute's accessor that reads from the mesh, in the mesh's type of number.
func (r *reader) dracoAccessor(at place, mesh *draco.Mesh, wanted dracoAttribute) (*accessor, error) {
	i := slices.IndexFunc(mesh.Attributes, func(a draco.Attribute) bool { return a.ID == wanted.id })
	if i < 0 {
		return nil, at.invalid("the Draco data has no attribute %d", wanted.id)
	}
	source, a := &mesh.Attributes[i], **wanted.accessor
	if source.Components < a.width {
		return nil, at.invalid("has %d components, but %v has %d", source.Components, a.at, a.width)
	}
	data, kind := source.Data, dracoComponents[source.Type]
	// Some encoders store joints as floats, and any integers as 32 signed bits, which glTF does not have.
	if joints := strings.HasPrefix(wanted.name, "JOINTS_"); kind == 0 || joints && !kind.unsigned() {
		kind = a.component
		if err := r.charge(at, mesh.Points, source.Components*kind.size()); err != nil {
			return nil, err
		}
		data = convertNumbers(source, mesh.Points*source.Components, kind)
	}
	if kind != a.component && a.patches != nil {
		return nil, at.invalid("%v is sparse, and its componentType is not that of the Draco data", a.at)
	}
	a.normalized = a.normalized || a.component == float && source.Normalized
	a.view, a.offset, a.stride, a.count, a.component = &view{data: data}, 0, source.Components*kind.size(), mesh.Points, kind
	return &a, nil
}

func convertNumbers(source *draco.Attribute, count int, to component) []byte {
	size := to.size()
	out := make([]byte, count*size+3) // Each number is written as four bytes, and the next covers the excess.
	for i := range count {
		bits := math.Float32bits(float32(source.Number(i)))
		if to != float {
			bits = uint32(int64(math.Round(source.Number(i))))
		}
		binary.LittleEndian.PutUint32(out[i*size:], bits)
	}
	return out
}
