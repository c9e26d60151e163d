/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rules that hold between a directive's clauses.  */

#ifndef ACCPLUG_DIRECTIVES_CHECK_H
#define ACCPLUG_DIRECTIVES_CHECK_H

#include "directives/grammar.h"

/* Check DIRECTIVE, which RULE named, and mark the clauses that device_type
   drops.  On a fault return false and leave a message in ERROR.  */
bool directive_check (struct directive *directive,
                      const struct directive_rule *rule, char *error);

/* Format a message into ERROR, and return false.  */
bool directive_fail (char *error, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

#endif
