package vk

import (
	"slices"
	"sync/atomic"

	"github.com/plateau/plateau/internal/hostalloc"
)

// Kind is a type of Vulkan object. It is also the tag of the host memory allocated for that type.
type Kind uint8

// This fails to compile when there are more kinds than tags.
const _ = uint(hostalloc.MaxTags - KindCount)

// String returns the C name, such as "VkImageView".
func (k Kind) String() string { return kindNames[k] }

// ObjectCount says how many objects of a Kind exist, and how many were ever made.
type ObjectCount struct{ Live, Created int64 }

type objectTable struct {
	counts [KindCount]struct{ live, created atomic.Int64 }
	pools  []poolMembers
}

// poolMembers counts the command buffers or descriptor sets that will die with their pool.
type poolMembers struct {
	kind Kind
	pool uint64
	live int64
}

// Objects fills dst, by Kind. It is safe from any goroutine, and does not allocate.
func (a *API) Objects(dst *[KindCount]ObjectCount) {
	for kind := range dst {
		count := &a.objects.counts[kind]
		dst[kind] = ObjectCount{Live: count.live.Load(), Created: count.created.Load()}
	}
}

// HostCounters reads the allocation callbacks' counters. It is safe from any goroutine, and does not allocate.
func (a *API) HostCounters(dst *hostalloc.Counters) { a.host.Read(dst) }

func (a *API) allocator(kind Kind) uintptr {
	if a.NoCallbacks {
		return 0
	}
	return a.host.Callbacks(int(kind))
}

// create runs a command that writes one handle to f.out, and counts the object.
func create[H ~uint64 | ~uintptr](a *API, kind Kind, f *frame, cmd Command, argCount int) (H, error) {
	result := a.call(f, cmd, argCount)
	if result < 0 || f.out == 0 {
		return 0, result.errorOf(cmd)
	}
	a.created(kind)
	return H(f.out), result.errorOf(cmd)
}

func (a *API) created(kind Kind) {
	a.objects.counts[kind].created.Add(1)
	a.objects.counts[kind].live.Add(1)
}

func (a *API) destroyed(kind Kind, handle uint64) {
	a.objects.counts[kind].live.Add(-1)
	switch kind {
	case KindCommandPool:
		a.objects.dropPool(KindCommandBuffer, handle)
	case KindDescriptorPool:
		a.objects.dropPool(KindDescriptorSet, handle)
	}
}

// members returns the entry for a pool whose members are of a kind, adding it if need be.
func (t *objectTable) members(kind Kind, pool uint64) *poolMembers {
	i := slices.IndexFunc(t.pools, func(p poolMembers) bool { return p.kind == kind && p.pool == pool })
	if i < 0 {
		i = len(t.pools)
		t.pools = append(t.pools, poolMembers{kind: kind, pool: pool})
	}
	return &t.pools[i]
}

func (t *objectTable) dropPool(kind Kind, pool uint64) {
	entry := t.members(kind, pool)
	t.counts[kind].live.Add(-entry.live)
	last := len(t.pools) - 1
	*entry = t.pools[last]
	t.pools = t.pools[:last]
}
