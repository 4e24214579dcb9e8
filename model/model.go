package model

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/vkmem"
)

// A Model is a handle to meshes in materials, with the rig and clips that move them. The zero Model
// refers to nothing. On a stale handle, a method with no error result returns its zero value.
type Model struct{ sealedModel }

type sealedModel = seal.Box[ledger.Handle]

// A Part is a mesh in a material.
type Part struct {
	Mesh      Mesh
	Material  Material
	Transform mgl32.Mat4 // its place in the model; zero for the origin
}

// New makes a model of parts. It holds their meshes and materials, and follows changes to them.
func New(scope vkmem.Scope, name string, parts ...Part) (Model, error) {
	return build(scope, name, func(s *stage.Stage) (*modeldata.Structure, []resource.Part, error) {
		pieces := make([]modeldata.Piece, len(parts))
		for i := range parts {
			mesh, err := s.Resources.Meshes.Resolve(seal.Open(parts[i].Mesh))
			if err != nil {
				return nil, nil, fmt.Errorf("the mesh of part %d: %w", i, err)
			}
			material, err := s.Resources.Materials.Resolve(seal.Open(parts[i].Material))
			if err != nil {
				return nil, nil, fmt.Errorf("the material of part %d: %w", i, err)
			}
			pieces[i] = modeldata.Piece{Mesh: int(mesh), Material: int(material), Place: affine.Identity}
			if parts[i].Transform != (mgl32.Mat4{}) {
				pieces[i].Place = affine.FromMat4(&parts[i].Transform)
			}
		}
		b := modeldata.Assemble(pieces)
		slots := make([]resource.Part, len(b.Groups))
		for i, group := range b.Groups {
			slots[i] = resource.Part{Mesh: uint32(group.Mesh), Material: uint32(group.Material)}
		}
		return b, slots, nil
	})
}

// A Level is one level of detail.
type Level struct {
	Model Model
	// UpTo is the distance from the camera, in metres, at which the next level takes over. On the last
	// level it is where drawing stops, and 0 is never.
	UpTo float32
}

// NewLevels makes a model that draws one of several by distance, nearest first. It has the rig and
// clips of the first, and the others follow its joints by name.
func NewLevels(scope vkmem.Scope, name string, levels ...Level) (Model, error) {
	kept := make([]resource.Level, len(levels))
	made, err := build(scope, name, func(s *stage.Stage) (*modeldata.Structure, []resource.Part, error) {
		if len(levels) == 0 {
			return nil, nil, errors.New("it has no levels")
		}
		var (
			stack []modeldata.Level
			parts []resource.Part
			near  float32
		)
		for i, level := range levels {
			slot, err := s.Resources.Models.Resolve(seal.Open(level.Model))
			if err != nil {
				return nil, nil, fmt.Errorf("level %d: %w", i, err)
			}
			if endless := level.UpTo == 0 && i == len(levels)-1; !endless && !(level.UpTo > near) {
				return nil, nil, fmt.Errorf("level %d ends at %g m, which is not beyond %g m", i, level.UpTo, near)
			}
			m := &s.Resources.Models.Items[slot]
			kept[i] = m.AsLevel(level.UpTo)
			near, stack, parts = level.UpTo, append(stack, kept[i].Level), append(parts, m.Parts...)
		}
		return modeldata.Stack(stack), parts, nil
	})
	if made.Valid() {
		_, record := made.record()
		record.Levels = kept
	}
	return made, err
}

func build(scope vkmem.Scope, name string, plan func(*stage.Stage) (*modeldata.Structure, []resource.Part, error)) (Model, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		b, parts, err := plan(s)
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewModel(seal.Open(scope), name, b, parts)
	})
	if err != nil {
		return Model{}, fmt.Errorf("model: %q: %w", name, err)
	}
	return Model{seal.Put(h)}, nil
}

// record returns nil for a stale handle.
func (m Model) record() (*stage.Stage, *resource.Model) {
	if s, slot := stage.Find(seal.Open(m)); s != nil {
		return s, &s.Resources.Models.Items[slot]
	}
	return nil, nil
}

// Bounds returns the corners of a box around the model at rest. Both are zero if it draws nothing.
// After a mesh or a material has changed its bounds, the first call measures the models that use it.
func (m Model) Bounds() (least, most mgl32.Vec3) {
	if s, record := m.record(); s != nil {
		if s.Resources.Reshape(); !record.Box.Empty() {
			return record.Box.Min, record.Box.Max
		}
	}
	return least, most
}

// Triangles counts what the model draws at its nearest level of detail,
// counting each node and GPU instance separately, hidden or not. It takes time in proportion
// to the model's pairs of a mesh and a material.
func (m Model) Triangles() (count int) {
	if s, record := m.record(); s != nil {
		for i, group := range record.Groups {
			if group.Near == 0 {
				count += len(group.Slots) * s.Resources.Meshes.Items[record.Parts[i].Mesh].Layout.Triangles()
			}
		}
	}
	return count
}

// Warnings lists the repairs that were made to the model's file, and the extensions that were ignored.
func (m Model) Warnings() []string {
	if s, record := m.record(); s != nil {
		return slices.Clone(record.Warnings)
	}
	return nil
}

// Scenes lists the names of all the scenes in the model's file, for [Loader.Scene].
func (m Model) Scenes() []string {
	if s, record := m.record(); s != nil {
		return slices.Clone(record.Scenes)
	}
	return nil
}

// Variants lists the names of the material variants in the model's file, for an actor's SetVariant.
func (m Model) Variants() []string {
	if s, record := m.record(); s != nil {
		return slices.Clone(record.Variants)
	}
	return nil
}

// SetPinned says whether the model's streamed textures keep all their mips, in sight or not. Those that are
// pinned come first within the renderer's texture budget.
func (m Model) SetPinned(pinned bool) {
	if s, slot := stage.Find(seal.Open(m)); s != nil {
		s.Resources.PinModel(slot, pinned)
	}
}

// Name is the model's name in reports, which its actors share.
func (m Model) Name() string { return seal.Open(m).Name() }

// Valid reports whether the handle has been made and not yet released.
func (m Model) Valid() bool { return seal.Open(m).Valid() }

// String gives the kind and name, as in `model "knight"`. It is safe on any handle and goroutine.
func (m Model) String() string { return seal.Open(m).Describe("model") }

// LogValue makes package slog log the text of String.
func (m Model) LogValue() slog.Value { return slog.StringValue(m.String()) }

// Retain gives scope a handle of its own to the model, so that levels can share it. Its bytes count once.
func (m Model) Retain(scope vkmem.Scope) (Model, error) {
	h, err := seal.Open(m).Retain(seal.Open(scope))
	if err != nil {
		return Model{}, fmt.Errorf("model: retaining a model: %w", err)
	}
	return Model{seal.Put(h)}, nil
}

// Release invalidates the handle. The model, with all that only it uses, is
// freed once no actor or layer draws it. Releasing a zero or stale Model does
// nothing.
func (m Model) Release() { seal.Open(m).Release() }
