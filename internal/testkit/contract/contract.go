// Package contract lets tests hold a rewrite to its contract, by running the program before and after.
package contract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quad/analysis/action"
	"quad/ir"
	"quad/ir/ast"
	"quad/ir/build"
	"quad/ir/equiv"
	"quad/ir/parse"
	"quad/ir/syntax"
)

// Original is a program and what it does on many inputs.
type Original struct {
	// AnyForms says that the program is none that its dialect's simulator would take, so a result need not be one.
	AnyForms bool

	reference *equiv.Reference
	err       error
	passed    map[string]bool
	declared  map[string]string // by procedure
	dialect   string
	typed     bool // its dialect gives each variable a type
}

// Of runs a program.
func Of(f *syntax.File) *Original {
	reference, err := equiv.NewReference(context.Background(), f.Program(), equiv.Options{Trials: 16, MaxSteps: 3000})
	typed := f.Binding().HasTypes && untyped(f) == "" && slices.ContainsFunc(f.Program().Procedures, func(p *ir.Procedure) bool {
		return slices.ContainsFunc(p.Vars, func(v ir.Variable) bool { return v.OwnType != 0 })
	})
	return &Original{false, reference, err, map[string]bool{}, declarations(f), dialectOf(f), typed}
}

// Check says what is wrong with a rewritten program, if anything.
func (o *Original) Check(rewritten *syntax.File) error {
	if o.err != nil || o.passed[rewritten.Text()] {
		return o.err
	}
	for _, problem := range rewritten.Problems() {
		if problem.IsError() {
			return fmt.Errorf("line %d: %w", problem.Range.Start.Line+1, problem.Message)
		}
	}
	if now := dialectOf(rewritten); now != o.dialect && !o.AnyForms && !strings.HasSuffix(o.dialect, mixed) {
		return fmt.Errorf("the dialect was %s, and is now %s", o.dialect, now)
	}
	for name, now := range declarations(rewritten) {
		// A mention that stood above its DEC from the start may go or stay.
		if before := o.declared[name]; before != now && !strings.Contains(before, mentionedFirst) {
			return fmt.Errorf("%q had the DECs %q, and now has %q", name, before, now)
		}
	}
	if o.typed && !o.AnyForms {
		if name := untyped(rewritten); name != "" {
			return fmt.Errorf("%s is not declared", name)
		}
	}
	result, err := o.reference.Check(context.Background(), rewritten.Program())
	switch {
	case result.Difference != nil:
		return errors.New(result.Difference.String())
	case result.Unfinished != nil:
		return errors.New(result.Unfinished.String())
	}
	o.passed[rewritten.Text()] = true
	return err
}

// untyped gives an assigned variable that has none of the dialect's own types, or "".
func untyped(f *syntax.File) string {
	for _, p := range f.Program().Procedures {
		if i := slices.IndexFunc(p.Vars[1:], func(v ir.Variable) bool { return v.OwnType == 0 && v.Is(ir.Assigned) && !build.IsHidden(v.Name) }); i >= 0 {
			return p.Vars[1+i].Name
		}
	}
	return ""
}

const mixed = " with other forms"

// dialectOf names a file's dialect, and says if it has a line that the dialect's own simulator would not take.
func dialectOf(f *syntax.File) string {
	b := f.Binding()
	foreign := func(form *parse.Form) bool {
		return form.Rule != nil && form.Rule.Textbook() && form.Stmts[0].Kind == ast.Quad
	}
	// A program may shrink until nothing but a directive can tell its dialect.
	named := strings.Count(f.Text(), ".dialect ")
	if b.Notation.OwnOnly && (len(b.DirectiveLines) > named || b.FirstLine(foreign) >= 0) {
		return f.Dialect().Name + mixed
	}
	return f.Dialect().Name
}

const mentionedFirst = " (after a mention)"

// declarations describes the DECs of each procedure, in order.
func declarations(f *syntax.File) map[string]string {
	all := map[string]string{}
	for _, p := range f.Program().Procedures {
		all[p.Name] = ""
		mentioned := make([]bool, len(p.Vars))
		for _, q := range p.Quads {
			if q.Op == ir.Reserve {
				all[p.Name] += "; " + p.Vars[q.A.Var()].Name
				if mentioned[q.A.Var()] {
					all[p.Name] += mentionedFirst
				}
			}
			mentioned[q.Dst] = true
			for slot := range q.Slots() {
				mentioned[q.Operand(slot).Mentions()] = true
			}
		}
	}
	return all
}

// Covers reports whether an action promises to keep what the program does.
func Covers(a action.Action) bool {
	return a.Disabled.Empty() && !a.ChangesMeaning
}
