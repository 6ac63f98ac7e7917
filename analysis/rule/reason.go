package rule

import "quad/ir"

// Reason is a sentence about a statement. It holds ids rather than text, since lines move and facts stay.
type Reason struct {
	// Format has one %v for each of Args. An ir.Var prints as its name, an ir.Stmt as its place (the first is also
	// the related place), a cfg.Block as its name, an ir.Operand or ir.Quad as the file spells it, and an [Expr] as
	// a right-hand side.
	Format string
	Args   []any
	// Near marks a refusal where the rule nearly applies. Hover shows those; a disabled action shows any.
	Near bool
	// LiveAtEnd names the variable, if its being live at the end is all that stands in the way.
	LiveAtEnd ir.Var
}

// Expr is the right-hand side of a statement, or the condition of a jump.
type Expr ir.Quad

// Because makes a reason.
func Because(format string, args ...any) Reason { return Reason{Format: format, Args: args} }

// Nearly makes the reason why a rule does not quite apply, such as "not hoisted: %v is read at %v first".
func Nearly(format string, args ...any) Reason { return Reason{Format: format, Args: args, Near: true} }

// Empty reports whether there is nothing to say.
func (r Reason) Empty() bool { return r.Format == "" }

// Place gives the first statement that the reason names, or Nowhere.
func (r Reason) Place() ir.Stmt {
	for _, arg := range r.Args {
		if s, ok := arg.(ir.Stmt); ok {
			return s
		}
	}
	return ir.Nowhere
}
