package shadow

// DrawEveryCaster has each cascade draw all that there is, until the function that it returns is called.
func DrawEveryCaster() (restore func()) {
	usual := lookupTexels
	lookupTexels = 1e9
	return func() { lookupTexels = usual }
}
