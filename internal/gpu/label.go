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
		var text [64]byte
		copy(text[:len(text)-1], name)
		label := vk.DebugUtilsLabelEXT{SType: vk.StructureTypeDebugUtilsLabelEXT, PLabelName: &keep(e, &e.kept.bytes, text[:]...)[0]}
		e.api.CmdBeginDebugUtilsLabelEXT(e.commands, &keep(e, &e.kept.labels, label)[0])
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
