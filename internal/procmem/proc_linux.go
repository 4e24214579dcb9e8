package procmem

import (
	"bytes"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// procFiles holds descriptors of files in /proc/self. One that could not be opened is -1.
type procFiles struct{ statm, stat, maps, mem, fd int }

// proc opens all the files at once and for good, since opening a file allocates, and so that a
// reading works when the process has run out of descriptors.
var proc = sync.OnceValue(func() procFiles {
	open := func(name string) int {
		file, err := syscall.Open("/proc/self/"+name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err != nil {
			return -1
		}
		// An emulator such as qemu makes up some of the files, as copies that never change.
		var system unix.Statfs_t
		if unix.Fstatfs(file, &system) != nil || system.Type != unix.PROC_SUPER_MAGIC {
			_ = syscall.Close(file)
			return -1
		}
		return file
	}
	return procFiles{statm: open("statm"), stat: open("stat"), maps: open("maps"), mem: open("mem"), fd: open("fd")}
})

func (p procFiles) owns(file int) bool {
	return file == p.statm || file == p.stat || file == p.maps || file == p.mem || file == p.fd
}

// procText has room for a line of maps with the longest path. It is guarded by meters.
var procText [32 << 10]byte

func nextField(text []byte) (field, rest []byte) {
	field, rest, _ = bytes.Cut(bytes.TrimLeft(text, " "), []byte(" "))
	return field, rest
}

// A mapping is a line of /proc/self/maps. Its name is valid until the next line is read.
type mapping struct {
	span
	accessible bool
	name       []byte
}

func (m mapping) anonymous() bool {
	return len(m.name) == 0 || bytes.HasPrefix(m.name, []byte("[anon:"))
}

// eachMapping visits the mappings in the order of their addresses, and reports whether it saw all.
func eachMapping(visit func(mapping)) bool {
	for offset, held := int64(0), 0; ; {
		n, err := syscall.Pread(proc().maps, procText[held:], offset)
		if err != nil || n == 0 {
			return err == nil && held == 0
		}
		offset += int64(n)
		text := procText[:held+n]
		for {
			line, rest, whole := bytes.Cut(text, []byte("\n"))
			if !whole {
				break
			}
			visit(parseMapping(line))
			text = rest
		}
		held = copy(procText[:], text)
	}
}

func parseMapping(line []byte) (m mapping) {
	addresses, rest := nextField(line)
	start, end, _ := bytes.Cut(addresses, []byte("-"))
	m.start, _ = strconv.ParseUint(string(start), 16, 64)
	m.end, _ = strconv.ParseUint(string(end), 16, 64)
	permissions, rest := nextField(rest)
	m.accessible = !bytes.HasPrefix(permissions, []byte("---"))
	for range 3 { // The offset, the device and the inode.
		_, rest = nextField(rest)
	}
	m.name = bytes.TrimLeft(rest, " ")
	return m
}
