package simulate

import (
	"reflect"
	"testing"

	"github.com/plateau/plateau/internal/vk"
)

func TestTheEnvironmentNamesADeviceAndAFault(t *testing.T) {
	for text, want := range map[string]Fault{
		"":          {},
		"memory:3":  {Call: 3, Result: vk.ErrorOutOfDeviceMemory},
		"memory:3+": {Call: 3, Result: vk.ErrorOutOfDeviceMemory, Lasting: true},
		"lost:40":   {Call: 40, Result: vk.ErrorDeviceLost},
	} {
		if got, err := parseFault(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"lost", "lost:0", "fire:3", "memory:x"} {
		if _, err := parseFault(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	if d, err := parseDevice("slow"); err != nil || d.Lag != Slow.Lag {
		t.Errorf("slow gave %+v, %v", d, err)
	}
	t.Setenv("PLATEAU_DEVICE", "fast")
	if FromEnvironment() == nil {
		t.Error("an unknown device was accepted")
	}
}
