#include "cli/log.h"

#include "base/env.h"
#include "base/file.h"
#include "wording/format.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 80, NARROWEST = 40, WIDEST = 1000 };

#define APPEND (O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC)

struct page page_for(int fd)
{
	struct page page = { .fd = fd, .width = DEFAULT_WIDTH };
	struct winsize size;
	int64_t columns = 0;

	if (!str_to_int(str_of(env_or("COLUMNS", NULL)), &columns) && !ioctl(fd, TIOCGWINSZ, &size))
		columns = size.ws_col;
	page.knows_width = columns >= NARROWEST && columns <= WIDEST;
	if (page.knows_width)
		page.width = (size_t)columns;
	page.has_colour =
		isatty(fd) && !env_or("NO_COLOR", NULL) && !same_text(env_or("TERM", NULL), "dumb");
	return page;
}

struct page page_for_messages(int fd)
{
	struct page page = page_for(fd);

	if (!page.knows_width || (fd != STDERR_FILENO && !isatty(fd)))
		page.width = SIZE_MAX;
	return page;
}

bool log_open(struct log *log, const struct options *options, struct failure *failure)
{
	*log = (struct log){ .file = -1, .for_helm = -1, .is_quiet = options->given[OPTION_QUIET] };
	log->is_under_helm = options->command == COMMAND_POST_RENDER && !isatty(STDERR_FILENO) &&
			     (env_or("HELM_PLUGIN_NAME", NULL) || env_or("HELM_PLUGIN_DIR", NULL));
	if (!options->given[OPTION_LOG_FILE]) {
		/* No render should fail for want of a log that it did not ask for. */
		if (env_or("HOOK2WAVE_LOG_FILE", NULL))
			log->file = open(env_or("HOOK2WAVE_LOG_FILE", ""), APPEND, 0600);
		return true;
	}
	log->file = open(options->given[OPTION_LOG_FILE], APPEND, 0600);
	return log->file >= 0 ||
	       FAIL_ERRNO(failure, options->given[OPTION_LOG_FILE], "open the log file");
}

static int open_state_log(void)
{
	const char *state = env_or("XDG_STATE_HOME", NULL), *home = env_or("HOME", NULL);
	struct buf text = { 0 };
	time_t now = time(NULL);
	char stamp[32];
	struct tm utc;

	if (!state && !home)
		return -1;
	buf_printf(&text, "%s%s/hook2wave", state ? state : home, state ? "" : "/.local/state");
	file_make_folders(buf_text(&text), 0700);
	buf_puts(&text, "/post-render.log");

	int fd = open(buf_text(&text), APPEND, 0600);

	if (fd >= 0 && strftime(stamp, sizeof(stamp), "== %FT%TZ\n", gmtime_r(&now, &utc)))
		file_write(fd, str_of(stamp));
	buf_free(&text);
	return fd;
}

/* Opened only when there is something to say, so that a clean run leaves no file. */
static int descriptor_for_helm(struct log *log)
{
	if (log->is_under_helm && log->for_helm < 0)
		log->for_helm = open("/dev/tty", O_WRONLY | O_NOCTTY | O_CLOEXEC);
	if (log->is_under_helm && log->for_helm < 0 && log->file < 0)
		log->for_helm = open_state_log();
	return log->for_helm;
}

/* A message that cannot be written is not one more error. */
static void send(struct page *page)
{
	page_flush(page, true);
	buf_free(&page->text);
}

/* Many apps share a container's log. */
static void add_app(struct page *page, const struct log *log)
{
	if (!log->app || page->fd != log->file)
		return;
	buf_puts(&page->text, "hook2wave: ");
	page_add(page, STYLE_PLAIN, str_of(log->app));
	buf_puts(&page->text, ": ");
}

static void write_findings(const struct log *log, int fd, const struct plan *plan,
			   enum severity least)
{
	if (fd < 0)
		return;

	struct folds folds = folds_of(&plan->findings, least);
	struct page page = page_for_messages(fd);

	VEC_EACH(fold, &folds.all) {
		add_app(&page, log);
		report_fold_text(&page, fold);
	}
	folds_free(&folds);
	send(&page);
}

void log_findings_to_file(struct log *log, const struct plan *plan)
{
	write_findings(log, log->file, plan, SEVERITY_WARNING);
}

void log_findings(struct log *log, const struct plan *plan)
{
	enum severity least = log->is_quiet ? SEVERITY_ERROR : SEVERITY_WARNING;

	log_findings_to_file(log, plan);
	if (!findings_count(&plan->findings, least) &&
	    !findings_count(&plan->findings, SEVERITY_ERROR))
		return;
	write_findings(log, STDERR_FILENO, plan, least);
	write_findings(log, descriptor_for_helm(log), plan, least);
}

static void log_message(struct log *log, struct position at, enum severity severity,
			struct str text)
{
	int descriptors[] = { STDERR_FILENO, log->file, descriptor_for_helm(log) };

	ARRAY_EACH(fd, descriptors) {
		if (*fd >= 0) {
			struct page page = page_for_messages(*fd);

			add_app(&page, log);
			report_headline(&page, at, severity, text);
			send(&page);
		}
	}
}

void log_failure(struct log *log, const struct failure *failure)
{
	log_message(log, failure->at, SEVERITY_ERROR, buf_str(&failure->message));
}

void log_note(struct log *log, const char *text)
{
	if (!log->is_quiet)
		log_message(log, NOWHERE, SEVERITY_NOTE, str_of(text));
}

void log_close(struct log *log)
{
	if (log->file >= 0)
		close(log->file);
	if (log->for_helm >= 0)
		close(log->for_helm);
}
