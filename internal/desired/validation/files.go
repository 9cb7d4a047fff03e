package validation

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func files(at *field.Path, list []v1alpha1.File) field.ErrorList {
	var problems field.ErrorList
	for i, file := range list {
		problems = append(problems, refusalOf(at.Index(i).Child("path"), file.Path, checkFilePath(file.Path, list))...)
		if file.Mode == v1alpha1.FileMerge && !mergeable(file.Path) {
			problems = append(problems, field.Invalid(at.Index(i).Child("mode"), string(file.Mode),
				"only .yml, .yaml, .json and .properties files can be merged: use replace or create"))
		}
	}
	return problems
}

func mergeable(name string) bool {
	return slices.Contains([]string{".yml", ".yaml", ".json", ".properties"}, strings.ToLower(path.Ext(name)))
}

func checkFilePath(name string, all []v1alpha1.File) error {
	if err := checkInsideFolder(name); err != nil {
		return err
	}
	folder, base := path.Split(strings.ToLower(name))
	switch {
	case path.Ext(base) == ".jar" && (folder == "plugins/" || folder == "plugins/update/"):
		return errors.New("is a plugin's jar, and those are managed: declare a Plugin with source type url")
	case folder == "" && base == "eula.txt":
		return errors.New("is written by the operator: set spec.eula")
	case folder == "" && base == "plugins":
		return errors.New("is a folder: name a file inside it")
	case base == "session.lock" || base == "level.dat":
		return errors.New("belongs to the world, and writing it could damage that: remove this entry, and bring a world in through spec.storage")
	}
	asFolder := name + "/"
	for _, other := range all {
		if strings.HasPrefix(other.Path, asFolder) {
			return fmt.Errorf("is also the folder of %q: remove one of the two", other.Path)
		}
	}
	return nil
}
