package ledger

import (
	"fmt"
	"strings"

	"github.com/plateau/plateau/internal/callsite"
)

// Hold says why a record is alive.
type Hold uint8

// The reasons.
const (
	Owned    Hold = iota // its handle has not been released
	Retained             // it is a handle from Retain
	Part                 // it belongs to a live record
	Used                 // its handle or its owner has gone, but something still refers to it
)

// A Group is the live records that agree in kind, name, scope, call stack and reason for living.
type Group struct {
	Kind        Kind
	Name, Scope string
	Hold        Hold
	UsedByActor bool // with Used
	Root        bool // it is the root scope, and so stands for a renderer
	Stack       []uintptr
	Count       int64
	DeviceBytes int64
}

// What names the group's resource, as in `texture "bark"`.
func (g Group) What() string {
	switch {
	case g.Root:
		return "renderer"
	case g.Hold == Retained:
		return fmt.Sprintf("retained %s %q", g.Kind, g.Name)
	case g.UsedByActor:
		return fmt.Sprintf("%s %q kept alive by an actor", g.Kind, g.Name)
	case g.Hold == Used:
		return fmt.Sprintf("%s %q kept alive by what uses it", g.Kind, g.Name)
	}
	return fmt.Sprintf("%s %q", g.Kind, g.Name)
}

// Site is the game's line that made the records, or "" if tracking was off.
func (g Group) Site() string { return callsite.Site(callsite.Frames(g.Stack)) }

// String describes the group in one line.
func (g Group) String() string {
	s := fmt.Sprintf("%s in %q", g.What(), g.Scope)
	if g.Count > 1 {
		s = fmt.Sprintf("%d × %s", g.Count, s)
	}
	if site := g.Site(); site != "" {
		s += " made at " + site
	}
	return s
}

// Groups lists every live record, the root scope first. It is safe from any goroutine.
func (l *Ledger) Groups() []Group {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.Closed() {
		return nil
	}
	root := Group{Kind: Scope, Name: "root", Root: true, Count: 1, Stack: l.stacks.stack(l.books[Scope].records[l.root.slot].tag & tagStack)}
	return l.groupsIn(l.root.slot, []Group{root})
}

// Groups lists the live records of a scope and those beneath it. It is safe from any goroutine.
func (h Handle) Groups() []Group {
	l := h.Ledger()
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, slot, ok := h.scopeSlot(); ok {
		return l.groupsIn(slot, nil)
	}
	return nil
}

type groupKey struct {
	name, scope string
	stack       tag
	kind        Kind
	hold        Hold
	usedByActor bool
}

func (l *Ledger) groupsIn(top uint32, groups []Group) []Group {
	var (
		index   = map[groupKey]int{}
		actedBy = l.modelsOfActors()
		last    groupKey // neighbours mostly agree, which saves hashing
		at      = -1
	)
	for b := range l.eachBook {
		for i := range b.records {
			slot, r := uint32(i), &b.records[i]
			if r.tag&tagLive == 0 || r.scope == none || !l.beneath(r.scope, top) {
				continue
			}
			key := groupKey{name: b.Name(slot), scope: l.books[Scope].Name(r.scope), stack: r.tag & tagStack, kind: b.kind, hold: b.hold(slot)}
			key.usedByActor = key.hold == Used && b.kind == Model && actedBy[slot]
			if at < 0 || key != last {
				var known bool
				if at, known = index[key]; !known {
					at = len(groups)
					index[key] = at
					groups = append(groups, Group{
						Kind: key.kind, Name: key.name, Scope: key.scope, Hold: key.hold,
						UsedByActor: key.usedByActor, Stack: l.stacks.stack(key.stack),
					})
				}
				last = key
			}
			groups[at].Count++
			groups[at].DeviceBytes += b.deviceBytes(slot)
		}
	}
	return groups
}

// modelsOfActors says, by slot, which models an actor is named after.
func (l *Ledger) modelsOfActors() []bool {
	models, actors := l.books[Model], l.books[Actor]
	if models == nil {
		return nil
	}
	used := make([]bool, len(models.records))
	for i := 0; actors != nil && i < len(actors.records); i++ {
		if r := &actors.records[i]; r.tag&tagLike != 0 && r.tag.linkKind() == Model && int(r.link) < len(used) {
			used[r.link] = true
		}
	}
	return used
}

func (b *Book) hold(slot uint32) Hold {
	switch {
	case b.original != nil:
		return Retained
	case b.records[slot].tag&tagHandle != 0:
		return Owned
	case b.owner(slot) != nil:
		return Part
	}
	return Used
}

const leaksListed = 20

func leakError(groups []Group) error {
	if len(groups) == 0 {
		return nil
	}
	var list strings.Builder
	var unlisted int64
	for i, g := range groups {
		if i < leaksListed {
			list.WriteString("\n\t" + g.String())
		} else {
			unlisted += g.Count
		}
	}
	if unlisted > 0 {
		fmt.Fprintf(&list, "\n\tand %d more", unlisted)
	}
	return fmt.Errorf("%w:%s", ErrLeaked, &list)
}
