package tree

// Fold replaces each expression whose value is known by that value. What would fault, such as 1/0, stays.
func (u *Unit) Fold() {
	u.Top.Body.fold()
	for _, f := range u.Funcs {
		f.Body.fold()
	}
}

func (s *Stmt) fold() {
	if s == nil {
		return
	}
	s.X, s.Limit = s.X.Folded(), s.Limit.Folded()
	for _, inner := range s.Body {
		inner.fold()
	}
}

// Folded folds one expression, which may be nil.
func (e *Expr) Folded() *Expr {
	switch {
	case e == nil:
		return nil
	case e.Known:
		return NewConst(e.Pos, e.Type, e.Value)
	case e.Kind == Choice && e.Args[0].Known:
		return e.Taken().Folded()
	}
	for i, arg := range e.Args {
		if isPlace := i == 0 && (e.Kind == Assign || e.Kind == Address); !isPlace || arg.Kind != Name {
			e.Args[i] = arg.Folded()
		}
	}
	return e
}
