package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"quad/analysis"
	"quad/analysis/report"
)

func init() { register(graphCommand) }

func graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph [flags] FILE",
		Short: "Draw the flow graph, a dominator tree, the loop nest or a block's DAG",
		Example: `  quad graph --format html gcd.quad > gcd.html
  quad graph --view dag --block B1 dag.quad | dot -Tsvg > dag.svg`,
		Args: cobra.ExactArgs(1),
	}
	var o report.GraphOptions
	in := addInputFlags(cmd)
	view := choiceFlag(cmd, "view", report.Views()[0], "what to draw", report.Views()...)
	format := choiceFlag(cmd, "format", report.Formats()[0], "html is one page with every view, which works offline", report.Formats()...)
	cmd.Flags().StringVar(&o.Proc, "proc", "", "only the procedure of this `name`")
	cmd.Flags().StringVar(&o.Block, "block", "", "the `block` whose DAG is drawn, or around which a large graph is narrowed")
	cmd.Flags().BoolVar(&o.Plain, "plain", false, "leave out the marks that would give away an exercise's answer")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		src, err := in.read(args[0])
		if err != nil {
			return err
		}
		o.View, o.Format = *view, *format
		o.Title = strings.TrimSuffix(filepath.Base(src.name), filepath.Ext(src.name))
		picture, err := report.Graph(analysis.New(src.File, nil), o)
		if err != nil {
			return err
		}
		fmt.Fprint(cmd.OutOrStdout(), picture.Text)
		if picture.Message != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "quad:", picture.Message)
		}
		if picture.Narrowed {
			fmt.Fprintln(cmd.ErrOrStderr(), "quad: --proc and --block choose what is drawn.")
		}
		return src.reportErrors(cmd.ErrOrStderr())
	}
	return cmd
}
