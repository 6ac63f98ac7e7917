package ast

import "quad/internal/message"

// Flaw is why a line cannot be read. An argument of its message that is a [Run] stands for that text.
type Flaw struct {
	Run
	Message message.Text
	Cause   Cause
}

// Cause tells the flaws apart that have fixes, or bear on other lines.
type Cause uint8

// The causes, from the least telling.
const (
	Expected Cause = iota
	UnknownOperator
	OtherFields
	Misplaced // a constant stands where a result or a target must
	Malformed
	Chained // a = b = 0, which is ambiguous and not wrong
	Refused
	Limit
)

// The messages that both matching and flattening have.
var (
	ExpectedFound   = message.New("syntax.expected-found", "expected {what}, found '{text}'")
	TakesOthers     = message.New("syntax.other-fields", "'{word}' takes other fields, as in '{usage}'")
	ExpectedOperand = message.New("expected.operand", "a name or a constant")
	ExpectedName    = message.New("expected.name", "a name")
	ExpectedWhole   = message.New("expected.whole", "a whole number")
)

// Worse gives the more telling of two flaws, or the earlier of two alike. Either may be nil.
func (f *Flaw) Worse(later *Flaw) *Flaw {
	if f == nil || later != nil && later.Cause > f.Cause {
		return later
	}
	return f
}
