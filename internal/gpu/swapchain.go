package gpu

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/plateau/plateau/internal/vk"
)

// A Surface is a window that can be presented to.
type Surface interface {
	InstanceExtensions() []string
	CreateSurface(instance, allocator uintptr) (uint64, error)
	FramebufferSize() (width, height int)
}

// A compositor may withhold images from a window that cannot be seen. The frame is then skipped.
const acquireTimeout = time.Second

func (d *Device) openSurface() (err error) {
	if d.config.Surface == nil {
		return nil
	}
	d.surface, err = d.VK.CreateSurface(func(instance vk.Instance, allocator uintptr) (vk.SurfaceKHR, error) {
		surface, err := d.config.Surface.CreateSurface(uintptr(instance), allocator)
		return vk.SurfaceKHR(surface), err
	})
	return err
}

// A Swapchain presents to the device's surface, and is rebuilt whenever that changes.
type Swapchain struct {
	Format vk.Format

	device *Device
	handle vk.SwapchainKHR
	images []Image
	// A present's semaphore is free again only when its image is next acquired, so each image has one.
	drawn    []vk.Semaphore
	acquired [maxSubmissions]vk.Semaphore
	index    uint32
	surface  vk.SurfaceCapabilitiesKHR

	// These record what the swapchain was built for.
	asked     image.Point // the window's own figure
	size      vk.Extent2D
	transform vk.SurfaceTransformFlagsKHR
	vsync     bool

	stale      bool // it must be rebuilt
	suboptimal bool // the driver has said so since the last Fit
	wasOptimal bool // it has shown a frame without that
}

// NewSwapchain chooses a format. The images are made by the first [Swapchain.Fit].
func (d *Device) NewSwapchain() (*Swapchain, error) {
	formats, err := d.VK.GetPhysicalDeviceSurfaceFormatsKHR(d.physical, d.surface)
	if err != nil {
		return nil, d.Check(err)
	}
	for _, f := range formats {
		if f.ColorSpace == vk.ColorSpaceSrgbNonlinearKHR && (f.Format == vk.FormatB8g8r8a8Srgb || f.Format == vk.FormatR8g8b8a8Srgb) {
			return &Swapchain{Format: f.Format, device: d, stale: true}, nil
		}
	}
	return nil, errors.New("the window's surface has no 8-bit sRGB format")
}

// Fit rebuilds the swapchain if it no longer suits the window, and returns the size of its images.
// The size is zero while the window has none, as when it is minimised. The queue must have caught up.
func (s *Swapchain) Fit(vsync bool) (image.Point, error) {
	d := s.device
	asked := image.Pt(d.config.Surface.FramebufferSize())
	if asked.X <= 0 || asked.Y <= 0 {
		return image.Point{}, nil
	}
	s.stale, s.vsync = s.stale || vsync != s.vsync, vsync
	if s.stale || s.suboptimal || asked != s.asked {
		size, err := s.measure(asked)
		if err != nil || size.Width == 0 || size.Height == 0 {
			return image.Point{}, d.Check(err)
		}
		// A swapchain that was suboptimal from its first frame would be no better for being built again.
		if s.stale || s.suboptimal && s.wasOptimal || size != s.size || s.surface.CurrentTransform != s.transform {
			s.stale = true
			if err := s.rebuild(size); errors.Is(err, vk.ErrorOutOfDateKHR) {
				return image.Point{}, nil // the window changed again meanwhile
			} else if err != nil {
				return image.Point{}, fmt.Errorf("making the window's swapchain: %w", d.Check(err))
			}
			s.size, s.transform, s.stale, s.wasOptimal = size, s.surface.CurrentTransform, false, false
		}
		s.asked, s.suboptimal = asked, false
	}
	return image.Pt(int(s.size.Width), int(s.size.Height)), nil
}

// measure returns the size that a swapchain must have now. It may be newer than the window's own figure.
func (s *Swapchain) measure(asked image.Point) (vk.Extent2D, error) {
	d := s.device
	err := d.VK.GetPhysicalDeviceSurfaceCapabilitiesKHR(d.physical, d.surface, &s.surface)
	size, least, most := s.surface.CurrentExtent, s.surface.MinImageExtent, s.surface.MaxImageExtent
	if size.Width == math.MaxUint32 { // the surface takes the swapchain's size
		size.Width = min(max(uint32(asked.X), least.Width), most.Width)
		size.Height = min(max(uint32(asked.Y), least.Height), most.Height)
	}
	return size, err
}

