package rule

// Room is how many statements a file may still gain. Rules that copy code take from it, and stop when it is used up.
// A nil Room, as an action has, is endless.
type Room struct{ Statements int }

// Take claims room for n more statements, and reports whether there was that much.
func (r *Room) Take(n int) bool {
	if r == nil {
		return true
	}
	if n > max(r.Statements, 0) {
		return false
	}
	r.Statements -= n
	return true
}
