package gpu

import (
	"bytes"
	"testing"

	"github.com/plateau/plateau/internal/simulate"
)

func TestADamagedPipelineCacheNeverReachesTheDriver(t *testing.T) {
	d, _ := open(t, simulate.Device{})
	saved := must(d.PipelineCache())
	if !bytes.Equal(unseal(saved), must(d.VK.GetPipelineCacheData(d.cache))) {
		t.Error("a whole cache does not give the driver's data back")
	}
	for i := range saved {
		flipped := bytes.Clone(saved)
		flipped[i] ^= 1
		if len(unseal(flipped)) != 0 || len(unseal(saved[:i])) != 0 {
			t.Errorf("damage at byte %d was not noticed", i)
		}
	}
	check(t, must(Open(Config{Validate: true, PipelineCache: saved})).Close())
}
