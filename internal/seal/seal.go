// Package seal lets a public type hold a value that Plateau's other packages can read, and a game cannot.
//
// The type embeds a [Box] under an unexported alias of its own. It then shows no field and no method
// of the box, and converts to no other type.
package seal

// A Box holds one value. It has no exported method, since embedding would make that public.
type Box[T any] struct{ value T }

func (b Box[T]) open() T       { return b.value }
func (b *Box[T]) fill(value T) { b.value = value }

// Put boxes a value.
func Put[T any](value T) Box[T] { return Box[T]{value} }

// Get is [Open] for the type's own package, which can name the box. Unlike Open it makes no call.
func Get[T any](b Box[T]) T { return b.value }

// Open returns the value in a type that embeds a box.
func Open[T any, Outer interface{ open() T }](outer Outer) T { return outer.open() }

// Fill sets the value in a type that embeds a box.
func Fill[T any](outer interface{ fill(T) }, value T) { outer.fill(value) }
