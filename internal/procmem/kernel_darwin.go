package procmem

import (
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The flavours of proc_pidinfo and proc_pidfdinfo, from <sys/proc_info.h>.
const (
	listDescriptors       = 1 // PROC_PIDLISTFDS
	taskInfoFlavour       = 4 // PROC_PIDTASKINFO
	regionFlavour         = 7 // PROC_PIDREGIONINFO
	regionPathFlavour     = 8 // PROC_PIDREGIONPATHINFO
	descriptorPathFlavour = 2 // PROC_PIDFDVNODEPATHINFO
)

// vnodePath is struct vnode_info_path.
type vnodePath struct {
	_    [152]byte
	path [1024]byte
}

// A region is struct proc_regioninfo.
type region struct {
	protection uint32
	_          [2]uint32
	flags      uint32
	_          [4]uint32
	tag        uint32
	_          [11]uint32
	start      uint64
	bytes      uint64
}

// kernel holds the structs that the kernel fills in. It is guarded by meters.
var kernel struct {
	task struct { // struct proc_taskinfo
		_       [21]int32
		threads int32
		_       [2]int32
	}
	region struct { // struct proc_regionwithpathinfo
		region
		vnodePath
	}
	descriptor struct { // struct vnode_fdinfowithpath
		_ [3]uint64
		vnodePath
	}
	descriptors [1 << 16]descriptorInfo
}

// descriptorInfo is struct proc_fdinfo.
type descriptorInfo struct{ number, kind uint32 }

var (
	procPidInfo   = sync.OnceValue(func() uintptr { return symbol("proc_pidinfo") })
	procPidFDInfo = sync.OnceValue(func() uintptr { return symbol("proc_pidfdinfo") })
)

// ask calls proc_pidinfo or proc_pidfdinfo for this process, and returns the
// bytes that it wrote to out.
func ask[T any](function, first, second uintptr, out *T) uintptr {
	if function == 0 {
		return 0
	}
	return uintptr(max(0, int32(call(function, uintptr(os.Getpid()), first, second, uintptr(unsafe.Pointer(out)), unsafe.Sizeof(*out)))))
}

func threadCount() (int64, bool) {
	ok := ask(procPidInfo(), taskInfoFlavour, 0, &kernel.task) > 0
	return int64(kernel.task.threads), ok
}

// descriptors is nil if the list could not be read, or may have been cut short.
func descriptors() []descriptorInfo {
	bytes := ask(procPidInfo(), listDescriptors, 0, &kernel.descriptors)
	if bytes == 0 || bytes == unsafe.Sizeof(kernel.descriptors) {
		return nil
	}
	return kernel.descriptors[:bytes/unsafe.Sizeof(descriptorInfo{})]
}

func openFiles() (int64, bool) {
	list := descriptors()
	return int64(len(list)), list != nil
}

// descriptorKinds names the values of PROX_FDTYPE.
var descriptorKinds = map[uint32]string{1: "file", 2: "socket", 3: "shared memory", 4: "semaphore", 5: "kqueue", 6: "pipe"}

func filePaths() map[string]int64 {
	list := descriptors()
	if list == nil {
		return nil
	}
	paths := map[string]int64{}
	for _, d := range list {
		name, known := descriptorKinds[d.kind]
		if ask(procPidFDInfo(), uintptr(d.number), descriptorPathFlavour, &kernel.descriptor) > 0 {
			name = unix.ByteSliceToString(kernel.descriptor.path[:])
		} else if !known {
			name = "descriptor"
		}
		paths[name]++
	}
	return paths
}
