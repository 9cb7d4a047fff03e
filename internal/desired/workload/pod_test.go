package workload_test

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

func serverWith(t *testing.T, spec string) *v1alpha1.PaperMCServer {
	t.Helper()
	server := &v1alpha1.PaperMCServer{}
	server.Name = "survival"
	if err := yaml.UnmarshalStrict([]byte(spec), &server.Spec); err != nil {
		t.Fatal(err)
	}
	return server
}

func render(t *testing.T, spec string, env workload.Environment) (corev1.PodSpec, error) {
	t.Helper()
	env.AgentImage, env.JavaImages = "operator", map[int]string{21: "java"}
	pod, err := workload.PodTemplate(serverWith(t, spec), &lock.Lock{Java: 21, JVMFlags: []string{"-XX:+UseG1GC"}}, nil, env)
	return pod.Spec, err
}

func gameWith(settings string) string {
	return `podTemplate: {spec: {containers: [{name: papermc, ` + settings + `}]}}`
}

func TestHeapAndFlags(t *testing.T) {
	for _, c := range []struct{ spec, flags, request string }{
		{`{}`, "-Xms2048m -Xmx2048m -XX:+UseG1GC", "3Gi"},
		{gameWith(`resources: {limits: {memory: 8Gi}}`), "-Xms6656m -Xmx6656m", "0"},
		{gameWith(`resources: {limits: {memory: 1Gi}}`), "-Xms512m -Xmx512m", "0"},
		{gameWith(`resources: {requests: {memory: 4Gi}}`), "-Xms3072m -Xmx3072m", "4Gi"},
		{`jvm: {heap: 3Gi}`, "-Xms3072m -Xmx3072m", "4608Mi"},
		{`jvm: {args: ["-XX:+UseZGC"]}`, "-Xms2048m -Xmx2048m -Duser.home=/data -XX:+UseZGC -jar", "3Gi"},
		{`jvm: {args: [-Xmx1g]}`, "-XX:+UseG1GC -Duser.home=/data -Xmx1g -jar", "3Gi"},
	} {
		pod, err := render(t, c.spec, workload.Environment{})
		if err != nil {
			t.Fatal(err)
		}
		game := pod.Containers[0]
		if command := strings.Join(game.Command, " "); !strings.HasPrefix(command, agentapi.LentAgent+" launch java "+c.flags) || game.Resources.Requests.Memory().String() != c.request {
			t.Errorf("%s runs %q and requests %s; want %q and %s", c.spec, command, game.Resources.Requests.Memory(), c.flags, c.request)
		}
	}
}

func TestThePodTemplateIsMergedOverOurs(t *testing.T) {
	pod, err := render(t, `podTemplate: {spec: {
		automountServiceAccountToken: null, securityContext: {fsGroup: null},
		initContainers: [{name: agent, resources: {limits: {memory: 64Mi}}}, {name: seed, image: busybox}],
		containers: [{name: minecraft, image: own, securityContext: {runAsUser: 9001}}]}}`, workload.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		names = append(names, container.Name+":"+container.Image)
	}
	if got, want := strings.Join(names, " "), "seed:busybox install:operator agent:operator papermc:own"; got != want {
		t.Errorf("the containers are %s, want %s", got, want)
	}
	if pod.SecurityContext.FSGroup != nil || *pod.AutomountServiceAccountToken || *pod.InitContainers[1].SecurityContext.RunAsUser != 9001 {
		t.Errorf("a null should remove fsGroup but bring no token, and the agent should run as the game does: %+v", pod)
	}
}

