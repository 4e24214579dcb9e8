package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
)

// A MaterialTable has a row for each standard material, at its slot, so that a change of material
// needs no command. It is divided into pages of shader.PageMaterials rows, each one descriptor set.
//
// A page's set is never rewritten. A change retires it at once, so that it outlives nothing that it
// names, and the next frame makes another.
type MaterialTable struct {
	// Indexed says that the device can use pages. Otherwise there are none, and each draw binds its material's own set.
	Indexed bool
	Pages   []MaterialPage
	// Blank is a material that is never read. It fills unused rows, and is bound for casters that need no material.
	Blank Material

	descriptors []gpu.Descriptor // scratch for one page
}

// A MaterialPage is a page of a MaterialTable.
type MaterialPage struct {
	Set     gpu.Set // It is null if the page has no material that can be drawn.
	changed bool
	awaits  Ticket // the first upload that one of its materials waits for, or 0
}

func (s *Store) openTable() (err error) {
	t, caps := &s.Table, &s.Device.Caps
	const images = (len(shader.PagedBindings) - 1) * shader.PageMaterials
	if t.Indexed = caps.DescriptorIndexing && caps.CanBind(images, shader.PageMaterials); t.Indexed {
		t.descriptors = make([]gpu.Descriptor, images+shader.PageMaterials)
	}
	if t.Blank.constants, err = s.Device.NewBuffer(gpu.Local, shader.ShortMaterialBytes, meter.Meshes); err != nil {
		return err
	}
	return s.bind(&t.Blank)
}

func (s *Store) closeTable() {
	s.Device.RetireSet(&s.Table.Blank.Set)
	s.Device.Retire(&s.Table.Blank.constants)
}

// changePage notes that the material in a slot has been set, moved or freed.
func (s *Store) changePage(slot uint32) {
	t, index := &s.Table, int(slot/shader.PageMaterials)
	if !t.Indexed {
		return
	}
	if index >= len(t.Pages) {
		pages := (len(s.Materials.Items) + shader.PageMaterials - 1) / shader.PageMaterials
		t.Pages = slices.Grow(t.Pages, pages-len(t.Pages))[:pages]
	}
	s.Device.RetireSet(&t.Pages[index].Set)
	t.Pages[index].changed = true
}

// FlushTable makes a set for each page that has changed, or whose textures have arrived.
func (s *Store) FlushTable() error {
	for i := range s.Table.Pages {
		if page := &s.Table.Pages[i]; page.changed || page.awaits != 0 && s.Ready(page.awaits) {
			if err := s.fillPage(page, i*shader.PageMaterials); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) fillPage(page *MaterialPage, firstSlot int) (err error) {
	t, blank, used := &s.Table, s.describe(&s.Table.Blank), false
	s.Device.RetireSet(&page.Set)
	*page = MaterialPage{changed: true}
	for row := range shader.PageMaterials {
		own := blank
		if slot := firstSlot + row; slot < len(s.Materials.Items) && s.Materials.Items[slot].Program == pipeline.Standard {
			if m := &s.Materials.Items[slot]; s.Ready(m.Ticket) {
				own, used = s.describe(m), true
			} else if page.awaits == 0 || m.Ticket < page.awaits {
				page.awaits = m.Ticket
			}
		}
		for array, binding := range shader.PagedBindings {
			t.descriptors[array*shader.PageMaterials+row] = own[binding]
		}
	}
	if used {
		page.Set, err = s.Pipelines.NewSet(&shader.PageSet, t.descriptors)
	}
	page.changed = err != nil
	return err
}
