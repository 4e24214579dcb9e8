package resource

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/table"
)

// A Level is what a model with levels of detail keeps of one, so that it can be stacked again when that level's
// model is replaced. It does not hold the model.
type Level struct {
	modeldata.Level
	source uint64 // the model's identity
}

// AsLevel describes the model as a level of detail that ends at a distance.
func (m *Model) AsLevel(far float32) Level {
	return Level{modeldata.Level{Structure: m.Structure, Far: far}, m.identity}
}

// Restack makes the next contents of each model that has the one in slot as a level, with other in that one's place.
// It returns pairs of such a model and a record of its next contents. The caller drops those records, even on failure.
func (s *Store) Restack(slot, other uint32) (pairs [][2]uint32, err error) {
	if err := s.finishUploads(s.Models.Items[other].Ticket); err != nil {
		return nil, err
	}
	s.Reshape()
	source := s.Models.Items[slot].identity
	var users []uint32
	for user := range uint32(len(s.Models.Items)) {
		if user != slot && user != other && slices.ContainsFunc(s.Models.Items[user].Levels, func(l Level) bool { return l.source == source }) {
			users = append(users, user)
		}
	}
	for _, user := range users {
		m, next := &s.Models.Items[user], &s.Models.Items[other]
		var (
			stack []modeldata.Level
			parts []Part
		)
		levels, rest := slices.Clone(m.Levels), m.Parts
		for i := range levels {
			own := rest[:len(levels[i].Structure.Groups)]
			if rest = rest[len(own):]; levels[i].source == source {
				levels[i].Structure, own = next.Structure, next.Parts
			}
			stack, parts = append(stack, levels[i].Level), append(parts, own...)
		}
		made, err := s.Models.CreatePart(s.Models.Table, user, "")
		if err == nil {
			pairs = append(pairs, [2]uint32{user, made})
			err = s.fillModel(made, modeldata.Stack(stack), parts)
		}
		if err != nil {
			return pairs, fmt.Errorf("model %q, which has it as a level: %w", s.Models.Name(user), err)
		}
		s.Models.Items[made].Levels = levels
	}
	return pairs, nil
}

// ExchangeModels swaps the contents of a model and of one that nothing uses. It follows Restack, and the scene must
// then fit the model's actors to it.
func (s *Store) ExchangeModels(slot, other uint32) {
	m, old := &s.Models.Items[slot], &s.Models.Items[other]
	s.listParts(m, table.Ring[partRef].Remove)
	s.listParts(old, table.Ring[partRef].Remove)
	*m, *old = *old, *m
	m.self, old.self = old.self, m.self
	m.Prototypes, old.Prototypes = old.Prototypes, m.Prototypes
	m.identity, old.identity = old.identity, m.identity
	m.pinned, m.numbers = m.pinned || old.pinned, old.numbers.followedBy(old.Rig, m.Rig)
	s.listParts(m, table.Ring[partRef].Add)
	s.listParts(old, table.Ring[partRef].Add)
	s.Models.Exchange(slot, other)
	s.NextVersion()
}
