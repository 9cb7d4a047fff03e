package workload

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

const (
	// ComponentBackup marks the backup pod, the default repository's claim and Secret, and ServerBackups.
	ComponentBackup = "backup"
	// ResticPasswordKey is the one key that every repository's Secret has.
	ResticPasswordKey = "RESTIC_PASSWORD"
	// AnnotationAwaitsBackup is on a new claim until storage.fromBackup has filled it.
	AnnotationAwaitsBackup = "mc.k8s.lex.la/awaits-backup"
)

// Repository is where a server's backups are.
type Repository struct {
	URL, Secret string
	// Claim holds the repository, unless it is empty.
	Claim string
}

// RepositoryOf takes the name of the server whose default repository is meant, if the spec names none.
func RepositoryOf(spec *v1alpha1.Backup, server string) Repository {
	if named := spec.Repository; named != nil {
		return Repository{URL: named.URL, Secret: named.SecretName}
	}
	name := server + "-backups"
	return Repository{URL: agentapi.RepositoryDir + "/restic", Secret: name, Claim: name}
}

var spelling = regexp.MustCompile(`https?:|[^/:@]*@|:(80|443|22)\b|[/:]`)

// Key is equal for the usual spellings of one address, and seldom for two addresses.
func (r Repository) Key(namespace string) string {
	if r.Claim != "" {
		return lock.Name([]byte(namespace + "/" + r.Claim))
	}
	return lock.Name([]byte(spelling.ReplaceAllString(strings.ToLower(r.URL), "")))
}

// NeededKeys are those without which restic would fail, or would ask the cloud for the node's own identity.
func (r Repository) NeededKeys() []string {
	kind, _, _ := strings.Cut(r.URL, ":")
	return append([]string{ResticPasswordKey}, map[string][]string{
		"s3":   {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"},
		"b2":   {"B2_ACCOUNT_ID", "B2_ACCOUNT_KEY"},
		"sftp": {"SSH_PRIVATE_KEY", "SSH_KNOWN_HOSTS"},
	}[kind]...)
}

// BackupHost is restic's host name for a server's backups.
func BackupHost(namespace, server string) string { return namespace + "/" + server }

// lasting is the metadata of an object that outlives its server.
func lasting(server *v1alpha1.PaperMCServer, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: server.Namespace, Labels: Labels(server.Name, ComponentBackup), Annotations: KeepFromArgoCD()}
}

// RepositorySize is that of a default repository's claim: twice the world's.
func RepositorySize(world *resource.Quantity) resource.Quantity {
	size := world.DeepCopy()
	size.Add(size)
	return size
}

// RepositoryClaim is of the class of the world's claim.
func RepositoryClaim(server *v1alpha1.PaperMCServer, repository Repository, world *corev1.PersistentVolumeClaim) *corev1.PersistentVolumeClaim {
	size := RepositorySize(world.Spec.Resources.Requests.Storage())
	return &corev1.PersistentVolumeClaim{ObjectMeta: lasting(server, repository.Claim), Spec: likeClaim(world, size)}
}

// RepositorySecret holds the password of a default repository.
func RepositorySecret(server *v1alpha1.PaperMCServer, repository Repository, password string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: lasting(server, repository.Secret), Data: map[string][]byte{ResticPasswordKey: []byte(password)}}
}

// ServerBackup stands for a backup that the operator makes by itself, or has found.
func ServerBackup(server *v1alpha1.PaperMCServer, name string, trigger v1alpha1.BackupTrigger) *v1alpha1.ServerBackup {
	backup := &v1alpha1.ServerBackup{ObjectMeta: lasting(server, name), Spec: v1alpha1.ServerBackupSpec{ServerName: server.Name}}
	backup.Labels[LabelTrigger] = string(trigger)
	return backup
}
