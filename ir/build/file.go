package build

import (
	"math"
	"strconv"
	"strings"

	"quad/ir"
	"quad/ir/ast"
	"quad/ir/library"
	"quad/ir/print"
	"quad/ir/reading"
	"quad/ir/scan"
	"quad/ir/token"
)

// File is what the rest of a file decides about each of its units.
type File struct {
	*reading.Reading
	Units    []Unit // as the program's procedures
	Notation *print.Notation

	Conventions
	ByName  map[string]int
	Shared  map[string]SharedName
	Library *library.Library

	MayLackQuotes bool // it has no text in quotes, or has a text without
}

// Conventions are the dialect's, looked up once, and those that the whole text shows.
type Conventions struct {
	Main, Returns, Cells                                 string
	Local, ShareAll, Nested, HasTemps                    bool
	DeclaredArrays, DotsName, HasTypes, Headed, HasTexts bool

	Facts      ir.Reading
	CharsText  bool
	BranchEnds bool // the file has an 'ie'
}

// Procedure gives the index of the procedure that a call from a unit names.
func (f *File) Procedure(name string, from *Unit) (index int, defined bool) {
	index, defined = f.ByName[name]
	for next, more := index, defined; more && f.Nested; next, more = f.ByName[f.Units[next].Name+"'"] {
		// An inner procedure is printed before the one around it, so the nearest above is the one in scope.
		if len(from.Runs) > 0 && len(f.Units[next].Runs) > 0 && f.Units[next].Runs[0].From <= from.Runs[len(from.Runs)-1].From {
			index = next
		}
	}
	return index, defined
}

// MayListGlobals reports whether what a unit declares may be for all procedures, as some Tiger compilers have it for main.
func (f *File) MayListGlobals(u *Unit) bool { return f.HasTypes && !f.Local && u.Name == f.Main }

// IsTemp reports whether a name is a temporary in this file, by its spelling or by .temps.
func (f *File) IsTemp(name string) bool {
	return token.IsTemporary(name) || f.HasTemps && f.Dialect.Matches(".temps", name)
}

// hiddenStem starts the name of a temporary that no line shows. No file can spell such a name.
const hiddenStem = "t'"

// IsHidden reports whether a variable is a temporary that no line shows.
func IsHidden(name string) bool { return strings.HasPrefix(name, hiddenStem) }

// Whole gives the number that a part spells, or one too large for any use.
func (f *File) Whole(p *ast.Part, refs []scan.Ref) int64 {
	n, err := strconv.ParseInt(f.Spelling(p, refs), 10, 64)
	if err != nil {
		return 1 << 62
	}
	return n
}

// SizeOf gives the size with which an array is declared, or 0.
func (f *File) SizeOf(entry *ast.Part, refs []scan.Ref) int64 {
	if entry.Length == nil || !f.DeclaredArrays {
		return 0
	}
	return f.Whole(entry.Length, refs)
}

// WidthOf gives the length of a row of an array that is declared with two sizes, or 0.
func (f *File) WidthOf(entry *ast.Part, refs []scan.Ref) int32 {
	if entry.Width == nil {
		return 0
	}
	if n := f.Whole(entry.Width, refs); n <= math.MaxInt32 {
		return int32(n)
	}
	return 0
}

// A SharedName is what the whole file says of a name that several procedures may use.
type SharedName struct {
	ir.Variable
	Declared bool
	Width    int32
}

// Callee looks up what a call from a unit names.
func (f *File) Callee(name string, from *Unit) Callee {
	c := Callee{Written: name, Name: name, params: Unknown}
	i, defined := f.Procedure(name, from)
	if !defined {
		c.routine = f.Library.Named(name)
		return c
	}
	c.Name, c.defined = f.Units[i].Name, true
	if f.Units[i].Declares {
		c.params = f.Units[i].Params
	}
	return c
}

// DisplayNames lists what the header f: func(L0, L1, int, @1) says of displays.
func DisplayNames(r *reading.Reading, header *ast.Stmt, refs []scan.Ref) (names []string) {
	for i := range header.List {
		name := r.Spelling(&header.List[i], refs)
		if _, isType := r.Dialect.Types[strings.ToLower(name)]; !isType && name[0] != '@' {
			names = append(names, name)
		}
	}
	return names
}
