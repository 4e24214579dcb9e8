package model

import (
	"fmt"

	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/vkmem"
)

// NewSubtree makes a model of one node of another and of all beneath it, such as one piece of a kit.
// Its origin is where that node rests, and it is turned and scaled as it is in the whole.
//
// It holds and shares only the meshes and materials that it draws, so the whole can be released. It has
// the joints, clips and variants of the whole, and parts of its own.
func NewSubtree(scope vkmem.Scope, name string, whole Model, joint Joint) (Model, error) {
	return build(scope, name, func(s *stage.Stage) (*modeldata.Structure, []resource.Part, error) {
		slot, err := s.Resources.Models.Resolve(seal.Open(whole))
		if err != nil {
			return nil, nil, err
		}
		record := &s.Resources.Models.Items[slot]
		node, ok := record.JointNode(int(joint))
		if !ok {
			return nil, nil, fmt.Errorf("%v has no joint %d", whole, joint)
		}
		b, from := record.Subtree(node)
		parts := make([]resource.Part, len(from))
		for i, part := range from {
			parts[i] = record.Parts[part]
		}
		return b, parts, nil
	})
}
