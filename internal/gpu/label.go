package gpu

import "github.com/plateau/plateau/internal/vk"

// Name tells debuggers and the validation layer what an object is called.
func (d *Device) Name(objectType vk.ObjectType, handle uint64, name string) {
	if !d.Info.Labels || name == "" {
		return
	}
	err := d.VK.SetDebugUtilsObjectNameEXT(&vk.DebugUtilsObjectNameInfoEXT{
		SType: vk.StructureTypeDebugUtilsObjectNameInfoEXT, ObjectType: objectType, ObjectHandle: handle, PObjectName: vk.CString(name),
	})
	d.Defer(err)
}

// BeginLabel opens a named range of commands. The name comes from [vk.CString].
func (d *Device) BeginLabel(name *byte) {
	if d.Info.Labels {
		d.scratch.label = vk.DebugUtilsLabelEXT{SType: vk.StructureTypeDebugUtilsLabelEXT, PLabelName: name}
		d.VK.CmdBeginDebugUtilsLabelEXT(d.Commands(), &d.scratch.label)
	}
}

// EndLabel closes the innermost range.
func (d *Device) EndLabel() {
	if d.Info.Labels {
		d.VK.CmdEndDebugUtilsLabelEXT(d.Commands())
	}
}
