package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quad/analysis"
	"quad/analysis/lint"
	"quad/analysis/pipeline"
	"quad/internal/message"
	"quad/ir/edit"
)

var (
	optHelp         = message.New("help.opt", "Optimise a program, in its own notation")
	optDetails      = message.New("help.opt.details", "Print the program optimised. By default, all passes that keep it recognisable run until nothing changes.\n\nPasses: {passes}")
	passesHelp      = message.New("help.opt.passes", "run these `PASSES` once each, in this order")
	skipHelp        = message.New("help.opt.skip", "leave out these `PASSES`")
	levelHelp       = message.New("help.opt.level", "with -O2, also run the passes that copy code")
	exactHelp       = message.New("help.opt.assume-exact", "assume that arithmetic never overflows or rounds")
	explainHelp     = message.New("help.opt.explain", "tell each step, its reasons and its diff, on standard error")
	diffHelp        = message.New("help.opt.diff", "print the changes in place of the program")
	optWriteHelp    = message.New("help.opt.write", "replace the file in place of printing the program")
	unknownLevel    = message.New("opt.unknown-level", "the levels are -O1, which is the default, and -O2")
	heldForPhis     = message.New("opt.held-for-phis", "{file}: the code from line {line} has a φ, so it is left as it is; the pass unssa converts it out of SSA")
	heldForTargets  = message.New("opt.held-for-targets", "{file}: the code from line {line} has open targets, so it is left as it is")
	isSketch        = message.New("opt.sketch", "{file} is a sketch, which has no code to optimise")
	stepHeading     = message.New("opt.step", "Step {number}, {pass}: {title}")
	idleHeading     = message.New("opt.idle", "The pass {pass} changes nothing:")
	topNotOptimised = message.New("opt.top-level-broken", "{file}: an error bears on the top level, so that is left as it is")
	notOptimised    = message.New("opt.procedure-broken", "{file}: an error bears on {procedure}, so that is left as it is")
)

func init() { register(optCommand) }

func optCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "opt [flags] FILE",
		Short:   optHelp.String(),
		Long:    optDetails.With(strings.Join(pipeline.Names(), ", ")).String(),
		Example: "  quad opt --passes cse,hoist,strength --explain dot-product.quad",
		Args:    cobra.ExactArgs(1),
	}
	o := &optimizer{in: addInputFlags(cmd)}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Passes, "passes", nil, passesHelp.String())
	flags.StringSliceVar(&o.Skip, "skip", nil, skipHelp.String())
	flags.IntVarP(&o.level, "level", "O", 1, levelHelp.String())
	flags.BoolVar(&o.Exact, "assume-exact", false, exactHelp.String())
	flags.BoolVar(&o.explain, "explain", false, explainHelp.String())
	flags.BoolVar(&o.diff, "diff", false, diffHelp.String())
	flags.BoolVarP(&o.write, "write", "w", false, optWriteHelp.String())
	for _, flag := range []string{"passes", "skip"} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(pipeline.Names(), cobra.ShellCompDirectiveNoFileComp)))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) }
	return cmd
}

type optimizer struct {
	pipeline.Options
	in                   *inputFlags
	level                int
	explain, diff, write bool
}

