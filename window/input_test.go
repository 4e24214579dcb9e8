package window

import (
	"strings"
	"testing"
)

func TestATapBetweenTwoPollsIsPressedAndReleasedOnce(t *testing.T) {
	var w Window
	w.arriving.record(KeyA, pressed)
	w.arriving.record(KeyA, released)
	w.current.take(&w.arriving)
	if !w.Pressed(KeyA) || !w.Released(KeyA) || w.Held(KeyA) {
		t.Errorf("the key's state is %04b", w.current.keys[KeyA])
	}
	w.current.take(&w.arriving)
	if w.current.keys[KeyA] != 0 {
		t.Errorf("a poll later, the key's state is %04b", w.current.keys[KeyA])
	}
}

func TestARepeatIsNotAPress(t *testing.T) {
	var w Window
	w.arriving.record(KeyA, pressed)
	w.current.take(&w.arriving)
	w.arriving.record(KeyA, repeated)
	w.current.take(&w.arriving)
	if w.Pressed(KeyA) || !w.Repeated(KeyA) || !w.Held(KeyA) {
		t.Errorf("the key's state is %04b", w.current.keys[KeyA])
	}
}

func TestKeysThatDoNotExistAreNeverDown(t *testing.T) {
	var w Window
	for _, key := range []Key{-1, 0, keyCount} {
		w.arriving.record(key, pressed)
		if w.current.take(&w.arriving); w.Held(key) {
			t.Errorf("key %d is held", key)
		}
	}
}

func TestASizeThatNoWindowCanHaveIsRefused(t *testing.T) {
	for _, config := range []Config{{Width: -1}, {Height: 1 << 16}} {
		if _, err := Open(config); err == nil || !strings.Contains(err.Error(), "size") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
