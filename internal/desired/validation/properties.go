package validation

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// exactFloatLimit is where a float64 starts to drop the last digits of a whole number.
const exactFloatLimit = 1 << 53

// mostPropertyBytes is for all keys and values together.
const mostPropertyBytes = 128 << 10

// PropertyValue returns a value of spec.properties as server.properties spells it. Integers keep every digit.
func PropertyValue(value apiextensionsv1.JSON) (string, error) {
	raw := string(bytes.TrimSpace(value.Raw))
	switch {
	case raw == "" || raw == "null":
		return "", errors.New(`has no value: write "" for an empty one, or remove the key`)
	case raw == "true" || raw == "false":
		return raw, nil
	case raw[0] == '"':
		var text string
		err := json.Unmarshal(value.Raw, &text)
		return text, err
	case raw[0] == '{' || raw[0] == '[':
		return "", errors.New("must be a string, a number or a boolean: put JSON or a list in quotes")
	}
	if _, err := strconv.ParseInt(raw, 10, 64); err == nil {
		return raw, nil
	}
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil || number >= exactFloatLimit || number <= -exactFloatLimit {
		return "", errors.New("is too large to be stored exactly as a number: put it in quotes")
	}
	return strconv.FormatFloat(number, 'f', -1, 64), nil
}

func properties(at *field.Path, values map[string]apiextensionsv1.JSON) field.ErrorList {
	if problems := propertiesSize(at, values); len(problems) > 0 {
		return problems
	}
	var problems field.ErrorList
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text, err := PropertyValue(values[key])
		switch remedy := reservedProperty(key); {
		case remedy != "":
			problems = append(problems, field.Forbidden(at.Key(key), "the operator sets this key: "+remedy))
		case key == "" || strings.ContainsFunc(key, notInKey):
			problems = append(problems, field.Invalid(at, key, "is not a key of server.properties: write it as `key: value`, with no space, = or : in the key"))
		case err != nil:
			problems = append(problems, field.Invalid(at.Key(key), field.OmitValueType{}, err.Error()))
		case key == "level-name":
			problems = append(problems, refusalOf(at.Key(key), text, checkLevelName(text))...)
		}
	}
	return problems
}

func propertiesSize(at *field.Path, values map[string]apiextensionsv1.JSON) field.ErrorList {
	size := 0
	for key, value := range values {
		size += len(key) + len(value.Raw)
	}
	return atMost(at, size, mostPropertyBytes, "bytes", "shorten or remove the longest values")
}

func notInKey(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '=' || r == ':'
}

// reservedProperty returns the remedy for a key that is the operator's, or nothing.
func reservedProperty(key string) string {
	switch {
	case key == "server-port" || key == "server-ip":
		return "remove it, and use spec.service to choose where players connect"
	case key == "enable-status":
		return "remove it, since readiness is checked by a status ping"
	case key == "enable-rcon" || strings.HasPrefix(key, "rcon."):
		return "remove it, and use spec.rcon"
	}
	return ""
}

func checkLevelName(name string) error {
	if err := checkInsideFolder(name); err != nil {
		return err
	}
	if top, _, _ := strings.Cut(name, "/"); top == "plugins" {
		return errors.New("is inside the plugins folder: name a folder of its own, such as world")
	}
	return nil
}

func checkInsideFolder(name string) error {
	const longestName = 255
	parts := strings.Split(name, "/")
	switch {
	case path.IsAbs(name) || slices.Contains(parts, ".."):
		return errors.New("must stay inside the server's folder: use a relative path with no `..`")
	case strings.ContainsFunc(name, unicode.IsControl) || strings.Contains(name, `\`):
		return errors.New("has a backslash or a control character: separate folders with /")
	case name == "." || path.Clean(name) != name:
		return errors.New("is not a plain path: write names joined by single slashes, with no ./ and no / at the end")
	case strings.EqualFold(parts[0], agentapi.StateDir):
		return errors.New("is inside " + agentapi.StateDir + ", which is the operator's own folder: choose another path")
	case slices.ContainsFunc(parts, func(part string) bool { return len(part) > longestName }):
		return errors.New("has a name of more than 255 bytes, which no volume can store: shorten it")
	}
	return nil
}
