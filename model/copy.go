package model

import (
	"cmp"
	"fmt"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// Material gives scope a handle to one of the model's [Model.Materials], as [Material.Retain] does. A change to it
// shows on all of the model's actors. To change some alone, give them a [Material.Copy].
func (m Model) Material(scope vkmem.Scope, index int) (Material, error) {
	var h ledger.Handle
	err := stage.Change(seal.Open(m), func(s *stage.Stage, slot uint32) (err error) {
		slots, _ := materialsOf(&s.Resources.Models.Items[slot])
		if index < 0 || index >= len(slots) {
			return fmt.Errorf("it has only %d", len(slots))
		}
		h, err = s.Resources.Materials.Retain(slots[index], seal.Open(scope))
		return err
	})
	if err != nil {
		return Material{}, fmt.Errorf("model: material %d of %q: %w", index, m.Name(), err)
	}
	return Material{seal.Put(h)}, nil
}

// MaterialChanges say how a copy differs from its original. They mean what they do in [MaterialConfig], and
// a field that is nil or empty changes nothing.
type MaterialChanges struct {
	Name   string
	Values *MaterialValues

	// A map keeps the transform, the UV set and the sampler of the one that it replaces. The zero Texture removes it.
	BaseColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap *tex.Texture

	Alpha                         *AlphaMode
	DoubleSided, Unlit, NoShadows *bool

	Shader   *Shader
	Textures *[4]tex.Texture
	Padding  *float32
}

// Copy makes a material like this one, with changes. It keeps what a file can say and a [MaterialConfig] cannot, such as
// its maps' transforms and samplers. It holds the same textures, and so may outlive the original. No clip drives it.
func (m Material) Copy(scope vkmem.Scope, changes MaterialChanges) (Material, error) {
	if err := seal.Open(m).Err(); err != nil {
		return Material{}, fmt.Errorf("model: copying a material: %w", err)
	}
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		slot, err := s.Resources.Materials.Resolve(seal.Open(m))
		if err != nil {
			return ledger.Handle{}, err
		}
		spec := s.Resources.Materials.Items[slot].Given()
		spec.Bindings = nil
		if err := changes.apply(&s.Resources, &spec); err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewMaterial(seal.Open(scope), cmp.Or(changes.Name, s.Resources.Materials.Name(slot)), &spec)
	})
	if err != nil {
		return Material{}, fmt.Errorf("model: copying material %q: %w", seal.Open(m).Name(), err)
	}
	return Material{seal.Put(h)}, nil
}

func (c *MaterialChanges) apply(r *resource.Store, spec *resource.MaterialSpec) (err error) {
	if c.Values != nil {
		var room [asset.TransformFactor]asset.Factor
		c.Values.apply(spec, room[:0])
	}
	if c.Alpha != nil {
		spec.Alpha = asset.AlphaMode(*c.Alpha)
	}
	take(&spec.DoubleSided, c.DoubleSided)
	take(&spec.Unlit, c.Unlit)
	take(&spec.NoShadow, c.NoShadows)
	take(&spec.Padding, c.Padding)
	if c.Shader != nil {
		if spec.Shader, err = table.RefOf(r.Shaders.Table, seal.Open(*c.Shader)); err != nil {
			return err
		}
	}
	textures := [resource.TextureCount]*tex.Texture{c.BaseColorMap, c.MetallicRoughnessMap, c.NormalMap, c.OcclusionMap, c.EmissiveMap}
	for i := 0; c.Textures != nil && i < len(c.Textures); i++ {
		textures[resource.FirstCustomTexture+i] = &c.Textures[i]
	}
	for i, t := range textures {
		if t == nil {
			continue
		}
		ref, err := table.RefOf(r.Textures.Table, seal.Open(*t))
		if err != nil {
			return err
		}
		if i < asset.CoreMapCount && spec.Textures[i] == 0 && ref != 0 {
			spec.Maps[i].Sampler = r.Textures.Items[ref.Slot()].Sampler
		}
		spec.Textures[i] = ref
	}
	traits := MaterialConfig{
		Alpha: AlphaMode(spec.Alpha), ReadsBehind: spec.ReadsBehind, ExactColor: spec.Exact, Unlit: spec.Unlit,
		DoubleSided: spec.DoubleSided, CullFront: spec.CullFront, Padding: spec.Padding,
	}
	return traits.check()
}

// take sets a field, unless there is no change to it.
func take[T any](field, change *T) {
	if change != nil {
		*field = *change
	}
}
