package gpu

import (
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// ReadMeters fills in every figure. It is safe from any goroutine, and after Close.
func (d *Device) ReadMeters(m *meter.Device) {
	d.figures.Lock()
	m.Memory = d.figures.Memory
	m.DriverUsedBytes, m.DriverBudgetBytes = d.figures.driverUsedBytes, d.figures.driverBudgetBytes
	m.CachedObjects = d.figures.cachedObjects
	d.figures.Unlock()
	d.VK.Objects(&m.Objects)
	d.VK.HostCounters(&m.Callbacks)
	m.HasCallbacks, m.HasDriverFigures, m.Validation = d.Caps.Callbacks, d.Caps.MemoryBudget, d.Caps.Validation
}

// CountCached counts an object of a bounded set that is kept until Close, so that a leak check can set it apart.
func (d *Device) CountCached() {
	d.figures.Lock()
	defer d.figures.Unlock()
	d.figures.cachedObjects++
}

// CountPickable adds to the figure for what is kept on the host for rays.
func (d *Device) CountPickable(bytes int64) {
	if bytes != 0 {
		d.figures.Lock()
		d.figures.PickableBytes += bytes
		d.figures.Unlock()
	}
}

// readDriverFigures asks the driver what it has in the device-local heaps.
func (d *Device) readDriverFigures() {
	if !d.Caps.MemoryBudget {
		return
	}
	budget, heaps := &d.budget, &d.heaps
	budget.SType = vk.StructureTypePhysicalDeviceMemoryBudgetPropertiesEXT
	heaps.SType, heaps.PNext = vk.StructureTypePhysicalDeviceMemoryProperties2, vk.Ptr(budget)
	d.VK.GetPhysicalDeviceMemoryProperties2(d.physical, heaps)
	var used, allowed int64
	for i := range heaps.MemoryProperties.MemoryHeapCount {
		if heaps.MemoryProperties.MemoryHeaps[i].Flags&vk.MemoryHeapDeviceLocal != 0 {
			used += int64(budget.HeapUsage[i])
			allowed += int64(budget.HeapBudget[i])
		}
	}
	d.figures.Lock()
	d.figures.driverUsedBytes, d.figures.driverBudgetBytes = used, allowed
	d.figures.Unlock()
}
