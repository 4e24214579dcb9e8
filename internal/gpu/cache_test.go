package gpu

import (
	"bytes"
	"maps"
	"testing"
)

func TestADamagedPipelineCacheNeverReachesTheDriver(t *testing.T) {
	for saved, want := range map[string]map[cacheKey][]byte{
		"PLTC\x00\x00\x00\x01\x26\x39\xf4\xcb123456789":                 {{}: []byte("123456789")},
		string(encodeCaches(map[cacheKey][]byte{{}: {1, 2}, {7}: {3}})): {{}: {1, 2}, {7}: {3}},
	} {
		if got := decodeCaches([]byte(saved)); !maps.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("%q gave %v", saved, got)
		}
		for i := range len(saved) {
			flipped := []byte(saved)
			flipped[i] ^= 1
			if len(decodeCaches(flipped)) != 0 || len(decodeCaches([]byte(saved[:i]))) != 0 {
				t.Errorf("damage at byte %d of %q was not noticed", i, saved)
			}
		}
		check(t, must(Open(Config{PipelineCache: []byte(saved)})).Close())
	}
}
