package simulate

import (
	"sync/atomic"

	"github.com/plateau/plateau/internal/vk"
)

// PeakAllocatedBytes follows the most that any device has had from vkAllocateMemory at once, on every device opened
// from now until undo is called.
func PeakAllocatedBytes() (peak *atomic.Int64, undo func()) {
	peak = new(atomic.Int64)
	return peak, vk.InterceptAll(func(api *vk.API) {
		var total int64
		sizes := map[vk.DeviceMemory]int64{}
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				result := next(cmd, args)
				switch {
				case cmd == vk.CommandAllocateMemory && succeeded(result):
					size := int64(vk.Arg[vk.MemoryAllocateInfo](args[1]).AllocationSize)
					sizes[*vk.Arg[vk.DeviceMemory](args[3])], total = size, total+size
					peak.Store(max(peak.Load(), total))
				case cmd == vk.CommandFreeMemory:
					total -= sizes[vk.DeviceMemory(args[1])]
					delete(sizes, vk.DeviceMemory(args[1]))
				}
				return result
			}
		})
	})
}
