package jarstore

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

// maxMessage keeps a Failure within a termination log's 4096 bytes, even if JSON escapes all of it.
const maxMessage = 600

// ErrWorldNewer means that a newer Minecraft than the lock's has opened the world.
var ErrWorldNewer = errors.New("a world cannot be downgraded")

// Failure says why staging or installing failed, and what to do about it.
func Failure(err error) *agentapi.Failure {
	reason, remedy := agentapi.InstallFailed, ""
	known, classified := errors.AsType[*agentapi.Failure](err)
	_, download := errors.AsType[*fetch.Error](err)
	switch {
	case classified:
		reason = known.Reason
	case errors.Is(err, ErrWorldNewer):
		reason = agentapi.WorldNewer
	case errors.Is(err, volume.ErrWorldLocked):
		reason = agentapi.WorldLocked
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		reason, remedy = agentapi.DiskFull, "; raise spec.storage.size or delete files"
	case errors.Is(err, fetch.ErrNotFound), errors.Is(err, fetch.ErrMismatch):
		reason, remedy = agentapi.LinkMoved, "; if this lasts, choose another release"
	case errors.Is(err, fetch.ErrDenied):
		reason, remedy = agentapi.DownloadFailed, "; check the Plugin's credentialsSecret"
	case errors.Is(err, fetch.ErrUnavailable):
		reason, remedy = agentapi.DownloadFailed, "; if this lasts, check that the pod can reach that host"
	case download:
		reason = agentapi.DownloadFailed
	case errors.Is(err, fs.ErrPermission):
		remedy = "; set the pod's fsGroup or runAsUser so that it can write to the volume"
	case strings.Contains(err.Error(), "path escapes from parent"): // os.Root does not export this error.
		remedy = "; a link on that path is absolute or leaves the volume: make it relative, or remove it"
	}
	message := err.Error()
	return &agentapi.Failure{Reason: reason, Message: strings.ToValidUTF8(message[:min(len(message), maxMessage)], "") + remedy}
}
