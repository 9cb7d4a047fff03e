package validation

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/exclude"
)

// backup checks spec.backup and storage.fromBackup.
func backup(at *field.Path, server *v1alpha1.PaperMCServerSpec) field.ErrorList {
	spec, source := server.Backup, server.Storage.FromBackup
	var problems field.ErrorList
	switch {
	case source == nil:
	case spec == nil:
		problems = invalid(at.Child("storage", "fromBackup"), field.OmitValueType{}, "reads from backup.repository: set that, or `backup: {}` for a repository on a claim")
	case spec.Repository == nil && strings.Contains(source.Server, "/"):
		problems = invalid(at.Child("storage", "fromBackup", "server"), source.Server, "names a namespace, and no pod can mount another's claim: set backup.repository, or name a server of this namespace")
	}
	if spec == nil {
		return problems
	}
	at = at.Child("backup")
	problems = append(problems, cron(at.Child("cron"), spec.Cron, time.UTC)...)
	problems = append(problems, duration(at.Child("verifyEvery"), spec.VerifyEvery, 0)...)
	for i, pattern := range spec.Exclude {
		problems = append(problems, refusalOf(at.Child("exclude").Index(i), pattern, exclude.Check(pattern))...)
	}
	if spec.Repository != nil {
		// The value is not quoted, since it may hold a password.
		problems = append(problems, refusal(at.Child("repository", "url"), checkRepositoryURL(spec.Repository.URL))...)
	}
	return problems
}

var withPassword = regexp.MustCompile(`://[^/@]*:[^/@]*@`)

func checkRepositoryURL(url string) error {
	kind, rest, _ := strings.Cut(url, ":")
	switch {
	case !slices.Contains([]string{"s3", "b2", "sftp", "rest"}, kind) || strings.Trim(rest, "/") == "":
		return errors.New("must start with s3:, b2:, sftp: or rest:, as in s3:https://s3.example.com/worlds")
	case strings.ContainsFunc(url, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }):
		return errors.New("has a space or a line end: remove it")
	case withPassword.MatchString(url):
		return errors.New("holds a password: remove it, and put the login in the Secret, for rest: as RESTIC_REST_USERNAME and RESTIC_REST_PASSWORD")
	case strings.HasPrefix(strings.TrimPrefix(rest, "//"), "-"):
		return errors.New("names no host: write it as in sftp:user@host:/srv/restic")
	}
	return nil
}

// RestorePaths checks the paths of a ServerRestore, and returns them without a slash at the end.
func RestorePaths(paths []string) ([]string, field.ErrorList) {
	var plain []string
	var problems field.ErrorList
	for i, name := range paths {
		plain = append(plain, strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/"))
		problems = append(problems, refusalOf(field.NewPath("spec", "paths").Index(i), name, checkInsideFolder(plain[i]))...)
	}
	return plain, problems
}
