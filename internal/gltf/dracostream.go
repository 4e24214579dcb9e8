package gltf

import (
	"context"
	"encoding/binary"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plateau/plateau/internal/draco"
)

// A dracoStream is a buffer view of Draco data. It is decoded once, however many primitives use it.
type dracoStream struct {
	view    *view
	decoded chan struct{} // It is closed when a worker has set mesh or err.
	mesh    *draco.Mesh
	err     error
	indices []byte // the mesh's, as an accessor reads them; nil until the mesh has been charged
}

type dracoStreams struct {
	list   []*dracoStream // in the order of their first use
	byView map[*view]*dracoStream
}

func (d *dracoStreams) add(v *view) *dracoStream {
	if d.byView == nil {
		d.byView = map[*view]*dracoStream{}
	}
	if d.byView[v] == nil {
		d.byView[v] = &dracoStream{view: v, decoded: make(chan struct{})}
		d.list = append(d.list, d.byView[v])
	}
	return d.byView[v]
}

// start decodes the streams in order, on as many goroutines as there are processors. Each has an equal
// share of maxBytes for its working memory and the meshes that it has made.
func (d *dracoStreams) start(ctx context.Context, maxBytes int64) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	var taken atomic.Int64
	count := min(runtime.GOMAXPROCS(0), len(d.list))
	for range count {
		workers.Go(func() {
			share := maxBytes / int64(count)
			for i := taken.Add(1) - 1; i < int64(len(d.list)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				s := d.list[i]
				if s.mesh, s.err = draco.Decode(ctx, s.view.data, share); s.err == nil {
					share -= s.mesh.Bytes()
				}
				close(s.decoded)
			}
		})
	}
	return func() {
		cancel()
		workers.Wait()
	}
}

// dracoMesh waits for a stream's mesh, and charges it on its first use.
func (r *reader) dracoMesh(at place, s *dracoStream) (*draco.Mesh, error) {
	select {
	case <-s.decoded:
	case <-r.ctx.Done():
		return nil, r.ctx.Err()
	}
	if errors.Is(s.err, draco.ErrLimit) { // Whether a file loads must not depend on the size of a worker's share.
		s.mesh, s.err = draco.Decode(r.ctx, s.view.data, r.dataBytesLeft())
	}
	switch {
	case r.ctx.Err() != nil:
		return nil, r.ctx.Err()
	case errors.Is(s.err, draco.ErrLimit):
		return nil, r.charge(at, 1, int(r.dataBytesLeft())+1) // This fails, and names the limit that is nearer.
	case errors.Is(s.err, draco.ErrUnsupported):
		return nil, at.fault(ErrUnsupported, "%v: %v; export it again", s.view.at, s.err)
	case s.err != nil:
		return nil, at.invalid("%v: %v", s.view.at, s.err)
	case s.indices != nil:
		return s.mesh, nil
	}
	if err := r.charge(at, 1, int(s.mesh.Bytes())+4*len(s.mesh.Indices)); err != nil {
		return nil, err
	}
	s.indices = make([]byte, 4*len(s.mesh.Indices))
	for i, index := range s.mesh.Indices {
		binary.LittleEndian.PutUint32(s.indices[4*i:], index)
	}
	return s.mesh, nil
}
