package gpu

import (
	"errors"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// A pool holds setsPerPool sets, or as many as have descriptorsPerPool descriptors if that is fewer.
const setsPerPool, descriptorsPerPool = 128, 4096

// A Binding is one descriptor of a set, or an array of them. Its number is its position.
type Binding struct {
	Type   vk.DescriptorType
	Stages vk.ShaderStageFlags
	Count  int // 0 means 1
}

// A Descriptor is what a binding points at: a range of a buffer, or a view with a sampler.
type Descriptor struct {
	Buffer Span
	Image  vk.DescriptorImageInfo
}

// Describe points at size bytes of b from an offset.
func (b *Buffer) Describe(offset, size uint64) Descriptor {
	return Descriptor{Buffer: b.Span(offset, size)}
}

// Describe points at the whole image, for sampling.
func (i *Image) Describe(sampler vk.Sampler) Descriptor {
	return DescribeView(i.View, Sampled, sampler)
}

// DescribeView points at a view that is Sampled, or with no sampler at one for Storage.
func DescribeView(view vk.ImageView, use Use, sampler vk.Sampler) Descriptor {
	return Descriptor{Image: vk.DescriptorImageInfo{Sampler: sampler, ImageView: view, ImageLayout: uses[use].layout}}
}

// A SetLayout makes descriptor sets of one shape. Each has its own pools, so they cannot fragment.
type SetLayout struct {
	Handle vk.DescriptorSetLayout

	device   *Device
	bindings []Binding
	pools    []*setPool
	perPool  int
	allocate vk.DescriptorSetAllocateInfo
	writes   []vk.WriteDescriptorSet
	buffers  []Span
	images   []vk.DescriptorImageInfo
}

type setPool struct {
	layout *SetLayout
	handle vk.DescriptorPool
	live   int
}

// A Set is a descriptor set.
type Set struct {
	Handle vk.DescriptorSet
	pool   *setPool
}

// NewSetLayout makes a layout that lives as long as the device.
func (d *Device) NewSetLayout(bindings ...Binding) (*SetLayout, error) {
	list := make([]vk.DescriptorSetLayoutBinding, len(bindings))
	bindings, total := slices.Clone(bindings), 0
	for i := range bindings {
		b := &bindings[i]
		b.Count = max(b.Count, 1)
		total += b.Count
		list[i] = vk.DescriptorSetLayoutBinding{Binding: uint32(i), DescriptorType: b.Type, DescriptorCount: uint32(b.Count), StageFlags: b.Stages}
	}
	handle, err := d.VK.CreateDescriptorSetLayout(&vk.DescriptorSetLayoutCreateInfo{
		SType: vk.StructureTypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(list)), PBindings: &list[0],
	})
	if err != nil {
		return nil, d.Check(err)
	}
	l := &SetLayout{
		Handle: handle, device: d, bindings: bindings, perPool: min(max(descriptorsPerPool/total, 1), setsPerPool),
		writes: make([]vk.WriteDescriptorSet, len(list)), buffers: make([]Span, total), images: make([]vk.DescriptorImageInfo, total),
	}
	d.layouts = append(d.layouts, l)
	return l, nil
}

// NewSet makes a set with one descriptor for each element of each binding.
func (l *SetLayout) NewSet(descriptors []Descriptor) (Set, error) {
	for _, pool := range l.pools {
		if pool.live < l.perPool {
			set, err := pool.newSet(descriptors)
			if !errors.Is(err, vk.ErrorOutOfPoolMemory) && !errors.Is(err, vk.ErrorFragmentedPool) {
				return set, err
			}
		}
	}
	sizes := make([]vk.DescriptorPoolSize, len(l.bindings))
	for i, b := range l.bindings {
		sizes[i] = vk.DescriptorPoolSize{Type: b.Type, DescriptorCount: uint32(b.Count * l.perPool)}
	}
	handle, err := l.device.VK.CreateDescriptorPool(&vk.DescriptorPoolCreateInfo{
		SType: vk.StructureTypeDescriptorPoolCreateInfo, Flags: vk.DescriptorPoolCreateFreeDescriptorSet,
		MaxSets: uint32(l.perPool), PoolSizeCount: uint32(len(sizes)), PPoolSizes: &sizes[0],
	})
	if err != nil {
		return Set{}, l.device.Check(err)
	}
	pool := &setPool{layout: l, handle: handle}
	l.pools = append(l.pools, pool)
	return pool.newSet(descriptors)
}

func (p *setPool) newSet(descriptors []Descriptor) (Set, error) {
	l := p.layout
	l.allocate = vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: p.handle, DescriptorSetCount: 1, PSetLayouts: &l.Handle,
	}
	handle, err := l.device.VK.AllocateDescriptorSet(&l.allocate)
	if err != nil {
		return Set{}, l.device.Check(err)
	}
	p.live++
	set := Set{handle, p}
	set.Point(descriptors)
	return set, nil
}

// Point rewrites every descriptor of a set that no unfinished submission uses.
func (s Set) Point(descriptors []Descriptor) {
	l := s.pool.layout
	for i := range descriptors {
		l.buffers[i], l.images[i] = descriptors[i].Buffer, descriptors[i].Image
	}
	first := 0
	for i, b := range l.bindings {
		l.writes[i] = vk.WriteDescriptorSet{
			SType: vk.StructureTypeWriteDescriptorSet, DstSet: s.Handle, DstBinding: uint32(i), DescriptorCount: uint32(b.Count), DescriptorType: b.Type,
			PBufferInfo: &l.buffers[first], PImageInfo: &l.images[first],
		}
		first += b.Count
	}
	l.device.VK.UpdateDescriptorSets(l.writes, nil)
}

func (s Set) free() {
	if s.Handle != 0 {
		s.pool.layout.device.VK.FreeDescriptorSet(s.pool.handle, s.Handle)
		s.pool.live--
	}
}

// trim destroys the empty pools after the first.
func (l *SetLayout) trim() {
	for i := len(l.pools) - 1; i > 0; i-- {
		if l.pools[i].live == 0 {
			l.device.VK.DestroyDescriptorPool(l.pools[i].handle)
			l.pools = slices.Delete(l.pools, i, i+1)
		}
	}
}

func (l *SetLayout) destroy() {
	for _, pool := range l.pools {
		l.device.VK.DestroyDescriptorPool(pool.handle)
	}
	l.device.VK.DestroyDescriptorSetLayout(l.Handle)
}
