package vkmem

import (
	"encoding/json"
	"fmt"
)

// snapshotVersion changes when a saved field changes its meaning or is removed.
const snapshotVersion = 1

const null = "null"

// These have the same fields and no methods, which ends the recursion.
type (
	plainSnapshot  Snapshot
	plainCallbacks Callbacks
)

type savedSnapshot struct {
	Version int `json:"version"`
	plainSnapshot
}

// MarshalJSON writes the snapshot with a "version" field.
func (s Snapshot) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedSnapshot{snapshotVersion, plainSnapshot(s)})
}

// UnmarshalJSON loads a saved snapshot. It refuses a version that it does not know, and leaves s alone.
func (s *Snapshot) UnmarshalJSON(data []byte) error {
	var saved savedSnapshot
	if err := json.Unmarshal(data, &saved); err != nil {
		return fmt.Errorf("vkmem: snapshot: %w", err)
	}
	if saved.Version != snapshotVersion {
		return fmt.Errorf("vkmem: snapshot has version %d, and only version %d can be read", saved.Version, snapshotVersion)
	}
	*s = Snapshot(saved.plainSnapshot)
	return nil
}

// MarshalJSON writes the value, or null if it is unavailable.
func (r Reading) MarshalJSON() ([]byte, error) {
	if !r.Available {
		return []byte(null), nil
	}
	return json.Marshal(r.Value)
}

// UnmarshalJSON reads a number, or null for unavailable.
func (r *Reading) UnmarshalJSON(data []byte) error {
	*r = Reading{Available: string(data) != null}
	return json.Unmarshal(data, &r.Value)
}

// MarshalJSON writes the counters, or null if they are unavailable.
func (c Callbacks) MarshalJSON() ([]byte, error) {
	if !c.Available {
		return []byte(null), nil
	}
	return json.Marshal(plainCallbacks(c))
}

// UnmarshalJSON reads the counters, or null for unavailable.
func (c *Callbacks) UnmarshalJSON(data []byte) error {
	*c = Callbacks{Available: string(data) != null}
	return json.Unmarshal(data, (*plainCallbacks)(c))
}
