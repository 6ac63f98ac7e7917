package parse

// Choices are the answers to what a line cannot say by itself. The whole file decides them.
// The zero value is the textbooks' default.
type Choices struct {
	CopyFirst   bool // the row of a copy has its result first
	ResultFirst bool // so have the other rows
	TargetFirst bool // the row of a conditional jump has its target first
	Jumps       bool // the row of a bare comparison jumps
	Power       bool // ^ is a power
	Tabular     bool // most lines are rows, so that "ret - x" has a blank field and no negation
	Labelled    bool // the first column holds labels
	// Columns has a letter for each column after the number: o for the operator, a for an operand (b for the second, if it comes first), r for the result,
	// t for a jump's target, n for a note and l for a line number. It is "" for the usual four.
	Columns string
	// Variables has a bit for each of the grammar's yielding words that the file uses as a name.
	Variables uint64
	// Meanings says which meaning holds of each pattern that has several, by its Question.
	Meanings [MostQuestions]uint8
}

// MostQuestions bounds the patterns that have several meanings.
const MostQuestions = 20

// Asks is a set of the choices on which the reading of a line depends.
type Asks uint32

// The choices. The patterns with several meanings have the bits from FirstQuestion on.
const (
	CopyOrder Asks = 1 << iota
	ResultOrder
	TargetOrder
	Comparison
	Caret
	FirstQuestion
)

// puts reports whether the field that the textbooks have last is first.
func (c *Choices) puts(order Asks) bool {
	return order == CopyOrder && c.CopyFirst || order == ResultOrder && c.ResultFirst || order == TargetOrder && c.TargetFirst
}

func (r *reader) isVariable(word string) bool {
	return r.Variables != 0 && r.Variables&r.grammar.YieldingBit(word) != 0
}
