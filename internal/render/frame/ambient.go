package frame

// AmbientOcclusion is off while it is zero.
type AmbientOcclusion struct{ Radius float32 }
