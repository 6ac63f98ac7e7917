package namer

import (
	"testing"

	"quad/ir/syntax"
)

func TestHugeNumbersAreSteppedOver(t *testing.T) {
	n := New(syntax.Parse("(4611686018427387903) x = 1\n(4611686018427387904) x_99999999999999999999 = x\n", syntax.Options{}))
	if got := n.Next(""); got != "4611686018427387905" {
		t.Errorf("the next number is %s", got)
	}
	if got := n.After("x"); got != "x_2" {
		t.Errorf("the next x is %s", got)
	}
}
