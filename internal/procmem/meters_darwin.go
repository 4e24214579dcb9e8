package procmem

import (
	"os"
	"sync"
	"unsafe"
)

const (
	statisticsSizeInUse = 1 // The word of malloc_statistics_t that holds size_in_use.
	rusageInfoV0        = 0
	rusageFootprint     = 9 // The word of rusage_info_v0 that holds ri_phys_footprint.
)

var (
	mallocZoneStatistics = sync.OnceValue(func() uintptr { return symbol("malloc_zone_statistics") })
	procPidRusage        = sync.OnceValue(func() uintptr { return symbol("proc_pid_rusage") })
)

func cHeapBytes() (int64, bool) {
	function := mallocZoneStatistics()
	if function == 0 {
		return 0, false
	}
	const allZones = 0
	call(function, allZones, uintptr(unsafe.Pointer(&meters.out)))
	return int64(meters.out[statisticsSizeInUse]), true
}

func footprintBytes() (int64, bool) {
	function := procPidRusage()
	if function == 0 || int32(call(function, uintptr(os.Getpid()), rusageInfoV0, uintptr(unsafe.Pointer(&meters.out)))) != 0 {
		return 0, false
	}
	return int64(meters.out[rusageFootprint]), true
}
