package main

import (
	"errors"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"quad/internal/disk"
	"quad/internal/heap"
	"quad/internal/message"
	"quad/lsp"
)

var (
	lspHelp      = message.New("help.lsp", "Run the language server on standard input and output")
	stdioHelp    = message.New("help.lsp.stdio", "talk on standard input and output, which is the only way")
	logFileHelp  = message.New("help.lsp.log-file", "append the log to this `file` instead of standard error")
	logLevelHelp = message.New("help.lsp.log-level", "the least severe entries to log")
	logFailed    = message.New("cli.log-failed", "opening the log: {cause}")
)

func init() { register(lspCommand) }

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: lspHelp.String(),
		Args:  cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", true, stdioHelp.String())
	file := cmd.Flags().String("log-file", "", logFileHelp.String())
	level := choiceFlag(cmd, "log-level", "warn", logLevelHelp.String(), "debug", "info", "warn", "error")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		log, err := newLog(*file, *level)
		if err != nil {
			return err
		}
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			heap.Postpone()
		}
		in, restore := polled(os.Stdin, os.Stdout, os.Stderr)
		defer restore()
		err = lsp.Serve(cmd.Context(), in, os.Stdout, lsp.Config{Log: log, KeepLanguage: cmd.Flags().Changed(languageFlag), Version: currentVersion(), Files: disk.Files{}, Pace: heap.Pace{}})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return failure(err)
		}
		return err
	}
	return cmd
}

// newLog opens a log that lasts as long as the process.
func newLog(path, level string) (*slog.Logger, error) {
	var least slog.Level
	err := least.UnmarshalText([]byte(level))
	if err != nil {
		return nil, err
	}
	out := os.Stderr
	if path != "" {
		out, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return nil, logFailed.With(err)
		}
	}
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: least})), nil
}
