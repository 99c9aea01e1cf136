/*
 * The YAML of what the operation detect adds to a release. Each function appends one document.
 *
 * A gate patches a held Job. Its patch is a variable, which has the value for a first sync and is
 * then set again from an optional key of a marker. So the kubelet decides, and there is no shell.
 */
#ifndef HOOK2WAVE_K8S_GATE_H
#define HOOK2WAVE_K8S_GATE_H

#include "base/buf.h"

/* All texts are borrowed. A NULL namespace is the app's own. */
struct gate {
	const char *name, *account, *image;
	const char *job, *job_namespace;
	const char *marker, *done_marker; /* the second may be NULL */
	const char *pod_lines;		  /* more of its pod spec, without indentation */
	bool is_for_install;
	int64_t wave;
};

void gate_write_job(struct buf *out, const struct gate *gate);
void gate_write_account(struct buf *out, const char *name, int64_t wave);

/* `jobs` is a list of quoted names, with commas. */
void gate_write_role(struct buf *out, const char *name, const char *namespace, const char *jobs,
		     int64_t wave);
void gate_write_binding(struct buf *out, const char *name, const char *namespace,
			const char *account_namespace, int64_t wave);

/* The release's marker, or one that says only that one install task is done. */
void gate_write_marker(struct buf *out, const char *name, bool is_for_one_task, int64_t wave);

/* A shell command that creates the release's marker. */
void gate_write_marker_command(struct buf *out, const char *name, const char *namespace);

#endif
