package gpu

import (
	"testing"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestDescriptorPoolsGrowAndAreGivenBack(t *testing.T) {
	d, s := open(t, simulate.Device{})
	pools := func() int64 { return meters(d).Objects[vk.KindDescriptorPool].Live }
	layout, b := must(d.NewSetLayout(Binding{Type: vk.DescriptorTypeUniformBuffer, Stages: vk.ShaderStageVertex})), must(d.NewBuffer(Local, 16, meter.Meshes))
	defer d.Retire(&b)
	// A driver may call a pool fragmented although it has room.
	s.Inject(simulate.Fault{Call: 5, Result: vk.ErrorFragmentedPool, Only: []vk.Command{vk.CommandAllocateDescriptorSets}})
	sets := make([]Set, 3*setsPerPool)
	for i := range sets {
		sets[i] = must(layout.NewSet([]Descriptor{b.Describe(0, 16)}))
	}
	grown := pools()
	for i := range sets {
		d.RetireSet(&sets[i])
	}
	if check(t, d.Queue.Settle()); grown != 3 || pools() != 1 {
		t.Errorf("there were %d pools, and %d are left", grown, pools())
	}
}