func (s *Swapchain) rebuild(size vk.Extent2D) error {
	d := s.device
	// Presents are not on the timeline, so only an idle queue says that their semaphores are free.
	if err := d.Queue.Drain(); err != nil {
		return err
	}
	if err := d.VK.QueueWaitIdle(d.Queue.handle); err != nil {
		return err
	}
	// The old swapchain goes first. Handing it over as oldSwapchain makes MoltenVK before 1.4.2
	// shrink the new drawable to 1×1.
	s.Destroy()

	modes, err := d.VK.GetPhysicalDeviceSurfacePresentModesKHR(d.physical, d.surface)
	if err != nil {
		return err
	}
	mode := vk.PresentModeFifoKHR
	for _, unsynced := range []vk.PresentModeKHR{vk.PresentModeMailboxKHR, vk.PresentModeImmediateKHR} {
		if !s.vsync && slices.Contains(modes, unsynced) {
			mode = unsynced
		}
	}
	count := max(s.surface.MinImageCount, 3)
	if s.surface.MaxImageCount > 0 {
		count = min(count, s.surface.MaxImageCount)
	}
	alpha := s.surface.SupportedCompositeAlpha
	shape := ImageShape{
		Format: s.Format, Width: int(size.Width), Height: int(size.Height), Levels: 1, Layers: 1, Samples: 1,
		Usage: vk.ImageUsageColorAttachment | s.surface.SupportedUsageFlags&vk.ImageUsageTransferSrc,
	}
	s.handle, err = d.VK.CreateSwapchainKHR(&vk.SwapchainCreateInfoKHR{
		SType: vk.StructureTypeSwapchainCreateInfoKHR, Surface: d.surface, MinImageCount: count,
		ImageFormat: s.Format, ImageColorSpace: vk.ColorSpaceSrgbNonlinearKHR, ImageExtent: size, ImageArrayLayers: 1, ImageUsage: shape.Usage,
		PreTransform: s.surface.CurrentTransform, PresentMode: mode, Clipped: vk.False,
		CompositeAlpha: alpha & -alpha, // the lowest bit, which is opaque where the surface allows it
	})
	if err != nil {
		return err
	}
	handles, err := d.VK.GetSwapchainImagesKHR(s.handle)
	if err != nil {
		return err
	}
	s.images, s.drawn = make([]Image, len(handles)), make([]vk.Semaphore, len(handles))
	binary := &vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}
	for i, handle := range handles {
		s.images[i] = Image{ImageShape: shape.WithDefaults(), Handle: handle}
		if s.images[i].View, err = d.newView(&s.images[i], vk.ImageViewType2d, 0, 1, 0, 1); err != nil {
			return err
		}
		if s.drawn[i], err = d.VK.CreateSemaphore(binary); err != nil {
			return err
		}
	}
	for i := range s.acquired {
		if s.acquired[i], err = d.VK.CreateSemaphore(binary); err != nil {
			return err
		}
	}
	return nil
}

// Destroy frees the swapchain's objects. The queue must be idle.
func (s *Swapchain) Destroy() {
	api := s.device.VK
	for i := range s.images {
		api.DestroyImageView(s.images[i].View)
		api.DestroySemaphore(s.drawn[i])
	}
	api.DestroySwapchainKHR(s.handle)
	for _, semaphore := range s.acquired {
		api.DestroySemaphore(semaphore)
	}
	s.handle, s.images, s.drawn, s.acquired = 0, nil, nil, [maxSubmissions]vk.Semaphore{}
}

// Readable reports whether the images can be copied from.
func (s *Swapchain) Readable() bool { return s.images[0].Usage&vk.ImageUsageTransferSrc != 0 }

// Acquire returns the image that the open batch is to draw into, or nil if this frame must be
// skipped. Nothing that can submit may be called until [Queue.SubmitFrame], which
// presents it. The frame must leave it Presented.
func (s *Swapchain) Acquire() (*Image, error) {
	d := s.device
	semaphore := s.acquired[d.Queue.Next()%maxSubmissions]
	index, err := d.VK.AcquireNextImageKHR(s.handle, uint64(acquireTimeout), semaphore, 0)
	switch {
	case err == nil:
	case errors.Is(err, vk.SuboptimalKHR):
		s.suboptimal = true
	case errors.Is(err, vk.ErrorOutOfDateKHR):
		s.stale = true
		return nil, nil
	case errors.Is(err, vk.Timeout), errors.Is(err, vk.NotReady):
		return nil, nil
	default:
		return nil, fmt.Errorf("acquiring the window's image: %w", d.Check(err))
	}
	d.Queue.shown = s
	s.index, s.images[index].uses[0] = index, Unused
	return &s.images[index], nil
}

// presented takes the result of a present, and returns it unless a rebuild mends it.
func (s *Swapchain) presented(err error) error {
	switch {
	case err == nil:
		s.wasOptimal = s.wasOptimal || !s.suboptimal
	case errors.Is(err, vk.SuboptimalKHR):
		s.suboptimal = true
	case errors.Is(err, vk.ErrorOutOfDateKHR):
		s.stale = true
	default:
		s.stale = true // an image that was not presented can only be had back by rebuilding
		return s.device.Check(err)
	}
	return nil
}
