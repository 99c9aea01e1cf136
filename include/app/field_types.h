/*
 * The API server refuses an Application with a field of the wrong type, such as the number 1.10
 * for a version. To judge it would be to judge an app that cannot exist.
 */
#ifndef HOOK2WAVE_APP_FIELD_TYPES_H
#define HOOK2WAVE_APP_FIELD_TYPES_H

#include "yaml/doc.h"

bool field_types_check_app(struct yaml app, struct failure *failure);
bool field_types_check_source(struct yaml source, struct failure *failure);

#endif
