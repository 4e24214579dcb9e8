package hostalloc

const (
	// ScopeCount is the number of values of VkSystemAllocationScope.
	ScopeCount = 5
	// SizeClassCount is the number of size classes. The callbacks rely on its being a power of two.
	SizeClassCount = 1 << sizeClassBits
	// MaxTags is the number of callback structs that one Tracker offers.
	MaxTags = 24

	sizeClassBits     = 4
	smallestClassBits = 4
)

// Counters is a reading of a Tracker. Bytes are those that the driver asked for, without padding.
// A reallocation counts as one allocation and one free.
type Counters struct {
	LiveBytes, PeakBytes, Allocations, Frees int64
	// ByScope is live bytes by VkSystemAllocationScope.
	ByScope [ScopeCount]int64
	// BySize counts calls by size class.
	BySize [SizeClassCount]struct{ Allocations, Frees int64 }
	// Live is live bytes by the tag of the callbacks that allocated them, by scope and by size class.
	Live [MaxTags][ScopeCount][SizeClassCount]int64
}

// SizeClassBytes returns the largest size in a class: 16 bytes for the first, doubling from there.
// The last class also takes everything larger.
func SizeClassBytes(class int) int64 { return 1 << (smallestClassBits + class) }

// ScopeName returns the name of a VkSystemAllocationScope, from 0 to ScopeCount-1.
func ScopeName(scope int) string {
	return [ScopeCount]string{"command", "object", "cache", "device", "instance"}[scope]
}
