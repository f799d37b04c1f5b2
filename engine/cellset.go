package engine

// cellSet is a set of cells whose memory follows its size, not the board's.
// It hashes 8×8 tiles of bits, so a moving snake keeps touching the same few
// cache lines. Go's map will not do: it rehashes, and so allocates, under a
// steady stream of inserts and deletes.
type cellSet struct {
	slots []tile // open addressing; the length is a power of two
	used  int
}

// tile is an 8×8 block of cells: key is its position, and bits has a bit for each cell. A slot with no bits is free.
type tile struct{ key, bits uint64 }

func locate(p Point) (key, bit uint64) {
	return uint64(p.Y>>3)<<32 | uint64(uint32(p.X>>3)), 1 << (p.Y&7<<3 | p.X&7)
}

// home returns the slot where the search for a key starts.
func (s *cellSet) home(key uint64) int {
	const goldenRatio = 0x9e3779b97f4a7c15
	return int(key*goldenRatio>>33) & (len(s.slots) - 1)
}

// find returns the slot that holds key, or the free one where it belongs.
func (s *cellSet) find(key uint64) int {
	i := s.home(key)
	for s.slots[i].bits != 0 && s.slots[i].key != key {
		i = (i + 1) & (len(s.slots) - 1)
	}
	return i
}

func (s *cellSet) has(p Point) bool {
	key, bit := locate(p)
	return s.slots[s.find(key)].bits&bit != 0
}

func (s *cellSet) add(p Point) {
	if s.used*2 >= len(s.slots) {
		s.grow()
	}
	key, bit := locate(p)
	slot := &s.slots[s.find(key)]
	if slot.bits == 0 {
		slot.key = key
		s.used++
	}
	slot.bits |= bit
}

// remove takes out a cell that is in the set.
func (s *cellSet) remove(p Point) {
	key, bit := locate(p)
	hole := s.find(key)
	s.slots[hole].bits &^= bit
	if s.slots[hole].bits != 0 {
		return
	}
	s.used--
	// Pull later tiles back over the hole, so that no search stops short.
	mask := len(s.slots) - 1
	for i := (hole + 1) & mask; s.slots[i].bits != 0; i = (i + 1) & mask {
		if (i-s.home(s.slots[i].key))&mask >= (i-hole)&mask {
			s.slots[hole], s.slots[i] = s.slots[i], tile{}
			hole = i
		}
	}
}

func (s *cellSet) grow() {
	old := s.slots
	s.slots = make([]tile, max(32, 2*len(old)))
	for _, t := range old {
		if t.bits != 0 {
			s.slots[s.find(t.key)] = t
		}
	}
}
