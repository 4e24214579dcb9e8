package scene

// DropCachedChunks has each layer give back the memory that it keeps for cells that are not drawn. It reports whether any did.
func (s *Scene) DropCachedChunks() (dropped bool, err error) {
	for i := range s.Layers.Items {
		if cache, ok := s.Layers.Items[i].Source.(Cache); ok {
			did, err := cache.DropCache()
			if dropped = dropped || did; err != nil {
				return dropped, err
			}
		}
	}
	return dropped, nil
}

// A Cache is a Source with device memory that it can do without.
type Cache interface {
	// DropCache gives that memory back, and reports whether it had any. What is drawn stays as it is.
	DropCache() (bool, error)
}
