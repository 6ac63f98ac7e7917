package main

import (
	"os"
	"syscall"
)

// canStandIn reports whether the spare can take the file's place with no hard link lost.
func canStandIn(_ string, file *os.File) bool {
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks == 1
}
