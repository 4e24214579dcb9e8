package ledger

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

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
	root := Group{Kind: Scope, Name: "root", Root: true, Count: 1, Stack: l.stacks.stack(l.tables[Scope].records[l.root.slot].tag & tagStack)}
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
	g := grouping{ledger: l, groups: groups, actedBy: sync.OnceValue(l.modelsOfActors)}
	if top == l.root.slot {
		for t := range l.eachTable {
			for slot := range t.records {
				if r := &t.records[slot]; r.tag&tagLive != 0 && r.scope != none {
					g.add(t, uint32(slot))
				}
			}
		}
		return g.groups
	}
	scopes, _ := l.scopesFrom(top, math.MaxInt)
	for t := range l.eachTable {
		slots, _ := t.slotsIn(scopes, math.MaxInt)
		for _, slot := range slots {
			g.add(t, slot)
		}
	}
	return g.groups
}

// scopesFrom lists a scope and those beneath it. It returns false if there are
// more than most.
func (l *Ledger) scopesFrom(top uint32, most int) (scopes []uint32, ok bool) {
	scopes, ok = []uint32{top}, true
	for i := 0; ok && i < len(scopes); i++ {
		scopes, ok = l.tables[Scope].appendMembers(scopes, scopes[i], most)
	}
	return scopes, ok
}

// slotsIn lists the table's records in some scopes, in order. Like scopesFrom,
// it returns false if there are too many.
func (t *Table) slotsIn(scopes []uint32, most int) (slots []uint32, ok bool) {
	for _, scope := range scopes {
		if slots, ok = t.appendMembers(slots, scope, most); !ok {
			return nil, false
		}
	}
	slices.Sort(slots)
	return slots, true
}

func (t *Table) appendMembers(slots []uint32, scope uint32, most int) ([]uint32, bool) {
	first := t.ledger.scopes[scope].members[t.list]
	for slot, more := first, first != none; more; more = slot != first {
		if len(slots) == most {
			return slots, false
		}
		slots, slot = append(slots, slot), t.records[slot].next
	}
	return slots, true
}

// A grouping sorts records into groups.
type grouping struct {
	ledger  *Ledger
	groups  []Group
	actedBy func() []bool // if set, says which models an actor keeps alive
	index   map[groupKey]int
	last    groupKey // neighbours mostly agree, which saves hashing
	at      int
}

func (g *grouping) add(t *Table, slot uint32) {
	l, r := g.ledger, &t.records[slot]
	key := groupKey{name: t.Name(slot), scope: l.tables[Scope].Name(r.scope), stack: r.tag & tagStack, kind: t.kind, hold: t.hold(slot)}
	key.usedByActor = key.hold == Used && t.kind == Model && g.actedBy != nil && g.actedBy()[slot]
	if g.index == nil || key != g.last {
		if g.index == nil {
			g.index = map[groupKey]int{}
		}
		var known bool
		if g.at, known = g.index[key]; !known {
			g.at = len(g.groups)
			g.index[key] = g.at
			g.groups = append(g.groups, Group{
				Kind: key.kind, Name: key.name, Scope: key.scope, Hold: key.hold,
				UsedByActor: key.usedByActor, Stack: l.stacks.stack(key.stack),
			})
		}
		g.last = key
	}
	g.groups[g.at].Count++
	g.groups[g.at].DeviceBytes += t.deviceBytes(slot)
}

// modelsOfActors says, by slot, which models an actor is named after.
func (l *Ledger) modelsOfActors() []bool {
	models, actors := l.tables[Model], l.tables[Actor]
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

func (t *Table) hold(slot uint32) Hold {
	switch {
	case t.original != nil:
		return Retained
	case t.records[slot].tag&tagHandle != 0:
		return Owned
	case t.owner(slot) != nil:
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
	if !slices.ContainsFunc(groups, func(g Group) bool { return len(g.Stack) > 0 }) {
		list.WriteString("\n\tSet render3d.Config.Track to see the line that made each.")
	}
	return fmt.Errorf("%w:%s", ErrLeaked, &list)
}
