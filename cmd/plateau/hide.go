package main

import (
	"fmt"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
)

// hideNodes hides every node that has one of some names.
func hideNodes(subject actor.Actor, m model.Model, names []string) error {
	for _, name := range names {
		if _, ok := m.Joint(name); !ok {
			return fmt.Errorf("-hide: %s has no node %q", m.Name(), name)
		}
		for _, joint := range m.Joints() {
			if joint.Name == name {
				subject.SetVisibility(joint.Joint, actor.Hidden)
			}
		}
	}
	return nil
}
