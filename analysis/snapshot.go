// Package analysis gives one version of a file its facts and its findings.
package analysis

import (
	"sync"
	"sync/atomic"

	"quad/analysis/facts"
	"quad/analysis/rule"
	"quad/ir"
	"quad/ir/build"
	"quad/ir/syntax"
)

// Snapshot is one version of a file. It is immutable and safe for concurrent use, and works out nothing until asked.
type Snapshot struct {
	File *syntax.File

	// procs starts as those of an earlier version, and becomes this one's own on first use.
	procs    atomic.Pointer[[]*procedure]
	facts    func() *facts.File
	findings func() *findings
}

// procedure is what versions of a file share for as long as a procedure is unchanged.
type procedure struct {
	*facts.Proc
	bound   *build.Bound
	checked atomic.Pointer[verdicts]
}

// New makes the snapshot of a file. It takes over what still holds from an earlier snapshot, which may be nil.
func New(file *syntax.File, earlier *Snapshot) *Snapshot {
	s := &Snapshot{File: file}
	if earlier != nil {
		s.procs.Store(earlier.procs.Load())
	}
	s.facts, s.findings = sync.OnceValue(s.adopt), sync.OnceValue(s.gather)
	return s
}

// Parse makes the snapshot of a text.
func Parse(text string, o syntax.Options) *Snapshot { return New(syntax.Parse(text, o), nil) }

// Edit gives the next version.
func (s *Snapshot) Edit(edits ...syntax.TextEdit) *Snapshot { return New(s.File.Edit(edits...), s) }

// Facts gives the facts of each procedure, indexed as in the file's Program.
func (s *Snapshot) Facts() *facts.File { return s.facts() }

// Context is what rules get to see of a procedure when they are asked for a rewrite.
func (s *Snapshot) Context(proc int) rule.Context {
	return rule.Context{Proc: s.Facts().Procs[proc], File: s.Facts()}
}

func (s *Snapshot) adopt() *facts.File {
	var earlier []*procedure
	if list := s.procs.Load(); list != nil {
		earlier = *list
	}
	known := make(map[*ir.Procedure]*procedure, len(earlier))
	for _, p := range earlier {
		known[p.Procedure] = p
	}
	units := s.File.Binding().Units
	procs, all := make([]*procedure, len(units)), make([]*facts.Proc, len(units))
	for i := range units {
		p := known[units[i].Proc]
		switch {
		case p == nil:
			p = &procedure{Proc: facts.New(units[i].Proc), bound: units[i].Bound}
			if i < len(earlier) {
				p.Succeed(earlier[i].Proc)
			}
		case p.bound != units[i].Bound: // its facts hold, but its statements may stand elsewhere
			p = &procedure{Proc: p.Proc, bound: units[i].Bound}
		}
		procs[i], all[i] = p, p.Proc
	}
	s.procs.Store(&procs)
	return facts.NewFile(all)
}
