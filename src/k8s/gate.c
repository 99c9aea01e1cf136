#include "k8s/gate.h"

#include "base/escape.h"
#include "k8s/hooks.h"

#include <inttypes.h>

#define RUN "'{\"spec\":{\"parallelism\":1}}'"
#define SKIP "'{\"spec\":{\"completions\":0}}'"
#define RBAC_VERSION "rbac.authorization.k8s.io/v1"

/* Server-side apply refuses a repeated variable. */
static const char pod_start[] = "    " ARGO_SYNC_OPTIONS ": ServerSideApply=false \n"
				"spec:\n"
				"  template:\n"
				"    metadata:\n"
				"      labels:\n"
				"        " OWN_ROLE ": gate\n"
				"        sidecar.istio.io/inject: \"false\"\n"
				"        kuma.io/sidecar-injection: disabled\n"
				"      annotations:\n"
				"        linkerd.io/inject: disabled\n"
				"        consul.hashicorp.com/connect-inject: \"false\"\n"
				"    spec:\n"
				"      restartPolicy: Never\n"
				"      securityContext:\n"
				"        runAsNonRoot: true\n"
				"        runAsUser: 65532\n"
				"        seccompProfile: {type: RuntimeDefault}\n";

static const char container_start[] = "      containers:\n"
				      "        - name: gate\n"
				      "          securityContext:\n"
				      "            allowPrivilegeEscalation: false\n"
				      "            readOnlyRootFilesystem: true\n"
				      "            capabilities: {drop: [ALL]}\n"
				      "          resources:\n"
				      "            requests: {cpu: 50m, memory: 64Mi}\n"
				      "            limits: {cpu: 500m, memory: 256Mi}\n";

static void add_quoted(struct buf *out, const char *before, const char *text, const char *after)
{
	buf_puts(out, before);
	escape_quoted(out, str_of(text));
	buf_puts(out, after);
}

/* Ends inside the annotations. */
static void add_head(struct buf *out, const char *api_version, const char *kind, const char *name,
		     const char *namespace, const char *role, int64_t wave)
{
	buf_printf(out,
		   "# Added by hook2wave for the operation detect.\napiVersion: %s\nkind: "
		   "%s\nmetadata:\n",
		   api_version, kind);
	add_quoted(out, "  name: ", name, "\n");
	if (namespace)
		add_quoted(out, "  namespace: ", namespace, "\n");
	buf_printf(out,
		   "  annotations:\n    " OWN_ROLE ": %s\n    " ARGO_WAVE ": \"%" PRId64 "\"\n",
		   role, wave);
	if (same_text(role, "gate"))
		buf_puts(out, "    " ARGO_HOOK ": Sync\n    " ARGO_DELETE_POLICY
			      ": BeforeHookCreation,HookSucceeded\n");
}

static void add_patch_from(struct buf *out, const char *marker, const char *key)
{
	add_quoted(out,
		   "            - name: PATCH\n              valueFrom:\n                "
		   "configMapKeyRef: {name: ",
		   marker, "");
	buf_printf(out, ", key: %s, optional: true}\n", key);
}

void gate_write_job(struct buf *out, const struct gate *gate)
{
	add_head(out, "batch/v1", "Job", gate->name, NULL, "gate", gate->wave);
	buf_puts(out, pod_start);
	add_quoted(out, "      serviceAccountName: ", gate->account, "\n");
	for (struct str rest = str_of(gate->pod_lines), line;
	     str_split(&rest, '\n', &line) && line.len;)
		buf_printf(out, "      %.*s\n", STR_ARG(line));
	buf_puts(out, container_start);
	add_quoted(out, "          image: ", gate->image, "\n");
	add_quoted(out, "          command: [kubectl]\n          args: [patch, job, ", gate->job,
		   ", ");
	if (gate->job_namespace)
		add_quoted(out, "--namespace, ", gate->job_namespace, ", ");
	buf_printf(out,
		   "--type=merge, --patch, \"$(PATCH)\"]\n          env:\n            - name: "
		   "PATCH\n              value: %s\n",
		   gate->is_for_install ? RUN : SKIP);
	if (gate->done_marker)
		add_patch_from(out, gate->done_marker, "install");
	add_patch_from(out, gate->marker, gate->is_for_install ? "install" : "upgrade");
}

void gate_write_account(struct buf *out, const char *name, int64_t wave)
{
	add_head(out, "v1", "ServiceAccount", name, NULL, "gate", wave);
}

void gate_write_role(struct buf *out, const char *name, const char *namespace, const char *jobs,
		     int64_t wave)
{
	add_head(out, RBAC_VERSION, "Role", name, namespace, "gate", wave);
	buf_printf(out,
		   "rules:\n  - apiGroups: [batch]\n    resources: [jobs]\n    verbs: [get, "
		   "patch]\n    resourceNames: [%s]\n",
		   jobs);
}

void gate_write_binding(struct buf *out, const char *name, const char *namespace,
			const char *account_namespace, int64_t wave)
{
	add_head(out, RBAC_VERSION, "RoleBinding", name, namespace, "gate", wave);
	add_quoted(out, "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ", name,
		   "}\n");
	add_quoted(out, "subjects:\n  - kind: ServiceAccount\n    name: ", name, "\n");
	if (account_namespace)
		add_quoted(out, "    namespace: ", account_namespace, "\n");
}

void gate_write_marker(struct buf *out, const char *name, bool is_for_one_task, int64_t wave)
{
	add_head(out, "v1", "ConfigMap", name, NULL, is_for_one_task ? "done" : "marker", wave);
	/* It outlasts a commit without detect, so that turning detect on again is no install. */
	if (!is_for_one_task)
		buf_puts(out, "    " ARGO_SYNC_OPTIONS ": Prune=false\n    " ARGO_COMPARE_OPTIONS
			      ": IgnoreExtraneous\n");
	buf_printf(out, "data:\n  install: " SKIP "\n%s",
		   is_for_one_task ? "" : "  upgrade: " RUN "\n");
}

void gate_write_marker_command(struct buf *out, const char *name, const char *namespace)
{
	buf_puts(out, "kubectl create configmap ");
	escape_shell(out, str_of(name));
	if (namespace) {
		buf_puts(out, " -n ");
		escape_shell(out, str_of(namespace));
	}
	buf_puts(out,
		 " \\\n  --from-literal=install=" SKIP " \\\n  --from-literal=upgrade=" RUN "\n");
}
