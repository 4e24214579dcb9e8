package vkmem

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
)

// A Record stands for the live resources that agree in kind, name, scope and call stack.
type Record struct {
	Kind  string `json:"kind"` // "texture", "actor" and so on
	Name  string `json:"name"` // an actor has its model's name
	Scope string `json:"scope"`
	// Site is the game's line that made them, as in "herd.go:41". It is "" unless tracking was on.
	Site        string `json:"site"`
	Count       int64  `json:"count"`
	DeviceBytes int64  `json:"device_bytes"`
	// Retained marks handles from Retain, whose bytes are counted with the original.
	Retained bool `json:"retained"`
	// Released marks resources whose handle has gone, but which something still uses.
	Released bool `json:"released"`
}

// Records lists the live resources of every open renderer, the largest first.
// It is safe from any goroutine, but it allocates, and holds up creates and releases while it counts.
func Records() []Record {
	var groups []ledger.Group
	for _, l := range ledger.All() {
		groups = append(groups, l.Root().Groups()...)
	}
	return records(groups)
}

// Records is like the function [Records], for s and the scopes beneath it.
func (s Scope) Records() []Record { return records(seal.Open(s).Groups()) }

func records(groups []ledger.Group) []Record {
	list := make([]Record, len(groups))
	for i, g := range groups {
		list[i] = Record{
			Kind: g.Kind.String(), Name: g.Name, Scope: g.Scope, Site: g.Site(), Count: g.Count, DeviceBytes: g.DeviceBytes,
			Retained: g.Hold == ledger.Retained, Released: g.Hold == ledger.Used,
		}
	}
	slices.SortStableFunc(list, func(a, b Record) int { return cmp.Compare(b.DeviceBytes, a.DeviceBytes) })
	return list
}
