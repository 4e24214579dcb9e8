//go:build !darwin

package vk

type autoreleasePool struct{}

func (*autoreleasePool) enter() {}
func (*autoreleasePool) leave() {}
