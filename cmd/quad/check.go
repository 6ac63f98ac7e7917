package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"quad/analysis"
	"quad/analysis/quiz"
	"quad/analysis/rule"
	"quad/internal/message"
	"quad/ir/syntax"
)

var (
	checkHelp       = message.New("help.check", "Report errors, likely mistakes and chances to optimise")
	checkDetails    = message.New("help.check.details", "Report what an editor would show, with no cap. A FILE may be a folder, or a pattern such as *.quad.")
	checkFormatHelp = message.New("help.check.format", "how to print")
	minSeverityHelp = message.New("help.check.min-severity", "leave out what matters less")
	strictHelp      = message.New("help.check.strict", "fail on warnings too")
	verboseHelp     = message.New("help.check.verbose", "also say how each file was read, and why")
)

func init() { register(checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check [flags] FILE...",
		Short:   checkHelp.String(),
		Long:    checkDetails.String(),
		Example: "  quad check --min-severity warning homework/",
		Args:    cobra.MinimumNArgs(1),
	}
	in := addInputFlags(cmd)
	format := choiceFlag(cmd, "format", "text", checkFormatHelp.String(), "text", "json")
	least := choiceFlag(cmd, "min-severity", "hint", minSeverityHelp.String(), rule.SeverityNames[1:]...)
	strict := cmd.Flags().Bool("strict", false, strictHelp.String())
	verbose := cmd.Flags().BoolP("verbose", "v", false, verboseHelp.String())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c := &checker{in, *format == "json", *verbose, rule.Severity(slices.Index(rule.SeverityNames, *least)), rule.Error}
		if *strict {
			c.failing = rule.Warning
		}
		return c.run(cmd, args)
	}
	return cmd
}

type checker struct {
	in              *inputFlags
	asJSON, verbose bool
	shown, failing  rule.Severity // the least severity that is printed, and that fails the command
}

// checked is what one file gives.
type checked struct {
	output bytes.Buffer // as JSON, each finding follows a comma
	ending error        // nil if it passes
	err    error
}

type jsonFinding struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Severity  string `json:"severity"`
	Code      string `json:"code"`
	Message   string `json:"message"`
}

func (c *checker) run(cmd *cobra.Command, args []string) error {
	paths, err := expandFolders(args)
	if err != nil {
		return err
	}
	out, opened := cmd.OutOrStdout(), false
	var ending error
	for result := range inParallel(paths, c.check) {
		if c.asJSON && !opened && result.output.Len() > 0 {
			result.output.Bytes()[0], opened = '[', true
		}
		_, _ = result.output.WriteTo(out)
		if result.err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "quad:", result.err)
			ending = errRefused
		} else if result.ending != nil && !errors.Is(ending, errRefused) {
			ending = result.ending
		}
	}
	if opened {
		fmt.Fprintln(out, "\n]")
	} else if c.asJSON {
		fmt.Fprintln(out, "[]")
	}
	return ending
}

func (c *checker) check(path string) *checked {
	src, err := c.in.read(path)
	if err != nil {
		return &checked{err: err}
	}
	snapshot := analysis.New(src.File, nil)
	result := &checked{err: snapshot.Failure()}
	encoder := json.NewEncoder(&result.output)
	encoder.SetEscapeHTML(false)
	emit := func(at syntax.Range, severity, code, text string) {
		if !c.asJSON {
			src.report(&result.output, at, severity, code, text)
			return
		}
		result.output.WriteString(",\n  ")
		_ = encoder.Encode(jsonFinding{src.name, at.Start.Line + 1, src.column(at.Start), at.End.Line + 1, src.column(at.End), severity, code, text})
		result.output.Truncate(result.output.Len() - len("\n"))
	}
	for _, d := range src.File.Decisions() {
		switch {
		case c.verbose && c.asJSON:
			emit(syntax.Span{}.On(max(d.Line, 0)), "note", "reading", d.Why.String())
		case c.verbose:
			fmt.Fprintf(&result.output, "%s: note: %s\n", src.name, printable(d.Why.String()))
		}
	}
	for _, f := range snapshot.InOrder() {
		if result.ending == nil && f.Severity <= c.failing {
			result.ending = src.ending()
		}
		if f.Severity <= c.shown {
			d := snapshot.Describe(f)
			emit(d.Range, d.Severity.String(), d.Code, d.Message)
		}
	}
	for _, d := range quiz.Check(snapshot).Diagnostics(src.File) {
		if result.ending == nil && d.Severity <= c.failing {
			result.ending = errFailed
		}
		if d.Severity <= c.shown {
			emit(d.Range, d.Severity.String(), d.Code, d.Message)
		}
	}
	return result
}
