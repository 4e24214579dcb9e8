package pipeline

import (
	"strings"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

func (l *Library) layout(sets []*shader.Set) (_ vk.PipelineLayout, err error) {
	var key [mostSets]*shader.Set
	if copy(key[:], sets); l.layouts[key] != 0 {
		return l.layouts[key], nil
	}
	layouts := make([]*gpu.SetLayout, len(sets))
	for i, set := range sets {
		if layouts[i], err = l.setLayout(set); err != nil {
			return 0, err
		}
	}
	layout, err := l.device.NewPipelineLayout(layouts...)
	if err == nil {
		l.layouts[key] = layout
	}
	return layout, err
}

// NewSet makes a descriptor set of a shape. The caller retires it.
func (l *Library) NewSet(set *shader.Set, descriptors []gpu.Descriptor) (gpu.Set, error) {
	layout, err := l.setLayout(set)
	if err != nil {
		return gpu.Set{}, err
	}
	return layout.NewSet(descriptors)
}

func (l *Library) setLayout(set *shader.Set) (*gpu.SetLayout, error) {
	if layout := l.setLayouts[set]; layout != nil {
		return layout, nil
	}
	bindings := make([]gpu.Binding, len(set.Bindings))
	for i, b := range set.Bindings {
		switch bindings[i].Count = b.Count; {
		case b.Kind == shader.UniformBlock:
			bindings[i].Type = vk.DescriptorTypeUniformBuffer
		case b.Kind == shader.StorageBuffer:
			bindings[i].Type = vk.DescriptorTypeStorageBuffer
		case strings.HasPrefix(b.Kind, "image"):
			bindings[i].Type = vk.DescriptorTypeStorageImage
		default:
			bindings[i].Type = vk.DescriptorTypeCombinedImageSampler
		}
		for bit, stage := range [...]vk.ShaderStageFlags{vk.ShaderStageVertex, vk.ShaderStageFragment, vk.ShaderStageCompute} {
			if b.Stages&(1<<bit) != 0 {
				bindings[i].Stages |= stage
			}
		}
	}
	layout, err := l.device.NewSetLayout(bindings...)
	if err == nil {
		l.setLayouts[set] = layout
	}
	return layout, err
}
