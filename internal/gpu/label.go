package gpu

import "github.com/plateau/plateau/internal/vk"

// Name tells debuggers and the validation layer what an object is called.
func (d *Device) Name(objectType vk.ObjectType, handle uint64, name string) {
	if !d.Caps.Labels || name == "" {
		return
	}
	err := d.VK.SetDebugUtilsObjectNameEXT(&vk.DebugUtilsObjectNameInfoEXT{
		SType: vk.StructureTypeDebugUtilsObjectNameInfoEXT, ObjectType: objectType, ObjectHandle: handle, PObjectName: vk.CString(name),
	})
	d.Defer(err)
}

// BeginPass opens a named range of commands, for debuggers and the timer.
func (e *Encoder) BeginPass(name string) {
	if e.pass = name; e.caps.Labels {
		e.labelText[copy(e.labelText[:len(e.labelText)-1], name)] = 0
		e.label = vk.DebugUtilsLabelEXT{SType: vk.StructureTypeDebugUtilsLabelEXT, PLabelName: &e.labelText[0]}
		e.api.CmdBeginDebugUtilsLabelEXT(e.commands, &e.label)
	}
}

// EndPass closes the range, if one is open.
func (e *Encoder) EndPass() {
	if e.pass == "" {
		return
	}
	if e.caps.Labels {
		e.api.CmdEndDebugUtilsLabelEXT(e.commands)
	}
	e.stamp()
	e.pass = ""
}