func (o *optimizer) run(cmd *cobra.Command, path string) error {
	err := o.Check()
	switch {
	case err != nil:
		return err
	case o.level != 1 && o.level != 2:
		return unknownLevel.With()
	case o.write && path == "-":
		return writeNeedsFile.With()
	case o.level == 2:
		o.Level = pipeline.O2
	}
	src, err := o.in.read(path)
	if err != nil {
		return err
	}
	// Procedures with an error stay as they are, and the others are still optimised.
	ending := src.reportErrors(cmd.ErrOrStderr())
	if src.File.Program().Procedures[0].Sketch != nil {
		return isSketch.With(src.name)
	}
	if src.File.Dialect().Triples {
		return edit.InTriples.With()
	}
	given := analysis.New(src.File, nil)
	noteBroken(cmd.ErrOrStderr(), src.name, given, slices.Contains(o.Passes, "unssa"))
	if o.explain {
		o.OnIdle = func(pass pipeline.Pass, s *analysis.Snapshot) { explainIdle(cmd.ErrOrStderr(), pass, s) }
	}
	narrate, whole := o.narrator(cmd.ErrOrStderr(), src, given), pipeline.Step{Before: given}
	o.OnStep = func(step pipeline.Step) {
		narrate(step)
		if o.diff {
			whole = whole.Then(step)
		}
	}
	o.OnStop = func(why message.Text) { fmt.Fprintln(cmd.ErrOrStderr(), "quad:", why) }
	result, err := pipeline.Run(cmd.Context(), given, o.Options)
	if err == nil {
		whole.After = result
		err = o.deliver(cmd.OutOrStdout(), src, whole)
	}
	if err != nil {
		return err
	}
	return ending
}

func (o *optimizer) deliver(out io.Writer, src *input, whole pipeline.Step) error {
	if o.diff {
		_, _ = io.WriteString(out, whole.Diff(src.name))
	} else if !o.write {
		return src.print(out, whole.After.File.Text())
	}
	if o.write && whole.After != whole.Before {
		return src.replace(whole.After.File.Text())
	}
	return nil
}

// noteBroken names the procedures that are not optimised, so that they are not taken for ones with nothing to gain.
func noteBroken(w io.Writer, file string, s *analysis.Snapshot, convertsSSA bool) {
	noted := 0
	for i, p := range s.Facts().Procs {
		held := p.HasPhis && !convertsSSA
		if !p.Broken && !held || len(p.Quads) == 0 || noted == errorsShown {
			continue
		}
		noted++
		switch line := s.File.LineOf(i, 0) + 1; {
		case !p.Broken:
			fmt.Fprintln(w, heldForPhis.With(file, line))
		case !s.File.HasErrors():
			fmt.Fprintln(w, heldForTargets.With(file, line))
		case i == 0:
			fmt.Fprintln(w, topNotOptimised.With(file))
		default:
			fmt.Fprintln(w, notOptimised.With(file, printable(p.Name)))
		}
	}
}

func explainIdle(w io.Writer, pass pipeline.Pass, s *analysis.Snapshot) {
	fmt.Fprintln(w, idleHeading.With(pass.Name))
	for _, reason := range pass.WhyNot(s) {
		fmt.Fprintf(w, "  %s\n", printable(reason.String()))
	}
}

// narrator tells the steps if asked to, and says once if the default number mode decides a value.
func (o *optimizer) narrator(w io.Writer, src *input, given *analysis.Snapshot) func(pipeline.Step) {
	inDoubt, count := given.NumbersInDoubt(), 0
	return func(step pipeline.Step) {
		if inDoubt && foldsDivision(step.Before) {
			inDoubt = false
			for _, f := range given.Findings() {
				if given.Code(f) == lint.AmbiguousDivision.Finding.Code {
					d := given.Describe(f)
					src.report(w, d.Range, d.Severity.String(), d.Code, d.Message)
				}
			}
		}
		count++
		if o.explain {
			change := step.Change()
			fmt.Fprintln(w, stepHeading.With(count, step.Pass, step.Title()))
			for _, reason := range step.Reasons(change) {
				fmt.Fprintf(w, "  %s\n", reason)
			}
			_, hunks, _ := strings.Cut(change.Unified(""), "\n@@")
			fmt.Fprintf(w, "@@%s\n", hunks)
		}
	}
}

func foldsDivision(s *analysis.Snapshot) bool {
	for proc, p := range s.Facts().Procs {
		if !p.Broken && slices.ContainsFunc(lint.AmbiguousDivision.Sites(s.Context(proc)), p.Values().IsConst) {
			return true
		}
	}
	return false
}
