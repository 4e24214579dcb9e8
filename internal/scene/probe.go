package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/probefile"
	"github.com/plateau/plateau/internal/table"
)

// Probes holds the baked light of a scene, and the images that a bake draws into.
type Probes struct {
	Volumes, Reflections ProbeTable
	// Light and Depth exist from the first bake until a Trim finds none running, and count as the bytes of
	// the record whose bake made them. If that record goes, they pass to another bake, or are freed.
	Light, Depth gpu.Image
	charge       sharedCharge[Probe]
}

// A ProbeTable has the records of one kind. Their data lies in one buffer, since a shader can bind only one.
type ProbeTable struct {
	table.Of[Probe]
	Buffer gpu.Buffer
	Order  []uint32 // the slots of the records, with the most detailed first
}

// A Probe is a probe volume or a reflection probe.
type Probe struct {
	probefile.Layout
	Box    affine.Box
	Offset uint64 // of its data in the table's buffer
	Hidden bool
	Filled bool // All of its data has been written, by the first pass of a bake at least.
	Baked  bool // It has been loaded, or a bake of it has finished.
	Bake   Bake

	slot uint32
}

// Step is the distance between neighbouring probes along each axis. Each lies in the middle of its cell.
func (p *Probe) Step() (step mgl32.Vec3) {
	for i := range step {
		step[i] = (p.Box.Max[i] - p.Box.Min[i]) / float32(p.Counts[i])
	}
	return step
}

// Move moves the record with its light.
func (p *Probe) Move(by mgl32.Vec3) { p.Box.Min, p.Box.Max = p.Box.Min.Add(by), p.Box.Max.Add(by) }

func (p *Probes) tables() [2]*ProbeTable { return [...]*ProbeTable{&p.Volumes, &p.Reflections} }

// Table returns the table of a kind of record.
func (p *Probes) Table(kind probefile.Kind) *ProbeTable {
	if kind == probefile.Volume {
		return &p.Volumes
	}
	return &p.Reflections
}

func (s *Scene) openProbes(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) error {
	open := func(t *ProbeTable, kind ledger.Kind) error {
		return t.Open(l, kind, sizes[kind], func(p *Probe) { s.freeProbe(t, p) }, func(slot uint32, hidden bool) { t.Items[slot].Hidden = hidden })
	}
	return errors.Join(open(&s.Probes.Volumes, ledger.ProbeVolume), open(&s.Probes.Reflections, ledger.ReflectionProbe))
}

// NewProbe makes a record. Its data may be nil, and it then gives no light until it is baked.
func (s *Scene) NewProbe(scope ledger.Handle, name string, layout probefile.Layout, box affine.Box, data []byte) (ledger.Handle, error) {
	t, d := s.Probes.Table(layout.Kind), s.Resources.Device
	h, slot, err := t.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	if err := t.Afford(slot, int64(layout.Bytes())); err != nil {
		return table.Keep(h, err)
	}
	offset, err := t.pack(d, layout.Bytes())
	if err != nil {
		return table.Keep(h, err)
	}
	p := &t.Items[slot]
	p.Layout, p.Box, p.Offset, p.Filled, p.Baked = layout, box, offset, data != nil, data != nil
	p.slot, p.Hidden = slot, t.Hidden(slot)
	at := slices.IndexFunc(t.Order, func(other uint32) bool { return t.Items[other].Step().Len() > p.Step().Len() })
	if at < 0 {
		at = len(t.Order)
	}
	if t.Order = slices.Insert(t.Order, at, slot); data != nil {
		err = d.Uploader.Write(&t.Buffer, offset, data)
	}
	if err == nil {
		err = t.Charge(slot, int64(layout.Bytes()))
	}
	return table.Keep(h, err)
}

// pack moves the records' data to a buffer with no gaps and with room for more bytes, whose offset it returns.
func (t *ProbeTable) pack(d *gpu.Device, more uint64) (end uint64, err error) {
	size := more
	for _, slot := range t.Order {
		size += t.Items[slot].Bytes()
	}
	if limit := uint64(d.Caps.Limits.MaxStorageBufferRange); size > limit {
		return 0, fmt.Errorf("all such probes would take %d bytes, and the device can bind %d", size, limit)
	}
	if size == 0 || more == 0 && gpu.AlignUp(size, d.Caps.BindAlignment()) >= t.Buffer.Size {
		return 0, nil
	}
	packed, err := d.NewBuffer(gpu.Local, size, meter.Lighting)
	if err != nil {
		return 0, err
	}
	if err := beginCopies(d); err != nil {
		d.Retire(&packed)
		return 0, err
	}
	for _, slot := range t.Order {
		p := &t.Items[slot]
		d.Uploader.Encoder().CopyBuffer(packed.Span(end, p.Bytes()), t.Buffer.Span(p.Offset, p.Bytes()))
		p.Offset, end = end, end+p.Bytes()
	}
	d.Retire(&t.Buffer)
	t.Buffer = packed
	return end, nil
}

func beginCopies(d *gpu.Device) error {
	if err := d.Uploader.Begin(); err != nil {
		return err
	}
	return d.Uploader.OrderCopies()
}

// ReadProbe waits for the device, and returns a record's data.
func (s *Scene) ReadProbe(p *Probe) ([]byte, error) {
	d := s.Resources.Device
	host, err := d.NewBuffer(gpu.ToHost, p.Bytes(), meter.Lighting)
	if err != nil {
		return nil, err
	}
	defer d.Retire(&host)
	if err := beginCopies(d); err != nil {
		return nil, err
	}
	d.Uploader.Encoder().CopyBuffer(host.Span(0, p.Bytes()), s.Probes.Table(p.Kind).Buffer.Span(p.Offset, p.Bytes()))
	if err := d.Uploader.Download(&host); err != nil {
		return nil, err
	}
	return slices.Clone(host.Bytes()[:p.Bytes()]), nil
}

func (s *Scene) freeProbe(t *ProbeTable, p *Probe) {
	if t.Order = slices.DeleteFunc(t.Order, func(slot uint32) bool { return &t.Items[slot] == p }); len(t.Order) == 0 {
		s.Resources.Device.Retire(&t.Buffer)
	}
	all := &s.Probes
	if all.charge.forget(p); !all.charge.assigned() && !all.baking() {
		all.freeImages(s.Resources.Device)
	}
}

func (s *Scene) closeProbes(d *gpu.Device) {
	d.Retire(&s.Probes.Volumes.Buffer)
	d.Retire(&s.Probes.Reflections.Buffer)
	d.RetireImage(&s.Probes.Light)
	d.RetireImage(&s.Probes.Depth)
	s.Probes = Probes{}
}

func (s *Scene) trimProbes() {
	for _, t := range s.Probes.tables() {
		_, _ = t.pack(s.Resources.Device, 0) // If there is no room for the smaller buffer, the larger one still serves.
	}
	if !s.Probes.baking() {
		s.Probes.freeImages(s.Resources.Device)
	}
}

func (s *Scene) shiftProbes(by mgl32.Vec3) {
	for _, t := range s.Probes.tables() {
		for _, slot := range t.Order {
			t.Items[slot].Move(by.Mul(-1))
		}
	}
}
