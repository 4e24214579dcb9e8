package main

import (
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A modelBuilder turns shapes into models. After an error it makes nothing more, so that a list of
// models needs only one check.
type modelBuilder struct {
	scope vkmem.Scope
	paint model.Material
	err   error
}

func (w *modelBuilder) model(name string, s *shape) (m model.Model) {
	if w.err != nil {
		return m
	}
	var mesh model.Mesh
	if mesh, w.err = model.NewMesh(w.scope, name, s.Geometry); w.err == nil {
		m, w.err = model.New(w.scope, name, model.Part{Mesh: mesh, Material: w.paint})
	}
	return m
}

// levels makes a model that is near up to a distance, and far beyond it.
func (w *modelBuilder) levels(name string, near, far model.Model, metres float32) (m model.Model) {
	if w.err == nil {
		m, w.err = model.NewLevels(w.scope, name, model.Level{Model: near, UpTo: metres}, model.Level{Model: far})
	}
	return m
}
