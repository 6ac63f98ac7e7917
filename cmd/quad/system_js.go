package main

import "os"

// In a browser the playground's worker stands in for the system: see editors/web/src/worker.ts.

func canReplace(string, *os.File) bool { return false }

func isClosedPipe(error) bool { return false }

func systemLocale() string { return "" }

func polled(in *os.File, _ ...*os.File) (switched *os.File, restore func()) { return in, func() {} }
