#include "run/layers.h"

static bool load_file(struct config *config, const char *path, struct failure *failure)
{
	return !path || config_load_file(config, path, failure);
}

static bool add_shorthands(const struct layers *layers, struct config *config,
			   struct failure *failure)
{
	VEC_EACH(shorthand, &layers->shorthands)
		if (!shorthand->add(config, shorthand->argument, failure))
			return false;
	return true;
}

bool layers_load(struct layers *layers, const char *namespace, struct failure *failure)
{
	if (!config_load_defaults(&layers->base, failure) ||
	    !load_file(&layers->base, layers->base_path, failure))
		return false;
	layers->all = config_derive(&layers->base);
	if (!load_file(&layers->all, layers->path, failure) ||
	    !add_shorthands(layers, &layers->all, failure))
		return false;
	matcher_init(&layers->matcher, &layers->all, namespace);
	return true;
}

bool layers_derive(const struct layers *layers, const struct request *request,
		   struct config *config, struct failure *failure)
{
	const struct opt_in *opt_in = &request->opt_in;

	*config = config_derive(opt_in->config ? &layers->base : &layers->all);
	/* Each shorthand is one rule, and they have to stay the last. */
	if (!opt_in->config)
		config->rules.len -= layers->shorthands.len;
	/* The admin's image holds even if the app's config takes the place of the admin's. */
	config->gate_image = layers->all.gate_image;
	config->locks_gate_image = layers->all.sets_gate_image;
	config->folder = request->repository.folder;
	config->root = opt_in->root;
	return load_file(config, opt_in->config, failure) &&
	       (!opt_in->inline_config || config_load_text(config, str_of(opt_in->inline_config),
							   opt_in->inline_name, failure)) &&
	       add_shorthands(layers, config, failure);
}

void layers_free(struct layers *layers)
{
	matcher_free(&layers->matcher);
	config_free(&layers->all);
	config_free(&layers->base);
}
