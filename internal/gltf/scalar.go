package gltf

import (
	"encoding/json"
	"strconv"
)

// An animated character has tens of thousands of accessors, views and channels. These types keep
// each from costing several allocations, which a leak check would have to profile one by one.

// A reference is an index that may be absent.
type reference struct {
	index int
	given bool
}

// UnmarshalJSON reads an integer or null.
func (r *reference) UnmarshalJSON(data []byte) (err error) {
	if r.given = string(data) != "null"; !r.given {
		return nil
	}
	if r.index, err = strconv.Atoi(string(data)); err != nil {
		return json.Unmarshal(data, &r.index)
	}
	return nil
}

// get is nil for an absent index.
func (r *reference) get() *int {
	if r.given {
		return &r.index
	}
	return nil
}

// A keyword is a string that is usually one of a few.
type keyword string

var keywords = [...]keyword{"SCALAR", "VEC2", "VEC3", "VEC4", "LINEAR", "STEP", "CUBICSPLINE", "translation", "rotation", "scale"}

// UnmarshalJSON reads a string.
func (k *keyword) UnmarshalJSON(data []byte) error {
	for _, known := range keywords {
		if len(data) == len(known)+2 && data[0] == '"' && string(data[1:len(data)-1]) == string(known) {
			*k = known
			return nil
		}
	}
	return json.Unmarshal(data, (*string)(k))
}

// A verbatim is any JSON value as the file spells it. It is empty for null.
type verbatim string

// UnmarshalJSON copies the text.
func (v *verbatim) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*v = verbatim(data)
	}
	return nil
}
