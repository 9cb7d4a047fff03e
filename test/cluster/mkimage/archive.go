package main

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// archive packs SOURCE:DESTINATION pairs into a layer. Times and owners are left out, so equal files give an equal digest.
func archive(pairs, exclude []string) ([]byte, error) {
	var layer bytes.Buffer
	w := tar.NewWriter(&layer)
	if err := w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: "tmp/", Mode: 0o1777}); err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		source, destination, ok := strings.Cut(pair, ":")
		if !ok {
			return nil, fmt.Errorf("--add %s: want SOURCE:DESTINATION", pair)
		}
		if err := addTree(w, source, destination, exclude); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return layer.Bytes(), nil
}

// addTree follows source if it is a link, and keeps the links below it as they are.
func addTree(w *tar.Writer, source, destination string, exclude []string) error {
	root, err := filepath.EvalSymlinks(source)
	if err != nil {
		return err
	}
	return filepath.Walk(root, func(file string, info fs.FileInfo, err error) error {
		if err != nil || excluded(exclude, info.Name()) {
			return err
		}
		name := path.Join(".", destination, strings.TrimPrefix(file, root))
		return addFile(w, file, name, info.Mode())
	})
}

func excluded(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matched, err := path.Match(glob, name)
		return matched && err == nil
	})
}

func addFile(w *tar.Writer, file, name string, mode fs.FileMode) error {
	if mode.IsDir() {
		return w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755})
	}
	if mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file)
		if err != nil {
			return err
		}
		return w.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: target, Mode: 0o777})
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	header := &tar.Header{Typeflag: tar.TypeReg, Name: name, Size: int64(len(content)), Mode: 0o644}
	if mode&0o100 != 0 {
		header.Mode = 0o755
	}
	if err := w.WriteHeader(header); err != nil {
		return err
	}
	_, err = w.Write(content)
	return err
}
