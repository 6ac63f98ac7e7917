package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// extensions are those of the files that a folder stands for.
var extensions = []string{".quad", ".ir", ".tac"}

// expandFolders replaces each folder by the programs in it and below, but for hidden ones.
// What cannot be read stays in the list, so that it is reported in its turn.
func expandFolders(args []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		if info, err := os.Stat(arg); arg == "-" || err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		found := programsIn(arg)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: the folder has no file that ends in %s", arg, strings.Join(extensions, ", "))
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

func programsIn(folder string) []string {
	var paths []string
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil, !hidden && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))):
			paths = append(paths, filepath.Clean(path))
		}
		return nil
	})
	return paths
}
