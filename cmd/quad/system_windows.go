package main

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// canReplace reports whether the temporary file can take the file's place with no hard link lost.
func canReplace(_ string, file *os.File) bool {
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks == 1
}

func isClosedPipe(err error) bool {
	const errorNoData = syscall.Errno(232) // "the pipe is being closed"
	return errors.Is(err, syscall.ERROR_BROKEN_PIPE) || errors.Is(err, errorNoData)
}

// systemLocale is the display language, since Windows sets no variable for it.
func systemLocale() string {
	preferred, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(preferred) == 0 {
		return ""
	}
	return preferred[0]
}

func polled(in *os.File, _ ...*os.File) (switched *os.File, restore func()) { return in, func() {} }
