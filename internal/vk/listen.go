package vk

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// messenger is what a VkDebugUtilsMessengerEXT's pUserData points to. The API keeps it alive.
type messenger struct {
	handle DebugUtilsMessengerEXT
	listen func(message string)
}

// messengerCallback is made once, because a process can make only so many callbacks and never frees one.
var messengerCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *DebugUtilsMessengerCallbackDataEXT, m *messenger) uintptr {
		message := stringAt(data.PMessage)
		// Some versions of the validation layer leave the name of the rule out of the text.
		if name := stringAt(data.PMessageIdName); !strings.Contains(message, name) {
			message = name + ": " + message
		}
		m.listen(message)
		return uintptr(False)
	})
})

// Listen sends the errors of layers and drivers to listen, until DestroyInstance.
// The instance needs VK_EXT_debug_utils. listen may run on any thread, and must not use the API.
func (a *API) Listen(listen func(message string)) error {
	m := &messenger{listen: listen}
	var err error
	m.handle, err = a.CreateDebugUtilsMessengerEXT(&DebugUtilsMessengerCreateInfoEXT{
		SType:           StructureTypeDebugUtilsMessengerCreateInfoEXT,
		MessageSeverity: DebugUtilsMessageSeverityErrorEXT,
		MessageType:     DebugUtilsMessageTypeGeneralEXT | DebugUtilsMessageTypeValidationEXT | DebugUtilsMessageTypePerformanceEXT,
		PfnUserCallback: messengerCallback(),
		PUserData:       Ptr(m),
	})
	if err != nil {
		return err
	}
	a.messengers = append(a.messengers, m)
	return nil
}

func (a *API) stopListening() {
	for _, m := range a.messengers {
		a.DestroyDebugUtilsMessengerEXT(m.handle)
	}
	a.messengers = nil
}

// stringAt copies a C string, which may be null.
func stringAt(start *byte) string {
	n := 0
	for start != nil && *(*byte)(unsafe.Add(unsafe.Pointer(start), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(start, n))
}
