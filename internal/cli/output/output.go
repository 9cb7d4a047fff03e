// Package output prints a verb's answer for people or for programs. Names and messages come from
// repositories, jars and manifests, so nothing that it writes can carry a control character to a terminal.
package output

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"
)

// Format is the value of -o.
type Format string

// Formats.
const (
	Text Format = "table"
	JSON Format = "json"
	YAML Format = "yaml"
)

// AddFlag gives a command the flag -o.
func (f *Format) AddFlag(cmd *cobra.Command) { f.AddFlagOf(cmd, Text, JSON, YAML) }

// AddFlagOf gives a command the flag -o with two or more formats of its own. The first is the default.
func (f *Format) AddFlagOf(cmd *cobra.Command, formats ...Format) {
	*f = formats[0]
	flag := &formatFlag{chosen: f}
	for _, format := range formats {
		flag.choices = append(flag.choices, string(format))
	}
	cmd.Flags().VarP(flag, "output", "o", "Output format: "+flag.list())
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(flag.choices, cobra.ShellCompDirectiveNoFileComp)))
}

// formatFlag is a pflag.Value.
type formatFlag struct {
	chosen  *Format
	choices []string
}

func (f *formatFlag) Set(value string) error {
	if !slices.Contains(f.choices, value) {
		return errors.New("use " + f.list())
	}
	*f.chosen = Format(value)
	return nil
}

func (f *formatFlag) String() string { return string(*f.chosen) }

func (*formatFlag) Type() string { return "format" }

func (f *formatFlag) list() string {
	last := len(f.choices) - 1
	return strings.Join(f.choices[:last], ", ") + " or " + f.choices[last]
}

// Print writes a value as JSON or YAML, or else calls text.
func (f *Format) Print(w io.Writer, value any, text func(io.Writer) error) error {
	if *f != JSON && *f != YAML {
		return text(w)
	}
	data, err := encodeJSON(value)
	if err == nil && *f == YAML {
		data, err = yaml.JSONToYAML(data)
		// The encoder quotes and escapes control characters, but not those that reorder text.
		data = []byte(strings.Map(replaceBidi, string(data)))
	}
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func encodeJSON(value any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	// The encoder escapes C0 only. The rest can occur only within strings, where an escape means the same.
	escaped := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		if r != '\n' && steersTerminal(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = append(escaped, string(r)...)
		}
	}
	return escaped, nil
}

// Clean makes outside text safe to show on one line.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case steersTerminal(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

func replaceBidi(r rune) rune {
	if unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}
