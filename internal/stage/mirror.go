package stage

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A Mirror is a table with a copy on the device. Only the rows that changed are sent.
type Mirror[T any] struct {
	Host   []T
	Buffer gpu.Buffer

	dirty   []uint64 // a bit for each row
	touched []uint32 // the words of dirty that are not zero
	regions []vk.BufferCopy
	copying copying
}

// Regions are sent this many at a time, which bounds the list whatever the pattern of changes.
const maxRegions = 1024

// resize changes the number of rows. On failure nothing changes.
func (m *Mirror[T]) resize(d *gpu.Device, rows int) error {
	host := resized(m.Host, max(rows, 1))
	buffer, err := d.NewBuffer(gpu.Local, uint64(len(vk.Bytes(host))), meter.Instances)
	if err != nil {
		return err
	}
	d.Retire(&m.Buffer)
	kept, words := min(len(m.Host), len(host)), (len(host)+63)/64
	m.Host, m.Buffer, m.dirty, m.touched = host, buffer, make([]uint64, words), make([]uint32, 0, words)
	m.markRange(0, kept)
	return nil
}

// Bytes is the size of the table.
func (m *Mirror[T]) Bytes() uint64 { return uint64(len(vk.Bytes(m.Host))) }

func (m *Mirror[T]) markWord(word uint32, rows uint64) {
	if m.dirty[word] == 0 {
		m.touched = append(m.touched, word)
	}
	m.dirty[word] |= rows
}

func (m *Mirror[T]) mark(row uint32) { m.markWord(row/64, 1<<(row%64)) }

func (m *Mirror[T]) markRange(first, count int) {
	for end := first + count; first < end; {
		run := min(64-first%64, end-first)
		m.markWord(uint32(first/64), ^uint64(0)>>(64-run)<<(first%64))
		first += run
	}
}

// flush records copies of the rows that changed. After a failure they all stay marked.
func (m *Mirror[T]) flush(d *gpu.Device, c *crew) error {
	if len(m.touched) == 0 {
		return nil
	}
	if m.regions == nil {
		m.regions = make([]vk.BufferCopy, 0, maxRegions)
	}
	if err := d.OrderCopies(); err != nil {
		return err
	}
	host := vk.Bytes(m.Host)
	rowBytes, most := uint64(len(host)/len(m.Host)), uint64(d.MaxPieceBytes())
	regions, total := m.regions[:0], uint64(0)
	for _, word := range m.touched {
		for rows := m.dirty[word]; rows != 0; {
			first := bits.TrailingZeros64(rows)
			run := bits.TrailingZeros64(^(rows >> first))
			rows &^= ^uint64(0) >> (64 - run) << first
			at, size := (64*uint64(word)+uint64(first))*rowBytes, uint64(run)*rowBytes
			if total+size > most || len(regions) == maxRegions {
				if err := m.send(d, c, host, regions); err != nil {
					return err
				}
				regions, total = regions[:0], 0
			}
			if last := len(regions) - 1; last >= 0 && regions[last].DstOffset+regions[last].Size == at {
				regions[last].Size += size
			} else {
				regions = append(regions, vk.BufferCopy{DstOffset: at, Size: size})
			}
			total += size
		}
	}
	if err := m.send(d, c, host, regions); err != nil {
		return err
	}
	for _, word := range m.touched {
		m.dirty[word] = 0
	}
	m.touched = m.touched[:0]
	return nil
}

func (m *Mirror[T]) send(d *gpu.Device, c *crew, host []byte, regions []vk.BufferCopy) error {
	staged, err := d.StageRegions(&m.Buffer, regions)
	if err != nil {
		return err
	}
	for _, r := range regions {
		m.copying = copying{staged, host[r.DstOffset-m.Buffer.Offset:][:r.Size]}
		c.run(&m.copying, lotsIn(int(r.Size), bytesPerLot))
		staged = staged[r.Size:]
	}
	m.copying = copying{}
	return nil
}
