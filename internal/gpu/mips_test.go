package gpu

import "testing"

func TestHalvingOneTexelWritesLittleAndMatchesTheWhole(t *testing.T) {
	for _, size := range []int{1, 2, 3, 129, 131, 256, 1001} {
		whole := halvingSpans(size, 0, size)
		for texel := range size {
			read := false
			for i, span := range halvingSpans(size, texel, texel+1) {
				if span.dstMin >= span.dstMax {
					continue
				}
				read = read || span.srcMin <= texel && texel < span.srcMax
				within := span.dstMin >= whole[i].dstMin && span.dstMax <= whole[i].dstMax
				if !within || span.dstMax-span.dstMin > 64 || span.srcMin-2*span.dstMin != whole[i].srcMin-2*whole[i].dstMin {
					t.Fatalf("texel %d of %d gives %v, and the whole %v", texel, size, span, whole[i])
				}
			}
			if !read {
				t.Fatalf("texel %d of %d is not read", texel, size)
			}
		}
	}
}
