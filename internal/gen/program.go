// Package gen writes programs from seeds: small, tricky ones to test rewrites with, and large ones for benchmarks.
// It gives text and shares no code with the parser or the printer, so it also tests those.
package gen

import (
	"fmt"
	"math/rand/v2"
)

// kind is a sort of statement, with the fields of [statement] that it uses.
type kind uint8

const (
	assign  kind = iota // dst := a op b, dst := op a, or dst := a
	load                // dst := a[b], or dst := *a
	store               // a[b] := dst, or *a := dst
	label               // target:
	jump                // goto target
	branch              // if a op b goto target, if a goto target; or ifFalse when negated
	call                // dst := call op(args)
	word                // op a: read, write, return, halt, throw, free, nop
	reserve             // DEC a b
	marker              // op a: wh, do, we, if, el, ie
	bracket             // op is a line of try and catch
)

// statement is a line in no particular notation. Operands are spelled as x, 5, &x or *x.
type statement struct {
	kind          kind
	dst, a, op, b string
	target        string
	negated       bool
	args          []string
	between       []statement // of a call: code that runs after its first argument is passed, or else before it
}

type procedure struct {
	name    string // "" for the top level
	params  []string
	types   map[string]string
	typed   []string // the keys of types, in order
	returns bool
	code    []statement
}

type program struct {
	directives []string
	globals    []string
	procedures []*procedure // callees first
}

// dice makes the random choices.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0x71756164))} }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

// oneOf runs one of the choices.
func (d dice) oneOf(choices ...func()) { choices[d.IntN(len(choices))]() }

func number(n int) string { return fmt.Sprint(n) }

func isConstant(operand string) bool {
	return operand != "" && (operand[0] == '-' || '0' <= operand[0] && operand[0] <= '9')
}

var (
	relations = []string{"<", "<=", ">", ">=", "==", "!="}
	opposite  = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
	mirrored  = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
)
