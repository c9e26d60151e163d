/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the C and C++ front ends export.  The references are weak, because f951
   and lto1 load the same plugin.  */

#ifndef ACCPLUG_FRONT_C_SYMBOLS_H
#define ACCPLUG_FRONT_C_SYMBOLS_H

/* This header must come first, to have compat.h include theirs.  */
#define ACCPLUG_C_FAMILY
#include "gcc/compat.h"
#include "incpath.h"
#include "stringpool.h"
#include "target.h"

/* NOLINTBEGIN(readability-redundant-declaration,bugprone-macro-parentheses) */
#define WEAK_SYMBOL(name) extern decltype (name) name __attribute__ ((weak))

WEAK_SYMBOL (_cpp_backup_tokens);
WEAK_SYMBOL (add_path);
WEAK_SYMBOL (add_stmt);
WEAK_SYMBOL (build_stmt);
WEAK_SYMBOL (c_language);
WEAK_SYMBOL (c_pp_lookup_pragma);
WEAK_SYMBOL (c_register_pragma);
WEAK_SYMBOL (c_register_pragma_with_expansion);
WEAK_SYMBOL (clear_fold_cache);
WEAK_SYMBOL (cxx_dialect);
WEAK_SYMBOL (cp_global_trees);
WEAK_SYMBOL (cpp_avoid_paste);
WEAK_SYMBOL (cpp_define);
WEAK_SYMBOL (cpp_force_token_locations);
WEAK_SYMBOL (cpp_get_callbacks);
WEAK_SYMBOL (cpp_get_options);
WEAK_SYMBOL (cpp_get_token_with_location);
WEAK_SYMBOL (cpp_lookup);
WEAK_SYMBOL (cpp_register_deferred_pragma);
WEAK_SYMBOL (cpp_stop_forcing_token_locations);
WEAK_SYMBOL (cpp_token_as_text);
WEAK_SYMBOL (cpp_undef);
WEAK_SYMBOL (fix_string_type);
WEAK_SYMBOL (fold_for_warn);
WEAK_SYMBOL (identifier_global_value);
WEAK_SYMBOL (lambda_function);
WEAK_SYMBOL (maybe_save_constexpr_fundef);
WEAK_SYMBOL (parse_in);
WEAK_SYMBOL (scope_chain);
WEAK_SYMBOL (uses_template_parms);

extern tree c_fully_fold (tree, bool, bool *, bool) __attribute__ ((weak));
extern tree lookup_name (tree) __attribute__ ((weak));
extern tree lookup_qualified_name (tree, tree, LOOK_want, bool)
    __attribute__ ((weak));

/* In libcpp's internal header, which plugins are not given.  */
extern "C" void _cpp_push_token_context (cpp_reader *, cpp_hashnode *,
                                         const cpp_token *, unsigned)
    __attribute__ ((weak));
/* NOLINTEND(readability-redundant-declaration,bugprone-macro-parentheses) */

#endif
