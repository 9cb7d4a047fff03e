package agent

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/install"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// PrepareLaunch readies the volume for one start of the game, and finds the program to start.
// If it cannot, it says why in the termination log.
func (p Pod) PrepareLaunch(ctx context.Context, program string) (path string, err error) {
	if path, err = exec.LookPath(program); err != nil {
		return "", p.logFailure(fmt.Errorf("the game's image has no %s on its PATH: name an image with a Java runtime in spec.podTemplate", program))
	}
	return path, p.logFailure(p.withVolume(func(v *volume.Volume) error {
		saving.AwaitStart(ctx, v)
		return install.PrepareLaunch(ctx, v, os.DirFS(p.LendDir))
	}))
}
