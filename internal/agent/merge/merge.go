// Package merge sets keys in a YAML, JSON or properties file and keeps its other keys.
package merge

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf16"

	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/properties"
)

// MaxSize bounds the file that is merged into. A parsed YAML file takes some fifty times its size.
const MaxSize = 2 << 20

// Apply returns base with the keys of patch set, in the format that the name's extension gives. Mappings
// merge at every depth; any other value, lists included, is replaced. If base has all the values already,
// it comes back byte for byte.
func Apply(name string, base, patch []byte) ([]byte, error) {
	if len(base) > MaxSize || len(patch) > MaxSize {
		return nil, fmt.Errorf("it is larger than the %d MiB that can be merged: use mode replace", MaxSize>>20)
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".yml", ".yaml":
		return mergeYAML(base, patch)
	case ".json":
		return mergeJSON(base, patch)
	case ".properties":
		return mergeProperties(base, patch)
	}
	return nil, errors.New("only .yml, .yaml, .json and .properties files can be merged: use mode replace or create")
}

// Check reports whether patch could be merged into a well-formed file of that name.
func Check(name string, patch []byte) error {
	_, err := Apply(name, nil, patch)
	return err
}

func mergeProperties(base, patch []byte) ([]byte, error) {
	values, err := properties.Parse(normalize(patch))
	if err != nil {
		return nil, badPatch("a properties file", err)
	}
	merged, err := properties.Edit(base, values, nil)
	if err != nil {
		return nil, badBase("a properties file", err)
	}
	return merged, nil
}

func badPatch(format string, err error) error {
	return fmt.Errorf("the content to merge is not %s (%w): correct it in its ConfigMap or Secret", format, err)
}

func badBase(format string, err error) error {
	return fmt.Errorf("the file on the volume is not %s (%w): correct it, or use mode replace", format, err)
}

// normalize undoes what Windows editors do: byte order marks, UTF-16 and CRLF.
func normalize(text []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(text) < 2 || order.Uint16(text) != 0xFEFF {
			continue
		}
		units := make([]uint16, len(text)/2)
		for i := range units {
			units[i] = order.Uint16(text[2*i:])
		}
		text = []byte(string(utf16.Decode(units)))
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}

// withLineEndsOf gives text the line ends of the file that it replaces.
func withLineEndsOf(base, text []byte) []byte {
	if bytes.Contains(base, []byte("\r\n")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
