package gltf

import (
	"encoding/json"
	"slices"
)

// morphNames reads the names that exporters give a mesh's morph targets in its extras. Extras may hold
// anything, so those that are of another form, or far too long, only leave the targets unnamed.
func morphNames(extras verbatim, targets int) []string {
	const mostBytesForEach = 1024
	var (
		j     struct{ TargetNames verbatim }
		names []string
	)
	if targets == 0 || json.Unmarshal([]byte(extras), &j) != nil || len(j.TargetNames)/targets > mostBytesForEach {
		return nil
	}
	_ = json.Unmarshal([]byte(j.TargetNames), &names) // An entry that is no string stays empty.
	return slices.Clone(names[:min(len(names), targets)])
}
