package main

import (
	"github.com/plateau/plateau/internal/plant"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var plantKinds = []string{"record", "object", "device", "go", "c"}

const plantHelp = `record  a texture never released
object  a Vulkan object
device  256 B of device memory
go      16 B of Go heap
c       64 B of C heap`

// A link is 16 bytes.
type link struct {
	next *link
	_    uint64
}

// planted leaks on purpose.
type planted struct {
	kind   string
	scope  vkmem.Scope
	chain  *link
	inside *plant.Leaks // what no game can leak through the public API
}

func newPlanted(kind string, scope vkmem.Scope) *planted {
	p := &planted{kind: kind, scope: scope}
	if kind != "" {
		p.inside = plant.New(scope)
	}
	return p
}

func (p *planted) leak() (err error) {
	switch p.kind {
	case "record":
		_, err = tex.New(p.scope, tex.Pixels{Width: 1, Height: 1}, tex.Config{Name: "planted"})
	case "object":
		err = p.inside.Object()
	case "device":
		err = p.inside.DeviceMemory(256)
	case "go":
		p.chain = &link{next: p.chain}
	case "c":
		err = p.inside.CHeap(64)
	}
	return err
}

func (p *planted) release() {
	if p.inside != nil {
		p.inside.Release()
	}
}
