package resource

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/workers"
)

// A Mirror is a table with a copy on the device. Only the rows that changed are sent.
type Mirror[T any] struct {
	Host   []T
	Buffer gpu.Buffer

	Dirty      []uint64 // a bit for each row
	Touched    []uint32 // the words of Dirty that are not zero
	aside      []uint64 // See SetAside.
	asideWords []uint32
	regions    []vk.BufferCopy
	copying    workers.Copy
}

// maxRegions is the most copy regions that are sent at a time. It bounds their
// list, whatever the pattern of changes.
const maxRegions = 1024

// Resize changes the number of rows. On failure nothing changes.
func (m *Mirror[T]) Resize(d *gpu.Device, rows int) error {
	host := table.Resized(m.Host, max(rows, 1))
	buffer, err := d.NewBuffer(gpu.Local, uint64(len(vk.Bytes(host))), meter.Instances)
	if err != nil {
		return err
	}
	d.Retire(&m.Buffer)
	kept, words := min(len(m.Host), len(host)), (len(host)+63)/64
	m.Host, m.Buffer, m.Dirty, m.Touched = host, buffer, make([]uint64, words), make([]uint32, 0, words)
	m.aside, m.asideWords = make([]uint64, words), make([]uint32, 0, words)
	m.MarkRange(0, kept)
	return nil
}

// Bytes is the size of the table.
func (m *Mirror[T]) Bytes() uint64 { return uint64(len(vk.Bytes(m.Host))) }

func (m *Mirror[T]) markWord(word uint32, rows uint64) {
	if m.Dirty[word] == 0 {
		m.Touched = append(m.Touched, word)
	}
	m.Dirty[word] |= rows
}

// Mark notes that a row has changed.
func (m *Mirror[T]) Mark(row uint32) { m.markWord(row/64, 1<<(row%64)) }

// MarkRange notes that consecutive rows have changed.
func (m *Mirror[T]) MarkRange(first, count int) {
	for end := first + count; first < end; {
		run := min(64-first%64, end-first)
		m.markWord(uint32(first/64), ^uint64(0)>>(64-run)<<(first%64))
		first += run
	}
}

// SetAside hides the marks until TakeBack, so that Dirty and Touched show only later changes.
func (m *Mirror[T]) SetAside() {
	for _, word := range m.Touched {
		if m.aside[word] == 0 {
			m.asideWords = append(m.asideWords, word)
		}
		m.aside[word], m.Dirty[word] = m.aside[word]|m.Dirty[word], 0
	}
	m.Touched = m.Touched[:0]
}

// TakeBack restores the marks that were set aside, which Flush must see.
func (m *Mirror[T]) TakeBack() {
	for _, word := range m.asideWords {
		m.markWord(word, m.aside[word])
		m.aside[word] = 0
	}
	m.asideWords = m.asideWords[:0]
}

// Flush records copies of the rows that changed. After a failure they all stay marked.
func (m *Mirror[T]) Flush(d *gpu.Device, pool *workers.Pool) error {
	if len(m.Touched) == 0 {
		return nil
	}
	if m.regions == nil {
		m.regions = make([]vk.BufferCopy, 0, maxRegions)
	}
	if err := d.Uploader.OrderCopies(); err != nil {
		return err
	}
	host := vk.Bytes(m.Host)
	rowBytes, most := uint64(len(host)/len(m.Host)), uint64(d.Uploader.MaxPieceBytes())
	regions, total := m.regions[:0], uint64(0)
	for _, word := range m.Touched {
		for rows := m.Dirty[word]; rows != 0; {
			first := bits.TrailingZeros64(rows)
			run := bits.TrailingZeros64(^(rows >> first))
			rows &^= ^uint64(0) >> (64 - run) << first
			at, size := (64*uint64(word)+uint64(first))*rowBytes, uint64(run)*rowBytes
			if total+size > most || len(regions) == maxRegions {
				if err := m.send(d, pool, host, regions); err != nil {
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
	if err := m.send(d, pool, host, regions); err != nil {
		return err
	}
	for _, word := range m.Touched {
		m.Dirty[word] = 0
	}
	m.Touched = m.Touched[:0]
	return nil
}

func (m *Mirror[T]) send(d *gpu.Device, pool *workers.Pool, host []byte, regions []vk.BufferCopy) error {
	staged, err := d.Uploader.StageRegions(&m.Buffer, regions)
	if err != nil {
		return err
	}
	for _, r := range regions {
		m.copying.Run(pool, staged, host[r.DstOffset-m.Buffer.Offset:][:r.Size])
		staged = staged[r.Size:]
	}
	return nil
}
