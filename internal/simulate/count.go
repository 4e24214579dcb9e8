package simulate

import (
	"strings"
	"sync/atomic"

	"github.com/plateau/plateau/internal/vk"
)

// CountDrawsAndBinds counts the vkCmdDraw* and vkCmdBind* calls that reach the driver, on every device
// opened from now until undo is called. It makes each call slower.
func CountDrawsAndBinds() (count *atomic.Int64, undo func()) {
	count = new(atomic.Int64)
	return count, vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				if name := cmd.String(); strings.HasPrefix(name, "vkCmdDraw") || strings.HasPrefix(name, "vkCmdBind") {
					count.Add(1)
				}
				return next(cmd, args)
			}
		})
	})
}
