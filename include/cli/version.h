/*
 * The one place that says which release this is. The Makefile reads it from here.
 */
#ifndef HOOK2WAVE_CLI_VERSION_H
#define HOOK2WAVE_CLI_VERSION_H

#define HOOK2WAVE_VERSION "0.2.0"

#endif
