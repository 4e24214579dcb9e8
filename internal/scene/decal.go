package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// DecalBytes is what a view sends the device for a decal.
const DecalBytes = 128

// DecalMaps gives the use of each of a decal's maps: base colour, normal, metallic-roughness and emissive.
var DecalMaps = [...]resource.TileUse{resource.ColorTile, resource.NormalTile, resource.PlainTile, resource.PlainTile}

// A DecalSpec says what a decal does to the surfaces in its box.
type DecalSpec struct {
	Maps                             [len(DecalMaps)]table.Ref
	BaseColor                        mgl32.Vec4
	Emissive                         mgl32.Vec3
	NormalScale, Roughness, Metallic float32
	Channels, Mask                   uint32
	Order                            int
	FadeCosines                      mgl32.Vec2 // It is gone at the first, and whole from the second.
	DepthFade                        float32    // the share of the way from the middle to each end over which it fades
}

// A Decal is a box that changes the surfaces in it.
type Decal struct {
	DecalSpec
	Opacity float32
	Hidden  bool // Its scope is hidden.

	Centre mgl32.Vec3
	ToBox  [3]mgl32.Vec3 // the rows of the matrix from an offset in the world to the box, whose corners are at ±0.5
	Radius float32       // It is 0 if the box is flat or not finite.

	serial uint64
}

// Decals is the table of decals.
type Decals struct {
	*ledger.Table
	Items  []Decal
	Sorted []uint32 // the slots of them all, by order and then by age
	made   uint64
}

func (s *Scene) openDecals(l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) (err error) {
	d, size := &s.Decals, sizes[ledger.Decal]
	d.Table, err = l.Open(ledger.Decal, ledger.TableConfig{
		Initial: size.Initial, Limit: size.Limit, FixedBytes: DecalBytes,
		Resize: func(capacity int) error {
			d.Items, d.Sorted = table.Resized(d.Items, capacity), append(make([]uint32, 0, capacity), d.Sorted...)
			return nil
		},
		Free: func(slot uint32) {
			d.unsort(slot)
			s.dropMaps(d.Items[slot].Maps[:])
			d.Items[slot] = Decal{}
		},
		Hide: func(slot uint32, hidden bool) { d.Items[slot].Hidden = hidden },
	})
	return err
}

func (s *Scene) shiftDecals(by mgl32.Vec3) {
	for _, slot := range s.Decals.Sorted {
		d := &s.Decals.Items[slot]
		d.Centre = d.Centre.Sub(by)
	}
}

// NewDecal makes a decal that scope owns.
func (s *Scene) NewDecal(scope ledger.Handle, name string, spec *DecalSpec, transform *mgl32.Mat4) (ledger.Handle, error) {
	d := &s.Decals
	h, slot, err := d.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	d.made++
	d.Items[slot] = Decal{Opacity: 1, Hidden: d.Hidden(slot), serial: d.made}
	d.Items[slot].Place(transform)
	return table.Keep(h, s.SetDecal(slot, spec))
}

// SetDecal gives a decal a new spec. On failure the decal is unchanged.
func (s *Scene) SetDecal(slot uint32, spec *DecalSpec) error {
	hadAtlas := s.Resources.DecalAtlas.Handle != 0
	for i, ref := range spec.Maps {
		if ref == 0 {
			continue
		}
		if err := s.Resources.HoldTile(ref.Slot(), DecalMaps[i]); err != nil {
			if s.dropMaps(spec.Maps[:i]); !hadAtlas {
				s.Resources.TrimDecalAtlas()
			}
			return err
		}
	}
	d := &s.Decals
	old := d.Items[slot].Maps
	d.unsort(slot)
	d.Items[slot].DecalSpec = *spec
	at, _ := d.find(slot)
	d.Sorted = slices.Insert(d.Sorted, at, slot)
	s.dropMaps(old[:])
	return nil
}

func (s *Scene) dropMaps(maps []table.Ref) {
	for i, ref := range maps {
		if ref != 0 {
			s.Resources.DropTile(ref.Slot(), DecalMaps[i])
		}
	}
}

// find gives the place in Sorted where a decal is, or belongs.
func (d *Decals) find(slot uint32) (at int, found bool) {
	return slices.BinarySearchFunc(d.Sorted, &d.Items[slot], func(other uint32, own *Decal) int {
		return cmp.Or(cmp.Compare(d.Items[other].Order, own.Order), cmp.Compare(d.Items[other].serial, own.serial))
	})
}

func (d *Decals) unsort(slot uint32) {
	if at, found := d.find(slot); found {
		d.Sorted = slices.Delete(d.Sorted, at, at+1)
	}
}

// Place makes the decal's box a transformed cube of side 1.
func (d *Decal) Place(transform *mgl32.Mat4) {
	x, y, z := transform.Col(0).Vec3(), transform.Col(1).Vec3(), transform.Col(2).Vec3()
	perVolume := 1 / x.Dot(y.Cross(z))
	d.Centre, d.ToBox = transform.Col(3).Vec3(), [...]mgl32.Vec3{y.Cross(z).Mul(perVolume), z.Cross(x).Mul(perVolume), x.Cross(y).Mul(perVolume)}
	sum, difference := x.Add(y), x.Sub(y)
	d.Radius = max(sum.Add(z).Len(), sum.Sub(z).Len(), difference.Add(z).Len(), difference.Sub(z).Len()) / 2
	// The shader squares the rows, and divides by their lengths.
	squares := mgl32.Vec3{d.ToBox[0].LenSqr(), d.ToBox[1].LenSqr(), d.ToBox[2].LenSqr()}
	if !affine.Finite(d.Centre) || !(min(squares[0], squares[1], squares[2]) > 1e-18 && max(squares[0], squares[1], squares[2]) < 1e18) {
		d.Radius = 0
	}
}
