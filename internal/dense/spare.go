package dense

// Spare cuts many short lists from a few blocks, which spares the collector as many objects.
type Spare[T any] struct {
	Arena *Arena
	block []T // what is left of it
	size  int // of the last block
}

// Take gives a list of n zero items.
func (s *Spare[T]) Take(n int) []T {
	if len(s.block) < n {
		const most = 256
		s.size = min(2*s.size+2, most)
		s.block = Make[T](s.Arena, max(s.size, n))
	}
	list := s.block[:n:n]
	s.block = s.block[n:]
	return list
}

// Clone gives a copy of a list.
func (s *Spare[T]) Clone(list []T) []T { return append(s.Take(len(list))[:0], list...) }
