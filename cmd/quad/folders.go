package main

import (
	"fmt"
	"io"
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
		found := slices.DeleteFunc(filesIn(arg), isOther)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: the folder has no file that ends in %s", arg, strings.Join(extensions, ", "))
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// isOther reports whether a path is a plain file whose name is not that of a program.
func isOther(path string) bool {
	if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	info, err := os.Lstat(path)
	return err == nil && !info.IsDir()
}

// noteOthers names the files that the folders do not stand for, so that no student's answer is passed over unseen.
func noteOthers(w io.Writer, folders []string) {
	const most = 8
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			continue
		}
		others := slices.DeleteFunc(filesIn(folder), func(path string) bool { return !isOther(path) })
		if len(others) > most {
			others = append(others[:most], fmt.Sprintf("and %d more", len(others)-most))
		}
		if len(others) > 0 {
			fmt.Fprintf(w, "%s: note: not checked unless named, as their endings are none of %s: %s\n",
				folder, strings.Join(extensions, ", "), printable(strings.Join(others, ", ")))
		}
	}
}

func filesIn(folder string) []string {
	var paths []string
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil, !hidden && !entry.IsDir():
			paths = append(paths, filepath.Clean(path))
		}
		return nil
	})
	return paths
}
