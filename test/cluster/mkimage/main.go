// Command mkimage builds a Linux image from files, pushes it and prints its digest. It needs no container engine.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/spf13/pflag"
)

// recipe is an image as the command line describes it.
type recipe struct {
	base       string
	user       string
	add        []string
	exclude    []string
	entrypoint []string
	env        []string
	labels     map[string]string
}

var withLogin = remote.WithAuthFromKeychain(authn.DefaultKeychain)

func main() {
	var r recipe
	pflag.StringVar(&r.base, "base", "", "the image to build on; by default one with only /tmp")
	pflag.StringVar(&r.user, "user", "65532:65532", "the user to run as")
	pflag.StringArrayVar(&r.add, "add", nil, "SOURCE:DESTINATION, a file or folder to add")
	pflag.StringArrayVar(&r.exclude, "exclude", nil, "a glob of file names to leave out")
	pflag.StringArrayVar(&r.entrypoint, "entrypoint", nil, "one word of the entry point")
	pflag.StringArrayVar(&r.env, "env", nil, "NAME=VALUE")
	pflag.StringToStringVar(&r.labels, "label", nil, "NAME=VALUE")
	pflag.Parse()
	if err := run(r, pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "mkimage:", err)
		os.Exit(1)
	}
}

func run(r recipe, args []string) error {
	if len(args) != 1 {
		return errors.New("name one image to push")
	}
	target, err := name.ParseReference(args[0])
	if err != nil {
		return err
	}
	image, err := r.build()
	if err != nil {
		return err
	}
	if err := remote.Write(target, image, withLogin); err != nil {
		return err
	}
	digest, err := image.Digest()
	if err != nil {
		return err
	}
	fmt.Println(digest)
	return nil
}

func (r recipe) build() (v1.Image, error) {
	image, err := r.baseImage()
	if err != nil {
		return nil, err
	}
	files, err := archive(r.add, r.exclude)
	if err != nil {
		return nil, err
	}
	// Compressing would take longer than copying to a registry nearby.
	image, err = mutate.AppendLayers(image, static.NewLayer(files, types.OCIUncompressedLayer))
	if err != nil {
		return nil, err
	}
	file, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	return mutate.ConfigFile(image, r.configure(file.DeepCopy()))
}

func (r recipe) baseImage() (v1.Image, error) {
	if r.base == "" {
		return mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), nil
	}
	base, err := name.ParseReference(r.base)
	if err != nil {
		return nil, err
	}
	return remote.Image(base, withLogin)
}

func (r recipe) configure(file *v1.ConfigFile) *v1.ConfigFile {
	file.OS, file.Architecture = "linux", runtime.GOARCH
	file.Config.User = r.user
	file.Config.Env = slices.Concat(file.Config.Env, r.env)
	file.Config.Labels = r.labels
	if len(r.entrypoint) > 0 {
		file.Config.Entrypoint = r.entrypoint
	}
	return file
}
