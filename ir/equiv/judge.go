package equiv

import (
	"context"
	"errors"
	"fmt"

	"quad/ir/interp"
)

type verdict uint8

const (
	agreed  verdict = iota
	excused         // the reference faults
	undecided
	unfinished
	differs
)

type judgement struct {
	verdict verdict
	what    string
	got     *outcome
	atEnd   bool
}

// judge runs the other program on an input, and holds it to the contract.
func (c *checker) judge(ctx context.Context, t *trial) judgement {
	if t.want.Uncovered {
		return judgement{verdict: undecided, got: t.want}
	}
	j := c.judgeWithin(ctx, t, 2*t.want.Executed+1000)
	if j.verdict == unfinished && c.patient {
		return c.judgeWithin(ctx, t, 50*t.want.Executed+c.options.MaxSteps)
	}
	return j
}

func (c *checker) judgeWithin(ctx context.Context, t *trial, limit int64) judgement {
	want := t.want
	got := c.run(ctx, c.machine, t, limit)
	j := judgement{verdict: differs, got: got}
	if j.what = contradiction(want, got); j.what != "" {
		return j
	}
	behind := len(got.output) < len(want.output)
	switch {
	case want.end == ended && got.end == ended:
		j.what, j.atEnd = c.compare(t, want, got), true
	case got.end == stopped && (want.end == ended || behind):
		if loops, writes := c.endless(ctx, c.other, t, limit); loops && (want.end == ended || !writes) {
			j.what = "runs forever, where the reference " + want.describeAfter(got)
		} else if want.end == ended {
			what := fmt.Sprintf("%v, where the reference ends after %d statements", got.err, want.Executed)
			return judgement{verdict: unfinished, what: what, got: got}
		}
	case want.end == stopped && got.end != stopped:
		if loops, _ := c.endless(ctx, c.program, t, t.limit); loops {
			j.what = got.describeAfter(want) + ", where the reference runs forever"
		}
	}
	switch {
	case j.what != "":
	case want.end == ended:
		j.verdict = agreed
	case want.end == faulted && !behind:
		j.verdict = excused
	default:
		j.verdict = undecided
	}
	return j
}

func (j judgement) difference(input Input) *Difference {
	fault, _ := errors.AsType[*interp.Fault](j.got.err)
	if j.got.end != faulted {
		fault = nil
	}
	return &Difference{input, j.what, j.atEnd, fault}
}
