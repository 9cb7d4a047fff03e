package cluster

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// ErrNotInstalled is a cluster without the operator's CRDs.
var ErrNotInstalled = errors.New("the Minecraft operator is not installed in this cluster: install it, or choose another with --context")

// Client is a client of one cluster. It knows the core kinds and the operator's; use unstructured objects for others.
type Client struct {
	client.WithWatch
	Config *rest.Config
	// Context is the name in the kubeconfig, if there is one.
	Context string
	// Namespace is that of -n, or else the context's.
	Namespace string
}

// Server reads a server of the namespace.
func (c *Client) Server(ctx context.Context, name string) (*v1alpha1.PaperMCServer, error) {
	var server v1alpha1.PaperMCServer
	err := c.Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: name}, &server)
	if err = Explain(err); apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("namespace %s has no server %q: `kubectl mc status -A` lists all, and -n chooses a namespace", c.Namespace, name)
	} else if err != nil {
		return nil, err
	}
	return &server, nil
}

// Resources lists the servers and Plugins of a namespace, or of all if it is empty.
func (c *Client) Resources(ctx context.Context, namespace string) ([]v1alpha1.PaperMCServer, []v1alpha1.Plugin, error) {
	var servers v1alpha1.PaperMCServerList
	if err := c.List(ctx, &servers, client.InNamespace(namespace)); err != nil {
		return nil, nil, Explain(err)
	}
	var plugins v1alpha1.PluginList
	if err := c.List(ctx, &plugins, client.InNamespace(namespace)); err != nil {
		return nil, nil, Explain(err)
	}
	return servers.Items, plugins.Items, nil
}

// Explain rewords the errors of a request that say little by themselves.
func Explain(err error) error {
	if meta.IsNoMatchError(err) {
		return ErrNotInstalled
	}
	return err
}
