package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile gives an existing file new contents, or leaves it as it was. The new contents are first written in
// full to a file beside it, which then takes its place.
func replaceFile(path string, data []byte) error {
	if err := replaceTarget(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
	}
	return nil
}

func replaceTarget(link string, data []byte) error {
	path, err := filepath.EvalSymlinks(link)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0) // a rename alone would ignore that the file is read-only
	if err != nil {
		return err
	}
	spare, err := writeSpare(filepath.Dir(path), data, info.Mode())
	if err != nil {
		return errors.Join(withoutPath(err), file.Close())
	}
	if canStandIn(spare, file) {
		if err = file.Close(); err == nil {
			err = os.Rename(spare, path)
		}
		if err != nil {
			_ = os.Remove(spare)
		}
		return err
	}
	return errors.Join(overwrite(file, info.Size(), data, spare), file.Close())
}

// writeSpare saves data under a new name in a folder.
func writeSpare(folder string, data []byte, mode fs.FileMode) (path string, err error) {
	spare, err := os.CreateTemp(folder, ".quad-*.tmp")
	if err != nil {
		return "", err
	}
	if _, err = spare.Write(data); err == nil {
		_ = spare.Chmod(mode) // some file systems have no permissions
		err = spare.Sync()
	}
	if closing := spare.Close(); err == nil {
		err = closing
	}
	if err != nil {
		_ = os.Remove(spare.Name())
	}
	return spare.Name(), err
}

// overwrite changes a file in place, which alone keeps its hard links or another user's ownership. It grows the
// file first, so that a full disk shows before any old byte is lost, and the spare stays until all is written.
func overwrite(file *os.File, size int64, data []byte, spare string) error {
	kept := min(size, int64(len(data)))
	if _, err := file.WriteAt(data[kept:], kept); err != nil {
		return errors.Join(withoutPath(err), file.Truncate(size), os.Remove(spare))
	}
	_, err := file.WriteAt(data[:kept], 0)
	if err == nil {
		err = errors.Join(file.Truncate(int64(len(data))), file.Sync())
	}
	if err != nil {
		return fmt.Errorf("%w; the whole new text is in %s", withoutPath(err), spare)
	}
	return os.Remove(spare)
}