func TestATemplateThatBreaksAPromiseIsRefused(t *testing.T) {
	for spec, want := range map[string]string{
		`podTemplate: {spec: {containrs: []}}`:                           "containrs",
		`podTemplate: {spec: {automountServiceAccountToken: true}}`:      "token",
		`podTemplate: {spec: {shareProcessNamespace: true}}`:             "credentials",
		`podTemplate: {spec: {terminationGracePeriodSeconds: 1}}`:        "gracefulShutdown.timeout",
		`podTemplate: {spec: {volumes: [{name: data, emptyDir: {}}]}}`:   "storage",
		`podTemplate: {metadata: {labels: {mc.k8s.lex.la/server: x}}}`:   "finds its pod",
		gameWith(`command: [sh, -c, java]`):                              "jvm.args",
		gameWith(`volumeMounts: [{name: staging, mountPath: /staging}]`): "credentials",
	} {
		if err := workload.CheckPodTemplate(serverWith(t, spec).Spec.PodTemplate); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %q", spec, err, want)
		}
	}
	for _, field := range []string{"containers", "initContainers", "volumes"} {
		if _, err := render(t, `podTemplate: {spec: {`+field+`: null}}`, workload.Environment{}); err == nil {
			t.Errorf("removing %s is accepted", field)
		}
	}
}

func TestTheEnvironmentReachesThePod(t *testing.T) {
	pod, err := render(t, `{}`, workload.Environment{
		AssignsUserIDs: true, Access: agentapi.Access{HTTPProxy: "open:80", HTTPSProxy: "http://user:word@proxy:3128", NoProxy: ".svc, 10.0.0.0/8"},
	})
	if err != nil {
		t.Fatal(err)
	}
	command := strings.Join(pod.Containers[0].Command, " ")
	if want := "-Dhttps.proxyHost=proxy -Dhttps.proxyPort=3128 -Dhttp.nonProxyHosts=localhost|127.*|*.svc "; !strings.Contains(command, want) || strings.Contains(command, "word") {
		t.Errorf("the game runs %q, want %q and no password", command, want)
	}
	if variables := pod.InitContainers[0].Env; len(variables) != 2 || variables[0].Name != "HTTP_PROXY" || variables[1].Name != "NO_PROXY" {
		t.Errorf("the agent has %v, want no proxy that has a password", variables)
	}
	if security := pod.SecurityContext; security.RunAsUser != nil || security.FSGroup != nil {
		t.Errorf("the pod picks ids that the cluster assigns: %v", security)
	}
}

func TestAPortThatClashesCostsOnlyItself(t *testing.T) {
	ask := func(plugin, name string, port int32, protocol corev1.Protocol) workload.PortRequest {
		return workload.PortRequest{Plugin: plugin, PluginPort: v1alpha1.PluginPort{Name: name, Port: port, Protocol: protocol, Expose: true}}
	}
	granted, refused := workload.GrantPorts(&serverWith(t, `{rcon: {port: 25575}, service: {port: 25565}}`).Spec, []workload.PortRequest{
		ask("a", "map", 8123, "TCP"), ask("twin", "map", 8123, "TCP"), ask("b", "map", 8100, "TCP"),
		ask("c", "console", 25575, "TCP"), ask("d", "voice", 25565, "UDP"),
	})
	if len(granted) != 2 || granted[1].Name != "voice" || len(refused) != 2 || !strings.Contains(refused[1].Message, "RCON") {
		t.Errorf("granted %v, refused %v", granted, refused)
	}
}

func TestTheAgentSeesTheFolderAsTheGameDoes(t *testing.T) {
	pod, err := render(t, "storage: {subPath: mc}\n"+gameWith(`volumeMounts: [{name: own, mountPath: /data/plugins/}, {name: own, mountPath: /database}]`), workload.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		var mounts []string
		for _, mount := range container.VolumeMounts {
			if mount.MountPath == "/data" || strings.HasPrefix(mount.MountPath, "/data/") {
				mounts = append(mounts, mount.Name+"/"+mount.SubPath)
			}
		}
		if slices.Sort(mounts); strings.Join(mounts, " ") != "data/mc own/" {
			t.Errorf("%s mounts %v", container.Name, mounts)
		}
	}
}

func TestAClaimKeepsAnySourceAndIsNotPruned(t *testing.T) {
	claim := workload.Claim(serverWith(t, `storage: {dataSource: {apiGroup: volsync.backube, kind: ReplicationDestination, name: world}}`))
	if source := claim.Spec.DataSourceRef; source == nil || *source.APIGroup != "volsync.backube" || source.Name != "world" {
		t.Errorf("the source is %v", source)
	}
	if claim.Annotations["argocd.argoproj.io/sync-options"] != "Prune=false,Delete=false" {
		t.Errorf("the annotations are %v", claim.Annotations)
	}
}
