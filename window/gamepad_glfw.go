package window

// int glfwGetGamepadState(int device, unsigned char *state);
import "C"

// readGamepad calls the GLFW that the binding links in, since the binding's own call allocates its result.
func readGamepad(device int, into *gamepadState) bool {
	return C.glfwGetGamepadState(C.int(device), (*C.uchar)(&into.buttons[0])) != 0
}
